//! The record of failed attempts, which stands in for browsing the queue.

use chrono::{DateTime, Utc};
use serde::Deserialize;
use sqlx::types::Json;
use sqlx::{PgExecutor, PgPool};

use crate::{Failure, Message};

/// Records one attempt. `last` says that the queue will dead-letter the message rather than deliver it again.
pub(crate) async fn record(
    pool: &PgPool,
    queue: &str,
    message: &Message,
    failure: &Failure,
    last: bool,
) -> sqlx::Result<()> {
    sqlx::query!(
        "WITH message AS (
             INSERT INTO ops.failed_messages AS m (queue, message_key, state, class, cause, body, subject)
             VALUES ($1, $2, $3, $4, $5, $6, $8)
             ON CONFLICT (message_key, queue) DO UPDATE
             -- A second copy that fails does not take the first out of the dead-letter queue.
             SET state = CASE WHEN m.state = 'dead' THEN m.state ELSE excluded.state END,
                 class = excluded.class, cause = excluded.cause, subject = excluded.subject,
                 last_failed_at = now(), changed_at = now()
         )
         INSERT INTO ops.failed_attempts (queue, message_key, class, cause, receive_count) VALUES ($1, $2, $4, $5, $7)",
        queue,
        message.key(),
        if last { "dead" } else { "retrying" },
        failure.class().as_str(),
        failure.cause(),
        message.body.as_bytes(),
        i32::try_from(message.receive_count).unwrap_or(i32::MAX),
        failure.subject,
    )
    .execute(pool)
    .await
    .map(drop)
}

/// Moves the open records among `keys` to `state`.
pub(crate) async fn mark(
    executor: impl PgExecutor<'_>,
    queue: &str,
    keys: &[String],
    state: &str,
) -> sqlx::Result<()> {
    sqlx::query!(
        "UPDATE ops.failed_messages SET state = $3, changed_at = now()
         WHERE queue = $1 AND message_key = ANY($2) AND state IN ('retrying', 'dead')",
        queue,
        keys,
        state,
    )
    .execute(executor)
    .await
    .map(drop)
}

/// Keeps a copy of a dead letter that is about to be deleted, whether or not a failure is on record.
pub(crate) async fn keep_copy(
    executor: impl PgExecutor<'_>,
    queue: &str,
    message: &Message,
) -> sqlx::Result<()> {
    sqlx::query!(
        "INSERT INTO ops.failed_messages (queue, message_key, state, class, cause, body)
         VALUES ($1, $2, 'discarded', 'transient', 'no failure was recorded', $3)
         ON CONFLICT (message_key, queue) DO UPDATE SET state = 'discarded', body = excluded.body, changed_at = now()",
        queue,
        message.key(),
        message.body.as_bytes(),
    )
    .execute(executor)
    .await
    .map(drop)
}

/// Dead letters with one cause.
pub struct DeadLetterGroup {
    pub class: String,
    pub cause: String,
    pub count: i64,
    /// The 50 that failed last.
    pub messages: Vec<DeadLetter>,
}

#[derive(Debug, Deserialize)]
pub struct DeadLetter {
    pub id: String,
    pub subject: Option<String>,
    pub first_failed_at: DateTime<Utc>,
    pub last_failed_at: DateTime<Utc>,
}

/// The 100 largest groups, largest first.
pub async fn dead_letter_groups(pool: &PgPool, queue: &str) -> sqlx::Result<Vec<DeadLetterGroup>> {
    let rows = sqlx::query!(
        r#"SELECT class, cause, count(*) AS "count!",
                  jsonb_agg(jsonb_build_object('id', message_key, 'subject', subject,
                                               'first_failed_at', first_failed_at, 'last_failed_at', last_failed_at)
                            ORDER BY rank) FILTER (WHERE rank <= 50) AS "messages!: Json<Vec<DeadLetter>>"
           FROM (SELECT class, cause, message_key, subject, first_failed_at, last_failed_at,
                        row_number() OVER (PARTITION BY class, cause ORDER BY last_failed_at DESC) AS rank
                 FROM ops.failed_messages WHERE queue = $1 AND state = 'dead') dead
           GROUP BY class, cause ORDER BY count(*) DESC, cause LIMIT 100"#,
        queue,
    )
    .fetch_all(pool)
    .await?;
    Ok(rows
        .into_iter()
        .map(|row| DeadLetterGroup {
            class: row.class,
            cause: row.cause,
            count: row.count,
            messages: row.messages.0,
        })
        .collect())
}

/// Deletes up to 1,000 records of messages that succeeded over 30 days ago. Discarded copies stay.
pub async fn prune_failures(pool: &PgPool) -> sqlx::Result<u64> {
    let deleted = sqlx::query!(
        "DELETE FROM ops.failed_messages WHERE (message_key, queue) IN (
             SELECT message_key, queue FROM ops.failed_messages
             WHERE state = 'resolved' AND changed_at < now() - interval '30 days' LIMIT 1000 FOR UPDATE SKIP LOCKED)"
    )
    .execute(pool)
    .await?;
    Ok(deleted.rows_affected())
}
