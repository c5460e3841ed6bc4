//! One [`Queue`] interface over Amazon SQS and PostgreSQL, and a [`Consumer`] that processes a
//! queue's messages.
//!
//! Both transports deliver at least once and in no fixed order, [groups](Outgoing::group) aside. A
//! received message stays hidden for the visibility timeout; if it is not deleted it comes back,
//! and after `max_receives` it moves to the dead-letter queue. This crate treats a body as text and
//! knows no envelope.
//!
//! An operator's tools are [`backlog`], [`Consumer::dead_letters`], [`Consumer::redrive`] and
//! [`Consumer::discard`]. [`run_upkeep`] keeps the record of failures small.
//!
//! The default feature `sqs` provides `SqsQueue`.

#![deny(missing_docs)]

#[cfg(feature = "address")]
pub mod address;
mod consumer;
mod failure;
mod failure_log;
mod message;
mod postgres;
mod queue;
mod spec;
#[cfg(feature = "sqs")]
mod sqs;
mod upkeep;

pub use consumer::{Consumer, ConsumerSettings, Effect, Outcome, Poll, Processor, Tally};
pub use failure::{Failure, FailureClass, SendError};
pub use message::{Message, Outgoing};
use nivaran_postgres::Schema;
pub use nivaran_wire::{
    DeadLetter, DeadLetterGroup, DeadLetters, Discarded, FailedMessage, QueueBacklog, Redriven,
};
pub use postgres::PostgresQueue;
pub use queue::{Queue, QueueError, QueueStatus, backlog};
pub use spec::QueueSpec;
#[cfg(feature = "sqs")]
pub use sqs::SqsQueue;
pub use upkeep::{prune_failures, run_upkeep, watch_clock};

/// This crate's migrations. A program that leaves migrating to another can call [`Schema::require`]
/// at start.
pub const SCHEMA: Schema = Schema::new("queue", || sqlx::migrate!());

/// Creates or upgrades this crate's tables in the schema `ops`. Safe to run twice at once.
pub async fn migrate(pool: &sqlx::PgPool) -> Result<(), sqlx::migrate::MigrateError> {
    SCHEMA.apply(pool).await
}
