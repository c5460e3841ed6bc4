//! Reads events from the outbox, as many as fit into a budget of bytes.

use std::collections::HashMap;

use nivaran_envelope::Envelope;
use serde_json::value::RawValue;
use sqlx::PgConnection;

use super::{Advice, Attempt};

/// No queue accepts more, so a larger payload is not even fetched. The limit is a webhook's too.
const MAX_PAYLOAD_BYTES: i32 = 1024 * 1024;
/// A payload up to this size is fetched with its event, whatever the budget.
const SMALL_PAYLOAD_BYTES: i32 = 4 * 1024;

pub(crate) enum Read {
    /// With its ordering key.
    Event(Box<Envelope>, Option<String>),
    /// The failure to record in place of sending it.
    Unsendable(Attempt),
    PastBudget,
}

/// Answers for each position in order. With `skips_locked`, an event whose row is locked is not to
/// be sent, since it could not be marked as published.
pub(crate) async fn read_events(
    connection: &mut PgConnection,
    positions: &[i64],
    budget: usize,
    skips_locked: bool,
) -> sqlx::Result<Vec<Read>> {
    // The size is checked again as text, since the stored size can be far smaller: the payload may
    // be compressed, or hold a number such as 1e9999. The subquery on $1 hides the array's length
    // from the planner, which would otherwise plan every small batch afresh. A row that nobody has
    // ever locked has no `xmax`.
    let rows = sqlx::query!(
        r#"SELECT position, event_id, event_type, event_version, aggregate_type, aggregate_id,
                  created_at, not_before, trace_id, traceparent, tracestate, ordering_key,
                  CASE WHEN octet_length(small) <= $2 THEN small END AS small_payload,
                  is_locked AS "is_locked!"
           FROM (SELECT *, CASE WHEN pg_column_compression(payload) IS NULL
                                 AND pg_column_size(payload) <= $2 THEN payload::text END AS small,
                        $3 AND xmax <> 0 AND NOT EXISTS (
                            SELECT FROM ops.outbox WHERE position = o.position
                            FOR SHARE SKIP LOCKED) AS is_locked
                 FROM ops.outbox o WHERE position = ANY((SELECT $1::bigint[])::bigint[])
                 OFFSET 0) event"#,
        positions,
        SMALL_PAYLOAD_BYTES,
        skips_locked,
    )
    .fetch_all(&mut *connection)
    .await?;
    let large = rows.iter().filter(|row| row.small_payload.is_none());
    let large: Vec<_> = large.map(|row| row.position).collect();
    let mut large_payloads = read_within_budget(connection, &large, budget).await?;

    let mut rows: HashMap<_, _> = rows.into_iter().map(|row| (row.position, row)).collect();
    let unsendable = |cause: &str, advice| Read::Unsendable(Attempt::failed(cause, advice));
    let read = positions.iter().map(|position| {
        let Some(row) = rows.remove(position) else {
            return unsendable("the event has been deleted from the outbox", Advice::GiveUp);
        };
        if row.is_locked {
            return unsendable("the event's row is locked", Advice::NotTried);
        }
        let small = row.small_payload.map(Some);
        let Some(text) = small.or_else(|| large_payloads.remove(position)) else {
            return Read::PastBudget;
        };
        // jsonb always prints valid JSON, so `None` here means that the payload is too large.
        let Some(payload) = text.and_then(|text| RawValue::from_string(text).ok()) else {
            let cause = format!("the payload is larger than {MAX_PAYLOAD_BYTES} bytes");
            return unsendable(&cause, Advice::GiveUp);
        };
        let event_type = (row.event_type, row.event_version);
        let aggregate = (row.aggregate_type, row.aggregate_id);
        let mut envelope =
            Envelope::new(row.event_id, event_type, aggregate, row.created_at, payload);
        envelope.not_before = row.not_before;
        envelope.trace_id = Some(row.trace_id);
        envelope.traceparent = row.traceparent;
        envelope.tracestate = row.tracestate;
        Read::Event(Box::new(envelope), row.ordering_key)
    });
    Ok(read.collect())
}

/// Reads the payloads in order until the budget is spent. One that is too large to send is `None`.
async fn read_within_budget(
    connection: &mut PgConnection,
    positions: &[i64],
    budget: usize,
) -> sqlx::Result<HashMap<i64, Option<String>>> {
    if positions.is_empty() {
        return Ok(HashMap::new());
    }
    // Recursive, so that the database does not unpack the payloads beyond the budget either.
    let payloads = sqlx::query!(
        r#"WITH RECURSIVE read (count, payload, bytes) AS (
               SELECT 0, NULL::text, 0::bigint
               UNION ALL
               SELECT count + 1, next.payload, bytes + octet_length(next.payload)
               FROM read, LATERAL (SELECT payload::text FROM ops.outbox
                                   WHERE position = ($1::bigint[])[count + 1] AND bytes < $2
                                   OFFSET 0) next
           )
           SELECT $1[count] AS "position!",
                  CASE WHEN octet_length(payload) <= $3 THEN payload END AS payload
           FROM read WHERE count > 0"#,
        positions,
        i64::try_from(budget).unwrap_or(i64::MAX),
        MAX_PAYLOAD_BYTES,
    )
    .map(|row| (row.position, row.payload))
    .fetch_all(connection)
    .await?;
    Ok(payloads.into_iter().collect())
}
