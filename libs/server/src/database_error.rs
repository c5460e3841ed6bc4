use nivaran_postgres::ErrorClass;

use crate::problem::{INVALID, Problem, UNAVAILABLE};

impl From<sqlx::Error> for Problem {
    fn from(error: sqlx::Error) -> Self {
        match ErrorClass::of(&error) {
            ErrorClass::Outage => {
                tracing::warn!(%error, "the database is unavailable");
                UNAVAILABLE.because("The database is unavailable. Send the same request again.")
            }
            ErrorClass::LockTimeout | ErrorClass::Conflict | ErrorClass::Cancelled => {
                UNAVAILABLE.because("The database is busy. Send the same request again.")
            }
            ErrorClass::BadTime => INVALID.because("A time is out of range."),
            _ => Self::internal(error),
        }
    }
}
