//! Why a message was not sent, or had no effect.

use std::fmt::Display;

use nivaran_postgres::ErrorClass;

/// Whether another delivery of the same message could succeed.
///
/// Both classes go back to the queue until it dead-letters them. The class tells an operator
/// whether to wait or to fix something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FailureClass {
    /// Something outside the message failed: an outage, throttling or a timeout.
    Transient,
    /// The message or the code is wrong.
    Permanent,
}

impl FailureClass {
    /// `transient` or `permanent`, as it is stored and shown.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Transient => "transient",
            Self::Permanent => "permanent",
        }
    }
}

/// Why a message had no effect.
///
/// Dead letters are grouped by cause, and operators read it, so leave ids and personal data out of
/// it.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{cause}")]
pub struct Failure {
    class: FailureClass,
    cause: String,
    pub(crate) subject: Option<String>,
    pub(crate) retry: Retry,
}

/// How a consumer retries a failure itself, before it lets the message go back to its queue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Retry {
    Never,
    /// A deadlock or a lost connection.
    AFewTimes,
    /// Another transaction holds a lock that the message needs.
    WhenUnlocked,
    /// The database's disk is full.
    WhenThereIsSpace,
}

impl Failure {
    /// A failure that another delivery may not meet.
    pub fn transient(cause: impl Display) -> Self {
        Self {
            class: FailureClass::Transient,
            cause: one_line(cause),
            subject: None,
            retry: Retry::Never,
        }
    }

    /// A failure that every delivery will meet, until the message or the code is fixed.
    pub fn permanent(cause: impl Display) -> Self {
        Self {
            class: FailureClass::Permanent,
            cause: one_line(cause),
            subject: None,
            retry: Retry::Never,
        }
    }

    /// Names what the message was about, such as a file. It is shown beside the dead letter, and
    /// does not split its group.
    #[must_use]
    pub fn about(self, subject: impl Display) -> Self {
        Self {
            subject: Some(one_line(subject)),
            ..self
        }
    }

    /// Whether another delivery could succeed.
    pub fn class(&self) -> FailureClass {
        self.class
    }

    /// One line of at most 500 characters, with control characters escaped.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Bad data and a broken constraint are permanent; everything else is transient.
impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        let cause = match error.as_database_error() {
            Some(error) => {
                format!(
                    "database error {}: {}",
                    error.code().unwrap_or_default(),
                    error.message()
                )
            }
            None => error.to_string(),
        };
        let retry = match ErrorClass::of(&error) {
            ErrorClass::BadData | ErrorClass::BadTime => return Self::permanent(cause),
            ErrorClass::Outage | ErrorClass::Conflict => Retry::AFewTimes,
            ErrorClass::LockTimeout => Retry::WhenUnlocked,
            ErrorClass::DiskFull => Retry::WhenThereIsSpace,
            _ => Retry::Never,
        };
        Self {
            retry,
            ..Self::transient(cause)
        }
    }
}

/// Why one message was not confirmed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SendError {
    /// The queue will never take this content.
    #[error("{0}")]
    Refused(String),
    /// The queue asks for a lower rate.
    #[error("{0}")]
    Throttled(String),
    /// An outage, a wrong permission or no answer. The message may have arrived all the same.
    #[error("{0}")]
    Unconfirmed(String),
}

impl SendError {
    /// One line of at most 500 characters, with control characters escaped, and so safe to store
    /// and to log.
    pub fn cause(&self) -> String {
        one_line(self)
    }
}

/// Makes any text safe to store and to log: PostgreSQL refuses NUL, and a newline could forge a log
/// line.
fn one_line(text: impl Display) -> String {
    let mut line = String::new();
    for c in text.to_string().chars().take(500) {
        if c.is_control() {
            line.extend(c.escape_default())
        } else {
            line.push(c)
        }
    }
    line.chars().take(500).collect()
}
