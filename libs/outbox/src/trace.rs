//! Carries a W3C trace context from the enqueue to the send and the effect.

use std::collections::HashMap;

use nivaran_envelope::Envelope;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{
    SpanContext, SpanId, Status, TraceContextExt, TraceFlags, TraceId, TraceState,
};
use opentelemetry::{Context, Value};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

/// A span's W3C trace context, as an outbox row stores it. Both are `None` outside any trace.
#[derive(Debug, Clone)]
pub(crate) struct TraceContext {
    pub traceparent: Option<String>,
    pub tracestate: Option<String>,
}

impl TraceContext {
    pub fn of(span: &Span) -> Self {
        let mut fields = HashMap::new();
        TraceContextPropagator::new().inject_context(&span.context(), &mut fields);
        Self {
            traceparent: fields.remove("traceparent"),
            tracestate: fields
                .remove("tracestate")
                .filter(|state| !state.is_empty()),
        }
    }
}

/// The context that an event continues. A damaged one never fails the event: it counts as absent.
pub(crate) fn context_of(envelope: &Envelope) -> SpanContext {
    let fields: HashMap<_, _> = [
        ("traceparent", &envelope.traceparent),
        ("tracestate", &envelope.tracestate),
    ]
    .into_iter()
    .filter_map(|(name, value)| Some((name.to_owned(), value.clone()?)))
    .collect();
    let extracted = TraceContextPropagator::new().extract_with_context(&Context::new(), &fields);
    let extracted = extracted.span().span_context().clone();
    if extracted.is_valid() {
        return extracted;
    }
    // The SDK joins a trace only through a parent span, and a trace id alone names none. The id's
    // last 8 bytes serve as the parent's id, so that all of an event's spans share a parent.
    let id = envelope.trace_id.as_deref().filter(|id| id.len() == 32);
    let trace_id = id
        .and_then(|id| TraceId::from_hex(id).ok())
        .unwrap_or(TraceId::INVALID);
    let stand_in = SpanId::from(u128::from_be_bytes(trace_id.to_bytes()) as u64 | 1);
    SpanContext::new(
        trace_id,
        stand_in,
        TraceFlags::SAMPLED,
        true,
        TraceState::NONE,
    )
}

/// Makes `span`, which must not have been entered yet, a part of the event's trace.
/// [`Handlers`](crate::Handlers) do this by themselves; it is for code that gets an envelope in
/// another way, such as from a webhook.
pub fn continue_trace(span: &Span, envelope: &Envelope) {
    if span.is_disabled() {
        return;
    }
    let context = context_of(envelope);
    if context.is_valid() {
        // It fails only when no OpenTelemetry layer is installed.
        let _ = span.set_parent(Context::new().with_remote_span_context(context));
    }
}

/// Marks a span as failed. `kind` is its `error.type`, which is one of a few values.
pub(crate) fn mark_failed(span: &Span, kind: impl Into<Value>, cause: &str) {
    span.set_attribute("error.type", kind);
    span.set_status(Status::error(cause.to_owned()));
}

/// Marks its spans as failed when it is dropped, as it is by a timeout or a panic, unless
/// [`Self::finish`] was called.
pub(crate) struct Unfinished<'a>(pub &'a [Span]);

impl Unfinished<'_> {
    pub fn finish(mut self) {
        self.0 = &[];
    }
}

impl Drop for Unfinished<'_> {
    fn drop(&mut self) {
        for span in self.0 {
            mark_failed(span, "unfinished", "it was cut off");
        }
    }
}
