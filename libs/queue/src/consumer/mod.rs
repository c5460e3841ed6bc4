//! The consumer: `batch` applies messages, and `poll` fetches, hides and deletes them.

mod batch;
mod metrics;
mod poll;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use prometheus_client::registry::Registry;
use sqlx::{PgConnection, PgPool};
use tokio::time::Instant;

use self::metrics::Metrics;
use crate::{Failure, Message, Queue, QueueError, QueueStatus};

/// What a consumer does with messages.
#[async_trait]
pub trait Processor: Send + Sync + 'static {
    /// A message that has been understood.
    type Item: Send + Sync;

    fn decode(&self, message: &Message) -> Result<Self::Item, Failure>;

    /// Whether two items may be applied in one call. By default none may.
    fn combines(&self, _first: &Self::Item, _second: &Self::Item) -> bool {
        false
    }

    /// Applies all the items or none, and answers for each in order.
    ///
    /// When several fail together, each is tried again alone. The call may be cancelled at any await, and an
    /// item may come again after it succeeded.
    async fn apply(&self, items: &[&Self::Item]) -> Result<Vec<Effect>, Failure>;

    /// Called when an operator discards a dead letter, in the transaction that keeps its copy.
    async fn discarded(&self, _connection: &mut PgConnection, _message: &Message) -> sqlx::Result<()> {
        Ok(())
    }
}

/// How a message succeeded. In every case it is deleted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    Applied,
    /// It had taken effect before.
    Duplicate,
    /// It called for nothing, as a test message does.
    Ignored,
}

/// What became of one message.
pub type Outcome = Result<Effect, Failure>;

/// Counts of outcomes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    pub processed: u64,
    pub duplicates: u64,
    pub failed: u64,
}

impl Tally {
    fn add(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            match outcome {
                Ok(Effect::Applied | Effect::Ignored) => self.processed += 1,
                Ok(Effect::Duplicate) => self.duplicates += 1,
                Err(_) => self.failed += 1,
            }
        }
    }
}

#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ConsumerSettings {
    /// Batches received and applied at once; 4 by default.
    pub concurrency: usize,
    /// The most messages taken at once; 10 by default. SQS is asked for more only while it has a backlog.
    pub batch_size: usize,
    /// The long poll; 20 s by default. On SQS it also bounds how long a shutdown waits.
    pub poll_wait: Duration,
    /// How long one call of [`Processor::apply`] may take; 30 s by default.
    pub handler_timeout: Duration,
    /// How long a batch is kept hidden by extending its visibility; 15 minutes by default.
    pub max_hold: Duration,
}

impl Default for ConsumerSettings {
    fn default() -> Self {
        Self {
            concurrency: 4,
            batch_size: 10,
            poll_wait: Duration::from_secs(20),
            handler_timeout: Duration::from_secs(30),
            max_hold: Duration::from_secs(15 * 60),
        }
    }
}

/// Feeds a queue's messages to a [`Processor`], deletes those that succeed and records those that fail.
///
/// One bad message never fails its neighbours. While the database is down the consumer stops receiving and
/// holds what it has, so an outage dead-letters nothing.
pub struct Consumer<P> {
    queue: Arc<dyn Queue>,
    pub(crate) pool: PgPool,
    processor: P,
    settings: ConsumerSettings,
    metrics: Metrics,
    policy: Mutex<Option<(Instant, QueueStatus)>>,
    oldest_seen: Mutex<Option<DateTime<Utc>>>,
}

impl<P: Processor> Consumer<P> {
    /// `pool` is the database that the processor needs, and where failures are recorded.
    pub fn new(queue: Arc<dyn Queue>, pool: PgPool, processor: P, settings: ConsumerSettings) -> Self {
        Self {
            queue,
            pool,
            processor,
            settings,
            metrics: Metrics::new(),
            policy: Mutex::default(),
            oldest_seen: Mutex::default(),
        }
    }

    pub fn queue(&self) -> &dyn Queue {
        &*self.queue
    }

    pub fn processor(&self) -> &P {
        &self.processor
    }

    pub fn register_metrics(&self, registry: &mut Registry) {
        self.metrics.register(registry, self.queue.name());
    }

    /// The earliest send time among the messages received since the last call, where an empty poll counts as
    /// its own start. `None` if no poll has ended since.
    #[doc(hidden)]
    pub fn take_oldest_seen(&self) -> Option<DateTime<Utc>> {
        lock(&self.oldest_seen).take()
    }

    #[doc(hidden)]
    pub fn saw(&self, sent_at: DateTime<Utc>) {
        let mut oldest = lock(&self.oldest_seen);
        *oldest = Some(oldest.map_or(sent_at, |oldest| oldest.min(sent_at)));
    }

    /// The queue's visibility timeout and delivery limit, read again each minute.
    #[doc(hidden)]
    pub async fn policy(&self) -> Result<QueueStatus, QueueError> {
        let known = *lock(&self.policy);
        if let Some((_, policy)) = known.filter(|(read_at, _)| read_at.elapsed() < Duration::from_secs(60)) {
            return Ok(policy);
        }
        let policy =
            self.queue.status().await.or_else(|error| known.map(|(_, policy)| policy).ok_or(error))?;
        *lock(&self.policy) = Some((Instant::now(), policy));
        Ok(policy)
    }

    async fn database_answers(&self) -> bool {
        // A standby answers queries and still cannot take an effect.
        let probe = sqlx::query_scalar!("SELECT current_setting('transaction_read_only') = 'off'")
            .fetch_one(&self.pool);
        let answers = matches!(tokio::time::timeout(Duration::from_secs(5), probe).await, Ok(Ok(Some(true))));
        match (self.metrics.paused.set((!answers).into()) == 1, answers) {
            (false, false) => {
                tracing::warn!(queue = self.queue.name(), "the database is down; receiving is paused")
            }
            (true, true) => {
                tracing::info!(queue = self.queue.name(), "the database is back; receiving resumes")
            }
            _ => {}
        }
        answers
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
