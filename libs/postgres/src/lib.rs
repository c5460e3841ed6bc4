//! How Nivaran's crates use PostgreSQL: the pool, migrations, notifications, timeouts and the
//! classes of errors.
//!
//! This crate knows no table. Only [`Schema`] is promised to stay as it is, because `nivaran-queue`
//! and `nivaran-outbox` hand one out. The rest may change in any release.

#![deny(missing_docs)]

mod error;
mod listener;
mod pool;
mod repeat;
mod schema;
mod timeout;

pub use error::ErrorClass;
pub use listener::{Listener, notify};
pub use pool::{ConnectError, PoolSettings, connect, separate_pool};
pub use repeat::{every, retry_delays};
pub use schema::{Schema, SchemaError};
pub use timeout::with_timeout;

/// A database transaction. In Nivaran's code a plain `Transaction` is a payment.
pub type DbTransaction = sqlx::Transaction<'static, sqlx::Postgres>;
