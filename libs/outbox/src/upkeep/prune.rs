//! Deletes the events that everyone is done with.
//!
//! One cursor passes each event once, when it has become old enough. It leaves behind those that a
//! delivery or a consumer still holds, and a second, slower cursor goes round them.

use std::time::Duration;

use sqlx::{PgConnection, PgPool};

use crate::backlog::fold_event_counts;
use crate::dedupe::HORIZON_DAYS;

const BATCH_SIZE: i64 = 2000;

/// Deletes one small batch of rows that nobody needs, and returns how many.
/// [`Upkeep`](crate::Upkeep) calls it until nothing is left to do.
///
/// Each call looks at up to 2,000 events that have newly become old enough, and at up to 2,000 that
/// were held back before. So it costs the same however many a stalled consumer holds, and a call
/// that returns 0 may still have moved on.
///
/// An outbox row goes `retention` after it was published or discarded, and only once every
/// registered consumer that was sent it has processed or discarded it. While the relay's queue has
/// no registered consumer, none of its events goes. A subscription holds an event until its
/// delivery is made or discarded. A dedupe row goes after 61 days, and never before its outbox row.
pub async fn prune(pool: &PgPool, retention: Duration) -> sqlx::Result<u64> {
    Ok(prune_batch(pool, retention, true).await?.deleted)
}

#[derive(Default)]
pub(super) struct Pruned {
    pub deleted: u64,
    /// More events may have become old enough.
    pub has_more_new: bool,
    /// Some of those that were held back have been let go, so more may have been.
    pub has_more_released: bool,
}

pub(super) async fn prune_batch(
    pool: &PgPool,
    retention: Duration,
    looks_at_held: bool,
) -> sqlx::Result<Pruned> {
    fold_event_counts(pool).await?;
    let mut pruned = Pruned::default();
    let mut transaction = pool.begin().await?;
    let cursors = sqlx::query!("SELECT position, held_position FROM ops.prune_cursor FOR UPDATE");
    let mut cursors = cursors.fetch_one(&mut *transaction).await?;
    // Keeps operators from sending an event again between the look at its deliveries and its end.
    let lock = sqlx::query!(
        "SELECT count(pg_advisory_xact_lock_shared(hashtext('nivaran subscription'), id))
         FROM (SELECT subscription_id FROM ops.subscriptions ORDER BY 1) s (id)"
    );
    lock.fetch_one(&mut *transaction).await?;
    if looks_at_held {
        let range = (cursors.held_position, cursors.position);
        let held = prune_events(&mut transaction, retention, range).await?;
        cursors.held_position = held.last.filter(|_| held.is_full).unwrap_or(0);
        pruned.deleted += held.deleted.len() as u64;
        pruned.has_more_released = !held.deleted.is_empty();
    }
    let new = prune_events(&mut transaction, retention, (cursors.position, i64::MAX)).await?;
    pruned.deleted += new.deleted.len() as u64;
    pruned.has_more_new = new.is_full && new.last_old.is_some();
    let save = sqlx::query!(
        "UPDATE ops.prune_cursor SET position = $1, held_position = $2",
        new.last_old.unwrap_or(cursors.position),
        cursors.held_position,
    );
    save.execute(&mut *transaction).await?;
    transaction.commit().await?;
    pruned.deleted += prune_deleted_subscriptions(pool).await? + prune_dedupe_rows(pool).await?;
    Ok(pruned)
}

/// A batch of events that were looked at.
struct Batch {
    deleted: Vec<i64>,
    last: Option<i64>,
    last_old: Option<i64>,
    is_full: bool,
}

/// Looks at the first events after one position and up to another. `OFFSET 0` keeps each subquery
/// a lookup, where the planner might read a whole table.
async fn prune_events(
    connection: &mut PgConnection,
    retention: Duration,
    (after, up_to): (i64, i64),
) -> sqlx::Result<Batch> {
    let batch = sqlx::query_as!(
        Batch,
        r#"WITH next AS MATERIALIZED (
               SELECT position, least(created_at, published_at, discarded_at)
                                    < now() - make_interval(secs => $1) AS is_old
               FROM ops.outbox WHERE position > $3 AND position <= $4 ORDER BY position LIMIT $2
           ),
           old AS (SELECT min(position) AS first, max(position) AS last FROM next WHERE is_old),
           held_by_subscriptions AS MATERIALIZED (
               SELECT position FROM old, ops.subscriptions, LATERAL (
                   SELECT position FROM ops.unfinished_deliveries
                   WHERE destination = subscription_id AND position BETWEEN first AND last
                   OFFSET 0) unfinished
               UNION ALL
               SELECT position FROM old, ops.subscription_consumers, LATERAL (
                   SELECT position FROM ops.unprocessed_events(consumer, subscription_id)
                   WHERE block BETWEEN ops.block_of(first) AND ops.block_of(last)
                     AND position BETWEEN first AND last
                   OFFSET 0) unprocessed
           ),
           finished AS (
               SELECT position FROM ops.outbox o
               WHERE position = ANY(array(SELECT position FROM next WHERE is_old
                                          EXCEPT TABLE held_by_subscriptions))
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
               FOR UPDATE SKIP LOCKED
           ),
           events AS (DELETE FROM ops.outbox WHERE position = ANY(array(TABLE finished))),
           tracked AS (
               DELETE FROM ops.tracked_deliveries WHERE position = ANY(array(TABLE finished))
           )
           SELECT array(TABLE finished) AS "deleted!", max(position) AS last,
                  (SELECT last FROM old) AS last_old, count(*) = $2 AS "is_full!"
           FROM next"#,
        retention.as_secs_f64(),
        BATCH_SIZE,
        after,
        up_to,
    )
    .fetch_one(&mut *connection)
    .await?;
    let sends = sqlx::query!(
        "DELETE FROM ops.sends s
         WHERE destination = ANY(array(TABLE ops.destinations))
           AND block = ANY(array(SELECT DISTINCT ops.block_of(unnest($1::bigint[]))))
           AND NOT EXISTS (SELECT FROM ops.outbox WHERE position = ANY(s.positions) OFFSET 0)",
        &batch.deleted,
    );
    sends.execute(connection).await?;
    Ok(batch)
}

async fn prune_deleted_subscriptions(pool: &PgPool) -> sqlx::Result<u64> {
    let deleted = sqlx::query_scalar!(
        r#"WITH gone (id) AS (
               SELECT generate_series(1, greatest((SELECT max(destination) FROM ops.new_deliveries),
                                                  (SELECT max(destination) FROM ops.sends)))
               EXCEPT SELECT subscription_id FROM ops.subscriptions
           ),
           new AS (
               DELETE FROM ops.new_deliveries WHERE ctid = ANY(array(
                   SELECT place FROM gone, LATERAL (
                       SELECT ctid AS place FROM ops.new_deliveries WHERE destination = id
                       ORDER BY position LIMIT $1) n LIMIT $1))
               RETURNING 1
           ),
           sends AS (
               DELETE FROM ops.sends WHERE ctid = ANY(array(
                   SELECT place FROM gone, LATERAL (
                       SELECT ctid AS place FROM ops.sends WHERE destination = id
                       ORDER BY send_id LIMIT $1) s LIMIT $1))
               RETURNING 1
           )
           SELECT count(*) AS "count!" FROM (TABLE new UNION ALL TABLE sends) deleted"#,
        BATCH_SIZE,
    );
    Ok(deleted.fetch_one(pool).await?.unsigned_abs())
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
