//! An operator's view of one subscription's deliveries. Each function that writes expects to be in
//! a transaction.

use nivaran_envelope::{Event, new_id};
use nivaran_wire::DeliveryState::{Delivered, Discarded, Failed, Pending};
use nivaran_wire::trace;
use nivaran_wire::{DeliveriesChanged, Delivery, DeliveryState};
use sqlx::types::Json;
use sqlx::{PgConnection, Postgres, QueryBuilder};

use crate::subscriptions::catalogue;
use crate::subscriptions::error::SubscriptionError;

type Result<T> = std::result::Result<T, SubscriptionError>;

const MAX_EVENT_IDS: usize = 1000;
/// The most deliveries that one repair changes, since it holds the subscription's lock meanwhile.
const MAX_REPAIRED: usize = 10_000;

#[derive(Default)]
pub struct Filter {
    pub state: Option<DeliveryState>,
    pub event_id: Option<String>,
    pub before_position: Option<i64>,
}

/// Lists up to `limit` of the subscription's deliveries, newest first.
pub async fn list(
    connection: &mut PgConnection,
    name: &str,
    filter: &Filter,
    limit: i64,
) -> Result<Vec<Delivery>> {
    let id = catalogue::id_of(connection, name).await?;
    let before = filter.before_position.unwrap_or(i64::MAX);
    let mut query = QueryBuilder::<Postgres>::new(format!(
        "SELECT position, json_build_object(
             'event_id', event_id, 'event_type', event_type,
             'ordering_key', coalesce(ordering_key, aggregate_id), 'state', state,
             'next_attempt_at', CASE WHEN due_at IS NOT NULL THEN greatest(due_at, created_at) END,
             'finished_at', finished_at, 'attempts', attempts)
         FROM ops.outbox, ops.delivery({id}, position) WHERE position < {before}"
    ));
    if let Some(state) = filter.state {
        query.push(format_args!(" AND state = '{state}'"));
    }
    match &filter.event_id {
        Some(event_id) => query.push(" AND event_id = ").push_bind(event_id),
        None => {
            let states = [Pending, Failed, Delivered, Discarded].into_iter();
            let states = states.filter(|&state| filter.state.is_none_or(|only| only == state));
            let pages = Vec::from_iter(states.map(|state| page_of(state, id, before, limit)));
            let pages = pages.join(" UNION ALL ");
            query.push(format_args!(
                " AND position = ANY(array(SELECT DISTINCT position FROM ({pages}) pages
                                           ORDER BY 1 DESC LIMIT {limit}))"
            ))
        }
    };
    query.push(format_args!(" ORDER BY position DESC LIMIT {limit}"));

    let rows: Vec<(i64, Json<Delivery>)> = query
        .build_query_as()
        .persistent(false)
        .fetch_all(connection)
        .await?;
    let with_position = |(position, Json(delivery))| Delivery {
        position,
        ..delivery
    };
    Ok(rows.into_iter().map(with_position).collect())
}

/// A query for the newest positions in one state, which an index gives in order.
fn page_of(state: DeliveryState, id: i32, before: i64, limit: i64) -> String {
    let positions = match state {
        Pending => {
            format!("ops.unfinished_deliveries WHERE destination = {id} AND state = '{state}'")
        }
        Delivered => format!(
            "(SELECT DISTINCT block FROM ops.sends
              WHERE destination = {id} AND block <= ops.block_of({before}) ORDER BY 1 DESC) blocks,
             LATERAL (SELECT DISTINCT position FROM ops.sent_events
                      WHERE destination = {id} AND block = blocks.block ORDER BY 1 DESC) sent
             WHERE (SELECT state = '{state}' FROM ops.outbox o, ops.delivery({id}, o.position)
                    WHERE o.position = sent.position)"
        ),
        _ => format!("ops.tracked_deliveries WHERE destination = {id} AND state = '{state}'"),
    };
    // The blocks and their positions come in order already, and a sort would read them all.
    let order = if state == Delivered {
        ""
    } else {
        "ORDER BY 1 DESC"
    };
    format!("(SELECT position FROM {positions} AND position < {before} {order} LIMIT {limit})")
}

/// The event that an operator sends to test a subscription, whose name is the aggregate id.
#[derive(serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
pub struct SubscriptionTested {}

impl Event for SubscriptionTested {
    const TYPE: &str = "SubscriptionTested";
    const AGGREGATE: &str = "subscription";
}

