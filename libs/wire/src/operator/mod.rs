//! What an operator is told about events, backlogs, subscriptions and dead letters, and what an
//! operator asks for.
//!
//! `nivaran-queue` and `nivaran-outbox` return these types, the services answer with them, and the
//! client reads them, so each is defined here once.
//!
//! The types that those two crates re-export keep working in every later release. The others are
//! HTTP bodies: their JSON is promised, and their Rust is not.

#![deny(missing_docs)]

mod audit;
mod backlog;
mod dead_letters;
mod deliveries;
#[cfg(feature = "openapi")]
pub mod endpoints;
mod events;
mod subscriptions;
mod trigger;

pub use audit::{AuditEntry, AuditQuery, OperatorReason};
pub use backlog::{Backlog, ConsumerLag, Lag, Minute, QueueBacklog, WaitingEvent};
pub use dead_letters::{
    DeadLetter, DeadLetterGroup, DeadLetters, DiscardRequest, Discarded, FailedMessage,
    FailedMessageQuery, RedriveRequest, Redriven,
};
pub use deliveries::{
    DeliveriesChanged, Delivery, DeliveryAttempt, DeliveryQuery, DeliverySelection, DeliveryState,
};
pub use events::{EventDelivery, EventQuery, EventRecord, EventState, FailedAttempt};
pub use subscriptions::{
    EventType, SavedSubscription, Subscription, SubscriptionKind, SubscriptionRequest,
    SubscriptionStart, SubscriptionState,
};
pub use trigger::{Dispatched, RelayTriggered, WorkerTriggered};

/// The role that includes every other.
pub const ADMIN: &str = "admin";
/// The role that may see and repair the flow of events.
pub const OPERATOR: &str = "operator";
/// The role that may read the audit log.
pub const AUDITOR: &str = "auditor";
