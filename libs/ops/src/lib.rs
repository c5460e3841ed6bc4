//! What every service with a database shares: the pool and its schema check, keys and roles, heartbeats, the
//! audit log, and a worker's trigger, dead-letter and Lambda routes. This crate knows no banking.

pub mod audit;
pub mod auth;
pub mod database;
pub mod dead_letters;
mod error;
pub mod heartbeat;
pub mod keys;
pub mod lambda;
pub mod queues;
mod service;
pub mod worker;

pub use auth::{Caller, Role, allow};
pub use error::ApiError;
use nivaran_queue::internal::Schema;
pub use service::{Mode, ModeSettings, Service, ServiceSettings};

pub const SCHEMA: Schema = Schema { name: "ops", migrator: || sqlx::migrate!("../../migrations/ops") };
