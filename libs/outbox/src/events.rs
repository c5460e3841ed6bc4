//! An operator's view of single events, and the two things that an operator can do to one.

use nivaran_operator::{EventRecord, EventState};
use sqlx::types::Json;
use sqlx::{Connection, PgConnection, PgExecutor, Postgres, QueryBuilder};

use crate::dedupe;

/// Which events [`list_events`] returns. The default lets all through; set fields to narrow it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct EventFilter {
    /// Only events in this state.
    pub state: Option<EventState>,
    /// Only events about this thing.
    pub aggregate_id: Option<String>,
    /// Only events of this trace.
    pub trace_id: Option<String>,
    /// Only events older than the one at this [position](EventRecord::position). For the next page,
    /// give that of the last event on this one.
    pub before_position: Option<i64>,
}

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

const SELECT_EVENTS: &str = "
    SELECT position, json_build_object(
        'event_id', event_id, 'event_type', event_type, 'event_version', event_version,
        'aggregate_type', aggregate_type, 'aggregate_id', aggregate_id, 'occurred_at', created_at,
        'trace_id', trace_id, 'traceparent', traceparent, 'tracestate', tracestate,
        'payload', CASE WHEN octet_length(payload::text) <= 256 * 1024 THEN payload END,
        'state', state, 'published_at', published_at, 'next_attempt_at', next_attempt_at,
        'failed_sends', failed_sends, 'last_send_error', last_error, 'republished', republished,
        'processed_at', (
            SELECT max(processed_at) FROM ops.processed_events p
            WHERE p.event_id = e.event_id AND NOT discarded),
        'failed_attempts', (
            SELECT coalesce(json_agg(latest ORDER BY attempt_id), '[]')
            FROM (SELECT * FROM ops.failed_attempts WHERE message_key = e.event_id
                  ORDER BY attempt_id DESC LIMIT 50) latest))
    FROM ops.event_states e
    WHERE true";

/// Lists up to `limit` events, newest first, with what has become of each. An event is listed until
/// it is pruned.
pub async fn list_events(
    executor: impl PgExecutor<'_>,
    filter: &EventFilter,
    limit: i64,
) -> sqlx::Result<Vec<EventRecord>> {
    let mut query = QueryBuilder::new(SELECT_EVENTS);
    if let Some(state) = filter.state {
        query.push(" AND state = ").push_bind(<&str>::from(state));
        query.push(indexed_condition(state));
    }
    if let Some(aggregate_id) = &filter.aggregate_id {
        query.push(" AND aggregate_id = ").push_bind(aggregate_id);
    }
    if let Some(trace_id) = &filter.trace_id {
        query.push(" AND trace_id = ").push_bind(trace_id);
    }
    if let Some(position) = filter.before_position {
        query.push(" AND position < ").push_bind(position);
    }
    query
        .push(" ORDER BY position DESC LIMIT ")
        .push_bind(limit);
    fetch_events(executor, query).await
}

/// The state is computed and has no index, so a rare one also gets a condition that an index can
/// answer.
fn indexed_condition(state: EventState) -> &'static str {
    match state {
        EventState::Pending => " AND next_attempt_at IS NOT NULL",
        EventState::Parked => " AND parked_at IS NOT NULL",
        EventState::Failing => {
            " AND event_id IN (SELECT message_key FROM ops.failed_messages
                               WHERE state IN ('retrying', 'dead'))"
        }
        EventState::Discarded => {
            " AND event_id IN (SELECT event_id FROM ops.outbox WHERE discarded_at IS NOT NULL
                               UNION SELECT event_id FROM ops.processed_events WHERE discarded)"
        }
        _ => "",
    }
}

/// Reads one event, or `None` if no event has that id or it has been pruned.
pub async fn find_event(
    executor: impl PgExecutor<'_>,
    event_id: &str,
) -> sqlx::Result<Option<EventRecord>> {
    let mut query = QueryBuilder::new(SELECT_EVENTS);
    query.push(" AND event_id = ").push_bind(event_id);
    Ok(fetch_events(executor, query).await?.pop())
}

async fn fetch_events(
    executor: impl PgExecutor<'_>,
    mut query: QueryBuilder<Postgres>,
) -> sqlx::Result<Vec<EventRecord>> {
    // Planned afresh each time: a plan for a common state is a bad one for a rare state.
    let rows: Vec<(i64, Json<EventRecord>)> = query
        .build_query_as()
        .persistent(false)
        .fetch_all(executor)
        .await?;
    let with_position = |(position, Json(mut event)): (i64, Json<EventRecord>)| {
        event.position = position;
        event
    };
    Ok(rows.into_iter().map(with_position).collect())
}

/// Has the relay publish the event again, whatever its state, and undoes a discard. A consumer that
/// has processed it sees a duplicate. Returns the event as it now is.
///
/// `connection` may be in a transaction, so that an audit record can commit with it.
pub async fn replay_event(
    connection: &mut PgConnection,
    event_id: &str,
) -> Result<EventRecord, EventError> {
    let mut transaction = connection.begin().await?;
    sqlx::query!(
        "WITH undiscarded AS (
             DELETE FROM ops.processed_events WHERE event_id = $1 AND discarded
         ),
         -- A new copy is on its way, which reconciliation must look after.
         revived AS (
             UPDATE ops.failed_messages SET state = 'retrying', changed_at = now()
             WHERE message_key = $1 AND state IN ('discarded', 'dead')
         )
         UPDATE ops.outbox
         SET next_attempt_at = now(), published_at = NULL, parked_at = NULL, discarded_at = NULL
         WHERE event_id = $1",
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

/// Gives the event up: it is not published again, and has no effect on a consumer that has not
/// processed it yet. [`replay_event`] undoes that. Returns the event as it now is.
///
/// `connection` may be in a transaction, so that an audit record can commit with it.
pub async fn discard_event(
    connection: &mut PgConnection,
    event_id: &str,
) -> Result<EventRecord, EventError> {
    let mut transaction = connection.begin().await?;
    // This waits for a worker that is applying the event right now, so the state is judged
    // afterwards.
    dedupe::mark_discarded(&mut transaction, None, event_id).await?;
    sqlx::query!(
        "UPDATE ops.outbox
         SET discarded_at = now(), next_attempt_at = NULL, parked_at = NULL, published_at = NULL
         WHERE event_id = $1 AND discarded_at IS NULL
           AND NOT EXISTS (SELECT FROM ops.processed_events WHERE event_id = $1 AND NOT discarded)",
        event_id,
    )
    .execute(&mut *transaction)
    .await?;
    let event = find_event(&mut *transaction, event_id)
        .await?
        .ok_or(EventError::NotFound)?;
    if event.state != EventState::Discarded {
        return Err(EventError::AlreadyProcessed);
    }
    transaction.commit().await?;
    Ok(event)
}
