//! What the services with a database share: start-up, heartbeats, opening a queue, Lambda events, a
//! request's transaction, and a worker's loop and operator routes. This crate knows no banking and
//! no queue's name.

mod deadline;
pub mod heartbeat;
pub mod lambda;
mod pools;
pub mod queues;
mod readiness;
mod route;
mod service;
mod settings;
pub mod worker;
pub mod write;

pub use pools::Pools;
pub use route::Route;
pub use service::Service;
pub use settings::{Mode, ModeSettings, PoolFlags, ServiceSettings};
