//! A transactional outbox on PostgreSQL.
//!
//! 1. [`enqueue`] writes an event in the transaction that writes the fact, so both commit or
//!    neither does.
//! 2. A [`Relay`] sends committed events to a queue, at least once.
//! 3. [`Handlers`] apply each event in a transaction that also records it as processed, so it takes
//!    effect once.
//! 4. [`Upkeep`] sends again what the queue has lost, and removes what everyone is done with.
//!
//! An operator's tools are [`lag`], [`backlog`], [`list_events`], [`find_event`], [`replay_event`]
//! and [`discard_event`]. Dead letters belong to the queue: see
//! [`Consumer::redrive`](nivaran_queue::Consumer::redrive).
//!
//! A [`NewEvent`] can also be delayed, and given a key for the subscriptions that `outbox-relay`
//! serves in order. In the relay's own queue events arrive in no fixed order. This crate knows no
//! domain.

#![deny(missing_docs)]

mod backlog;
mod dedupe;
mod delivery;
mod enqueue;
mod events;
mod handlers;
mod lag;
mod relay;
mod repair;
#[cfg(feature = "subscriptions")]
pub mod subscriptions;
mod trace;
mod upkeep;
mod waker;
mod writers;

pub use backlog::{backlog, events_per_minute};
pub use delivery::Drained;
pub use enqueue::{NewEvent, enqueue, enqueue_all};
pub use events::{EventFilter, find_event, list_events};
pub use handlers::{Handler, Handlers, Received};
pub use lag::{count_unprocessed, lag};
use nivaran_postgres::Schema;
pub use nivaran_wire::{
    Backlog, ConsumerLag, DeliveryAttempt, DeliveryState, EventDelivery, EventRecord, EventState,
    FailedAttempt, Lag, Minute, Open, WaitingEvent,
};
pub use relay::{Relay, RelaySettings};
pub use repair::{EventError, discard_event, replay_event};
pub use trace::continue_trace;
pub use upkeep::{Upkeep, UpkeepSettings, prune, reconcile};
pub use waker::Waker;

/// This crate's own migrations, which follow those of [`nivaran_queue::SCHEMA`]. A program that
/// leaves migrating to another can call [`Schema::require`] on both at start.
pub const SCHEMA: Schema = Schema::new("outbox", || sqlx::migrate!());

/// Creates or upgrades the tables of this crate and of `nivaran-queue`, in the schema `ops`. Safe
/// to run twice at once.
pub async fn migrate(pool: &sqlx::PgPool) -> Result<(), sqlx::migrate::MigrateError> {
    nivaran_queue::migrate(pool).await?;
    SCHEMA.apply(pool).await
}
