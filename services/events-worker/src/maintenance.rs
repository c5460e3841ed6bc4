//! The worker's work besides its queue: the disputes' timers, and the outbox's upkeep.

use std::sync::Arc;
use std::time::{Duration, Instant};

use async_trait::async_trait;
use nivaran_domain::{Change, Policy};
use nivaran_outbox::Upkeep;
use nivaran_postgres::every;
use nivaran_server::{CancellationToken, Problem};
use nivaran_service::worker::Maintenance;
use nivaran_store::cases::{self, ChangeRequest};
use nivaran_store::locks::lock_payments_with_due_timers;
use sqlx::PgPool;

use crate::handlers::author;

const TIMER_BATCH_SIZE: usize = 100;
const TIMER_INTERVAL: Duration = Duration::from_secs(1);
/// Well below the minute after which `every` gives a step up.
const TIMER_ROUND_LIMIT: Duration = Duration::from_secs(30);

pub struct TimersAndUpkeep {
    pub pool: PgPool,
    pub policy: Arc<Policy>,
    pub upkeep: Upkeep,
}

impl TimersAndUpkeep {
    /// A timer is cleared in the commit that records it, under its payment's lock, so it fires
    /// once.
    async fn fire_timers(&self, time_limit: Duration) -> sqlx::Result<()> {
        let started = Instant::now();
        loop {
            let mut transaction = self.pool.begin().await?;
            let due =
                lock_payments_with_due_timers(&mut transaction, TIMER_BATCH_SIZE as i64).await?;
            let requests: Vec<_> = due
                .into_iter()
                .map(|txn_id| ChangeRequest {
                    txn_id,
                    change: Change::FireTimers,
                    author: author(None),
                    span: tracing::Span::none(),
                })
                .collect();
            cases::apply(&mut transaction, &self.policy, &requests).await?;
            transaction.commit().await?;
            if requests.len() < TIMER_BATCH_SIZE || started.elapsed() >= time_limit {
                return Ok(());
            }
        }
    }
}

#[async_trait]
impl Maintenance for TimersAndUpkeep {
    async fn run(&self, stop: &CancellationToken) {
        let timers = every("timers", TIMER_INTERVAL, stop, || {
            self.fire_timers(TIMER_ROUND_LIMIT)
        });
        tokio::join!(timers, self.upkeep.run(stop));
    }

    async fn after_drain(&self, time_limit: Duration) -> Result<(), Problem> {
        self.fire_timers(time_limit).await?;
        Ok(self.upkeep.run_once(time_limit).await?)
    }
}
