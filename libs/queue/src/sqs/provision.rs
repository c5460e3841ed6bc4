use std::collections::HashMap;

use aws_sdk_sqs::Client;
use aws_sdk_sqs::types::QueueAttributeName::{
    self, MessageRetentionPeriod, QueueArn, ReceiveMessageWaitTimeSeconds, RedrivePolicy,
    SqsManagedSseEnabled, VisibilityTimeout,
};
use serde_json::json;

use super::call::call;
use super::{MAX_WAIT, SqsQueue};
use crate::{QueueError, QueueSpec};

const DAY: u64 = 24 * 60 * 60;

impl SqsQueue {
    /// Creates the queue and its dead-letter queue, or corrects their settings.
    ///
    /// Both get SSE-SQS and 20 s long polls. The queue keeps messages for 4 days and the
    /// dead-letter queue for 14: a dead letter's age counts from its first enqueue, so the second
    /// must be the longer.
    pub async fn provision(client: Client, spec: &QueueSpec) -> Result<Self, QueueError> {
        let dead_settings = [
            (MessageRetentionPeriod, (14 * DAY).to_string()),
            (VisibilityTimeout, "60".into()),
        ];
        let dead = Self::ensure(&client, &spec.dead_letter_name, dead_settings).await?;
        let arn = dead
            .attributes()
            .await?
            .remove(&QueueArn)
            .ok_or_else(|| QueueError::new("SQS did not report QueueArn"))?;
        let policy = json!({ "deadLetterTargetArn": arn, "maxReceiveCount": spec.max_receives });
        let settings = [
            (MessageRetentionPeriod, (4 * DAY).to_string()),
            (VisibilityTimeout, spec.visibility.as_secs().to_string()),
            (RedrivePolicy, policy.to_string()),
        ];
        Self::ensure(&client, &spec.name, settings).await
    }

    /// `CreateQueue` refuses an existing queue whose settings differ, so they are set in a second
    /// call.
    async fn ensure(
        client: &Client,
        name: &str,
        settings: impl IntoIterator<Item = (QueueAttributeName, String)>,
    ) -> Result<Self, QueueError> {
        let mut queue = Self::new(client.clone(), "");
        let created = call(
            "CreateQueue",
            queue.timeout,
            client.create_queue().queue_name(name).send(),
        )
        .await?;
        queue.url = created
            .queue_url
            .ok_or_else(|| QueueError::new("SQS did not report the queue's URL"))?;

        let mut settings: HashMap<_, _> = settings.into_iter().collect();
        settings.insert(SqsManagedSseEnabled, "true".into());
        settings.insert(
            ReceiveMessageWaitTimeSeconds,
            MAX_WAIT.as_secs().to_string(),
        );
        let request = client
            .set_queue_attributes()
            .queue_url(&queue.url)
            .set_attributes(Some(settings));
        call("SetQueueAttributes", queue.timeout, request.send()).await?;
        Ok(queue)
    }
}
