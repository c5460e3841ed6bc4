//! The bodies and queries of the services' HTTP routes, each route's declaration, and a client.
//!
//! In an answer every enum is an [`Open`] one, so a program keeps working when a later release adds
//! a value. This crate knows no database.

mod blocks;
mod cases;
mod client;
mod complaints;
mod credits;
mod debits;
mod disputes;
pub mod endpoints;
mod evidence;
mod fraud;
mod identity;
mod knowledge;
mod operations;
mod payments;
mod postings;
mod queries;
mod recoveries;
mod reports;
mod reviews;

pub use blocks::{Block, plain_text, row_line};
pub use cases::*;
pub use client::{Client, ClientError, ProblemReply};
pub use complaints::*;
pub use credits::*;
pub use debits::*;
pub use disputes::*;
pub use evidence::*;
pub use fraud::*;
pub use identity::*;
pub use knowledge::*;
pub use nivaran_domain as domain;
pub use nivaran_wire::endpoint::{Complete, Declaration, Download, Endpoint, Nothing};
pub use nivaran_wire::operator::*;
pub use nivaran_wire::{IdempotencyKey, InvalidKey, Open, Page, PageQuery};
pub use operations::*;
pub use payments::*;
pub use postings::*;
pub use queries::*;
pub use recoveries::*;
pub use reports::*;
pub use reviews::*;
