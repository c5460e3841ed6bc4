mod conformance;
mod consumer;
mod enqueue;
mod pool;
mod relay;
mod upkeep;
