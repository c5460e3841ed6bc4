//! Writes the desk's events to the outbox, and tells the outbox who may have each kind.

use nivaran_domain::events::{Audience, BankEvent, KINDS};
use nivaran_outbox::NewEvent;
use sqlx::PgPool;

/// A service that writes events calls this at its start, before it has written any. A subscription
/// can name no type that is registered as closed.
pub async fn register(pool: &PgPool) -> sqlx::Result<()> {
    let names = Vec::from_iter(KINDS.iter().map(|kind| kind.name));
    let are_open = Vec::from_iter(KINDS.iter().map(|kind| kind.goes_to(Audience::Subscribers)));
    let upsert = sqlx::query!(
        "INSERT INTO ops.event_types (event_type, subscribable)
         SELECT * FROM unnest($1::text[], $2::bool[])
         EXCEPT SELECT event_type, subscribable FROM ops.event_types ORDER BY 1
         ON CONFLICT (event_type) DO UPDATE SET subscribable = excluded.subscribable",
        names as _,
        &are_open,
    );
    upsert.execute(pool).await.map(drop)
}

pub(crate) fn outbox_row(event: &BankEvent) -> sqlx::Result<NewEvent> {
    let kind = event.kind;
    let (id, payload) = (&event.aggregate_id, &event.payload);
    let row = NewEvent::named(kind.name, kind.version, kind.aggregate, id, payload)?;
    Ok(if event.is_for_the_worker() {
        row
    } else {
        row.for_subscriptions_only()
    })
}
