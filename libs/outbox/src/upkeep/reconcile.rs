use std::time::Duration;

use nivaran_postgres::notify;
use nivaran_queue::{Consumer, Poll, Processor, Queue};
use sqlx::PgConnection;

use super::progress::Progress;
use crate::Handlers;
use crate::delivery::{Read, read_events};
use crate::waker::CHANNEL;
use crate::writers::last_settled_send;

/// An event that is lost again after this many resends may in fact be crashing the consumer, and
/// reaching the dead-letter queue with no failure on record.
const ROUNDS_BEFORE_GIVING_UP: i32 = 3;
const MOST_ROUNDS: i32 = 20;

/// Publishes again the events that the queue has lost, to a purge or an expiry. Returns how many,
/// about 1,000 at most.
///
/// [`Upkeep`](crate::Upkeep) calls it every few seconds beside [`Consumer::run`], and again until
/// it returns 0. An event counts as lost when its consumer has not processed it and, for a whole
/// `grace`, has received only messages sent after it, or none. A backlog or a stopped consumer
/// therefore republishes nothing, and a dead letter is left to an operator. `grace` is raised to
/// twice the visibility timeout, so that a message in flight has time to return. A wrong guess
/// costs one duplicate.
///
/// A message that kills the consumer before it can record anything looks lost too. So while the
/// dead-letter queue holds messages with no failure on record, an event that has been sent again
/// three times is recorded as a dead letter instead. After twenty times it always is.
///
/// If the consumer reads a subscription's queue, the event is sent again to that queue alone.
pub async fn reconcile(consumer: &Consumer<Handlers>, grace: Duration) -> sqlx::Result<u64> {
    loop {
        let step = reconcile_step(consumer, grace).await?;
        if step.sent_again > 0 || !step.has_more {
            return Ok(step.sent_again);
        }
    }
}

#[derive(Default)]
pub(super) struct Reconciled {
    pub sent_again: u64,
    pub has_more: bool,
}

pub(super) async fn reconcile_step(
    consumer: &Consumer<Handlers>,
    grace: Duration,
) -> sqlx::Result<Reconciled> {
    let handlers = consumer.processor();
    let poll = handlers.take_oldest_poll();
    let result = reconcile_after(consumer, poll, grace).await;
    // A failed pass has not saved the poll, so hand it back for the next pass.
    let step = result.inspect_err(|_| poll.iter().for_each(|poll| handlers.polled(poll)))?;
    if step.sent_again > 0 {
        tracing::warn!(
            lost = step.sent_again,
            "events are missing from the queue, and will be published again"
        );
        notify(&handlers.pool, CHANNEL, "").await?;
    }
    Ok(step)
}

async fn reconcile_after(
    consumer: &Consumer<Handlers>,
    poll: Option<Poll>,
    grace: Duration,
) -> sqlx::Result<Reconciled> {
    let handlers = consumer.processor();
    let name = &handlers.consumer;
    let last_send = last_settled_send(&handlers.pool).await?;
    let mut transaction = handlers.pool.begin().await?;
    let Some(mut progress) = Progress::lock(&mut transaction, name).await? else {
        return Ok(Reconciled::default());
    };
    if let Some(poll) = poll {
        progress.observe(poll.oldest_sent_at, grace.max(poll.visibility * 2));
    }
    let checked_before = progress.reconciled_send;
    let mut lost = find_lost(&mut transaction, name, &mut progress, last_send).await?;
    progress.save(&mut transaction, name).await?;

    let is_suspect = |event: &Lost| event.losses >= ROUNDS_BEFORE_GIVING_UP;
    let is_dying = lost.iter().any(is_suspect)
        && has_unexplained_dead_letters(&mut transaction, consumer.queue()).await?;
    // Dead letters that have expired keep their records, so the count can miss unexplained ones.
    // `MOST_ROUNDS` ends the resends in that case.
    let is_spent =
        |event: &mut Lost| (is_dying && is_suspect(event)) || event.losses >= MOST_ROUNDS;
    for event in lost.extract_if(.., is_spent).collect::<Vec<_>>() {
        record_as_dead(&mut transaction, consumer.queue().name(), event.position).await?;
    }
    let sent_again = send_again(&mut transaction, &lost).await?;
    transaction.commit().await?;
    Ok(Reconciled {
        sent_again,
        has_more: sent_again > 0
            || (checked_before + 1..last_send).contains(&progress.reconciled_send),
    })
}

struct Lost {
    destination: i32,
    position: i64,
    /// How many times it has been lost before.
    losses: i32,
}

