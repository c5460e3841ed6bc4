//! The record of failed attempts. Operators read it, since a queue cannot be browsed.

use std::time::Duration;

use chrono::{DateTime, Utc};
use nivaran_wire::{DeadLetterGroup, FailedMessage};
use sqlx::types::Json;
use sqlx::{PgExecutor, PgPool};

use crate::{Failure, Message};

const WORKER_DIED: &str = "the worker died while it was applying this message";

/// The values of `ops.failed_messages.state`, except `discarded`, which only [`keep_copy`] writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum State {
    /// The queue will deliver it again.
    Retrying,
    /// It has used up its deliveries.
    Dead,
    /// A later delivery succeeded.
    Resolved,
}

impl State {
    fn as_str(self) -> &'static str {
        match self {
            Self::Retrying => "retrying",
            Self::Dead => "dead",
            Self::Resolved => "resolved",
        }
    }
}

/// Records one failed attempt, which leaves the message in `state`.
pub(crate) async fn record(
    pool: &PgPool,
    queue: &str,
    message: &Message,
    failure: &Failure,
    state: State,
) -> sqlx::Result<()> {
    sqlx::query!(
        "SELECT FROM ops.record_failure($1, $2, $3, $4, $5, $6, $7, $8)",
        queue,
        message.key(),
        state.as_str(),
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

/// Leaves the message in `state` if its worker dies before it can record the result. A cause that
/// is on record already stays.
pub(crate) async fn record_in_advance(
    pool: &PgPool,
    queue: &str,
    message: &Message,
    state: State,
) -> sqlx::Result<()> {
    sqlx::query!(
        "INSERT INTO ops.failed_messages AS m (queue, message_key, state, class, cause, body)
         VALUES ($1, $2, $3, 'transient', $5, $4)
         ON CONFLICT (message_key, queue) DO UPDATE SET state = excluded.state, changed_at = now()
         WHERE m.state = 'retrying'",
        queue,
        message.key(),
        state.as_str(),
        message.body.as_bytes(),
        WORKER_DIED,
    )
    .execute(pool)
    .await
    .map(drop)
}

/// Whether a message that a worker died on in the last `period` is still to be delivered again.
pub(crate) async fn has_killer(pool: &PgPool, queue: &str, period: Duration) -> sqlx::Result<bool> {
    let query = sqlx::query!(
        "SELECT FROM ops.failed_messages
         WHERE state = 'retrying' AND changed_at > now() - make_interval(secs => $2)
           AND queue = $1 AND cause = $3 LIMIT 1",
        queue,
        period.as_secs_f64(),
        WORKER_DIED,
    );
    Ok(query.fetch_optional(pool).await?.is_some())
}

/// Those of `keys` that are retrying or dead.
pub(crate) async fn unresolved(
    pool: &PgPool,
    queue: &str,
    keys: &[String],
) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar!(
        "SELECT message_key FROM ops.failed_messages
         WHERE queue = $1 AND message_key = ANY($2) AND state IN ('retrying', 'dead')",
        queue,
        keys,
    )
    .fetch_all(pool)
    .await
}

/// Up to `limit` of the messages that have been dead for longer than `age`, from their stored
/// copies. They have no receipt.
pub(crate) async fn dead_copies(
    pool: &PgPool,
    queue: &str,
    only: Option<Vec<String>>,
    age: Duration,
    limit: usize,
) -> sqlx::Result<Vec<Message>> {
    sqlx::query!(
        r#"SELECT message_key, body FROM ops.failed_messages
           WHERE queue = $1 AND state = 'dead' AND changed_at < now() - make_interval(secs => $3)
             AND ($2::text[] IS NULL OR message_key = ANY($2))
           LIMIT $4"#,
        queue,
        only.as_deref(),
        age.as_secs_f64(),
        limit as i64,
    )
    .map(|row| {
        let mut message = Message::new("", String::from_utf8_lossy(&row.body));
        if message.key() != row.message_key {
            message.event_id = Some(row.message_key);
        }
        message
    })
    .fetch_all(pool)
    .await
}

/// Moves the messages among `keys` that are retrying or dead to `state`.
pub(crate) async fn set_state(
    executor: impl PgExecutor<'_>,
    queue: &str,
    keys: &[String],
    state: State,
) -> sqlx::Result<()> {
    sqlx::query!(
        "UPDATE ops.failed_messages SET state = $3, changed_at = now()
         WHERE queue = $1 AND message_key = ANY($2) AND state IN ('retrying', 'dead')",
        queue,
        keys,
        state.as_str(),
    )
    .execute(executor)
    .await
    .map(drop)
}

/// Keeps a copy of a dead letter that is about to be deleted, whether or not a failure is on
/// record.
pub(crate) async fn keep_copy(
    executor: impl PgExecutor<'_>,
    queue: &str,
    message: &Message,
) -> sqlx::Result<()> {
    sqlx::query!(
        "INSERT INTO ops.failed_messages (queue, message_key, state, class, cause, body)
         VALUES ($1, $2, 'discarded', 'transient', 'no failure was recorded', $3)
         ON CONFLICT (message_key, queue) DO UPDATE SET state = 'discarded', body = excluded.body,
             changed_at = now()",
        queue,
        message.key(),
        message.body.as_bytes(),
    )
    .execute(executor)
    .await
    .map(drop)
}

/// The 100 largest groups, largest first, each with the 50 messages that failed last.
pub(crate) async fn dead_letter_groups(
    pool: &PgPool,
    queue: &str,
) -> sqlx::Result<Vec<DeadLetterGroup>> {
    let groups = sqlx::query_scalar!(
        r#"WITH dead AS (
               SELECT class, cause,
                      json_build_object('id', message_key, 'subject', subject,
                                        'first_failed_at', first_failed_at,
                                        'last_failed_at', last_failed_at) AS message,
                      row_number() OVER (PARTITION BY class, cause
                                         ORDER BY last_failed_at DESC) AS rank
               FROM ops.failed_messages
               WHERE queue = $1 AND state = 'dead'
           )
           SELECT json_build_object(
                      'class', class, 'cause', cause, 'count', count(*),
                      'messages', json_agg(message ORDER BY rank) FILTER (WHERE rank <= 50)
                  ) AS "group!: Json<DeadLetterGroup>"
           FROM dead
           GROUP BY class, cause
           ORDER BY count(*) DESC, cause
           LIMIT 100"#,
        queue,
    )
    .fetch_all(pool)
    .await?;
    Ok(groups.into_iter().map(|Json(group)| group).collect())
}

/// The messages that are retrying or dead, by the time of their first failure, newest first.
pub(crate) async fn failed_messages(
    pool: &PgPool,
    queue: &str,
    only: Option<&str>,
    after: Option<(DateTime<Utc>, String)>,
    limit: i64,
) -> sqlx::Result<Vec<FailedMessage>> {
    let (after_time, after_id) = after.unzip();
    let messages = sqlx::query_scalar!(
        r#"SELECT json_build_object(
                      'id', message_key, 'subject', subject, 'first_failed_at', first_failed_at,
                      'last_failed_at', last_failed_at, 'dead', state = 'dead', 'class', class,
                      'cause', cause
                  ) AS "message!: Json<FailedMessage>"
           FROM ops.failed_messages
           WHERE queue = $1 AND state IN ('retrying', 'dead') AND coalesce(message_key = $2, true)
             AND coalesce((first_failed_at, message_key) < ($3, $4), true)
           ORDER BY first_failed_at DESC, message_key DESC LIMIT $5"#,
        queue,
        only,
        after_time,
        after_id,
        limit,
    )
    .fetch_all(pool)
    .await?;
    Ok(messages.into_iter().map(|Json(message)| message).collect())
}
