//! The events that the Lambda Web Adapter posts to `/events`.

use crate::Problem;
use crate::extract::{LimitedBody, parse_object};
use crate::problem::MALFORMED;
use aws_lambda_events::sqs::{SqsBatchResponse, SqsEvent, SqsMessage};
use axum::body::Body;
use axum::http::HeaderMap;
use nivaran_queue::{Message, Outcome};

/// Lambda's limit is 6 MB.
const MAX_EVENT_BYTES: usize = 7 * 1024 * 1024;

pub enum LambdaEvent {
    /// From an SQS event source. Each message's receipt is its message id.
    Messages(Vec<Message>),
    /// Any object without `Records`: EventBridge Scheduler sends whatever input the schedule names.
    Scheduled,
}

impl LambdaEvent {
    pub async fn read(headers: &HeaderMap, body: Body) -> Result<Self, Problem> {
        let event = parse_object(&LimitedBody::read(headers, body, MAX_EVENT_BYTES).await?)?;
        if event.get("Records").is_none() {
            return Ok(Self::Scheduled);
        }
        let not_sqs = || MALFORMED.because("The records are not SQS messages.");
        let event: SqsEvent = serde_json::from_value(event).map_err(|_| not_sqs())?;
        let messages: Option<Vec<_>> = event.records.into_iter().map(read_message).collect();
        messages.map(Self::Messages).ok_or_else(not_sqs)
    }
}

/// `None` if the record lacks its id or its body.
fn read_message(mut record: SqsMessage) -> Option<Message> {
    let mut message = Message::new(record.message_id?, record.body?);
    let event_id = record.message_attributes.remove("event_id");
    message.event_id = event_id.and_then(|attribute| attribute.string_value);
    let receive_count = record.attributes.get("ApproximateReceiveCount");
    message.receive_count = receive_count
        .and_then(|count| count.parse().ok())
        .unwrap_or(1);
    Some(message)
}

/// Lambda deletes every message that is not listed, so one with no outcome is listed too.
pub(crate) fn batch_item_failures(messages: &[Message], outcomes: &[Outcome]) -> SqsBatchResponse {
    let mut response = SqsBatchResponse::default();
    for (position, message) in messages.iter().enumerate() {
        if !matches!(outcomes.get(position), Some(Ok(_))) {
            response.add_failure(&message.receipt);
        }
    }
    response
}
