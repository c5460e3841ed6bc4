//! What keeps an outbox complete and small: `reconcile` finds lost events, and `prune` deletes
//! finished ones.

mod progress;
mod prune;
mod reconcile;

use std::sync::Arc;
use std::time::Duration;

use nivaran_postgres::every;
use nivaran_queue::{Consumer, prune_failures};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::registry::Registry;
use sqlx::PgPool;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

pub use self::prune::prune;
use self::prune::prune_batch;
pub use self::reconcile::reconcile;
use self::reconcile::reconcile_step;
use crate::Handlers;
use crate::backlog::fold_event_counts;
use crate::lag::advance_checkpoints;

const PRUNE_INTERVAL: Duration = Duration::from_secs(60);
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);
/// Well below the one minute after which `every` cancels a run.
const ROUND_LIMIT: Duration = Duration::from_secs(30);
const LONGEST_RECONCILE_INTERVAL: Duration = Duration::from_secs(5);

/// How long [`Upkeep`] waits before it acts. Start from the default, and set fields.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct UpkeepSettings {
    /// How long an event stays in the outbox after it was published, if every consumer is done with
    /// it; 7 days by default. `None` leaves all pruning to another process.
    pub retention: Option<Duration>,
    /// How long an event must be missing from the queue before it is published again; 5 minutes by
    /// default, and never less than twice the queue's visibility timeout.
    pub reconcile_grace: Duration,
}

impl Default for UpkeepSettings {
    fn default() -> Self {
        Self {
            retention: Some(Duration::from_secs(7 * 24 * 3600)),
            reconcile_grace: Duration::from_secs(5 * 60),
        }
    }
}

/// All the background work that an outbox and its queue need: [`reconcile`], [`prune`] and
/// [`prune_failures`]. It also notes how far each consumer has come, which keeps
/// [`lag`](crate::lag) and the lists quick.
///
/// Call [`Upkeep::run`] beside [`Consumer::run`]. Any number of processes may run it at once.
pub struct Upkeep {
    pool: PgPool,
    consumer: Option<Arc<Consumer<Handlers>>>,
    settings: UpkeepSettings,
    republished: Counter,
}

impl Upkeep {
    /// Upkeep for the process that runs `consumer`, on the database of its handlers.
    pub fn new(consumer: Arc<Consumer<Handlers>>, settings: UpkeepSettings) -> Self {
        let pool = consumer.processor().pool.clone();
        Self {
            consumer: Some(consumer),
            ..Self::without_consumer(pool, settings)
        }
    }

    /// Upkeep for a process that only relays. It prunes, and leaves reconciling to the consumers,
    /// which alone see what arrives.
    pub fn without_consumer(pool: PgPool, settings: UpkeepSettings) -> Self {
        Self {
            pool,
            consumer: None,
            settings,
            republished: Counter::default(),
        }
    }

    /// Adds the counter `outbox_republished` to `registry`, if there is a consumer.
    pub fn register_metrics(&self, registry: &mut Registry) {
        if self.consumer.is_some() {
            registry.register(
                "outbox_republished",
                "Events found missing from the queue",
                self.republished.clone(),
            );
        }
    }

    /// Reconciles every few seconds and prunes every minute, until `stop` is cancelled. A failure
    /// is logged, and the next round tries again.
    pub async fn run(&self, stop: &CancellationToken) {
        let reconcile_interval =
            (self.settings.reconcile_grace / 4).min(LONGEST_RECONCILE_INTERVAL);
        tokio::join!(
            every("reconcile", reconcile_interval, stop, || async {
                self.reconcile_within(ROUND_LIMIT).await.map(drop)
            }),
            every("advance checkpoints", CHECKPOINT_INTERVAL, stop, || self
                .advance_checkpoints_within(ROUND_LIMIT)),
            every("prune", PRUNE_INTERVAL, stop, || self
                .prune_within(ROUND_LIMIT)),
        );
    }

    /// Does one round, for a process that works only when it is called, such as a Lambda function.
    /// Each task does one batch at least, and none starts another after `time_limit`.
    pub async fn run_once(&self, time_limit: Duration) -> sqlx::Result<()> {
        let deadline = Instant::now() + time_limit;
        let time_left = || deadline.saturating_duration_since(Instant::now());
        // Each task gets only a share of the time, so that a busy or failing one cannot starve the
        // later ones. Any time left over goes to reconciling, which is the most urgent.
        let reconciled = self.reconcile_within(time_left() / 3).await;
        let advanced = self.advance_checkpoints_within(time_left() / 2).await;
        let pruned = self.prune_within(time_left()).await;
        if reconciled? && !time_left().is_zero() {
            self.reconcile_within(time_left()).await?;
        }
        advanced.and(pruned)
    }

    /// Returns whether it ran out of time.
    async fn reconcile_within(&self, time_limit: Duration) -> sqlx::Result<bool> {
        let Some(consumer) = &self.consumer else {
            return Ok(false);
        };
        let deadline = Instant::now() + time_limit;
        loop {
            let step = reconcile_step(consumer, self.settings.reconcile_grace).await?;
            self.republished.inc_by(step.sent_again);
            if !step.has_more || Instant::now() >= deadline {
                return Ok(step.has_more);
            }
        }
    }

    async fn advance_checkpoints_within(&self, time_limit: Duration) -> sqlx::Result<()> {
        let deadline = Instant::now() + time_limit;
        while advance_checkpoints(&self.pool).await? && Instant::now() < deadline {}
        Ok(())
    }

    async fn prune_within(&self, time_limit: Duration) -> sqlx::Result<()> {
        let Some(retention) = self.settings.retention else {
            // `prune` folds the counts too, but the process that prunes may be down.
            return fold_event_counts(&self.pool).await;
        };
        let deadline = Instant::now() + time_limit;
        let mut looks_at_held = true;
        loop {
            let pruned = prune_batch(&self.pool, retention, looks_at_held).await?;
            looks_at_held = pruned.has_more_released;
            let deleted = pruned.deleted + prune_failures(&self.pool).await?;
            if (deleted == 0 && !pruned.has_more_new) || Instant::now() >= deadline {
                return Ok(());
            }
        }
    }
}
