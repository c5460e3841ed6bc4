use std::time::Duration;

/// A queue and its dead-letter queue, as they are to be provisioned.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueueSpec {
    pub name: String,
    /// `NAME-dlq` by default.
    pub dead_letter_name: String,
    /// 60 s by default. Whole seconds.
    pub visibility: Duration,
    /// Deliveries before a message is dead-lettered; 5 by default.
    pub max_receives: u32,
}

impl QueueSpec {
    pub fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        Self {
            dead_letter_name: format!("{name}-dlq"),
            name,
            visibility: Duration::from_secs(60),
            max_receives: 5,
        }
    }
}
