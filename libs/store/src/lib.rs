//! The bank's SQL. Every change to money goes through [`cases::apply`].
//!
//! Locks are taken in one order: dedupe rows, then payments, sorted by id. A payment's lock
//! covers its disputes, credits and reviews.

pub mod cases;
mod events;
pub mod imports;
pub mod lists;
pub mod locks;
pub mod reviews;
mod rows;
pub mod stats;
mod write;

use nivaran_postgres::Schema;

pub const SCHEMA: Schema = Schema::new("bank", || sqlx::migrate!("../../migrations/bank"));

/// The time, as precise as PostgreSQL keeps it.
pub fn now() -> chrono::DateTime<chrono::Utc> {
    nivaran_domain::time::stored(chrono::Utc::now())
}
