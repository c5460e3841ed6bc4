//! The envelope that every event travels in, and the [`Event`] trait that names a payload type.
//!
//! This crate does no I/O and knows no domain.

#![deny(missing_docs)]

mod envelope;
mod id;

pub use envelope::{Envelope, EnvelopeError};
pub use id::new_id;

/// A payload type, with the names under which it travels.
///
/// Adding an optional field keeps the version. Any other change needs a new one, and a handler for
/// each version that may still be in a queue.
pub trait Event: serde::Serialize + serde::de::DeserializeOwned + Send + Sync + 'static {
    /// The envelope's `event_type`, such as `OrderPlaced`.
    const TYPE: &'static str;
    /// The envelope's `event_version`.
    const VERSION: i32 = 1;
    /// The envelope's `aggregate_type`: the kind of thing that the event is about.
    const AGGREGATE: &'static str;
}
