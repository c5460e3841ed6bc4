//! Logs and traces. Only a `main` installs them.

use std::collections::HashMap;
use std::io::IsTerminal;
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Context as _;
use axum::http::HeaderMap;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{TraceContextExt, TraceId, TracerProvider};
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use opentelemetry_sdk::trace::SdkTracerProvider;
use tracing::{Level, Span};
use tracing_opentelemetry::OpenTelemetrySpanExt;
use tracing_subscriber::filter::{FilterExt, filter_fn};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{EnvFilter, Layer};

static PROVIDER: OnceLock<SdkTracerProvider> = OnceLock::new();
const FLUSH_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    /// Text on a terminal, JSON elsewhere.
    #[default]
    Auto,
    Text,
    Json,
}

/// Sends logs to standard error and, if an OTLP endpoint is set, spans to it.
///
/// Call it outside the async runtime, since the exporter's HTTP client blocks.
pub fn install(
    service: &'static str,
    format: LogFormat,
    default_filter: &str,
) -> anyhow::Result<()> {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let exporting = variable("OTEL_EXPORTER_OTLP_ENDPOINT")
        .or(variable("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"))
        .is_some()
        && variable("OTEL_TRACES_EXPORTER").is_none_or(|exporter| exporter != "none")
        && variable("OTEL_SDK_DISABLED")
            .is_none_or(|disabled| !disabled.eq_ignore_ascii_case("true"));

    let name = variable("OTEL_SERVICE_NAME").unwrap_or_else(|| service.to_owned());
    let mut provider = SdkTracerProvider::builder()
        .with_resource(Resource::builder().with_service_name(name).build());
    if exporting {
        let protocol = variable("OTEL_EXPORTER_OTLP_TRACES_PROTOCOL")
            .or(variable("OTEL_EXPORTER_OTLP_PROTOCOL"));
        anyhow::ensure!(
            protocol.is_none_or(|protocol| protocol == "http/protobuf"),
            "the only OTLP protocol is http/protobuf, usually on port 4318"
        );
        let exporter = opentelemetry_otlp::SpanExporter::builder()
            .with_http()
            .build();
        provider = provider
            .with_batch_exporter(exporter.context("the OTEL_EXPORTER_OTLP settings are wrong")?);
    }
    let provider = provider.build();

    // Each layer has its own filter, so RUST_LOG never takes a trace id away. Only our spans are
    // traced, since a library's may hold request data; and a send span passes nothing on, so it
    // exists only to be exported.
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
    let terminal = std::io::stderr().is_terminal();
    let logs = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    let logs = match format {
        LogFormat::Text => logs.with_ansi(terminal).boxed(),
        LogFormat::Auto if terminal => logs.boxed(),
        _ => logs
            .json()
            .flatten_event(true)
            .with_current_span(false)
            .with_span_list(false)
            .boxed(),
    };
    let logs = logs.with_filter(levels.and(filter_fn(|metadata| metadata.is_event())));
    tracing_subscriber::registry()
        .with(traces)
        .with(logs)
        .try_init()?;
    let _ = PROVIDER.set(provider);
    Ok(())
}

/// Exports the spans that have ended, waiting a few seconds at most.
pub async fn flush() {
    if let Some(provider) = PROVIDER.get() {
        let _ = tokio::time::timeout(
            FLUSH_TIMEOUT,
            tokio::task::spawn_blocking(|| provider.force_flush()),
        )
        .await;
    }
}

pub(crate) fn shutdown() {
    if let Some(Err(error)) = PROVIDER
        .get()
        .map(|provider| provider.shutdown_with_timeout(FLUSH_TIMEOUT))
    {
        tracing::warn!(%error, "the last spans were not exported");
    }
}

/// The current span's trace id.
pub fn trace_id() -> Option<String> {
    let id = Span::current().context().span().span_context().trace_id();
    (id != TraceId::INVALID).then(|| id.to_string())
}

/// The headers that continue the current span's trace in another service.
pub fn trace_headers() -> HashMap<String, String> {
    let mut headers = HashMap::new();
    TraceContextPropagator::new().inject_context(&Span::current().context(), &mut headers);
    headers.retain(|_, value| !value.is_empty());
    headers
}

/// Makes `span`, which must not have been entered yet, a child of the caller's. Bad headers count
/// as absent.
pub fn continue_trace(span: &Span, headers: &HeaderMap) {
    let field = |name: &str| {
        Some((
            name.to_owned(),
            headers
                .get(name)?
                .to_str()
                .ok()
                .filter(|value| value.len() <= 512)?
                .to_owned(),
        ))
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
