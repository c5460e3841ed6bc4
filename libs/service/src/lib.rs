//! What the services with a database share: start-up, heartbeats, opening a queue, Lambda events,
//! and a worker's loop and operator routes. This crate knows no banking and no queue's name.

pub mod heartbeat;
pub mod lambda;
pub mod queues;
mod service;
mod settings;
pub mod worker;

pub use service::Service;
pub use settings::{Mode, ModeSettings, PoolFlags, ServiceSettings};
