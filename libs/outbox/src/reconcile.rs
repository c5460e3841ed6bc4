use std::time::Duration;

use nivaran_queue::Consumer;
use nivaran_queue::internal::notify;
use sqlx::PgConnection;

use crate::Handlers;
use crate::waker::CHANNEL;

/// The most events that one pass publishes again.
const CAP: i64 = 1000;

/// Publishes again the events that the queue has lost, to a purge or an expiry. Returns how many.
///
/// Call it every few seconds beside [`Consumer::run`]. An event counts as lost when its consumer has not
/// processed it and, for a whole `grace`, has received only messages sent after it, or none. A backlog or a
/// stopped consumer therefore republishes nothing, and a dead letter is left to an operator. `grace` is
/// raised to twice the visibility timeout, so that a message in flight has time to return. A wrong guess costs
/// one duplicate.
pub async fn reconcile(consumer: &Consumer<Handlers>, grace: Duration) -> sqlx::Result<u64> {
    let Ok(policy) = consumer.policy().await else { return Ok(0) };
    let Some(oldest_seen) = consumer.take_oldest_seen() else { return Ok(0) };
    let handlers = consumer.processor();
    let grace = grace.max(policy.visibility * 2).as_secs_f64();

    let pass = async {
        let mut transaction = handlers.pool().begin().await?;
        // The row lock also makes the workers of one consumer take turns.
        let due = sqlx::query_scalar!(
            r#"UPDATE ops.consumers
               SET (caught_up_to, window_started_at, window_oldest) = (
                   SELECT CASE WHEN closes THEN least(window_started_at, window_oldest, $2) ELSE caught_up_to END,
                          CASE WHEN closes THEN now() ELSE coalesce(window_started_at, now()) END,
                          CASE WHEN NOT closes THEN least(window_oldest, $2) END
                   FROM coalesce(window_started_at <= now() - make_interval(secs => $3), false) AS closes)
               WHERE consumer = $1 RETURNING reconciled_to < caught_up_to AS "due!""#,
            handlers.consumer,
            oldest_seen,
            grace,
        )
        .fetch_optional(&mut *transaction)
        .await?;
        let lost = if due == Some(true) { republish(&mut transaction, &handlers.consumer).await? } else { 0 };
        transaction.commit().await.map(|()| lost)
    };
    let lost = pass.await.inspect_err(|_| consumer.saw(oldest_seen))?;
    if lost > 0 {
        tracing::warn!(lost, "events are missing from the queue, and will be published again");
        notify(handlers.pool(), CHANNEL).await?;
    }
    Ok(lost)
}

async fn republish(connection: &mut PgConnection, consumer: &str) -> sqlx::Result<u64> {
    let lost = sqlx::query!(
        "WITH c AS (SELECT * FROM ops.consumers WHERE consumer = $1),
         suspect AS (
             -- The overlap covers a relay that marked a row before the last pass and committed after it.
             SELECT o.event_id FROM ops.outbox o, c
             WHERE o.published_at >= c.reconciled_to - interval '1 minute' AND o.published_at < c.caught_up_to
             UNION ALL
             -- A message that failed or was redriven may have been lost long after it was published.
             SELECT f.message_key FROM ops.failed_messages f, c WHERE f.queue = c.queue AND f.state = 'retrying'
         ),
         lost AS (
             SELECT s.event_id FROM suspect s, c
             WHERE NOT EXISTS (SELECT FROM ops.processed_events p WHERE p.event_id = s.event_id AND p.consumer = $1)
               AND NOT EXISTS (SELECT FROM ops.failed_messages f
                               WHERE f.message_key = s.event_id AND f.queue = c.queue
                                 AND (f.state = 'dead' OR f.changed_at >= c.caught_up_to))
               AND EXISTS (SELECT FROM ops.outbox o WHERE o.event_id = s.event_id AND o.published_at < c.caught_up_to)
             LIMIT $2
         )
         UPDATE ops.outbox
         SET published_at = NULL, republished = republished + 1,
             next_attempt_at = now() + make_interval(secs => least(2 ^ least(republished, 20) - 1, 3600))
         WHERE event_id IN (SELECT event_id FROM lost) AND published_at IS NOT NULL",
        consumer,
        CAP,
    )
    .execute(&mut *connection)
    .await?
    .rows_affected();
    if lost == 0 {
        sqlx::query!("UPDATE ops.consumers SET reconciled_to = caught_up_to WHERE consumer = $1", consumer)
            .execute(connection)
            .await?;
    }
    Ok(lost)
}
