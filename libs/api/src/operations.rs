//! Health, statistics and events.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Identity {
    #[schema(example = "support-desk")]
    pub name: String,
    #[schema(example = json!(["agent"]))]
    pub roles: Vec<String>,
}

/// What is unknown is null, never 0.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Health {
    /// `ok`, or `degraded` if there is anything in `concerns`.
    #[schema(example = "ok")]
    pub status: String,
    /// What an operator should look at, in words.
    pub concerns: Vec<String>,
    pub outbox: OutboxHealth,
    /// By queue name, as its worker last measured it.
    pub queues: BTreeMap<String, QueueHealth>,
    /// By service name.
    pub services: BTreeMap<String, ServiceHealth>,
    pub knowledge_base: KnowledgeBaseHealth,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct OutboxHealth {
    pub pending: i64,
    pub parked: i64,
    /// Null when nothing is pending.
    pub oldest_pending_age_seconds: Option<f64>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct QueueHealth {
    pub waiting: Option<u64>,
    pub in_flight: Option<u64>,
    pub dead_letters: Option<u64>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct ServiceHealth {
    /// Processes heard from in the last 20 s. Null if the service has never been heard from.
    pub instances: Option<i64>,
    pub last_seen_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct KnowledgeBaseHealth {
    pub documents: Option<i64>,
    pub chunks: Option<i64>,
    pub last_ingested_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Stats {
    pub disputes_by_status: BTreeMap<String, i64>,
    /// Disputes whose clock still runs, by IST days since the complaint.
    pub disputes_by_age: Vec<AgeBand>,
    pub overdue: i64,
    /// The last 60 minutes, oldest first. The last one is still running.
    pub events_per_minute: Vec<Minute>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct AgeBand {
    pub from_days: i32,
    /// Inclusive. Null in the last band.
    pub to_days: Option<i32>,
    pub disputes: i64,
    pub overdue: i64,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Minute {
    pub minute: DateTime<Utc>,
    pub events: i64,
}

/// `pending`: the relay is to send it. `parked`: the queue refused its content. `published`: it is on its way.
/// `failing`: a consumer's last attempt failed. `processed`: it took effect. `discarded`: an operator gave it up.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    ToSchema,
    strum::IntoStaticStr,
    strum::Display,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum EventState {
    Pending,
    Parked,
    Published,
    Failing,
    Processed,
    Discarded,
}

/// An envelope's fields, and what has become of it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Event {
    #[schema(example = "evt_01JD3K5Z8Q3W6X2N4P7R9T1V0B")]
    pub event_id: String,
    #[schema(example = "DisputeRaised")]
    pub event_type: String,
    pub event_version: i32,
    #[schema(example = "dispute")]
    pub aggregate_type: String,
    pub aggregate_id: String,
    pub occurred_at: DateTime<Utc>,
    pub trace_id: String,
    pub traceparent: Option<String>,
    pub tracestate: Option<String>,
    /// Null if it is over 256 KiB.
    #[schema(value_type = Value)]
    pub payload: Box<serde_json::value::RawValue>,
    pub state: EventState,
    pub published_at: Option<DateTime<Utc>>,
    pub processed_at: Option<DateTime<Utc>>,
    /// When the relay is to send it.
    pub next_attempt_at: Option<DateTime<Utc>>,
    pub failed_sends: i32,
    pub last_send_error: Option<String>,
    /// How often it was found missing from the queue, and published again.
    pub republished: i32,
    /// The consumers' last 50 failed attempts, oldest first.
    pub failed_attempts: Vec<FailedAttempt>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct FailedAttempt {
    pub queue: String,
    /// `transient` or `permanent`.
    pub class: String,
    pub cause: String,
    pub receive_count: i32,
    pub failed_at: DateTime<Utc>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct OperatorReason {
    /// For the audit log.
    #[schema(max_length = 2000)]
    pub reason: Option<String>,
}
