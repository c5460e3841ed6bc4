use std::io::{Error, ErrorKind};
use std::time::Duration;

/// Fails with an [outage](crate::ErrorClass::Outage) if `call` has not finished within `limit`.
///
/// The server's own timeouts are not enough: they cannot end a wait on a connection that has gone
/// silent.
pub async fn with_timeout<T>(
    limit: Duration,
    call: impl Future<Output = sqlx::Result<T>>,
) -> sqlx::Result<T> {
    match tokio::time::timeout(limit, call).await {
        Ok(result) => result,
        Err(_) => {
            Err(Error::new(ErrorKind::TimedOut, "the database did not answer in time").into())
        }
    }
}
