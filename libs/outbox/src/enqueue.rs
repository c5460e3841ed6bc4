use nivaran_envelope::{Event, new_id};
use sqlx::{Postgres, Transaction};

use crate::trace;

/// An event with its id, ready for [`enqueue_all`].
#[derive(Debug, Clone)]
pub struct NewEvent {
    event_id: String,
    event_type: &'static str,
    event_version: i32,
    aggregate_type: &'static str,
    aggregate_id: String,
    payload: String,
}

impl NewEvent {
    /// Gives the event a new id. It fails only if `payload` cannot be written as JSON.
    pub fn new<E: Event>(aggregate_id: impl Into<String>, payload: &E) -> sqlx::Result<Self> {
        Ok(Self {
            event_id: new_id("evt"),
            event_type: E::TYPE,
            event_version: E::VERSION,
            aggregate_type: E::AGGREGATE,
            aggregate_id: aggregate_id.into(),
            payload: serde_json::to_string(payload)
                .map_err(|error| sqlx::Error::Encode(error.into()))?,
        })
    }

    /// The id under which it will be published.
    pub fn event_id(&self) -> &str {
        &self.event_id
    }
}

/// Writes an event that is published if, and only if, `transaction` commits. Returns its id.
///
/// The event continues the current span's trace. To publish it sooner than the relay's next poll,
/// call [`Waker::wake`](crate::Waker::wake) after the commit.
pub async fn enqueue<E: Event>(
    transaction: &mut Transaction<'_, Postgres>,
    aggregate_id: &str,
    payload: &E,
) -> sqlx::Result<String> {
    let event = NewEvent::new(aggregate_id, payload)?;
    enqueue_all(transaction, std::slice::from_ref(&event)).await?;
    Ok(event.event_id)
}

/// As [`enqueue`], for any number of events in one statement.
pub async fn enqueue_all(
    transaction: &mut Transaction<'_, Postgres>,
    events: &[NewEvent],
) -> sqlx::Result<()> {
    if events.is_empty() {
        return Ok(());
    }
    let (traceparent, tracestate) = trace::capture();
    let column = |pick: fn(&NewEvent) -> &str| events.iter().map(pick).collect::<Vec<_>>();
    let versions: Vec<_> = events.iter().map(|event| event.event_version).collect();
    sqlx::query!(
        "INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type, aggregate_id,
                                 payload, traceparent, tracestate)
         SELECT id, type, version, aggregate_type, aggregate_id, payload::jsonb, $7, $8
         FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::text[], $6::text[])
             AS event (id, type, version, aggregate_type, aggregate_id, payload)",
        column(|event| &event.event_id) as _,
        column(|event| event.event_type) as _,
        &versions,
        column(|event| event.aggregate_type) as _,
        column(|event| &event.aggregate_id) as _,
        column(|event| &event.payload) as _,
        traceparent,
        tracestate,
    )
    .execute(&mut **transaction)
    .await
    .map(drop)
}
