//! What a worker's dead-letter routes answer, as a client reads it. The workers' OpenAPI specs describe the fields.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DeadLetters {
    pub queue: String,
    pub depth: Option<u64>,
    pub unexplained: Option<u64>,
    pub causes: Vec<DeadLetterCause>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DeadLetterCause {
    pub class: String,
    pub cause: String,
    pub count: u64,
    pub messages: Vec<DeadLetter>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DeadLetter {
    pub id: String,
    pub subject: Option<String>,
    pub last_failed_at: DateTime<Utc>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Redriven {
    pub moved: u64,
    pub complete: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Discarded {
    pub discarded: Vec<String>,
    pub not_found: Vec<String>,
    pub complete: bool,
}
