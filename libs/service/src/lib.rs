//! What the services with a database share: start-up, heartbeats, opening a queue, Lambda events, a
//! request's transaction, and a worker's loop and operator routes. This crate knows no banking and
//! no queue's name.

pub mod heartbeat;
pub mod lambda;
pub mod queues;
mod route;
mod service;
mod settings;
pub mod worker;
pub mod write;

pub use route::Route;
pub use service::Service;
pub use settings::{Mode, ModeSettings, PoolFlags, ServiceSettings};
