//! What an operator is told about events, backlogs and dead letters, and what an operator asks for.
//!
//! `nivaran-queue` and `nivaran-outbox` return these types, the services answer with them, and the
//! client reads them, so each is defined here once. This crate does no I/O and knows no domain.
//!
//! The types that those two crates re-export keep working in every later release. The others are
//! HTTP bodies: their JSON is promised, and their Rust is not.

#![deny(missing_docs)]

mod audit;
mod backlog;
mod dead_letters;
mod events;
mod open;
mod trigger;

pub use audit::{AuditEntry, OperatorReason};
pub use backlog::{Backlog, Minute, QueueBacklog};
pub use dead_letters::{
    DeadLetter, DeadLetterGroup, DeadLetters, DiscardRequest, Discarded, RedriveRequest, Redriven,
};
pub use events::{EventRecord, EventState, FailedAttempt};
pub use open::Open;
pub use trigger::{RelayTriggered, WorkerTriggered};
