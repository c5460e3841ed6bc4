//! Subscriptions: other systems that are told of chosen events, by webhook or by queue.
//!
//! A trigger on the outbox adds a *delivery* for each subscription that wants
//! a new event, in the event's own commit. From there:
//!
//! - [`Dispatcher`] runs in the relay. It is the [engine](crate::delivery), with each subscription
//!   as a destination.
//! - [`catalogue`] and [`deliveries`] are what an operator reads and changes.
//! - [`webhooks`] keeps each webhook's URL and secrets encrypted, under [`SecretsKeys`].
//! - [`AddressGuard`] says where a webhook may be sent.

#![allow(
    missing_docs,
    reason = "only Nivaran's own services are meant to call it"
)]

mod call;
pub mod catalogue;
mod catch_up;
mod definition;
pub mod deliveries;
mod dispatcher;
mod error;
pub mod event_types;
mod guard;
mod key;
mod metrics;
mod schedule;
mod secret;
mod settings;
mod targets;
pub mod webhooks;

pub use definition::Definition;
pub use dispatcher::Dispatcher;
pub use error::SubscriptionError;
pub use guard::{AddressGuard, GuardSettings};
pub use key::{KeyError, SecretsKeys, SecretsSettings};
pub use settings::DispatchSettings;
