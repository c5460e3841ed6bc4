//! The events that the Lambda Web Adapter posts to `/events`.

use std::collections::HashMap;

use axum::body::Body;
use axum::http::HeaderMap;
use nivaran_queue::{Message, Outcome};
use nivaran_runtime::Problem;
use nivaran_runtime::extract::{LimitedBody, parse_object};
use nivaran_runtime::problem::MALFORMED;
use serde::Deserialize;
use serde_json::{Value, json};

/// Lambda's limit is 6 MB.
const MAX_EVENT_BYTES: usize = 7 * 1024 * 1024;

pub enum LambdaEvent {
    /// From an SQS event source. Each message's receipt is its message id.
    Messages(Vec<Message>),
    /// Any object without `Records`: EventBridge Scheduler sends whatever input the schedule names.
    Scheduled,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    message_id: String,
    body: String,
    #[serde(default)]
    attributes: HashMap<String, String>,
    #[serde(default)]
    message_attributes: Value,
}

impl LambdaEvent {
    pub async fn read(headers: &HeaderMap, body: Body) -> Result<Self, Problem> {
        let mut event = parse_object(&LimitedBody::new(headers, body, MAX_EVENT_BYTES)?.collect().await?)?;
        let Some(records) = event.get_mut("Records").map(Value::take) else { return Ok(Self::Scheduled) };
        let records: Vec<Record> = serde_json::from_value(records)
            .map_err(|_| MALFORMED.because("The records are not SQS messages."))?;
        Ok(Self::Messages(records.into_iter().map(Record::into_message).collect()))
    }
}

impl Record {
    fn into_message(self) -> Message {
        let mut message = Message::new(self.message_id, self.body);
        message.event_id = self.message_attributes["event_id"]["stringValue"].as_str().map(str::to_owned);
        message.receive_count =
            self.attributes.get("ApproximateReceiveCount").and_then(|count| count.parse().ok()).unwrap_or(1);
        message
    }
}

/// Lambda deletes every message that is not listed, so one with no outcome is listed too.
pub fn batch_item_failures(messages: &[Message], outcomes: &[Outcome]) -> Value {
    let failed =
        messages.iter().enumerate().filter(|(position, _)| !matches!(outcomes.get(*position), Some(Ok(_))));
    json!({ "batchItemFailures": failed.map(|(_, message)| json!({ "itemIdentifier": message.receipt })).collect::<Vec<_>>() })
}
