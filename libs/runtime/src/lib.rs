//! What every Nivaran service shares: settings, telemetry, probes, problem responses and shutdown.
//!
//! This crate knows no database and no banking.

pub mod encoding;
pub mod extract;
pub mod openapi;
pub mod page;
pub mod problem;
mod process;
mod request;
mod server;
pub mod settings;
pub mod telemetry;

pub use problem::{Problem, ProblemKind};
pub use process::{ServiceMain, bind, run_process};
pub use server::{Server, ServerSettings, every};
pub use tokio_util::sync::CancellationToken;
