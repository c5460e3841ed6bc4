use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::deliveries::{DeliveryAttempt, DeliveryState};
use crate::open::Open;

/// `pending`: the relay is to send it. `parked`: the queue refused its content. `published`: it is
/// on its way. `failing`: a consumer's last attempt failed. `processed`: it took effect.
/// `discarded`: an operator gave it up, or it is for subscriptions only and none is to get it.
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
    strum::VariantArray,
)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum EventState {
    /// The relay is to send it.
    Pending,
    /// The queue refused its content, and it waits for an operator.
    Parked,
    /// The queue has confirmed it, and some consumer has yet to process it.
    Published,
    /// A consumer's last attempt failed. It will be delivered again, or is a dead letter.
    Failing,
    /// It has taken effect on every consumer.
    Processed,
    /// An operator gave it up, or it is for subscriptions only and none is to get it.
    Discarded,
}

/// An envelope's fields, and what has become of it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Event))]
#[non_exhaustive]
pub struct EventRecord {
    /// Where the event stands in the outbox; a later one has a higher number. It is not part of the
    /// JSON.
    #[serde(skip)]
    pub position: i64,
    /// Names the event for ever.
    #[cfg_attr(
        feature = "openapi",
        schema(example = "evt_01JD3K5Z8Q3W6X2N4P7R9T1V0B")
    )]
    pub event_id: String,
    /// The name of the payload's type.
    #[cfg_attr(feature = "openapi", schema(example = "OrderPlaced"))]
    pub event_type: String,
    /// The version of the payload's type.
    pub event_version: i32,
    /// The kind of thing that the event is about.
    #[cfg_attr(feature = "openapi", schema(example = "order"))]
    pub aggregate_type: String,
    /// The id of the thing that the event is about.
    pub aggregate_id: String,
    /// When it was written to the outbox.
    pub occurred_at: DateTime<Utc>,
    /// The time until which it is held back, if it is a delayed event.
    pub not_before: Option<DateTime<Utc>>,
    /// The key by which an ordered subscription orders it, if that is not the aggregate's id.
    pub ordering_key: Option<String>,
    /// Whether it is kept from the relay's own queue. Its state is then that of its deliveries.
    pub subscriptions_only: bool,
    /// The trace that it belongs to.
    pub trace_id: String,
    /// The W3C trace context at the moment it was written.
    pub traceparent: Option<String>,
    /// The vendors' part of that context.
    pub tracestate: Option<String>,
    /// Null if it is over 256 KiB.
    #[cfg_attr(feature = "openapi", schema(value_type = Value))]
    pub payload: Box<RawValue>,
    /// What has become of it.
    #[cfg_attr(feature = "openapi", schema(value_type = EventState))]
    pub state: Open<EventState>,
    /// When the queue last confirmed it.
    pub published_at: Option<DateTime<Utc>>,
    /// When it last took effect on a consumer.
    pub processed_at: Option<DateTime<Utc>>,
    /// When the relay is to send it.
    pub next_attempt_at: Option<DateTime<Utc>>,
    /// How many sends the queue refused or did not confirm.
    pub failed_sends: i32,
    /// Why the last of them failed.
    pub last_send_error: Option<String>,
    /// How often it was found missing from the queue, and published again.
    pub republished: i32,
    /// The last 20 sends to the relay's own queue, oldest first.
    pub sends: Vec<DeliveryAttempt>,
    /// The consumers' last 50 failed attempts, oldest first.
    pub failed_attempts: Vec<FailedAttempt>,
    /// One for each subscription that gets it.
    pub deliveries: Vec<EventDelivery>,
}

/// How far an event has come for one subscription.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct EventDelivery {
    /// The subscription's name.
    pub subscription: String,
    /// What has become of the delivery.
    #[cfg_attr(feature = "openapi", schema(value_type = DeliveryState))]
    pub state: Open<DeliveryState>,
}

/// One delivery of an event that had no effect.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct FailedAttempt {
    /// The queue that delivered it.
    pub queue: String,
    /// `transient` or `permanent`.
    pub class: String,
    /// Why it failed.
    pub cause: String,
    /// Which delivery it was, counted from 1.
    pub receive_count: i32,
    /// When it failed.
    pub failed_at: DateTime<Utc>,
}

/// Which events to list.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct EventQuery {
    /// Only events in this state.
    pub state: Option<EventState>,
    /// Only events about this thing.
    pub aggregate_id: Option<String>,
    /// Only events of this trace.
    pub trace_id: Option<String>,
    /// The most items on the page.
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 200, default = 50))]
    pub limit: Option<i64>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}
