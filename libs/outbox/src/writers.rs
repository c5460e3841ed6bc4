//! Waits for the transactions that are writing to a table.
//!
//! Rows take their numbers in one order and commit in another. Whoever walks a table by its numbers
//! therefore notes the last one, and waits here before trusting that none is missing below it.

use std::time::Duration;

use nivaran_postgres::with_timeout;
use sqlx::PgPool;

const LONGEST_PAUSE: Duration = Duration::from_millis(100);

/// Returns once each transaction that has written to `table` so far has ended, or after `patience`.
/// Tells whether they all have. `limit` is how long one statement may take.
pub(crate) async fn await_writers(
    pool: &PgPool,
    table: &str,
    patience: Duration,
    limit: Duration,
) -> sqlx::Result<bool> {
    let current = || {
        let query = sqlx::query_scalar!(
            r#"SELECT virtualtransaction AS "id!" FROM pg_locks
               WHERE database = (SELECT oid FROM pg_database WHERE datname = current_database())
                 AND relation = $1::text::regclass AND mode = 'RowExclusiveLock'"#,
            table,
        );
        with_timeout(limit, query.fetch_all(pool))
    };
    let mut writers = current().await?;
    let mut waited = Duration::ZERO;
    while !writers.is_empty() && waited < patience {
        let pause = waited.clamp(Duration::from_millis(2), LONGEST_PAUSE);
        tokio::time::sleep(pause).await;
        waited += pause;
        let current = current().await?;
        writers.retain(|writer| current.contains(writer));
    }
    Ok(writers.is_empty())
}

/// A send before which no other can still appear, or 0 if that cannot be told just now.
pub(crate) async fn last_settled_send(pool: &PgPool) -> sqlx::Result<i64> {
    let last = sqlx::query_scalar!("SELECT ops.last_send()");
    let last = last.fetch_one(pool).await?;
    let patience = Duration::from_millis(500);
    let is_settled = await_writers(pool, "ops.sends", patience, Duration::MAX).await?;
    Ok(last.filter(|_| is_settled).unwrap_or(0))
}
