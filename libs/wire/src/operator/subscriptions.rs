//! Subscriptions: which other systems are sent which events.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::open::Open;

/// Where a subscription's events go.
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
pub enum SubscriptionKind {
    /// A signed `POST` to the URL.
    Webhook,
    /// The SQS queue at the URL.
    Sqs,
    /// The PostgreSQL queue that has the subscription's name.
    Postgres,
}

/// Only an `active` subscription is sent events. The others collect them until they are resumed.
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
pub enum SubscriptionState {
    /// Its deliveries are sent.
    Active,
    /// An operator has stopped it.
    Paused,
    /// Its webhook answered 410.
    Disabled,
}

/// With which event a new subscription begins.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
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
pub enum SubscriptionStart {
    /// The first that is written after it.
    #[default]
    Now,
    /// The oldest that the outbox still has.
    Earliest,
}

/// A subscription as it is to be. A change applies to events that are written after it, but every
/// delivery goes to the current `url`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct SubscriptionRequest {
    /// It cannot be changed.
    pub kind: SubscriptionKind,
    /// The webhook's or the SQS queue's. A `postgres` subscription has none.
    #[cfg_attr(
        feature = "openapi",
        schema(example = "https://crm.bank.example/nivaran")
    )]
    pub url: Option<String>,
    /// The event types that it gets, named one by one.
    #[cfg_attr(
        feature = "openapi",
        schema(min_items = 1, max_items = 100, example = json!(["OrderPlaced"]))
    )]
    pub types: Vec<String>,
    /// Whether an event waits until the one before it with the same key has been accepted. False by
    /// default. With `sqs` it needs a FIFO queue.
    pub ordered: Option<bool>,
    /// `now` by default. It counts only when the subscription is created.
    pub start: Option<SubscriptionStart>,
    /// The pauses between tries, in place of the relay's `NIVARAN_WEBHOOK_RETRIES`.
    #[cfg_attr(feature = "openapi", schema(max_items = 100, example = json!(["5s", "5m", "2h"])))]
    pub retries: Option<Vec<String>>,
}

/// A subscription, and its backlog.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Subscription {
    /// Also the name of a `postgres` subscription's queue.
    pub name: String,
    /// Where its events go.
    #[cfg_attr(feature = "openapi", schema(value_type = SubscriptionKind))]
    pub kind: Open<SubscriptionKind>,
    /// Null for `postgres`, and for a webhook that this service cannot decrypt.
    pub url: Option<String>,
    /// The event types that it gets.
    pub types: Vec<String>,
    /// Whether it gets each key's events in order.
    pub ordered: bool,
    /// Null if it follows the relay's setting.
    pub retries: Option<Vec<String>>,
    /// Whether its deliveries are sent.
    #[cfg_attr(feature = "openapi", schema(value_type = SubscriptionState))]
    pub state: Open<SubscriptionState>,
    /// True while a relay is still collecting the events from before a start at `earliest`.
    pub catching_up: bool,
    /// Set while nothing is sent because the webhook has answered 429 with `Retry-After`.
    pub throttled_until: Option<DateTime<Utc>>,
    /// Deliveries that are to be sent, delayed ones aside.
    pub pending: i64,
    /// Deliveries that wait for a `not_before`.
    pub delayed: i64,
    /// Deliveries that have used up their retries.
    pub failed: i64,
    /// Messages in a `postgres` subscription's dead-letter queue. Null for the other kinds.
    pub dead_letters: Option<i64>,
    /// Null when nothing is pending.
    pub oldest_pending_age_seconds: Option<f64>,
    /// The age of the oldest event that it keeps from being pruned, by a pending or failed
    /// delivery, or by one that its queue's registered consumer has not processed. Null if there is
    /// none.
    pub oldest_held_age_seconds: Option<f64>,
    /// Why its latest failed attempt failed, or why a relay could not decrypt the webhook.
    pub last_error: Option<String>,
    /// When that was.
    pub last_error_at: Option<DateTime<Utc>>,
    /// When it was created.
    pub created_at: DateTime<Utc>,
}

/// A subscription that has just been saved, or been given a new secret.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SavedSubscription {
    /// The subscription as it now is.
    #[serde(flatten)]
    pub subscription: Subscription,
    /// A webhook's new signing secret. No other answer has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub secret: Option<String>,
    /// What was accepted and may be a mistake, such as a type that this installation does not know.
    pub warnings: Vec<String>,
}

/// A type of event that can be subscribed to.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct EventType {
    /// As in an envelope's `event_type`.
    pub name: String,
    /// Whether a user registered it.
    pub custom: bool,
}
