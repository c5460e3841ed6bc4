use axum::response::{IntoResponse, Response};
use nivaran_queue::QueueError;
use nivaran_queue::internal::is_outage;
use nivaran_runtime::Problem;
use nivaran_runtime::problem::{INVALID, UNAVAILABLE};

/// A [`Problem`] that `?` can also make from a database or queue error.
#[derive(Debug)]
pub struct ApiError(pub Problem);

impl From<Problem> for ApiError {
    fn from(problem: Problem) -> Self {
        Self(problem)
    }
}

impl From<sqlx::Error> for ApiError {
    fn from(error: sqlx::Error) -> Self {
        let code = error.as_database_error().and_then(|error| error.code());
        Self(if is_outage(&error) {
            tracing::warn!(%error, "the database is unavailable");
            UNAVAILABLE.because("The database is unavailable. Send the same request again.")
        } else if matches!(code.as_deref(), Some("55P03" | "40P01" | "40001" | "57014")) {
            UNAVAILABLE.because("The database is busy. Send the same request again.")
        } else if matches!(code.as_deref(), Some("22007" | "22008")) {
            INVALID.because("A time is out of range.")
        } else {
            Problem::internal(error)
        })
    }
}

impl From<QueueError> for ApiError {
    fn from(error: QueueError) -> Self {
        Self(UNAVAILABLE.because(error.to_string()))
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        self.0.into_response()
    }
}
