//! Who is calling, whether they may, and the record of what operators did.
//!
//! A role is a name. This crate knows only [`ADMIN`] and [`OPERATOR`]; a service brings its own as
//! an enum.

pub mod audit;
mod authenticator;
mod caller;
mod guard;
pub mod keys;
mod lookup;
mod shares;

pub use authenticator::Authenticator;
pub use caller::{ADMIN, Caller, OPERATOR};
pub use guard::allow;
use nivaran_postgres::Schema;

/// The tables of any service with a database: keys and the audit log, and also heartbeats and
/// idempotency keys.
pub const SCHEMA: Schema = Schema::new("ops", || sqlx::migrate!("../../migrations/ops"));
