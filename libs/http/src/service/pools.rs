use std::time::Duration;

use futures_util::future::join_all;
use nivaran_postgres::{ConnectError, PoolSettings, separate_pool};
use sqlx::PgPool;

const SIDE_POOL_SIZE: u32 = 4;
const MOST_OPENED_AHEAD: u32 = 10;

/// A process's connections, divided so that no kind of work can use up another's. A pool that is
/// never used opens none.
#[derive(Debug, Clone)]
pub struct Pools {
    /// For requests, the relay's claims and event handlers.
    pub work: PgPool,
    /// For the PostgreSQL queue, whose messages must move while handlers hold all of `work`.
    pub queue: PgPool,
    /// For the deliveries to subscriptions.
    pub subscriptions: PgPool,
    /// One connection for `/readyz`, API keys and heartbeats, which must not wait behind any work.
    /// It is kept for as long as it works, since the process counts as live only while it is open.
    pub control: PgPool,
}

impl Pools {
    pub async fn connect(
        name: &str,
        url: &str,
        settings: PoolSettings,
    ) -> Result<Self, ConnectError> {
        let work = nivaran_postgres::connect(name, url, settings).await?;
        Ok(Self {
            queue: separate_pool(&work, SIDE_POOL_SIZE),
            subscriptions: separate_pool(&work, SIDE_POOL_SIZE),
            control: (work.options().clone().max_connections(1).max_lifetime(None))
                .connect_lazy_with((*work.connect_options()).clone()),
            work,
        })
    }

    /// Opens the connections needed at start, one at a time. Password authentication takes much CPU
    /// in an unoptimised build, so on a busy machine many at once would all time out.
    pub async fn open_in_turn(&self) -> sqlx::Result<()> {
        for pool in [&self.work, &self.queue, &self.control] {
            let mut held = Vec::new();
            for _ in 0..pool.options().get_max_connections().min(MOST_OPENED_AHEAD) {
                held.push(pool.acquire().await?);
            }
        }
        Ok(())
    }

    /// Closes the connections gracefully, waiting a second at most.
    pub async fn close(&self) {
        let all = [&self.work, &self.queue, &self.subscriptions, &self.control];
        let _ =
            tokio::time::timeout(Duration::from_secs(1), join_all(all.map(PgPool::close))).await;
    }
}
