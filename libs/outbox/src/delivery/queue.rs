//! Sends events to a queue, each with a span in its own trace.

use std::sync::Arc;

use async_trait::async_trait;
use nivaran_queue::{Outgoing, Queue, SendError};
use tracing::field::Empty;
use tracing::{Instrument, Span};
use tracing_opentelemetry::OpenTelemetrySpanExt;

use super::{Advice, Attempt, Outbound, Sender};
use crate::trace;

pub(crate) struct QueueSender {
    pub queue: Arc<dyn Queue>,
    /// The subscription's id and name. `None` for the relay's own queue.
    pub subscription: Option<(i32, String)>,
    pub is_ordered: bool,
}

#[async_trait]
impl Sender for QueueSender {
    /// A batch of several also gets one span that links to all their traces.
    async fn send(&self, batch: Vec<Outbound>) -> Vec<Attempt> {
        let whole = if batch.len() > 1 {
            self.span()
        } else {
            Span::none()
        };
        whole.record("messaging.batch.message_count", batch.len() as i64);
        let (spans, messages): (Vec<_>, Vec<_>) = (batch.into_iter())
            .map(|outbound| {
                let span = self.span();
                span.record("messaging.message.id", &outbound.envelope.event_id);
                trace::continue_trace(&span, &outbound.envelope);
                if !whole.is_disabled() {
                    whole.add_link(trace::context_of(&outbound.envelope));
                }
                (
                    (span, outbound.envelope.trace_id.clone()),
                    self.message(outbound),
                )
            })
            .unzip();
        let results = self.queue.send(&messages).instrument(whole.clone()).await;
        if results.iter().any(Result::is_err) {
            trace::mark_failed(&whole, "incomplete", "some events were not published");
        }
        let sent = messages.iter().zip(spans);
        let attempts =
            results
                .into_iter()
                .zip(sent)
                .map(|(result, (message, (span, trace_id)))| {
                    let Err(error) = result else {
                        return Attempt {
                            status: None,
                            result: Ok(()),
                        };
                    };
                    let (kind, advice) = match error {
                        SendError::Refused(_) => ("refused", Advice::GiveUp),
                        SendError::Throttled(_) => ("throttled", Advice::SlowDown(None)),
                        _ => ("unconfirmed", Advice::Retry(None)),
                    };
                    let (event_id, cause) = (&message.event_id, error.cause());
                    trace::mark_failed(&span, kind, &cause);
                    tracing::debug!(event_id, trace_id, cause, "an event was not published");
                    Attempt::failed(cause, advice)
                });
        attempts.collect()
    }
}

impl QueueSender {
    fn message(&self, outbound: Outbound) -> Outgoing {
        let envelope = outbound.envelope;
        let mut message = Outgoing::new(envelope.to_json());
        if let Some((id, _)) = &self.subscription {
            // The same for each try, and new when the event is sent again on purpose.
            let resends = outbound.resends;
            message.deduplication_id = Some(format!("{}:{id}:{resends}", envelope.event_id));
        }
        if self.is_ordered {
            message.group = outbound.ordering_key.or(Some(envelope.aggregate_id));
        }
        message.with_event_id(envelope.event_id)
    }

    /// The span's kind is `client`, not `producer`: OpenTelemetry's conventions ask for that when
    /// the message carries another span's context, here that of the enqueue.
    fn span(&self) -> Span {
        tracing::info_span!(
            target: "nivaran_outbox::send",
            parent: None,
            "send",
            otel.name = format!("send {}", self.queue.name()),
            otel.kind = "client",
            messaging.system = self.queue.system(),
            messaging.operation.name = "send",
            messaging.operation.r#type = "send",
            messaging.destination.name = self.queue.name(),
            messaging.destination.subscription.name = self.subscription.as_ref().map(|(_, name)| name),
            messaging.message.id = Empty,
            messaging.batch.message_count = Empty,
        )
    }
}
