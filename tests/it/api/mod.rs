mod audit;
mod batches;
mod client;
mod idempotency;
pub mod operations;
mod problems;
mod roles;
