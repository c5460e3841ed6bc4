//! The relay: the [engine](crate::delivery), with one queue as its only destination.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use async_trait::async_trait;
use nivaran_postgres::Listener;
use nivaran_queue::Queue;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::registry::Registry;
use sqlx::PgPool;
use tokio_util::sync::CancellationToken;

use crate::delivery::{Destinations, Drained, Engine, Limits, QueueSender, Target};
use crate::waker::CHANNEL;

const BYTES_OF_A_LANE: usize = 1024 * 1024;

/// How much a [`Relay`] takes on at once, and how long it waits. Start from the default, and set
/// fields.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct RelaySettings {
    /// Events claimed and sent at once; 200 by default, which is 20 SQS batches.
    /// A claim sends fewer once their payloads pass about 1 MiB.
    pub claim_size: usize,
    /// Claims under way at once while there is a backlog and the queue is accepting; 6 by default.
    pub lanes: usize,
    /// How often to look when no [`Waker`](crate::Waker) has called; 1 s by default.
    pub poll_interval: Duration,
    /// The longest pause before an unconfirmed row is sent again; 30 s by default. Attempts never
    /// run out.
    pub max_backoff: Duration,
    /// How long to wait for the answer to one statement before trying another connection; 30 s by
    /// default.
    pub database_timeout: Duration,
}

impl Default for RelaySettings {
    fn default() -> Self {
        Self {
            claim_size: 200,
            lanes: 6,
            poll_interval: Duration::from_secs(1),
            max_backoff: Duration::from_secs(30),
            database_timeout: Duration::from_secs(30),
        }
    }
}

/// Publishes `ops.outbox` to a queue, at least once. Any number of relays may share a database.
///
/// A relay renews its claim on the events that it is sending. If it dies or freezes, another sends
/// them within about ten seconds. It uses up to three connections at once, and holds none while it
/// waits for the queue.
pub struct Relay {
    engine: Arc<Engine>,
    pool: PgPool,
    listener: OnceLock<Listener>,
    poll_interval: Duration,
    counters: Counters,
}

#[derive(Clone, Default)]
struct Counters {
    published: Counter,
    failed: Counter,
    parked: Counter,
}

impl Relay {
    /// A relay from the outbox in `pool` to `queue`. It does nothing until [`Self::run`] or
    /// [`Self::drain`] is called.
    pub fn new(pool: PgPool, queue: Arc<dyn Queue>, settings: RelaySettings) -> Self {
        let (claim_size, lanes) = (settings.claim_size.max(1), settings.lanes.max(1));
        let target = Target {
            subscription: None,
            sender: Box::new(QueueSender {
                queue,
                subscription: None,
                is_ordered: false,
            }),
            limits: Limits {
                claim_size,
                in_flight: claim_size.saturating_mul(lanes),
                bytes: BYTES_OF_A_LANE.saturating_mul(lanes),
                sends_singly: false,
            },
            retries: None,
            max_backoff: settings.max_backoff,
            is_failing: false,
            only_tests: false,
        };
        let counters = Counters::default();
        let own_queue = OwnQueue(Arc::new(target), counters.clone());
        Self {
            engine: Engine::new(pool.clone(), settings.database_timeout, own_queue),
            pool,
            listener: OnceLock::new(),
            poll_interval: settings.poll_interval,
            counters,
        }
    }

    /// Adds the counters `relay_published`, `relay_failed` and `relay_parked` to `registry`.
    pub fn register_metrics(&self, registry: &mut Registry) {
        let Counters {
            published,
            failed,
            parked,
        } = self.counters.clone();
        let refused = "Events that the queue refused for their content";
        let unconfirmed = "Sends that the queue did not confirm";
        registry.register(
            "relay_published",
            "Events that the queue confirmed",
            published,
        );
        registry.register("relay_failed", unconfirmed, failed);
        registry.register("relay_parked", refused, parked);
    }

    /// Publishes until `stop` is cancelled, then finishes the sends under way. It holds one more
    /// connection, outside the pool, for notifications.
    pub async fn run(&self, stop: &CancellationToken) {
        self.engine
            .run(self.listener(), self.poll_interval, stop)
            .await;
    }

    pub(crate) fn listener(&self) -> &Listener {
        self.listener
            .get_or_init(|| Listener::start(&self.pool, CHANNEL))
    }

    /// Publishes what is due until none is left, the queue takes nothing, or `time_limit` has
    /// passed.
    pub async fn drain(&self, time_limit: Duration) -> sqlx::Result<Drained> {
        self.engine.drain(time_limit).await
    }
}

struct OwnQueue(Arc<Target>, Counters);

#[async_trait]
impl Destinations for OwnQueue {
    fn is_own_queue(&self) -> bool {
        true
    }

    async fn open(&self, _: i32) -> sqlx::Result<Option<Arc<Target>>> {
        Ok(Some(self.0.clone()))
    }

    fn count(&self, _: &Target, counts: Drained) {
        self.1.published.inc_by(counts.published);
        self.1.failed.inc_by(counts.failed);
        self.1.parked.inc_by(counts.parked);
    }
}
