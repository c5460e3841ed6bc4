//! The consumer. `poll` fetches, hides and deletes messages, `batch` applies them through a
//! `processor`, and `dead_letters` serves an operator. `database` handles an outage, `locked` a
//! message that waits for a lock, and `suspects` a message that crashes the worker.

mod batch;
mod database;
mod dead_letters;
mod locked;
mod metrics;
mod poll;
mod processor;
mod scan;
mod suspects;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use prometheus_client::registry::Registry;
use sqlx::PgPool;
use tokio::time::Instant;

use self::database::FullDisk;
use self::metrics::Metrics;
pub use self::processor::{Effect, Outcome, Poll, Processor, Tally};
use self::suspects::Isolation;
use crate::{Queue, QueueError, QueueStatus};

const STATUS_LIFETIME: Duration = Duration::from_secs(60);

/// How much a [`Consumer`] takes on at once, and how long it waits. Start from the default, and set
/// fields.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ConsumerSettings {
    /// Batches received and applied at once; 4 by default.
    pub concurrency: usize,
    /// The most messages taken at once; 10 by default. SQS is asked for more only while it has a
    /// backlog, and either queue gives fewer once their bodies pass 4 MiB.
    pub batch_size: usize,
    /// The long poll; 20 s by default. On SQS it also bounds how long a shutdown waits.
    pub poll_wait: Duration,
    /// How long one call of [`Processor::apply`] may take; 30 s by default.
    pub handler_timeout: Duration,
    /// How long a batch is kept hidden by extending its visibility, and a message waits for a lock;
    /// 15 minutes by default.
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

/// Feeds a queue's messages to a [`Processor`], deletes those that succeed and records those that
/// fail.
///
/// One bad message never fails its neighbours. While the database is down, read-only or full, the
/// consumer stops receiving and holds what it has, so an outage dead-letters nothing. In
/// [`Self::run`], a message that times out on a lock is retried in the background, within the same
/// delivery.
pub struct Consumer<P> {
    queue: Arc<dyn Queue>,
    pool: PgPool,
    processor: P,
    settings: ConsumerSettings,
    metrics: Metrics,
    full_disk: FullDisk,
    isolation: Isolation,
    status: Mutex<Option<(Instant, QueueStatus)>>,
    /// One redrive or discard runs at a time, since each hides the dead letters that it looks at.
    scanning: tokio::sync::Mutex<()>,
}

impl<P: Processor> Consumer<P> {
    /// `pool` is the database that the processor needs, and where failures are recorded.
    pub fn new(
        queue: Arc<dyn Queue>,
        pool: PgPool,
        processor: P,
        settings: ConsumerSettings,
    ) -> Self {
        Self {
            queue,
            pool,
            processor,
            settings,
            metrics: Metrics::new(),
            full_disk: FullDisk::default(),
            isolation: Isolation::default(),
            status: Mutex::default(),
            scanning: Default::default(),
        }
    }

    /// The queue that it receives from.
    pub fn queue(&self) -> &dyn Queue {
        &*self.queue
    }

    /// The processor that it was made with.
    pub fn processor(&self) -> &P {
        &self.processor
    }

    /// Adds the `consumer_*` metrics to `registry`, each labelled with the queue's name.
    pub fn register_metrics(&self, registry: &mut Registry) {
        self.metrics.register(registry, self.queue.name());
    }

    /// The queue's visibility timeout and delivery limit, read again each minute. The depths in it
    /// are stale.
    async fn cached_status(&self) -> Result<QueueStatus, QueueError> {
        let cache = || self.status.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = *cache();
        if let Some((read_at, status)) = cached
            && read_at.elapsed() < STATUS_LIFETIME
        {
            return Ok(status);
        }
        let status = match (self.queue.status().await, cached) {
            (Ok(status), _) | (Err(_), Some((_, status))) => status,
            (Err(error), None) => return Err(error),
        };
        *cache() = Some((Instant::now(), status));
        Ok(status)
    }
}
