//! What a desk meets in production: failovers, poolers, a full disk, overload and stuck events.

mod clock;
mod connecting;
mod dead_letters;
mod failover;
mod health;
mod locks;
mod migrating;
mod overload;
mod sizes;
mod tls;
