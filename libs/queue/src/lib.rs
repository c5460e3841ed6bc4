//! One [`Queue`] interface over Amazon SQS and PostgreSQL, and a [`Consumer`] that works a queue off.
//!
//! Both transports deliver at least once and in no fixed order. A received message stays hidden for the
//! visibility timeout; if it is not deleted it comes back, and after `max_receives` it moves to the
//! dead-letter queue. This crate treats a body as text and knows no envelope.

mod consumer;
mod dead_letters;
mod failure;
mod failure_log;
mod message;
mod postgres;
mod queue;
mod schema;
mod spec;
mod sqs;
mod wake;

pub use consumer::{Consumer, ConsumerSettings, Effect, Outcome, Processor, Tally};
pub use failure::{Failure, FailureClass};
pub use message::{Message, Outgoing};
pub use postgres::PostgresQueue;
pub use queue::{Queue, QueueError, QueueStatus, SendError};
pub use schema::migrate;
pub use spec::QueueSpec;
pub use sqs::SqsQueue;

/// What the other Nivaran crates share with this one. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::dead_letters::{Discarded, Redriven, discard, redrive};
    pub use crate::failure::{is_outage, one_line};
    pub use crate::failure_log::{DeadLetter, DeadLetterGroup, dead_letter_groups, prune_failures};
    pub use crate::queue::retry_delays;
    pub use crate::schema::{SCHEMA, Schema};
    pub use crate::wake::{Listener, notify};
}
