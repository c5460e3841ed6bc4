//! The bodies and queries of the services' HTTP routes, and a client with a method for each route.
//!
//! In an answer every enum is an [`Open`] one, so a program keeps working when a later release adds
//! a value. This crate knows no database.

mod client;
mod credits;
mod disputes;
mod knowledge;
mod operations;
mod queries;
mod reviews;
mod transactions;

pub use client::{Client, ClientError, ImportFile, ProblemReply};
pub use credits::*;
pub use disputes::*;
pub use knowledge::*;
pub use nivaran_domain as domain;
pub use nivaran_operator::*;
pub use operations::*;
pub use queries::*;
pub use reviews::*;
pub use transactions::*;
