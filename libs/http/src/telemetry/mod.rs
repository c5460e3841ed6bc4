//! Logs and traces. Only a `main` installs them.

mod export;
mod logs;

use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Context;
use axum::http::HeaderMap;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::TracerProvider;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tracing::{Level, Span};
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::filter::{FilterExt, filter_fn};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{EnvFilter, Layer};

pub use self::logs::LogFormat;
pub use nivaran_wire::trace::{SpanError, in_span, trace_headers, trace_id};

static PROVIDER: OnceLock<SdkTracerProvider> = OnceLock::new();
const FLUSH_TIMEOUT: Duration = Duration::from_secs(3);

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Sends logs to standard error and, if an OTLP endpoint is set, spans to it.
///
/// Call it outside the async runtime, since the exporter's HTTP client blocks.
pub fn install(
    service: &'static str,
    format: LogFormat,
    default_filter: &str,
) -> anyhow::Result<()> {
    let exporter = export::exporter()?;
    let exporting = exporter.is_some();
    let mut provider = SdkTracerProvider::builder().with_resource(export::resource(service));
    if let Some(exporter) = exporter {
        provider = provider.with_batch_exporter(exporter);
    }
    let provider = provider.build();

    // Each layer has its own filter, so that RUST_LOG never removes a trace id. Only our own spans
    // are traced, since a library's may hold request data. The relay's send spans propagate no
    // context, so they are skipped unless spans are exported.
    let traced = filter_fn(move |span| {
        span.is_span()
            && *span.level() <= Level::INFO
            && span.target().starts_with("nivaran")
            && (exporting || span.target() != "nivaran_outbox::send")
    })
    .with_max_level_hint(Level::INFO);
    let traces = tracing_opentelemetry::layer()
        .with_tracer(provider.tracer("nivaran"))
        .with_location(false)
        .with_threads(false)
        .with_target(false)
        .with_tracked_inactivity(false)
        .with_filter(traced);

    let levels = EnvFilter::try_new(variable("RUST_LOG").as_deref().unwrap_or(default_filter))
        .context("RUST_LOG is wrong")?;
    // Below a warning, the MCP library logs whole calls, with what customers have said.
    let is_logged = filter_fn(|event| {
        event.is_event() && (*event.level() <= Level::WARN || !event.target().starts_with("rmcp"))
    });
    let logs = logs::layer(format).with_filter(levels.and(is_logged));
    tracing_subscriber::registry()
        .with(traces)
        .with(logs)
        .try_init()?;
    let _ = PROVIDER.set(provider);
    Ok(())
}

/// Makes `span`, which must not have been entered yet, a child of the caller's. Bad headers count
/// as absent.
pub fn continue_trace(span: &Span, headers: &HeaderMap) {
    let field = |name: &str| {
        let value = headers.get(name)?.to_str().ok()?;
        (value.len() <= 512).then(|| (name.to_owned(), value.to_owned()))
    };
    let fields: HashMap<_, _> = ["traceparent", "tracestate"]
        .into_iter()
        .filter_map(field)
        .collect();
    if !fields.is_empty() {
        let _ = span.set_parent(
            TraceContextPropagator::new()
                .extract_with_context(&opentelemetry::Context::new(), &fields),
        );
    }
}

/// Exports the spans that have ended, waiting a few seconds at most.
pub async fn flush() {
    if let Some(provider) = PROVIDER.get() {
        let flushing = tokio::task::spawn_blocking(|| provider.force_flush());
        let _ = tokio::time::timeout(FLUSH_TIMEOUT, flushing).await;
    }
}

pub(crate) fn shutdown() {
    if let Some(provider) = PROVIDER.get()
        && let Err(error) = provider.shutdown_with_timeout(FLUSH_TIMEOUT)
    {
        tracing::warn!(%error, "the last spans were not exported");
    }
}
