use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_trait::async_trait;
use nivaran_postgres::{Listener, notify, with_timeout};
use sqlx::PgPool;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::message::short_id;
use crate::{Message, Outgoing, Queue, QueueError, QueueSpec, QueueStatus, SendError};

const CHANNEL: &str = "nivaran_queue";
/// How often a waiting receive looks for messages whose visibility timeout has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
const CALL_TIMEOUT: Duration = Duration::from_secs(10);

/// A durable queue in a PostgreSQL table, for running without AWS. Its messages never expire.
///
/// A queue that is received from holds one more connection, outside the pool, for notifications.
pub struct PostgresQueue {
    pool: PgPool,
    name: String,
    listener: OnceLock<Listener>,
    /// Only one receive at a time waits for a notification, so that each costs one look at the
    /// table, and not one for every receive.
    watching: Mutex<()>,
}

impl PostgresQueue {
    /// Opens a queue that has been provisioned.
    pub fn new(pool: PgPool, name: impl Into<String>) -> Self {
        Self {
            pool,
            name: name.into(),
            listener: OnceLock::new(),
            watching: Mutex::default(),
        }
    }

    /// Opens the queue with the settings that it has, and provisions it only if it is missing.
    pub async fn open_or_provision(pool: PgPool, spec: &QueueSpec) -> Result<Self, QueueError> {
        let queue = Self::new(pool, &spec.name);
        match queue.dead_letter_name().await? {
            Some(_) => Ok(queue),
            None => Self::provision(queue.pool, spec).await,
        }
    }

    /// `None` if the queue is missing, and `Some(None)` if it has no dead-letter queue.
    async fn dead_letter_name(&self) -> Result<Option<Option<String>>, QueueError> {
        let query = sqlx::query_scalar!(
            "SELECT dead_letter_queue FROM ops.queues WHERE name = $1",
            self.name
        );
        Ok(with_timeout(CALL_TIMEOUT, query.fetch_optional(&self.pool)).await?)
    }

    /// Creates the queue and its dead-letter queue, or corrects their settings.
    pub async fn provision(pool: PgPool, spec: &QueueSpec) -> Result<Self, QueueError> {
        let query = sqlx::query!(
            "INSERT INTO ops.queues (name, visibility_seconds, max_receives, dead_letter_queue)
             VALUES ($2, 60, NULL, NULL), ($1, $3, $4, $2)
             ON CONFLICT (name) DO UPDATE
             SET visibility_seconds = excluded.visibility_seconds,
                 max_receives = excluded.max_receives,
                 dead_letter_queue = excluded.dead_letter_queue",
            spec.name,
            spec.dead_letter_name,
            i32::try_from(spec.visibility.as_secs()).unwrap_or(i32::MAX),
            i32::try_from(spec.max_receives).unwrap_or(i32::MAX),
        );
        with_timeout(CALL_TIMEOUT, query.execute(&pool)).await?;
        Ok(Self::new(pool, &spec.name))
    }

    async fn insert(&self, messages: Vec<&Outgoing>) -> sqlx::Result<()> {
        let bodies: Vec<_> = messages
            .iter()
            .map(|message| message.body.as_str())
            .collect();
        let event_ids: Vec<_> = messages
            .iter()
            .map(|message| message.event_id.as_deref())
            .collect();
        let groups: Vec<_> = messages
            .iter()
            .map(|message| message.group.as_deref().map(short_id))
            .collect();
        let mut connection = self.pool.acquire().await?;
        sqlx::query!(
            "INSERT INTO ops.queue_messages (queue, body, event_id, message_group)
             SELECT $1, * FROM unnest($2::text[], $3::text[], $4::text[])",
            self.name,
            &bodies as _,
            &event_ids as _,
            &groups as _,
        )
        .execute(&mut *connection)
        .await?;
        // The messages are stored, so if the notification is lost the next poll finds them.
        let _ = notify(&mut *connection, CHANNEL, &self.name).await;
        Ok(())
    }

    /// Its commit does not wait for the disk. If that is lost, the messages are received again.
    async fn take(&self, max: usize) -> sqlx::Result<Vec<Message>> {
        sqlx::query!(
            r#"SELECT receipt AS "receipt!", body AS "body!", event_id,
                      receive_count AS "receive_count!", sent_at
               FROM set_config('synchronous_commit', 'off', true), ops.receive_messages($1, $2)"#,
            self.name,
            i64::try_from(max).unwrap_or(i64::MAX),
        )
        .map(|row| Message {
            receipt: row.receipt,
            body: row.body,
            event_id: row.event_id,
            receive_count: row.receive_count.unsigned_abs(),
            sent_at: row.sent_at,
        })
        .fetch_all(&self.pool)
        .await
    }
}