/// Writes a [`SubscriptionTested`] event, with a delivery for this subscription alone. Its ordering
/// key is unique, so it waits behind no other event.
pub async fn add_test(connection: &mut PgConnection, name: &str) -> Result<Delivery> {
    let id = catalogue::id_of(connection, name).await?;
    let event_id = new_id("evt");
    sqlx::query!(
        "WITH event AS (
             INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type,
                                     aggregate_id, payload, traceparent, ordering_key,
                                     subscriptions_only)
             VALUES ($1, $5, $6, $7, $2, '{}', $3, $1, true)
             RETURNING position, ops.key_hash(ordering_key, aggregate_id)
         )
         INSERT INTO ops.tracked_deliveries (position, key_hash, destination, ready_at, due_at,
                                             is_test)
         SELECT position, key_hash, $4, now(), 'epoch', true FROM event",
        event_id,
        name,
        trace::trace_headers().remove("traceparent"),
        id,
        SubscriptionTested::TYPE,
        SubscriptionTested::VERSION,
        SubscriptionTested::AGGREGATE,
    )
    .execute(&mut *connection)
    .await?;
    let filter = Filter {
        event_id: Some(event_id),
        ..Filter::default()
    };
    list(connection, name, &filter, 1)
        .await?
        .pop()
        .ok_or(SubscriptionError::NotFound)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repair {
    Retry,
    /// As `Retry` of all that have failed, and those that wait for a retry are tried now too.
    RetryAllPending,
    Discard,
}

/// Retries or discards the deliveries of `event_ids`, or else those that have failed. It also
/// returns the ids of the events whose deliveries it changed.
pub async fn repair(
    connection: &mut PgConnection,
    name: &str,
    repair: Repair,
    event_ids: Option<&[String]>,
) -> Result<(DeliveriesChanged, Vec<String>)> {
    if event_ids.is_some_and(|ids| !(1..=MAX_EVENT_IDS).contains(&ids.len())) {
        let message =
            format!("name from 1 to {MAX_EVENT_IDS}, or leave it out for all that failed");
        return Err(SubscriptionError::invalid("event_ids", message));
    }
    let id = catalogue::lock(connection, name).await?;
    let mut positions = Vec::new();
    let mut not_found = Vec::new();
    match event_ids {
        Some(event_ids) => {
            for (event_id, position) in positions_of(connection, id, event_ids).await? {
                match position {
                    Some(position) => positions.push(position),
                    None => not_found.push(event_id),
                }
            }
        }
        None => positions = failed_positions(connection, id).await?,
    }
    let mut complete = positions.len() <= MAX_REPAIRED;
    positions.truncate(MAX_REPAIRED);

    let changed = sqlx::query_scalar!(
        r#"SELECT CASE WHEN $3 THEN ops.discard_deliveries($1, $2)
                       ELSE ops.resend_deliveries($1, $2, false) END AS "changed!""#,
        id,
        &positions,
        repair == Repair::Discard,
    );
    let mut changed = changed.fetch_one(&mut *connection).await?;
    if repair == Repair::RetryAllPending {
        let hurry =
            sqlx::query_scalar!(r#"SELECT ops.hurry_deliveries($1, true) AS "hurried!""#, id);
        let hurried = hurry.fetch_one(&mut *connection).await?;
        complete &= hurried.len() < MAX_REPAIRED;
        changed.extend(hurried);
    }
    let ids = sqlx::query_scalar!(
        "SELECT event_id FROM ops.outbox WHERE position = ANY($1) ORDER BY position",
        &changed,
    );
    let answer = DeliveriesChanged {
        changed: changed.len() as u64,
        not_found,
        complete,
    };
    Ok((answer, ids.fetch_all(connection).await?))
}

/// Each event's id, with its position if the subscription has a delivery of it.
async fn positions_of(
    connection: &mut PgConnection,
    id: i32,
    event_ids: &[String],
) -> sqlx::Result<Vec<(String, Option<i64>)>> {
    sqlx::query!(
        r#"SELECT named.id AS "event_id!",
                  (SELECT position FROM ops.outbox, ops.delivery($1, position)
                   WHERE event_id = named.id) AS position
           FROM unnest($2::text[]) AS named (id)"#,
        id,
        event_ids,
    )
    .map(|row| (row.event_id, row.position))
    .fetch_all(connection)
    .await
}

/// The oldest failed deliveries: one more than a repair takes, to tell whether any will be left.
async fn failed_positions(connection: &mut PgConnection, id: i32) -> sqlx::Result<Vec<i64>> {
    sqlx::query_scalar!(
        "SELECT position FROM ops.tracked_deliveries WHERE destination = $1 AND state = 'failed'
         ORDER BY position LIMIT $2",
        id,
        MAX_REPAIRED as i64 + 1,
    )
    .fetch_all(connection)
    .await
}
