//! What each list and each figure costs, in the buffers that PostgreSQL touches for the very
//! queries that the services send.

mod desk;
mod money;
mod operator;

use std::time::Duration;

use nivaran_outbox::{Upkeep, UpkeepSettings};
use sqlx::PgPool;

use crate::database::{Database, buffers, service_pool};

/// The rows that a page of 50 fetches.
const ROWS: i64 = 51;

/// The name of each query, with its buffers.
pub type Costs = Vec<(String, i64)>;

/// Runs a format's script, with `fill.sql` in the place that it leaves for that.
async fn fill_by(db: &Database, script: &str, disputes: i64) {
    db.stop_autovacuum().await;
    let script = script
        .replace("{fill}", include_str!("fill.sql"))
        .replace("{disputes}", &disputes.to_string());
    db.run(&format!(
        "SET LOCAL session_replication_role = replica; {script} DROP TABLE n"
    ))
    .await;
}

/// For the empty tables of format 1.
pub async fn fill_format_1(db: &Database, disputes: i64) {
    fill_by(db, include_str!("format_1.sql"), disputes).await;
}

/// A desk as it is after running for a while.
pub async fn fill(db: &Database, disputes: i64) {
    fill_by(db, include_str!("present.sql"), disputes).await;
    db.run(
        "SELECT ops.recount_disputes();
         INSERT INTO ops.event_counts
         SELECT date_trunc('minute', created_at), count(*) FROM ops.outbox GROUP BY 1;
         INSERT INTO ops.subscriptions (name, kind, types, ordered)
         VALUES ('crm', 'postgres', '{DisputeRaised}', false)",
    )
    .await;
    db.run("VACUUM ANALYZE").await;
    let mut settings = UpkeepSettings::default();
    settings.retention = None;
    let upkeep = Upkeep::without_consumer(db.pool.clone(), settings);
    upkeep.run_once(Duration::from_secs(600)).await.unwrap();
}

struct Meter {
    pool: PgPool,
    costs: Costs,
}

impl Meter {
    async fn measure<T, E: std::fmt::Debug>(
        &mut self,
        name: impl Into<String>,
        query: impl Future<Output = Result<T, E>>,
    ) {
        let cost = buffers(&self.pool, async { query.await.unwrap() }).await;
        self.costs.push((name.into(), cost));
    }
}

/// Each list's first page and a page from its middle, and the figures of stats and health.
pub async fn measure(db: &Database, disputes: i64) -> Costs {
    db.flush_statistics().await;
    let mut meter = Meter {
        pool: service_pool(&db.url, 1).await,
        costs: Vec::new(),
    };
    for (page, middle) in [("first", None), ("middle", Some(disputes / 2))] {
        desk::disputes(&mut meter, page, middle).await;
        desk::transactions(&mut meter, page, middle).await;
        desk::complaints_and_reports(&mut meter, page, middle).await;
        desk::other_lists(&mut meter, page, middle).await;
        money::lists(&mut meter, page, middle).await;
        money::reports(&mut meter, page, middle).await;
        operator::lists(&mut meter, page, middle).await;
    }
    desk::stats(&mut meter).await;
    money::work(&mut meter).await;
    operator::health(&mut meter).await;
    meter.costs
}

/// The queries that cost clearly more in the larger database. The slack allows for a deeper index,
/// and for rare rows that no longer share a block.
pub fn outliers(small: &Costs, large: &Costs) -> Vec<String> {
    small
        .iter()
        .zip(large)
        .filter(|((_, small), (_, large))| *large > small * 3 / 2 + 150)
        .map(|((name, small), (_, large))| format!("{name}: {small} to {large}"))
        .collect()
}
