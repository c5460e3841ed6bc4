//! An operator's view of the outbox, and the two things that an operator can do to an event.

use serde::de::DeserializeOwned;
use sqlx::types::Json;
use sqlx::{PgConnection, PgPool, QueryBuilder};

use crate::dedupe;

pub struct Backlog {
    pub pending: i64,
    pub parked: i64,
    /// `None` when nothing is pending.
    pub oldest_pending_age_seconds: Option<f64>,
}

pub async fn backlog(pool: &PgPool) -> sqlx::Result<Backlog> {
    sqlx::query_as!(
        Backlog,
        r#"SELECT count(*) AS "pending!", (SELECT count(*) FROM ops.outbox WHERE parked_at IS NOT NULL) AS "parked!",
                  extract(epoch FROM clock_timestamp() - min(created_at))::float8 AS oldest_pending_age_seconds
           FROM ops.outbox WHERE next_attempt_at IS NOT NULL"#
    )
    .fetch_one(pool)
    .await
}

#[derive(Default)]
pub struct EventFilter<'a> {
    pub event_id: Option<&'a str>,
    pub state: Option<&'a str>,
    pub aggregate_id: Option<&'a str>,
    pub trace_id: Option<&'a str>,
    pub before_position: Option<i64>,
}

/// Events as JSON objects read into `T`, newest first, each with its position. A payload over 256 KiB is null.
pub async fn find_events<T>(
    connection: &mut PgConnection,
    filter: &EventFilter<'_>,
    limit: i64,
) -> sqlx::Result<Vec<(i64, T)>>
where
    T: DeserializeOwned + Send + Unpin + 'static,
{
    let mut query = QueryBuilder::new(
        "SELECT position, json_build_object(
             'event_id', event_id, 'event_type', event_type, 'event_version', event_version,
             'aggregate_type', aggregate_type, 'aggregate_id', aggregate_id, 'occurred_at', created_at,
             'trace_id', trace_id, 'traceparent', traceparent, 'tracestate', tracestate,
             'payload', CASE WHEN octet_length(payload::text) <= 262144 THEN payload END,
             'state', state, 'published_at', published_at, 'next_attempt_at', next_attempt_at,
             'failed_sends', failed_sends, 'last_send_error', last_error, 'republished', republished,
             'processed_at', (SELECT max(processed_at) FROM ops.processed_events p WHERE p.event_id = e.event_id AND NOT discarded),
             'failed_attempts', (SELECT coalesce(json_agg(a ORDER BY attempt_id), '[]') FROM (
                 SELECT * FROM ops.failed_attempts WHERE message_key = e.event_id ORDER BY attempt_id DESC LIMIT 50) a))
         FROM ops.event_states e WHERE true",
    );
    let equal = [
        ("event_id", filter.event_id),
        ("state", filter.state),
        ("aggregate_id", filter.aggregate_id),
        ("trace_id", filter.trace_id),
    ];
    for (column, value) in equal {
        if let Some(value) = value {
            query.push(format_args!(" AND {column} = ")).push_bind(value);
        }
    }
    // The state is computed, so these say where an index can find its rows.
    query.push(match filter.state {
        Some("pending") => " AND next_attempt_at IS NOT NULL",
        Some("parked") => " AND parked_at IS NOT NULL",
        Some("failing") => " AND event_id IN (SELECT message_key FROM ops.failed_messages WHERE state IN ('retrying', 'dead'))",
        Some("discarded") => {
            " AND event_id IN (SELECT event_id FROM ops.outbox WHERE discarded_at IS NOT NULL
                               UNION SELECT event_id FROM ops.processed_events WHERE discarded)"
        }
        _ => "",
    });
    if let Some(position) = filter.before_position {
        query.push(" AND position < ").push_bind(position);
    }
    query.push(" ORDER BY position DESC LIMIT ").push_bind(limit);
    let rows: Vec<(i64, Json<T>)> = query.build_query_as().persistent(false).fetch_all(connection).await?;
    Ok(rows.into_iter().map(|(position, event)| (position, event.0)).collect())
}

/// Has the relay publish the event again, whatever its state, and undoes a discard. A consumer that has
/// processed it sees a duplicate.
pub async fn replay_event(connection: &mut PgConnection, event_id: &str) -> sqlx::Result<()> {
    sqlx::query!(
        "WITH undiscarded AS (DELETE FROM ops.processed_events WHERE event_id = $1 AND discarded),
         -- A new copy is on its way, which reconciliation must look after.
         revived AS (UPDATE ops.failed_messages SET state = 'retrying', changed_at = now() WHERE message_key = $1 AND state IN ('discarded', 'dead'))
         UPDATE ops.outbox SET next_attempt_at = now(), published_at = NULL, parked_at = NULL, discarded_at = NULL
         WHERE event_id = $1",
        event_id,
    )
    .execute(connection)
    .await
    .map(drop)
}

/// Gives the event up: it is not published again, and has no effect on a consumer that has not processed it yet.
pub async fn discard_event(connection: &mut PgConnection, event_id: &str) -> sqlx::Result<()> {
    dedupe::discard(&mut *connection, None, event_id).await?;
    sqlx::query!(
        "UPDATE ops.outbox SET discarded_at = now(), next_attempt_at = NULL, parked_at = NULL, published_at = NULL
         WHERE event_id = $1 AND discarded_at IS NULL
           AND NOT EXISTS (SELECT FROM ops.processed_events WHERE event_id = $1 AND NOT discarded)",
        event_id,
    )
    .execute(connection)
    .await
    .map(drop)
}

/// Events written in each of the last 60 minutes, oldest first.
pub async fn events_per_minute(pool: &PgPool) -> sqlx::Result<Vec<(chrono::DateTime<chrono::Utc>, i64)>> {
    // An event of the last hour is pending, or got its state in the last hour; each of those has an index.
    let rows = sqlx::query!(
        r#"SELECT minute AS "minute!", coalesce(events, 0) AS "events!"
           FROM generate_series(date_trunc('minute', now()) - interval '59 minutes', now(), interval '1 minute') AS minute
           LEFT JOIN (SELECT date_trunc('minute', created_at) AS minute, count(*) AS events FROM ops.outbox
                      WHERE published_at > now() - interval '1 hour' OR discarded_at > now() - interval '1 hour'
                         OR next_attempt_at IS NOT NULL OR parked_at IS NOT NULL
                      GROUP BY 1) counts USING (minute)
           ORDER BY minute"#
    )
    .fetch_all(pool)
    .await?;
    Ok(rows.into_iter().map(|row| (row.minute, row.events)).collect())
}
