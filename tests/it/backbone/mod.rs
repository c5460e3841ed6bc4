mod conformance;
mod consumer;
mod enqueue;
mod operator;
mod pool;
mod relay;
mod sql;
mod upkeep;
