//! Counts of the outbox's unpublished events, and of the events written each minute.

use nivaran_wire::{Backlog, Minute};
use sqlx::PgPool;

/// Counts the events that have not been published, and tells how long the oldest has waited.
pub async fn backlog(pool: &PgPool) -> sqlx::Result<Backlog> {
    let row = sqlx::query!(
        r#"SELECT pending AS "pending!", delayed AS "delayed!", failed AS "parked!",
                  extract(epoch FROM now() - pending_since)::float8 AS oldest_age
           FROM ops.backlog(0)"#
    )
    .fetch_one(pool)
    .await?;
    let mut backlog = Backlog::default();
    backlog.pending = row.pending;
    backlog.delayed = row.delayed;
    backlog.parked = row.parked;
    backlog.oldest_pending_age_seconds = row.oldest_age;
    Ok(backlog)
}

/// Counts the events written in each of the last 60 minutes, oldest first. The last minute is still
/// running.
pub async fn events_per_minute(pool: &PgPool) -> sqlx::Result<Vec<Minute>> {
    sqlx::query!(
        r#"WITH counts AS (
               SELECT minute, sum(events)::bigint AS events FROM ops.event_counts GROUP BY minute
           )
           SELECT minute AS "minute!", coalesce(events, 0) AS "events!"
           FROM generate_series(date_trunc('minute', now()) - interval '59 minutes',
                                now(), interval '1 minute') AS minute
           LEFT JOIN counts USING (minute)
           ORDER BY minute"#
    )
    .map(|row| {
        let mut count = Minute::default();
        count.minute = row.minute;
        count.events = row.events;
        count
    })
    .fetch_all(pool)
    .await
}

/// Merges `ops.event_counts` into one row a minute, and drops the counts older than an hour.
pub(crate) async fn fold_event_counts(pool: &PgPool) -> sqlx::Result<()> {
    sqlx::query!(
        "WITH parts AS (
             DELETE FROM ops.event_counts
             WHERE (SELECT pg_try_advisory_xact_lock(hashtext('nivaran event counts')))
             RETURNING minute, events
         )
         INSERT INTO ops.event_counts
         SELECT minute, sum(events) FROM parts WHERE minute > now() - interval '1 hour'
         GROUP BY minute"
    )
    .execute(pool)
    .await
    .map(drop)
}
