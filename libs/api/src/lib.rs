//! The bodies of core-api's requests and responses, and a client for them.

mod client;
mod desk;
mod knowledge;
mod operations;

pub use client::{Client, ClientError, LineError, ProblemReply};
pub use desk::*;
pub use knowledge::*;
pub use nivaran_domain as domain;
pub use nivaran_operator::*;
pub use operations::*;

pub const MAX_IMPORT_BYTES: usize = 256 * 1024 * 1024;

/// One page of a list.
#[derive(Debug, Clone, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass it as `cursor`, with the same filters, for the next page. Null on the last one.
    pub next_cursor: Option<String>,
}
