use std::time::Duration;

use chrono::{DateTime, Utc};
use nivaran_postgres::notify;
use nivaran_queue::{Consumer, Processor};
use sqlx::PgConnection;

use super::progress::Progress;
use crate::Handlers;
use crate::waker::CHANNEL;

/// The most events that one pass publishes again.
const MAX_REPUBLISHED: i64 = 1000;

/// Publishes again the events that the queue has lost, to a purge or an expiry. Returns how many.
///
/// [`Upkeep`](crate::Upkeep) calls it every few seconds beside [`Consumer::run`]. An event counts
/// as lost when its consumer has not processed it and, for a whole `grace`, has received only
/// messages sent after it, or none. A backlog or a stopped consumer therefore republishes nothing,
/// and a dead letter is left to an operator. `grace` is raised to twice the visibility timeout, so
/// that a message in flight has time to return. A wrong guess costs one duplicate.
///
/// If the consumer reads a subscription's queue, the event is sent again to that queue alone.
pub async fn reconcile(consumer: &Consumer<Handlers>, grace: Duration) -> sqlx::Result<u64> {
    let handlers = consumer.processor();
    let Some(poll) = handlers.take_oldest_poll() else {
        return Ok(0);
    };
    let grace = grace.max(poll.visibility * 2);

    let result = reconcile_after(handlers, poll.oldest_sent_at, grace).await;
    // A pass that failed has not stored what the poll saw, so the next one must.
    let lost = result.inspect_err(|_| handlers.polled(&poll))?;
    if lost > 0 {
        tracing::warn!(
            lost,
            "events are missing from the queue, and will be published again"
        );
        notify(&handlers.pool, CHANNEL).await?;
    }
    Ok(lost)
}

async fn reconcile_after(
    handlers: &Handlers,
    oldest_sent_at: DateTime<Utc>,
    grace: Duration,
) -> sqlx::Result<u64> {
    let mut transaction = handlers.pool.begin().await?;
    let Some(mut progress) = Progress::lock(&mut transaction, &handlers.consumer).await? else {
        return Ok(0);
    };
    progress.observe(oldest_sent_at, grace);
    progress.save(&mut transaction, &handlers.consumer).await?;

    let mut lost = 0;
    if progress.has_unchecked_events() {
        // A consumer reads one queue, so at most one of these finds anything.
        lost = republish_lost(&mut transaction, &handlers.consumer).await?
            + resend_lost_deliveries(&mut transaction, &handlers.consumer).await?;
        // While events are found, more may be left behind the cap, so the same range is checked
        // again.
        if lost == 0 {
            progress.mark_checked();
            progress.save(&mut transaction, &handlers.consumer).await?;
        }
    }
    transaction.commit().await?;
    Ok(lost)
}

/// Has the relay send each lost event again: at once the first time, and then after 1, 3, 7 …
/// seconds, up to an hour.
async fn republish_lost(connection: &mut PgConnection, consumer: &str) -> sqlx::Result<u64> {
    let republished = sqlx::query!(
        "WITH c AS (
             SELECT * FROM ops.consumers JOIN ops.relay_consumers USING (consumer, queue)
             WHERE consumer = $1
         ),
         suspect AS (
             -- The overlap covers a relay that marked a row before the last pass, and committed
             -- after it.
             SELECT o.event_id FROM ops.outbox o, c
             WHERE o.published_at >= c.reconciled_to - interval '1 minute'
               AND o.published_at < c.caught_up_to
             UNION ALL
             -- A message that failed or was redriven may be lost long after it was published.
             SELECT f.message_key FROM ops.failed_messages f, c
             WHERE f.queue = c.queue AND f.state = 'retrying'
         ),
         lost AS (
             SELECT s.event_id FROM suspect s, c
             WHERE NOT EXISTS (SELECT FROM ops.processed_events p
                               WHERE p.event_id = s.event_id AND p.consumer = $1)
               AND NOT EXISTS (SELECT FROM ops.failed_messages f
                               WHERE f.message_key = s.event_id AND f.queue = c.queue
                                 AND (f.state = 'dead' OR f.changed_at >= c.caught_up_to))
               AND EXISTS (SELECT FROM ops.outbox o
                           WHERE o.event_id = s.event_id AND o.published_at < c.caught_up_to)
             LIMIT $2
         )
         UPDATE ops.outbox
         SET published_at = NULL,
             republished = republished + 1,
             next_attempt_at
                 = now() + make_interval(secs => least(2 ^ least(republished, 20) - 1, 3600))
         WHERE event_id IN (SELECT event_id FROM lost) AND published_at IS NOT NULL",
        consumer,
        MAX_REPUBLISHED,
    )
    .execute(connection)
    .await?;
    Ok(republished.rows_affected())
}

/// As [`republish_lost`], for the consumer of a subscription's queue.
async fn resend_lost_deliveries(
    connection: &mut PgConnection,
    consumer: &str,
) -> sqlx::Result<u64> {
    let counts = sqlx::query_scalar!(
        r#"WITH c AS (
               SELECT * FROM ops.consumers JOIN ops.subscription_consumers USING (consumer, queue)
               WHERE consumer = $1
           ),
           suspect AS (
               SELECT subscription_id, position
               FROM c JOIN ops.deliveries d USING (subscription_id)
               WHERE d.finished_at >= c.reconciled_to - interval '1 minute'
                 AND d.finished_at < c.caught_up_to
               UNION
               SELECT subscription_id, position
               FROM c JOIN ops.failed_messages f USING (queue)
               JOIN ops.outbox o ON o.event_id = f.message_key
               WHERE f.state = 'retrying'
           ),
           lost AS (
               SELECT subscription_id, position
               FROM suspect JOIN c USING (subscription_id)
               JOIN ops.deliveries d USING (subscription_id, position)
               JOIN ops.outbox o USING (position)
               WHERE d.state = 'delivered' AND NOT d.is_test AND d.finished_at < c.caught_up_to
                 AND NOT EXISTS (SELECT FROM ops.processed_events p
                                 WHERE p.event_id = o.event_id AND p.consumer = $1)
                 AND NOT EXISTS (SELECT FROM ops.failed_messages f
                                 WHERE f.message_key = o.event_id AND f.queue = c.queue
                                   AND (f.state = 'dead' OR f.changed_at >= c.caught_up_to))
               ORDER BY position LIMIT $2
           )
           SELECT ops.resend_deliveries(subscription_id, array_agg(position)) AS "count!"
           FROM lost GROUP BY subscription_id ORDER BY subscription_id"#,
        consumer,
        MAX_REPUBLISHED,
    )
    .fetch_all(connection)
    .await?;
    Ok(counts.into_iter().map(i64::unsigned_abs).sum())
}
