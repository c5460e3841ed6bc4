//! Finds the oldest event that has had no effect yet.
//!
//! No index holds the events that a consumer has not processed, so a search starts at the
//! consumer's checkpoint, `handled_send`, which `Upkeep` advances past the events it has handled.

use nivaran_wire::{ConsumerLag, Lag, WaitingEvent};
use sqlx::PgPool;
use sqlx::types::Json;

use crate::writers::last_settled_send;

/// Tells how far the effects lag. It reads only the database, so it needs no living relay or
/// consumer. It is quick as long as some process runs [`Upkeep`](crate::Upkeep).
pub async fn lag(pool: &PgPool) -> sqlx::Result<Lag> {
    let mut lag = Lag::default();
    let consumers =
        sqlx::query_scalar!(r#"SELECT consumer AS "consumer!" FROM ops.relay_consumers"#);
    lag.consumers.extend(
        consumers
            .fetch_all(pool)
            .await?
            .into_iter()
            .map(|name| (name, ConsumerLag::default())),
    );
    for Json(event) in candidates(pool).await? {
        if let Some(consumer) = &event.consumer {
            lag.consumers
                .entry(consumer.clone())
                .or_default()
                .oldest_event = Some(event.clone());
        }
        lag.oldest_event = Some(event);
    }
    Ok(lag)
}

/// Counts the published events that the consumer which is furthest behind has not processed,
/// failing ones too. It stops at `limit`, since its cost grows with the count.
pub async fn count_unprocessed(pool: &PgPool, limit: i64) -> sqlx::Result<i64> {
    sqlx::query_scalar!(
        r#"WITH consumers AS (
               SELECT consumer, queue, handled_send
               FROM ops.consumers JOIN ops.relay_consumers USING (consumer, queue)
           )
           SELECT coalesce(
               (SELECT max(events) FROM consumers c, LATERAL (
                    SELECT count(*) AS events FROM (
                        SELECT FROM ops.unhandled_events(c.consumer, c.queue, c.handled_send)
                        UNION ALL
                        SELECT FROM ops.failed_messages f JOIN ops.outbox ON event_id = message_key
                        WHERE f.queue = c.queue AND f.state IN ('retrying', 'dead')
                          AND published_at IS NOT NULL
                        LIMIT $1) lacking) counted),
               (SELECT count(*) FROM (
                    SELECT FROM ops.outbox WHERE published_at IS NOT NULL LIMIT $1) published)
           ) AS "count!""#,
        limit,
    )
    .fetch_one(pool)
    .await
}

/// The oldest waiting event of each state and consumer, youngest first.
async fn candidates(pool: &PgPool) -> sqlx::Result<Vec<Json<WaitingEvent>>> {
    sqlx::query_scalar!(
        r#"WITH consumers AS (
               SELECT consumer, queue, handled_send
               FROM ops.consumers JOIN ops.relay_consumers USING (consumer, queue)
           ),
           waiting (position, state, consumer) AS (
               (SELECT position, 'pending', NULL FROM ops.new_deliveries WHERE destination = 0
                ORDER BY position LIMIT 1)
               UNION ALL
               (SELECT position, 'pending', NULL FROM ops.claims, unnest(positions) c (position)
                WHERE destination = 0 ORDER BY position LIMIT 1)
               UNION ALL
               (SELECT position, 'pending', NULL FROM ops.tracked_deliveries
                WHERE destination = 0 AND state = 'pending' AND ready_at <= now()
                ORDER BY ready_at, position LIMIT 1)
               UNION ALL
               (SELECT position, 'parked', NULL FROM ops.tracked_deliveries
                WHERE destination = 0 AND state = 'failed' ORDER BY position LIMIT 1)
               UNION ALL
               (SELECT position, 'published', NULL FROM ops.unhandled_events('', '', 0)
                WHERE NOT EXISTS (SELECT FROM consumers) ORDER BY send_id LIMIT 1)
               UNION ALL
               SELECT position, 'published', consumer FROM consumers c, LATERAL (
                   SELECT position FROM ops.unhandled_events(c.consumer, c.queue, c.handled_send)
                   ORDER BY send_id LIMIT 1) first
               UNION ALL
               SELECT position, 'failing', consumer FROM consumers c, LATERAL (
                   SELECT position
                   FROM ops.failed_messages f JOIN ops.outbox o ON event_id = message_key
                   WHERE f.queue = c.queue AND f.state IN ('retrying', 'dead')
                     AND published_at IS NOT NULL AND NOT EXISTS (
                         SELECT FROM ops.processed_events p
                         WHERE p.event_id = o.event_id AND p.consumer = c.consumer)
                   ORDER BY greatest(created_at, not_before) LIMIT 1) first
           )
           SELECT json_build_object(
                      'event_id', (SELECT event_id FROM ops.outbox WHERE position = w.position),
                      'state', state, 'consumer', consumer,
                      'age_seconds', greatest(0, extract(epoch FROM clock_timestamp() - since))
                  ) AS "event!: Json<WaitingEvent>"
           FROM waiting w, ops.waiting_since(position) since
           WHERE since IS NOT NULL ORDER BY since DESC, position DESC"#
    )
    .fetch_all(pool)
    .await
}

/// Advances each consumer's checkpoint by a step, or up to the first event that it has not handled.
/// Returns whether any may have further to go.
pub(crate) async fn advance_checkpoints(pool: &PgPool) -> sqlx::Result<bool> {
    let steps = sqlx::query_scalar!(
        r#"WITH moves AS MATERIALIZED (
               SELECT consumer, queue, last, (
                          SELECT send_id FROM ops.unhandled_events(consumer, queue, handled_send)
                          WHERE send_id <= last ORDER BY send_id LIMIT 1) AS first_lacking
               FROM ops.consumers JOIN ops.relay_consumers USING (consumer, queue),
                    least($1, ops.next_checkpoint('{0}', handled_send, 'infinity')) last
           )
           UPDATE ops.consumers c SET handled_send = coalesce(first_lacking - 1, last)
           FROM moves
           WHERE (c.consumer, c.queue) = (moves.consumer, moves.queue)
             AND handled_send < coalesce(first_lacking - 1, last)
           RETURNING first_lacking IS NULL AND last < $1 AS "has_more!""#,
        last_settled_send(pool).await?,
    );
    Ok(steps.fetch_all(pool).await?.contains(&true))
}
