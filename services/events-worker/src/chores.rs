//! The worker's work besides its queue: timers and reconciliation.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::BoxFuture;
use nivaran_domain::{Change, Policy};
use nivaran_ops::ApiError;
use nivaran_ops::worker::Chores;
use nivaran_outbox::{Handlers, reconcile};
use nivaran_queue::Consumer;
use nivaran_runtime::{CancellationToken, every};
use nivaran_store::cases::{self, Request};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::registry::Registry;
use sqlx::PgPool;

use crate::handlers::author;

const TIMER_BATCH: usize = 100;

pub struct EventChores {
    pool: PgPool,
    policy: Arc<Policy>,
    consumer: Arc<Consumer<Handlers>>,
    grace: Duration,
    republished: Counter,
}

impl EventChores {
    pub fn new(
        pool: PgPool,
        policy: Arc<Policy>,
        consumer: Arc<Consumer<Handlers>>,
        grace: Duration,
        registry: &mut Registry,
    ) -> Self {
        let republished = Counter::default();
        registry.register("outbox_republished", "Events found missing from the queue", republished.clone());
        Self { pool, policy, consumer, grace, republished }
    }

    /// A timer is cleared in the commit that records it, under its transaction's lock, so it fires once.
    async fn fire_timers(&self, bound: Duration) -> sqlx::Result<()> {
        let started = Instant::now();
        loop {
            let mut transaction = self.pool.begin().await?;
            let due = cases::lock_due(&mut transaction, TIMER_BATCH as i64).await?;
            let requests: Vec<_> = due
                .into_iter()
                .map(|txn_id| Request { txn_id, change: Change::FireTimers, author: author(None) })
                .collect();
            cases::apply(&mut transaction, &self.policy, &requests).await?;
            transaction.commit().await?;
            if requests.len() < TIMER_BATCH || started.elapsed() >= bound {
                return Ok(());
            }
        }
    }

    async fn reconcile(&self) -> sqlx::Result<()> {
        self.republished.inc_by(reconcile(&self.consumer, self.grace).await?);
        Ok(())
    }
}

impl Chores for EventChores {
    fn run<'a>(&'a self, stop: &'a CancellationToken) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            tokio::join!(
                every("timers", Duration::from_secs(1), stop, || async {
                    Ok(self.fire_timers(Duration::from_secs(30)).await?)
                }),
                every("reconcile", (self.grace / 4).min(Duration::from_secs(5)), stop, || async {
                    Ok(self.reconcile().await?)
                }),
            );
        })
    }

    fn after_trigger(&self, bound: Duration) -> BoxFuture<'_, Result<(), ApiError>> {
        Box::pin(async move {
            self.fire_timers(bound).await?;
            Ok(self.reconcile().await?)
        })
    }
}
