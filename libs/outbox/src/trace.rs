//! Carries a W3C trace context from the enqueue to the send and the effect.

use std::collections::HashMap;

use nivaran_envelope::Envelope;
use opentelemetry::Context;
use opentelemetry::propagation::TextMapPropagator;
use opentelemetry::trace::{SpanContext, SpanId, TraceContextExt, TraceFlags, TraceId, TraceState};
use opentelemetry_sdk::propagation::TraceContextPropagator;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

/// The current span's `traceparent` and `tracestate`.
pub(crate) fn capture() -> (Option<String>, Option<String>) {
    let mut fields = HashMap::new();
    TraceContextPropagator::new().inject_context(&Span::current().context(), &mut fields);
    (fields.remove("traceparent"), fields.remove("tracestate").filter(|state| !state.is_empty()))
}

/// The context that an event continues. A damaged one never fails the event: it counts as absent.
pub(crate) fn context_of(envelope: &Envelope) -> SpanContext {
    let fields: HashMap<_, _> =
        [("traceparent", &envelope.traceparent), ("tracestate", &envelope.tracestate)]
            .into_iter()
            .filter_map(|(name, value)| Some((name.to_owned(), value.clone()?)))
            .collect();
    let extracted = TraceContextPropagator::new().extract_with_context(&Context::new(), &fields);
    let extracted = extracted.span().span_context().clone();
    if extracted.is_valid() {
        return extracted;
    }
    // A trace id alone names no span, so the new span becomes another root of that trace.
    let trace_id =
        envelope.trace_id.as_deref().filter(|id| id.len() == 32).and_then(|id| TraceId::from_hex(id).ok());
    SpanContext::new(
        trace_id.unwrap_or(TraceId::INVALID),
        SpanId::INVALID,
        TraceFlags::SAMPLED,
        true,
        TraceState::NONE,
    )
}

/// Makes `span`, which must not have been entered yet, a child of the event's context.
pub(crate) fn continue_trace(span: &Span, envelope: &Envelope) {
    if span.is_disabled() {
        return;
    }
    let context = context_of(envelope);
    if context.trace_id() != TraceId::INVALID {
        // It fails only when no OpenTelemetry layer is installed.
        let _ = span.set_parent(Context::new().with_remote_span_context(context));
    }
}
