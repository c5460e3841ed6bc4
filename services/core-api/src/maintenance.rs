//! What core-api does between requests, to keep them quick.

use std::time::Duration;

use nivaran_outbox::{Upkeep, UpkeepSettings};
use nivaran_postgres::every;
use nivaran_server::CancellationToken;
use nivaran_service::write::prune_all_idempotency_keys;
use nivaran_store::stats::fold_counts;
use sqlx::PgPool;

const INTERVAL: Duration = Duration::from_secs(60);

pub async fn run(pool: &PgPool, stop: &CancellationToken) {
    // The relay prunes, since the retention is its setting. This only keeps health quick, even
    // where the relay and the worker run seldom.
    let mut settings = UpkeepSettings::default();
    settings.retention = None;
    let upkeep = Upkeep::without_consumer(pool.clone(), settings);
    tokio::join!(
        upkeep.run(stop),
        every("prune idempotency keys", INTERVAL, stop, || {
            prune_all_idempotency_keys(pool)
        }),
        every("fold dispute counts", INTERVAL, stop, || fold_counts(pool)),
    );
}
