pub mod dlq;
pub mod import;
pub mod ingest;
pub mod keys;
pub mod migrate;
pub mod openapi;
pub mod provision;
pub mod status;
