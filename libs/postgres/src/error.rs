//! The one list of SQLSTATE codes.

/// What a database error means for whoever must decide between retrying, refusing and reporting.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorClass {
    /// The database cannot be used at all, whatever the statement.
    Outage,
    /// The server could not write, usually because its disk is full. It still answers reads.
    DiskFull,
    /// The role lacks a grant.
    Denied,
    /// The statement waited for a lock for longer than `lock_timeout`.
    LockTimeout,
    /// PostgreSQL rolled the transaction back to let another one go on.
    Conflict,
    /// The statement ran for longer than `statement_timeout`, or was cancelled.
    Cancelled,
    /// A date or a time is malformed or out of range.
    BadTime,
    /// Any other value is malformed, or breaks a constraint.
    BadData,
    /// An earlier statement failed, so the transaction can only roll back.
    TransactionAborted,
    /// The statement names a table that does not exist.
    MissingTable,
    /// None of the above.
    Other,
}

/// A prefix stands for every code that starts with it, and the first match counts. The names are
/// those of "PostgreSQL Error Codes" in its manual.
const SQLSTATES: &[(&str, ErrorClass)] = &[
    ("08", ErrorClass::Outage),                // connection_exception
    ("22007", ErrorClass::BadTime),            // invalid_datetime_format
    ("22008", ErrorClass::BadTime),            // datetime_field_overflow
    ("22", ErrorClass::BadData),               // data_exception
    ("23", ErrorClass::BadData),               // integrity_constraint_violation
    ("25006", ErrorClass::Outage),             // read_only_sql_transaction, as on a standby
    ("25P02", ErrorClass::TransactionAborted), // in_failed_sql_transaction
    ("25P03", ErrorClass::Outage),             // idle_in_transaction_session_timeout
    ("40001", ErrorClass::Conflict),           // serialization_failure
    ("40P01", ErrorClass::Conflict),           // deadlock_detected
    ("42501", ErrorClass::Denied),             // insufficient_privilege
    ("42P01", ErrorClass::MissingTable),       // undefined_table
    ("53100", ErrorClass::DiskFull),           // disk_full
    ("53", ErrorClass::Outage),                // insufficient_resources
    ("55P03", ErrorClass::LockTimeout),        // lock_not_available
    ("57014", ErrorClass::Cancelled),          // query_canceled
    ("57P", ErrorClass::Outage),               // admin_shutdown, cannot_connect_now and the like
    ("58030", ErrorClass::DiskFull),           // io_error
];

impl ErrorClass {
    /// The class of `error`.
    pub fn of(error: &sqlx::Error) -> Self {
        use sqlx::Error::{Database, Io, PoolClosed, PoolTimedOut, Protocol, Tls, WorkerCrashed};
        match error {
            Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed | WorkerCrashed => {
                Self::Outage
            }
            Database(error) => {
                let code = error.code().unwrap_or_default();
                let listed = SQLSTATES
                    .iter()
                    .find(|(prefix, _)| code.starts_with(prefix));
                listed.map_or(Self::Other, |&(_, class)| class)
            }
            _ => Self::Other,
        }
    }

    /// Whether another transaction was in the way, so that the same work may succeed a moment
    /// later.
    pub fn is_contention(self) -> bool {
        matches!(self, Self::LockTimeout | Self::Conflict)
    }
}
