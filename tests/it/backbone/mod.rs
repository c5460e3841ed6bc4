mod conformance;
mod consumer;
mod enqueue;
mod relay;
mod upkeep;
