use std::time::Duration;

use sqlx::PgPool;

use crate::backlog::fold_event_counts;
use crate::dedupe::HORIZON_DAYS;

const BATCH_SIZE: i64 = 2000;
const MAX_BATCHES_PASSED_OVER: usize = 5;

/// Deletes one small batch of rows that nobody needs, and returns how many.
/// [`Upkeep`](crate::Upkeep) calls it until it returns 0.
///
/// Each call goes on where the last one stopped, and after the last event that is old enough it
/// starts again. It passes over at most 10,000 that are held back, so it costs the same however
/// many a stalled consumer holds; what lies behind more than that is left to later calls.
///
/// An outbox row goes `retention` after it was published or discarded, and only once every
/// registered consumer that was sent it has processed or discarded it. While the relay's queue has
/// no registered consumer, none of its events goes. A subscription holds an event until its
/// delivery is made or discarded. A dedupe row goes after 61 days, and never before its outbox row.
pub async fn prune(pool: &PgPool, retention: Duration) -> sqlx::Result<u64> {
    fold_event_counts(pool).await?;
    let mut events = 0;
    for _ in 0..MAX_BATCHES_PASSED_OVER {
        let batch = prune_events(pool, retention).await?;
        events = batch.deleted.unsigned_abs();
        if events > 0 || batch.was_last {
            break;
        }
    }
    Ok(events + prune_dedupe_rows(pool).await?)
}

struct PrunedBatch {
    deleted: i64,
    was_last: bool,
}

/// `OFFSET 0` keeps each subquery a lookup for one event, where the planner might read a whole
/// table.
async fn prune_events(pool: &PgPool, retention: Duration) -> sqlx::Result<PrunedBatch> {
    let pruned = sqlx::query_as!(
        PrunedBatch,
        r#"WITH next AS MATERIALIZED (
               SELECT position, least(created_at, published_at, discarded_at)
                                    < now() - make_interval(secs => $1) AS is_old
               FROM ops.outbox WHERE position > (SELECT position FROM ops.prune_cursor)
               ORDER BY position LIMIT $2
           ),
           moved AS (
               UPDATE ops.prune_cursor SET position = (
                   SELECT CASE WHEN count(*) = $2 AND bool_or(is_old) THEN max(position) ELSE 0 END
                   FROM next)
               RETURNING position
           ),
           finished AS (
               SELECT position FROM ops.outbox o
               WHERE position = ANY(array(SELECT position FROM next WHERE is_old))
                 AND (coalesce(published_at, discarded_at) < now() - make_interval(secs => $1)
                      OR (subscriptions_only
                          AND coalesce(not_before < now() - make_interval(secs => $1), true)))
                 -- A new subscription may be about to ask for it.
                 AND NOT EXISTS (SELECT FROM ops.subscriptions WHERE catch_up_after IS NOT NULL)
                 AND (subscriptions_only OR EXISTS (SELECT FROM ops.relay_consumers))
                 AND (subscriptions_only OR discarded_at IS NOT NULL OR NOT EXISTS (
                     SELECT FROM ops.relay_consumers c WHERE NOT EXISTS (
                         SELECT FROM ops.processed_events p
                         WHERE p.event_id = o.event_id AND p.consumer = c.consumer OFFSET 0)))
                 AND NOT EXISTS (
                     SELECT FROM ops.deliveries d JOIN ops.subscriptions USING (subscription_id)
                     WHERE d.position = o.position
                       AND (d.finished_at IS NULL OR (d.state = 'delivered' AND EXISTS (
                           SELECT FROM ops.subscription_consumers c
                           WHERE c.subscription_id = d.subscription_id AND NOT d.is_test
                             AND NOT EXISTS (
                                 SELECT FROM ops.processed_events p
                                 WHERE p.event_id = o.event_id AND p.consumer = c.consumer
                                 OFFSET 0))))
                     OFFSET 0)
               FOR UPDATE OF o SKIP LOCKED
           ),
           events AS (
               DELETE FROM ops.outbox WHERE position = ANY(array(SELECT position FROM finished))
           ),
           deliveries AS (
               DELETE FROM ops.deliveries WHERE position = ANY(array(SELECT position FROM finished))
           )
           SELECT count(*) AS "deleted!", (SELECT position = 0 FROM moved) AS "was_last!"
           FROM finished"#,
        retention.as_secs_f64(),
        BATCH_SIZE,
    );
    pruned.fetch_one(pool).await
}

async fn prune_dedupe_rows(pool: &PgPool) -> sqlx::Result<u64> {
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
    Ok(dedupe_rows.rows_affected())
}
