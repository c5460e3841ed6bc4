use std::time::SystemTime;

use aws_sdk_sqs::types::{MessageAttributeValue, SendMessageBatchRequestEntry};
use futures_util::future::join_all;

use super::call::call;
use super::{SqsQueue, has_checksum};
use crate::message::{EVENT_ID, MAX_BYTES, MAX_ENTRIES, short_id};
use crate::{Outgoing, SendError};

type SendResult = Result<(), SendError>;

impl SqsQueue {
    /// Splits by count and by bytes, and sends all the batches at once.
    pub(super) async fn send_all(&self, messages: &[Outgoing]) -> Vec<SendResult> {
        let checks: Vec<SendResult> = messages.iter().map(Outgoing::check).collect();
        let mut batches: Vec<Vec<&Outgoing>> = Vec::new();
        let mut bytes = 0;
        for (message, _) in messages
            .iter()
            .zip(&checks)
            .filter(|(_, check)| check.is_ok())
        {
            bytes += message.size();
            match batches.last_mut() {
                Some(batch) if batch.len() < MAX_ENTRIES && bytes <= MAX_BYTES => {
                    batch.push(message)
                }
                _ => {
                    bytes = message.size();
                    batches.push(vec![message]);
                }
            }
        }
        let answers = join_all(batches.iter().map(|batch| self.send_or_isolate(batch))).await;
        let mut answers = answers.into_iter().flatten();
        checks
            .into_iter()
            .map(|check| {
                check.and_then(|()| answers.next().unwrap_or_else(|| Err(missing_from_answer())))
            })
            .collect()
    }

    /// One bad body, or a queue with a lower size limit, can fail a whole call. Each message then
    /// goes alone, so that only the messages at fault are refused.
    async fn send_or_isolate(&self, batch: &[&Outgoing]) -> Vec<SendResult> {
        match self.send_batch(batch).await {
            Ok(results) => results,
            Err(SendError::Refused(_)) if batch.len() > 1 => {
                let singles = join_all(batch.chunks(1).map(|single| self.send_batch(single))).await;
                singles
                    .into_iter()
                    .flat_map(|single| single.unwrap_or_else(|error| vec![Err(error)]))
                    .collect()
            }
            Err(error) => vec![Err(error); batch.len()],
        }
    }

    async fn send_batch(&self, batch: &[&Outgoing]) -> Result<Vec<SendResult>, SendError> {
        let entries = batch
            .iter()
            .enumerate()
            .map(|(id, message)| entry(id, message, self.url.ends_with(".fifo")))
            .collect();
        let request = self
            .client
            .send_message_batch()
            .queue_url(&self.url)
            .set_entries(Some(entries));
        let answer = call("SendMessageBatch", self.timeout, request.send())
            .await
            .map_err(|error| classify(&error.code, error.text))?;

        let position = |id: &str| {
            id.parse::<usize>()
                .ok()
                .filter(|&position| position < batch.len())
        };
        let mut results: Vec<Option<SendResult>> = vec![None; batch.len()];
        for sent in &answer.successful {
            if let Some(position) = position(&sent.id) {
                let damaged =
                    || SendError::Unconfirmed("SQS stored a body with another checksum".into());
                results[position] = Some(
                    has_checksum(&batch[position].body, &sent.md5_of_message_body)
                        .then_some(())
                        .ok_or_else(damaged),
                );
            }
        }
        for failed in &answer.failed {
            if let Some(position) = position(&failed.id) {
                let text = format!(
                    "SQS failed the entry: {}: {}",
                    failed.code,
                    failed.message().unwrap_or("no message")
                );
                results[position] = Some(Err(classify(&failed.code, text)));
            }
        }
        Ok(results
            .into_iter()
            .map(|result| result.unwrap_or_else(|| Err(missing_from_answer())))
            .collect())
    }
}

fn entry(id: usize, message: &Outgoing, is_fifo: bool) -> SendMessageBatchRequestEntry {
    let mut entry = SendMessageBatchRequestEntry::builder()
        .id(id.to_string())
        .message_body(&message.body);
    if let Some(event_id) = &message.event_id {
        let value = MessageAttributeValue::builder()
            .data_type("String")
            .string_value(event_id);
        entry =
            entry.message_attributes(EVENT_ID, value.build().expect("the required field is set"));
    }
    if is_fifo {
        // A FIFO queue refuses a message that lacks either id.
        let unique = || format!("{id} {:?} {}", SystemTime::now(), message.body);
        let group = message.group.clone().unwrap_or_else(unique);
        let deduplication_id = message.deduplication_id.clone().unwrap_or_else(unique);
        entry = entry
            .message_group_id(short_id(&group))
            .message_deduplication_id(short_id(&deduplication_id));
    }
    entry.build().expect("both required fields are set")
}

fn missing_from_answer() -> SendError {
    SendError::Unconfirmed("SQS's answer did not mention the message".into())
}

/// Only a fault in the message's own content is a refusal. `SenderFault` cannot tell: it is also
/// set for a wrong permission, and not every implementation sets it for a bad body.
fn classify(code: &str, text: String) -> SendError {
    let about_content = match code.rsplit('.').next().unwrap_or_default() {
        "InvalidMessageContents" | "BatchRequestTooLong" | "MessageTooLong" => true,
        // The same code also reports a queue of the wrong kind, which is no fault of the message.
        "InvalidParameterValue" | "InvalidParameterValueException" => {
            let text = text.to_ascii_lowercase();
            ["shorter than", "too long", "character", "message body"]
                .iter()
                .any(|sign| text.contains(sign))
        }
        _ => false,
    };
    if about_content {
        SendError::Refused(text)
    } else if code.contains("Throttl") {
        SendError::Throttled(text)
    } else {
        SendError::Unconfirmed(text)
    }
}
