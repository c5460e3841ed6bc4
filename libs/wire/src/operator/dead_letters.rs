use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

/// A queue's dead letters, by cause. SQS cannot be browsed, so they come from the record of failed
/// attempts.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct DeadLetters {
    /// The queue that they came from.
    pub queue: String,
    /// Messages in the dead-letter queue, by its own approximate count. Null if it does not answer.
    pub depth: Option<u64>,
    /// Dead letters with no failure on record, such as those of a worker that died at every
    /// delivery.
    pub unexplained: Option<u64>,
    /// The 100 most common causes. A message is listed from its last failed delivery, and reaches
    /// the dead-letter queue at the next receive, or at worst one visibility timeout later.
    pub causes: Vec<DeadLetterGroup>,
}

/// The dead letters that have one cause.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Cause))]
#[non_exhaustive]
pub struct DeadLetterGroup {
    /// `transient` or `permanent`.
    #[cfg_attr(feature = "openapi", schema(example = "permanent"))]
    pub class: String,
    /// Why their last delivery failed.
    #[cfg_attr(
        feature = "openapi",
        schema(example = "unknown event type RefundIssued")
    )]
    pub cause: String,
    /// How many there are.
    pub count: i64,
    /// The 50 that failed last.
    pub messages: Vec<DeadLetter>,
}

/// A message that has used up its deliveries.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct DeadLetter {
    /// The event id, or `msg_` and a digest of the body. A redrive or a discard names it by this.
    #[cfg_attr(
        feature = "openapi",
        schema(example = "evt_01JD3K5Z8Q3W6X2N4P7R9T1V0B")
    )]
    pub id: String,
    /// What it was about, such as the file that could not be ingested.
    pub subject: Option<String>,
    /// When a delivery first failed.
    pub first_failed_at: DateTime<Utc>,
    /// When a delivery last failed.
    pub last_failed_at: DateTime<Utc>,
}

/// Which dead letters to move back to their queue.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct RedriveRequest {
    /// Only these dead letters. Left out, all.
    #[cfg_attr(feature = "openapi", schema(example = json!(["evt_01JD3K5Z8Q3W6X2N4P7R9T1V0B"])))]
    pub ids: Option<BTreeSet<String>>,
    /// For the audit log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// What a redrive did.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Redriven {
    /// How many dead letters are back in their queue.
    pub moved: usize,
    /// Their ids. They are not part of the JSON.
    #[serde(skip)]
    pub ids: Vec<String>,
    /// False if time ran out first, or the queue still counts dead letters that it did not hand
    /// over; call again.
    pub complete: bool,
}

/// Which dead letters to delete.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DiscardRequest {
    /// The dead letters' ids.
    #[cfg_attr(
        feature = "openapi",
        schema(min_items = 1, example = json!(["evt_01JD3K5Z8Q3W6X2N4P7R9T1V0B"]))
    )]
    pub ids: BTreeSet<String>,
    /// For the audit log.
    pub reason: Option<String>,
}

/// What a discard did.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Discarded {
    /// The ids of the dead letters that were deleted.
    pub discarded: Vec<String>,
    /// Not dead letters, or not reached in time.
    pub not_found: Vec<String>,
    /// False if time ran out first, or the queue still counts dead letters that it did not hand
    /// over.
    pub complete: bool,
}

/// A message whose last delivery failed.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct FailedMessage {
    /// What names it, and when it failed.
    #[serde(flatten)]
    pub message: DeadLetter,
    /// Whether it has used up its deliveries. If not, the queue will deliver it again.
    pub dead: bool,
    /// `transient` or `permanent`.
    pub class: String,
    /// Why its last delivery failed.
    pub cause: String,
}

/// Which failed messages to list.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct FailedMessageQuery {
    /// Only the message with this id.
    pub id: Option<String>,
    /// The most items on the page.
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<i64>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}
