use std::fmt::Display;

/// Whether another delivery of the same message could succeed.
///
/// Both classes go back to the queue until it dead-letters them. The class tells an operator whether to
/// wait or to mend something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FailureClass {
    /// The world was wrong: an outage, throttling, a timeout.
    Transient,
    /// The message or the code is wrong.
    Permanent,
}

impl FailureClass {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Transient => "transient",
            Self::Permanent => "permanent",
        }
    }
}

/// Why a message had no effect.
///
/// Dead letters are grouped by cause, and operators read it, so leave ids and personal data out of it.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{cause}")]
pub struct Failure {
    class: FailureClass,
    cause: String,
    pub(crate) subject: Option<String>,
    /// A lock wait, a deadlock or a lost connection: worth another try before the message goes back.
    pub(crate) passing: bool,
}

impl Failure {
    pub fn transient(cause: impl Display) -> Self {
        Self { class: FailureClass::Transient, cause: one_line(cause), subject: None, passing: false }
    }

    pub fn permanent(cause: impl Display) -> Self {
        Self { class: FailureClass::Permanent, cause: one_line(cause), subject: None, passing: false }
    }

    /// Names what the message was about, such as a file. It is shown beside the dead letter, and does not split
    /// its group.
    #[must_use]
    pub fn about(self, subject: impl Display) -> Self {
        Self { subject: Some(one_line(subject)), ..self }
    }

    pub fn class(&self) -> FailureClass {
        self.class
    }

    /// One line of at most 500 characters, with control characters escaped.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Bad data (SQLSTATE classes 22 and 23) is permanent; everything else is transient.
impl From<sqlx::Error> for Failure {
    fn from(error: sqlx::Error) -> Self {
        let database = error.as_database_error();
        let code = database.and_then(|error| error.code()).unwrap_or_default();
        let cause = match database {
            Some(error) => format!("database error {code}: {}", error.message()),
            None => error.to_string(),
        };
        if code.starts_with("22") || code.starts_with("23") {
            return Self::permanent(cause);
        }
        let passing = is_outage(&error) || matches!(&*code, "55P03" | "40P01" | "40001");
        Self { passing, ..Self::transient(cause) }
    }
}

/// Whether the database, rather than the statement, is at fault.
pub fn is_outage(error: &sqlx::Error) -> bool {
    use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Protocol, Tls, WorkerCrashed};
    match error {
        Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed | WorkerCrashed => true,
        // Connection faults, exhausted resources, shutdown, a session ended for idling, a standby.
        Database(error) => error.code().is_some_and(|code| {
            ["08", "53", "57P", "25P03", "25006"].iter().any(|class| code.starts_with(class))
        }),
        _ => false,
    }
}

/// Makes any text safe to store and to log: PostgreSQL refuses NUL, and a newline could forge a log line.
pub fn one_line(text: impl Display) -> String {
    let mut line = String::new();
    for c in text.to_string().chars().take(500) {
        if c.is_control() { line.extend(c.escape_default()) } else { line.push(c) }
    }
    line.chars().take(500).collect()
}
