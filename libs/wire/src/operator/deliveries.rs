//! One event on its way to one subscription.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::open::Open;

/// `pending`: it is to be sent. `failed`: its retries are used up. `delivered`: the subscriber
/// accepted it. `discarded`: it was given up.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum DeliveryState {
    /// It is to be sent, for the first time or again.
    Pending,
    /// Its retries are used up, and it waits for an operator.
    Failed,
    /// The subscriber has accepted it.
    Delivered,
    /// An operator gave it up, or it was a test that failed.
    Discarded,
}

/// One event's way to one subscription.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Delivery {
    /// Where the event stands in the outbox. It is not part of the JSON.
    #[serde(skip)]
    pub position: i64,
    /// Also the header `webhook-id`.
    pub event_id: String,
    /// The name of the payload's type.
    pub event_type: String,
    /// The event's ordering key, or else its aggregate's id.
    pub ordering_key: String,
    /// What has become of it.
    #[cfg_attr(feature = "openapi", schema(value_type = DeliveryState))]
    pub state: Open<DeliveryState>,
    /// Null unless it is pending, and also while it is being sent or waits for an earlier event of
    /// its key.
    pub next_attempt_at: Option<DateTime<Utc>>,
    /// When it was delivered or discarded.
    pub finished_at: Option<DateTime<Utc>>,
    /// The last 20, oldest first.
    pub attempts: Vec<DeliveryAttempt>,
}

/// One call to a subscriber.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DeliveryAttempt {
    /// When its result was recorded.
    pub at: DateTime<Utc>,
    /// A webhook's HTTP status. Null if there was no answer, and for a queue.
    pub status: Option<u16>,
    /// Why it failed. Null if it succeeded.
    pub cause: Option<String>,
}

/// Which of a subscription's deliveries to list.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct DeliveryQuery {
    /// Only deliveries in this state.
    pub state: Option<DeliveryState>,
    /// Only the delivery of this event.
    pub event_id: Option<String>,
    /// The most items on the page.
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<i64>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

/// Which deliveries to retry or discard.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct DeliverySelection {
    /// The events whose deliveries are meant. Left out, it means all that have failed.
    #[cfg_attr(feature = "openapi", schema(min_items = 1, max_items = 1000))]
    pub event_ids: Option<Vec<String>>,
    /// For a retry of all that have failed: also tries at once those that wait for their next try.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub all_pending: bool,
    /// For the audit log.
    #[cfg_attr(feature = "openapi", schema(max_length = 2000))]
    pub reason: Option<String>,
}

/// What a retry or a discard did.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct DeliveriesChanged {
    /// How many deliveries it changed.
    pub changed: u64,
    /// Those of `event_ids` that have no delivery for this subscription.
    pub not_found: Vec<String>,
    /// False if there are more than one call takes, which is 10,000. Call again for the rest.
    pub complete: bool,
}