/// A message's receipt is `ID:UUID`. Returns the ids and the UUIDs.
fn receipts(messages: &[&Message]) -> (Vec<i64>, Vec<String>) {
    messages
        .iter()
        .filter_map(|message| {
            let (id, receipt) = message.receipt.split_once(':')?;
            Some((id.parse::<i64>().ok()?, receipt.to_owned()))
        })
        .unzip()
}

#[async_trait]
impl Queue for PostgresQueue {
    fn name(&self) -> &str {
        &self.name
    }

    fn system(&self) -> &'static str {
        "postgresql"
    }

    async fn send(&self, messages: &[Outgoing]) -> Vec<Result<(), SendError>> {
        let checks: Vec<_> = messages.iter().map(Outgoing::check).collect();
        let valid = messages
            .iter()
            .zip(&checks)
            .filter(|(_, check)| check.is_ok())
            .map(|(message, _)| message);
        let stored = with_timeout(CALL_TIMEOUT, self.insert(valid.collect()))
            .await
            .map_err(|error| SendError::Unconfirmed(error.to_string()));
        checks
            .into_iter()
            .map(|check| check.and_then(|()| stored.clone()))
            .collect()
    }

    async fn receive(
        &self,
        max: usize,
        wait: Duration,
        stop: &CancellationToken,
    ) -> Result<Vec<Message>, QueueError> {
        let deadline = Instant::now() + wait;
        let mut notified = self
            .listener
            .get_or_init(|| Listener::start(&self.pool, CHANNEL))
            .subscribe();
        // One that cannot wait for its turn any longer still looks once.
        let _watching = tokio::select! {
            biased;
            turn = self.watching.lock() => Some(turn),
            () = stop.cancelled() => None,
            () = sleep_until(deadline) => None,
        };
        loop {
            notified.mark_unchanged();
            let messages = with_timeout(CALL_TIMEOUT, self.take(max)).await?;
            if !messages.is_empty() || Instant::now() >= deadline {
                return Ok(messages);
            }
            tokio::select! {
                () = stop.cancelled() => return Ok(Vec::new()),
                Ok(()) = notified.changed() => {}
                () = sleep_until(deadline.min(Instant::now() + POLL_INTERVAL)) => {}
            }
        }
    }

    async fn delete(&self, messages: &[&Message]) -> Result<usize, QueueError> {
        let (ids, receipts) = receipts(messages);
        // As on SQS, a deleted message may come once more, here if the database crashes.
        let query = sqlx::query_scalar!(
            r#"SELECT ops.delete_messages($1, $2) AS "deleted!"
               FROM set_config('synchronous_commit', 'off', true)"#,
            &ids,
            &receipts
        );
        Ok(with_timeout(CALL_TIMEOUT, query.fetch_one(&self.pool)).await? as usize)
    }

    async fn hide(&self, messages: &[&Message], duration: Duration) -> Result<(), QueueError> {
        let (ids, receipts) = receipts(messages);
        let query = sqlx::query!(
            "SELECT FROM ops.hide_messages($1, $2, $3)",
            &ids,
            &receipts,
            duration.as_secs_f64(),
        );
        with_timeout(CALL_TIMEOUT, query.execute(&self.pool)).await?;
        Ok(())
    }

    async fn status(&self) -> Result<QueueStatus, QueueError> {
        let query = sqlx::query!(
            r#"SELECT visibility_seconds, max_receives,
                      (SELECT count(*) FROM ops.queue_messages
                       WHERE queue = $1 AND (visible_at <= now() OR receive_count = 0))
                          AS "waiting!",
                      (SELECT count(*) FROM ops.queue_messages
                       WHERE queue = $1 AND visible_at > now() AND receive_count > 0)
                          AS "in_flight!"
               FROM ops.queues WHERE name = $1"#,
            self.name,
        );
        let missing = || QueueError::new(format!("the queue {} does not exist", self.name));
        let row = with_timeout(CALL_TIMEOUT, query.fetch_optional(&self.pool))
            .await?
            .ok_or_else(missing)?;
        Ok(QueueStatus {
            waiting: row.waiting.unsigned_abs(),
            in_flight: row.in_flight.unsigned_abs(),
            visibility: Duration::from_secs(row.visibility_seconds.unsigned_abs().into()),
            max_receives: row.max_receives.map(i32::unsigned_abs),
        })
    }

    async fn dead_letter_queue(&self) -> Result<Option<Arc<dyn Queue>>, QueueError> {
        let name = self.dead_letter_name().await?.flatten();
        Ok(name.map(|name| Arc::new(Self::new(self.pool.clone(), name)) as Arc<dyn Queue>))
    }
}
