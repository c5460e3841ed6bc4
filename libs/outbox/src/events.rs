//! An operator's view of single events.

use nivaran_wire::{EventRecord, EventState};
use sqlx::types::Json;
use sqlx::{PgExecutor, Postgres, QueryBuilder};

/// Which events [`list_events`] returns. The default lets all through; set fields to narrow it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct EventFilter {
    /// Only events in this state.
    pub state: Option<EventState>,
    /// Only events about this thing.
    pub aggregate_id: Option<String>,
    /// Only events about one of these things.
    pub aggregate_ids: Option<Vec<String>>,
    /// Only events of this trace.
    pub trace_id: Option<String>,
    /// Only events older than the one at this [position](EventRecord::position). For the next page,
    /// give that of the last event on this one.
    pub before_position: Option<i64>,
}

const NEWEST_EVENTS: i64 = 2000;

const SELECT_EVENTS: &str = "
    SELECT position, json_build_object(
        'event_id', event_id, 'event_type', event_type, 'event_version', event_version,
        'aggregate_type', aggregate_type, 'aggregate_id', aggregate_id, 'occurred_at', created_at,
        'not_before', not_before, 'ordering_key', ordering_key,
        'subscriptions_only', subscriptions_only,
        'trace_id', trace_id, 'traceparent', traceparent, 'tracestate', tracestate,
        'payload', CASE WHEN octet_length(payload::text) <= 256 * 1024 THEN payload END,
        'state', state, 'published_at', published_at,
        'next_attempt_at', CASE WHEN state = 'pending' THEN greatest(own.due_at, created_at) END,
        'failed_sends', coalesce(own.failures, 0), 'republished', coalesce(own.losses, 0),
        'last_send_error', jsonb_path_query_array(own.attempts, '$[*].cause') -> -1,
        'sends', coalesce(own.attempts, CASE WHEN published_at IS NULL THEN '[]'
                          ELSE jsonb_build_array(jsonb_build_object('at', published_at)) END),
        'processed_at', (
            SELECT max(processed_at) FROM ops.processed_events p
            WHERE p.event_id = e.event_id AND NOT discarded),
        'failed_attempts', (
            SELECT coalesce(json_agg(latest ORDER BY attempt_id), '[]')
            FROM (SELECT * FROM ops.failed_attempts WHERE message_key = e.event_id
                  ORDER BY attempt_id DESC LIMIT 50) latest),
        'deliveries', array(
            SELECT json_build_object('subscription', s.name, 'state', d.state)
            FROM ops.subscriptions s, ops.delivery(subscription_id, e.position) d ORDER BY s.name))
    FROM ops.event_states e LEFT JOIN LATERAL (
        SELECT due_at, failures, losses, attempts FROM ops.tracked_deliveries t
        WHERE t.position = e.position AND destination = 0 OFFSET 0) own ON true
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
        let is_narrow = filter.aggregate_id.is_some()
            || filter.aggregate_ids.is_some()
            || filter.trace_id.is_some();
        let before = filter.before_position.unwrap_or(i64::MAX);
        if let Some(candidates) = candidates(state, before, limit).filter(|_| !is_narrow) {
            query.push(format_args!(" AND position = ANY(array({candidates}))"));
        }
    }
    if let Some(aggregate_id) = &filter.aggregate_id {
        query.push(" AND aggregate_id = ").push_bind(aggregate_id);
    }
    if let Some(aggregate_ids) = &filter.aggregate_ids {
        query
            .push(" AND aggregate_id = ANY(")
            .push_bind(aggregate_ids)
            .push(")");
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

/// The state is computed and has no index. For a rare one, this is a query that indexes can answer,
/// for positions among which the page lies.
fn candidates(state: EventState, before: i64, limit: i64) -> Option<String> {
    let newest = |table: &str, condition: &str| {
        format!(
            "(SELECT position FROM {table} d WHERE {condition} AND position < {before}
              AND (SELECT state = '{state}' FROM ops.event_states e WHERE e.position = d.position)
              ORDER BY position DESC LIMIT {limit})"
        )
    };
    let of_subscriptions = |table: &str, state: &str| {
        let condition = format!("destination = subscription_id AND d.state = '{state}'");
        let newest = newest(table, &condition);
        format!("SELECT position FROM ops.subscriptions, LATERAL {newest} newest")
    };
    let (unfinished, tracked) = ("ops.unfinished_deliveries", "ops.tracked_deliveries");
    Some(match state {
        EventState::Pending => newest(unfinished, "destination = 0 AND state = 'pending'"),
        EventState::Parked => newest(tracked, "destination = 0 AND state = 'failed'"),
        EventState::Failing => format!(
            "SELECT position FROM ops.failed_messages JOIN ops.outbox ON event_id = message_key
             WHERE state IN ('retrying', 'dead') UNION ALL {}",
            of_subscriptions(tracked, "failed")
        ),
        EventState::Discarded => format!(
            "SELECT position FROM ops.outbox WHERE discarded_at IS NOT NULL
             UNION ALL
             SELECT position FROM ops.processed_events JOIN ops.outbox USING (event_id)
             WHERE discarded UNION ALL {}",
            of_subscriptions(tracked, "discarded")
        ),
        // Such an event was sent after the consumers' checkpoints, or has a pending delivery. If a
        // consumer has stalled, the newest events fill a page. Otherwise all events since the
        // checkpoints are candidates, which are few unless one is long stuck.
        EventState::Published => format!(
            "WITH sent AS NOT MATERIALIZED (
                 SELECT position, block FROM ops.sent_events
                 WHERE destination = 0 AND send_id > (
                     SELECT coalesce(min(handled_send), 0)
                     FROM ops.consumers JOIN ops.relay_consumers USING (consumer))),
             top AS (SELECT max(position) AS top FROM ops.outbox WHERE position < {before}),
             latest AS NOT MATERIALIZED (
                 SELECT DISTINCT position FROM sent
                 WHERE block BETWEEN ops.block_of((TABLE top) - {NEWEST_EVENTS})
                                 AND ops.block_of((TABLE top))
                 ORDER BY position DESC OFFSET 0),
             page AS MATERIALIZED {page}
             TABLE page
             UNION ALL
             SELECT position FROM sent WHERE (SELECT count(*) FROM page) < {limit}
             UNION ALL {pending}",
            page = newest("latest", "true"),
            pending = of_subscriptions(unfinished, "pending"),
        ),
        _ => return None,
    })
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
