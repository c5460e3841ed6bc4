use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

/// The events that the outbox has not published.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = OutboxHealth))]
#[non_exhaustive]
pub struct Backlog {
    /// Events that the relay is to send.
    pub pending: i64,
    /// Events whose `not_before` has not come. They are not counted as pending.
    #[serde(default)]
    pub delayed: i64,
    /// Events that the queue refused for their content. They wait for a replay or a discard.
    pub parked: i64,
    /// Null when nothing is pending.
    pub oldest_pending_age_seconds: Option<f64>,
}

/// The messages in a queue and in its dead-letter queue. On SQS the counts are approximate.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct QueueBacklog {
    /// Messages that a receive could take now.
    pub waiting: u64,
    /// Messages that have been received, and are neither deleted nor visible again.
    pub in_flight: u64,
    /// Messages in the dead-letter queue, or `None` if the queue has none.
    pub dead_letters: Option<u64>,
}

/// How many events were written in one minute.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Minute {
    /// The minute's start.
    pub minute: DateTime<Utc>,
    /// The events that were written in it, and have not been pruned.
    pub events: i64,
}
