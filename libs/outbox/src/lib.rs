//! A transactional outbox on PostgreSQL.
//!
//! 1. [`enqueue`] writes an event in the transaction that writes the fact, so both commit or neither does.
//! 2. A [`Relay`] sends committed events to a queue, at least once.
//! 3. [`Handlers`] apply each event in a transaction that also records it as processed, so it takes effect once.
//! 4. [`reconcile`] sends again what the queue has lost, and [`prune`] removes what everyone is done with.
//!
//! Events arrive in no fixed order. This crate knows no domain.

mod dedupe;
mod enqueue;
mod events;
mod handlers;
mod prune;
mod reconcile;
mod relay;
mod trace;
mod waker;

pub use enqueue::{NewEvent, enqueue, enqueue_all};
pub use handlers::{Handler, Handlers, Received};
pub use prune::prune;
pub use reconcile::reconcile;
pub use relay::{Drained, Relay, RelaySettings};
pub use waker::Waker;

/// What the other Nivaran crates share with this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use nivaran_queue::internal::Schema;

    pub use crate::events::*;

    pub const SCHEMA: Schema =
        Schema { name: "outbox", migrator: || sqlx::migrate!("../../migrations/outbox") };
}

/// Creates or upgrades the tables of this crate and of `nivaran-queue`, in the schema `ops`. Safe to run twice
/// at once.
pub async fn migrate(pool: &sqlx::PgPool) -> Result<(), sqlx::migrate::MigrateError> {
    nivaran_queue::migrate(pool).await?;
    internal::SCHEMA.apply(pool).await
}
