//! Counts over the outbox.

use nivaran_operator::{Backlog, Minute};
use sqlx::PgPool;

/// Counts the events that have not been published, and tells how long the oldest has waited.
pub async fn backlog(pool: &PgPool) -> sqlx::Result<Backlog> {
    let row = sqlx::query!(
        r#"SELECT count(*) FILTER (WHERE NOT is_delayed) AS "pending!",
                  count(*) FILTER (WHERE is_delayed) AS "delayed!",
                  (SELECT count(*) FROM ops.outbox WHERE parked_at IS NOT NULL) AS "parked!",
                  extract(epoch FROM clock_timestamp()
                                     - min(ready_at) FILTER (WHERE NOT is_delayed))::float8
                      AS oldest_age
           FROM (SELECT greatest(created_at, not_before) AS ready_at,
                        coalesce(not_before > now(), false) AS is_delayed
                 FROM ops.outbox
                 WHERE next_attempt_at IS NOT NULL) unpublished"#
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
    // An event of the last hour is unpublished, or got its state in the last hour. Each of those
    // has an index, and `created_at` has one only for events that go to subscriptions alone.
    sqlx::query!(
        r#"WITH counts AS (
               SELECT date_trunc('minute', created_at) AS minute, count(*) AS events
               FROM ops.outbox
               WHERE published_at > now() - interval '1 hour'
                  OR discarded_at > now() - interval '1 hour'
                  OR next_attempt_at IS NOT NULL
                  OR parked_at IS NOT NULL
                  OR (subscriptions_only AND created_at > now() - interval '1 hour')
               GROUP BY 1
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
