//! Clients of LocalStack. Each has a loopback endpoint and dummy credentials, and reads nothing of
//! the user's.

use std::time::Duration;

use aws_config::retry::RetryConfig;
use aws_config::{BehaviorVersion, Region, SdkConfig};
use aws_sdk_sqs::config::{Credentials, SharedCredentialsProvider};
use nivaran_queue::{Message, Queue, QueueSpec, SqsQueue};
use tokio_util::sync::CancellationToken;

use crate::{required, unique, until};

pub fn localstack() -> String {
    required("TEST_AWS_ENDPOINT_URL")
}

pub fn config(endpoint: &str) -> SdkConfig {
    assert!(
        endpoint.starts_with("http://127.0.0.1:"),
        "{endpoint} is not on loopback"
    );
    SdkConfig::builder()
        .behavior_version(BehaviorVersion::latest())
        .region(Region::new("us-east-1"))
        .endpoint_url(endpoint)
        .retry_config(RetryConfig::disabled())
        .credentials_provider(SharedCredentialsProvider::new(Credentials::new(
            "test", "test", None, None, "tests",
        )))
        .build()
}

pub fn sqs(endpoint: &str) -> aws_sdk_sqs::Client {
    aws_sdk_sqs::Client::new(&config(endpoint))
}

pub fn spec(visibility_seconds: u64, max_receives: u32) -> QueueSpec {
    let mut spec = QueueSpec::new(unique("q") + "-events");
    spec.visibility = Duration::from_secs(visibility_seconds);
    spec.max_receives = max_receives;
    spec
}

pub async fn new_queue(visibility_seconds: u64, max_receives: u32) -> SqsQueue {
    SqsQueue::provision(sqs(&localstack()), &spec(visibility_seconds, max_receives))
        .await
        .unwrap()
}

pub async fn purge(queue: &SqsQueue) {
    sqs(&localstack())
        .purge_queue()
        .queue_url(queue.url())
        .send()
        .await
        .unwrap();
}

pub async fn poll(queue: &dyn Queue, seconds: u64) -> Vec<Message> {
    queue
        .receive(10, Duration::from_secs(seconds), &CancellationToken::new())
        .await
        .unwrap()
}

/// Receives until it has `count` messages.
pub async fn take(queue: &dyn Queue, count: usize) -> Vec<Message> {
    let mut messages = Vec::new();
    until(&format!("{count} messages arrived"), async || {
        messages.extend(poll(queue, 1).await);
        messages.len() >= count
    })
    .await;
    assert_eq!(messages.len(), count);
    messages
}

/// Messages waiting or in flight.
pub async fn depth(queue: &dyn Queue) -> u64 {
    queue
        .status()
        .await
        .map(|status| status.waiting + status.in_flight)
        .unwrap()
}

pub async fn dead_letters(queue: &dyn Queue) -> u64 {
    depth(&*queue.dead_letter_queue().await.unwrap().unwrap()).await
}

/// LocalStack counts a message as neither waiting nor in flight while it hands it over, so one look
/// is not enough.
pub async fn await_empty(queue: &dyn Queue) {
    let mut looks_in_a_row = 0;
    until("the queue was empty", async || {
        looks_in_a_row = if depth(queue).await == 0 {
            looks_in_a_row + 1
        } else {
            0
        };
        looks_in_a_row == 3
    })
    .await;
}
