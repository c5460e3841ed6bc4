use std::time::Duration;

use sqlx::PgPool;

use crate::dedupe::HORIZON_DAYS;

const BATCH_SIZE: i64 = 1000;

/// Deletes one small batch of rows that nobody needs, and returns how many.
/// [`Upkeep`](crate::Upkeep) calls it until it returns 0.
///
/// An outbox row goes `retention` after it was published or discarded, and only once every
/// registered consumer has processed or discarded it; with no consumer registered, nothing goes. A
/// dedupe row goes after 61 days, and never before its outbox row.
pub async fn prune(pool: &PgPool, retention: Duration) -> sqlx::Result<u64> {
    let events = sqlx::query!(
        "DELETE FROM ops.outbox WHERE event_id IN (
             SELECT event_id FROM ops.outbox o
             WHERE (published_at < now() - make_interval(secs => $1)
                    OR discarded_at < now() - make_interval(secs => $1))
               AND EXISTS (SELECT FROM ops.consumers)
               AND (discarded_at IS NOT NULL OR NOT EXISTS (
                   SELECT FROM ops.consumers c WHERE NOT EXISTS (
                       SELECT FROM ops.processed_events p
                       WHERE p.event_id = o.event_id AND p.consumer = c.consumer)))
             LIMIT $2 FOR UPDATE SKIP LOCKED)",
        retention.as_secs_f64(),
        BATCH_SIZE,
    )
    .execute(pool)
    .await?;
    // The extra day covers a producer or a consumer whose clock is off.
    let dedupe_rows = sqlx::query!(
        "DELETE FROM ops.processed_events WHERE (event_id, consumer) IN (
             SELECT event_id, consumer FROM ops.processed_events p
             WHERE processed_at < now() - make_interval(days => $1 + 1)
               AND NOT EXISTS (SELECT FROM ops.outbox o WHERE o.event_id = p.event_id)
             LIMIT $2 FOR UPDATE SKIP LOCKED)",
        HORIZON_DAYS,
        BATCH_SIZE,
    )
    .execute(pool)
    .await?;
    Ok(events.rows_affected() + dedupe_rows.rows_affected())
}
