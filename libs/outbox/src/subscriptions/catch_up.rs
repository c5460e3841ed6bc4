//! Backfills a subscription that starts at `earliest` with deliveries of the events before it.

use std::time::Duration;

use nivaran_postgres::with_timeout;
use sqlx::PgPool;

use crate::writers::await_writers;

/// Events that are looked at in one transaction.
const BATCH_SIZE: i64 = 10_000;

/// It is safe to cancel: the next call resumes.
pub(super) async fn catch_up(pool: &PgPool, id: i32, limit: Duration) -> sqlx::Result<()> {
    // A transaction that wrote an event before the subscription existed made no delivery for it,
    // and the event is invisible until the commit. So wait for the outbox's current writers to end.
    // Any later writer creates the delivery itself.
    await_writers(pool, "ops.outbox", Duration::MAX, limit).await?;
    while with_timeout(limit, add_batch(pool, id)).await? {}
    Ok(())
}

/// Returns whether more events may be left.
async fn add_batch(pool: &PgPool, id: i32) -> sqlx::Result<bool> {
    let mut transaction = pool.begin().await?;
    sqlx::query!("SELECT FROM ops.lock_destination($1)", id)
        .execute(&mut *transaction)
        .await?;
    let is_more_left = sqlx::query_scalar!(
        r#"WITH batch AS MATERIALIZED (
               SELECT position, event_type, ordering_key, aggregate_id, not_before, discarded_at
               FROM ops.outbox
               WHERE position > (SELECT catch_up_after FROM ops.subscriptions
                                 WHERE subscription_id = $1)
               ORDER BY position LIMIT $2
           ),
           added AS (
               INSERT INTO ops.tracked_deliveries (position, destination, key_hash, ready_at, due_at)
               SELECT position, $1, ops.key_hash(ordering_key, aggregate_id),
                      greatest(now(), not_before),
                      -- Ahead of the deliveries of newer events, which are due already.
                      greatest(least(s.created_at, now()), not_before)
               FROM batch JOIN ops.subscribed USING (event_type)
               JOIN ops.subscriptions s USING (subscription_id)
               WHERE subscription_id = $1 AND discarded_at IS NULL
                 AND NOT EXISTS (SELECT FROM ops.new_deliveries n
                                 WHERE destination = $1 AND n.position = batch.position OFFSET 0)
               ON CONFLICT DO NOTHING
           )
           UPDATE ops.subscriptions
           SET catch_up_after = (SELECT max(position) FROM batch HAVING count(*) = $2)
           WHERE subscription_id = $1
           RETURNING catch_up_after IS NOT NULL AS "is_more_left!""#,
        id,
        BATCH_SIZE,
    )
    .fetch_optional(&mut *transaction)
    .await?;
    transaction.commit().await?;
    Ok(is_more_left == Some(true))
}