/// Finds events that the consumer should have had by now, and has neither processed nor failed. It
/// moves the consumer's checkpoint past the sends that it has looked at.
async fn find_lost(
    connection: &mut PgConnection,
    consumer: &str,
    progress: &mut Progress,
    last_send: i64,
) -> sqlx::Result<Vec<Lost>> {
    let step = sqlx::query!(
        r#"SELECT queue, destinations AS "destinations!",
                  greatest($2, least($3, ops.next_checkpoint(destinations, $2, $4))) AS "end!"
           FROM ops.consumers c, LATERAL (SELECT array(
               SELECT 0 FROM ops.relay_consumers WHERE consumer = $1
               UNION ALL
               SELECT subscription_id FROM ops.subscription_consumers WHERE consumer = $1
           ) AS destinations) d
           WHERE consumer = $1"#,
        consumer,
        progress.reconciled_send,
        last_send,
        progress.caught_up_to,
    );
    let step = step.fetch_one(&mut *connection).await?;
    // `OFFSET 0` keeps each test a lookup of one event, where the planner might read a whole table.
    let lost = sqlx::query_as!(
        Lost,
        r#"SELECT DISTINCT id AS "destination!", position AS "position!",
                  coalesce((SELECT losses FROM ops.tracked_deliveries t
                            WHERE t.position = suspect.position AND destination = id), 0) AS "losses!"
           FROM unnest($3::int[]) id, LATERAL (
               (SELECT position FROM ops.unprocessed_events($1, id) e
                WHERE send_id > $4 AND send_id <= $5
                  AND NOT EXISTS (SELECT FROM ops.failed_messages f
                                  WHERE f.message_key = e.event_id AND f.queue = $2
                                    AND f.state IN ('retrying', 'dead') OFFSET 0)
                OFFSET 0)
               UNION ALL
               -- A message that failed or was redriven may be lost long after it was sent.
               (SELECT position FROM ops.failed_messages f JOIN ops.outbox o ON event_id = message_key
                WHERE f.queue = $2 AND f.state = 'retrying' AND f.changed_at < $6
                  AND event_type <> 'SubscriptionTested'
                  AND NOT EXISTS (SELECT FROM ops.processed_events p
                                  WHERE p.event_id = o.event_id AND p.consumer = $1 OFFSET 0)
                  AND (SELECT state = 'delivered' FROM ops.delivery(id, position))
                LIMIT 1000)) suspect
           -- An event that has been sent again since belongs to a later send. `+ 0` keeps the search
           -- to the event's block.
           WHERE NOT EXISTS (SELECT FROM ops.sends
                             WHERE destination = id AND block = ops.block_of(position)
                               AND position = ANY(positions) AND send_id + 0 > $5 OFFSET 0)"#,
        consumer,
        step.queue,
        &step.destinations,
        progress.reconciled_send,
        step.end,
        progress.caught_up_to,
    );
    progress.reconciled_send = step.end;
    lost.fetch_all(connection).await
}

async fn has_unexplained_dead_letters(
    connection: &mut PgConnection,
    queue: &dyn Queue,
) -> sqlx::Result<bool> {
    let depth = nivaran_queue::backlog(queue)
        .await
        .ok()
        .and_then(|backlog| backlog.dead_letters);
    let explained = sqlx::query_scalar!(
        r#"SELECT count(*) AS "count!" FROM ops.failed_messages
           WHERE queue = $1 AND state = 'dead'"#,
        queue.name(),
    );
    Ok(depth.unwrap_or(0) > explained.fetch_one(connection).await?.unsigned_abs())
}

/// Records the event as a dead letter, with its envelope as the stored copy, so that a redrive
/// works even after the dead-letter queue has expired it.
async fn record_as_dead(
    connection: &mut PgConnection,
    queue: &str,
    position: i64,
) -> sqlx::Result<()> {
    let read = read_events(connection, &[position], usize::MAX, false).await?;
    let [Read::Event(envelope, _)] = &read[..] else {
        return Ok(());
    };
    tracing::error!(
        event_id = envelope.event_id,
        "an event keeps dying with no failure on record, and is not published again"
    );
    sqlx::query!(
        "INSERT INTO ops.failed_messages (queue, message_key, state, class, cause, body)
         VALUES ($1, $2, 'dead', 'transient',
                 'it was delivered again and again with no result; it may be killing the worker', $3)
         ON CONFLICT (message_key, queue) DO UPDATE
         SET state = 'dead', cause = excluded.cause, changed_at = now()",
        queue,
        envelope.event_id,
        envelope.to_json().into_bytes(),
    )
    .execute(connection)
    .await
    .map(drop)
}

/// Returns how many will be sent.
async fn send_again(connection: &mut PgConnection, events: &[Lost]) -> sqlx::Result<u64> {
    let (destinations, positions): (Vec<_>, Vec<_>) = events
        .iter()
        .map(|event| (event.destination, event.position))
        .unzip();
    let counts = sqlx::query_scalar!(
        r#"SELECT cardinality(ops.resend_deliveries(destination, array_agg(position), true)) AS "count!"
           FROM unnest($1::int[], $2::bigint[]) AS lost (destination, position)
           GROUP BY destination ORDER BY destination"#,
        &destinations,
        &positions,
    );
    let counts = counts.fetch_all(connection).await?;
    Ok(counts.iter().sum::<i32>().unsigned_abs().into())
}
