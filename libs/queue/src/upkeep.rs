use std::time::Duration;

use nivaran_postgres::every;
use sqlx::PgPool;
use tokio_util::sync::CancellationToken;

/// Calls [`prune_failures`] every minute and [`watch_clock`] every second, until `stop` is
/// cancelled. A queue needs no other maintenance.
///
/// `nivaran_outbox`'s `Upkeep` and `Relay` do this too, so a program with an outbox does not need it.
pub async fn run_upkeep(pool: &PgPool, stop: &CancellationToken) {
    let prune = || async {
        while prune_failures(pool).await? > 0 {}
        Ok::<_, sqlx::Error>(())
    };
    let watch = || watch_clock(pool);
    tokio::join!(
        every("prune failures", Duration::from_secs(60), stop, prune),
        every("watch the clock", Duration::from_secs(1), stop, watch),
    );
}

/// If the database's clock has stepped back since the last call, ends the waits that the step has
/// lengthened.
pub async fn watch_clock(pool: &PgPool) -> sqlx::Result<()> {
    let watch = sqlx::query!("SELECT FROM ops.watch_clock()");
    watch.execute(pool).await.map(drop)
}

/// Deletes up to 1,000 records of messages that failed and then, over 30 days ago, succeeded.
/// Returns how many.
///
/// Dead letters, and the copies of discarded ones, stay.
pub async fn prune_failures(pool: &PgPool) -> sqlx::Result<u64> {
    let deleted = sqlx::query!(
        "DELETE FROM ops.failed_messages WHERE (message_key, queue) IN (
             SELECT message_key, queue FROM ops.failed_messages
             WHERE state = 'resolved' AND changed_at < now() - interval '30 days'
             LIMIT 1000 FOR UPDATE SKIP LOCKED)"
    )
    .execute(pool)
    .await?;
    Ok(deleted.rows_affected())
}
