use std::time::Duration;

/// A queue and its dead-letter queue, as they are to be provisioned.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct QueueSpec {
    /// The queue's short name, such as `orders`.
    pub name: String,
    /// The dead-letter queue's name; `NAME-dlq` by default.
    pub dead_letter_name: String,
    /// How long a received message stays hidden, in whole seconds; 60 s by default.
    pub visibility: Duration,
    /// Deliveries before a message is dead-lettered; 5 by default.
    pub max_receives: u32,
}

impl QueueSpec {
    /// A queue with the default settings.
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
