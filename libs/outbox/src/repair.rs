//! Replays or discards an event for an operator.

use nivaran_wire::{EventRecord, EventState};
use sqlx::{Connection, PgConnection};

use crate::dedupe;
use crate::events::find_event;

/// Why an event was not replayed or discarded. Nothing has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EventError {
    /// No event has that id, or it has been pruned.
    #[error("there is no such event")]
    NotFound,
    /// The event has taken effect, so it cannot be discarded.
    #[error("the event has taken effect")]
    AlreadyProcessed,
    /// The database failed.
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

/// Has the relay publish the event again, whatever its state, and undoes a discard. A consumer that
/// has processed it sees a duplicate, and a delayed event keeps its delay. Returns the event as it
/// now is.
///
/// A subscription gets it again only if a discard kept it from there, or if the event goes to
/// subscriptions only and that one has not accepted it.
///
/// `connection` may be in a transaction, so that an audit record can commit with it.
pub async fn replay_event(
    connection: &mut PgConnection,
    event_id: &str,
) -> Result<EventRecord, EventError> {
    let mut transaction = connection.begin().await?;
    resend_deliveries(&mut transaction, event_id).await?;
    sqlx::query!(
        "WITH undiscarded AS (
             DELETE FROM ops.processed_events WHERE event_id = $1 AND discarded
         ),
         -- A new copy is on its way, which reconciliation must look after.
         revived AS (
             UPDATE ops.failed_messages SET state = 'retrying', changed_at = now()
             WHERE message_key = $1 AND state IN ('discarded', 'dead')
               AND queue NOT IN (SELECT queue FROM ops.subscription_queues)
         )
         UPDATE ops.outbox SET discarded_at = NULL WHERE event_id = $1 AND discarded_at IS NOT NULL",
        event_id,
    )
    .execute(&mut *transaction)
    .await?;
    let event = find_event(&mut *transaction, event_id)
        .await?
        .ok_or(EventError::NotFound)?;
    transaction.commit().await?;
    Ok(event)
}

/// Gives the event up: it is not published again, goes to no subscription that still lacks it, and
/// has no effect on a consumer that has not processed it yet. [`replay_event`] undoes that. Returns
/// the event as it now is.
///
/// `connection` may be in a transaction, so that an audit record can commit with it.
pub async fn discard_event(
    connection: &mut PgConnection,
    event_id: &str,
) -> Result<EventRecord, EventError> {
    let mut transaction = connection.begin().await?;
    give_up(&mut transaction, event_id).await?;
    let event = find_event(&mut *transaction, event_id)
        .await?
        .ok_or(EventError::NotFound)?;
    if event.state != EventState::Discarded {
        return Err(EventError::AlreadyProcessed);
    }
    transaction.commit().await?;
    Ok(event)
}

/// Discards the event, unless it has taken effect.
pub(crate) async fn give_up(connection: &mut PgConnection, event_id: &str) -> sqlx::Result<()> {
    // This waits for any worker that is applying the event, so it must come before the check of
    // whether the event has taken effect.
    dedupe::mark_discarded(connection, None, event_id).await?;
    // Each call locks its destination, so a fixed order avoids deadlocks.
    let discarded = sqlx::query_scalar!(
        r#"SELECT ops.discard_deliveries(id, ARRAY[position]) <> '{}' AS "was_unfinished!"
           FROM ops.outbox, ops.destinations
           WHERE event_id = $1 AND EXISTS (SELECT FROM ops.delivery(id, position))
           ORDER BY id"#,
        event_id,
    );
    let discarded = discarded.fetch_all(&mut *connection).await?;
    sqlx::query!(
        "UPDATE ops.outbox SET discarded_at = now(), published_at = NULL
         WHERE event_id = $1 AND discarded_at IS NULL
           AND CASE WHEN subscriptions_only THEN $2 ELSE NOT EXISTS (
               SELECT FROM ops.processed_events
               WHERE event_id = $1 AND NOT discarded
                 AND consumer IN (SELECT consumer FROM ops.relay_consumers)) END",
        event_id,
        discarded.contains(&true),
    )
    .execute(connection)
    .await
    .map(drop)
}

async fn resend_deliveries(connection: &mut PgConnection, event_id: &str) -> sqlx::Result<()> {
    sqlx::query!(
        "SELECT ops.resend_deliveries(id, ARRAY[position], false)
         FROM ops.outbox, ops.destinations,
              ops.delivery(id, position)
         WHERE event_id = $1
           AND (id = 0 OR (subscriptions_only AND state <> 'delivered')
                -- A discard of the event finishes its deliveries in the same transaction.
                OR finished_at = discarded_at
                OR EXISTS (
                    SELECT FROM ops.processed_events p
                    WHERE p.event_id = $1 AND discarded
                      AND (p.processed_at = finished_at
                           -- The subscription's own consumer has been told to skip it.
                           OR consumer IN (SELECT consumer FROM ops.subscription_consumers
                                           WHERE subscription_id = id))))
         ORDER BY id",
        event_id,
    )
    .fetch_all(connection)
    .await
    .map(drop)
}
