//! The desk's own work, as figures for `GET /v1/stats` and as gauges for the alerts.

use std::sync::atomic::AtomicU64;
use std::time::Duration;

use nivaran_api::{Waiting, WaitingWork};
use nivaran_postgres::{every, with_timeout};
use nivaran_server::CancellationToken;
use nivaran_store::{now, stats};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use sqlx::PgPool;

const INTERVAL: Duration = Duration::from_secs(10);
const TIMEOUT: Duration = Duration::from_secs(30);

pub async fn waiting_work(pool: &PgPool) -> sqlx::Result<WaitingWork> {
    let rows = stats::waiting(pool).await?;
    let of = |kind: &str| {
        let row = rows.iter().find(|row| row.kind == kind);
        Waiting {
            count: row.map_or(0, |row| row.count),
            oldest_age_seconds: row.map(|row| (now() - row.since).as_seconds_f64().max(0.0)),
        }
    };
    Ok(WaitingWork {
        complaints: of("complaints"),
        second_approvals: of("supervisor"),
        ombudsman_reviews: of("ombudsman"),
        failed_credits: of("failed"),
        claimed_credits: of("claimed"),
    })
}

/// A family, so that a gauge is absent while the database does not answer.
type Gauges = Family<Vec<(&'static str, &'static str)>, Gauge<f64, AtomicU64>>;

#[derive(Default)]
pub struct DeskGauges {
    overdue: Gauges,
    waiting: Gauges,
    oldest: Gauges,
}

impl DeskGauges {
    pub fn register(registry: &mut Registry) -> Self {
        let gauges = Self::default();
        registry.register(
            "disputes_overdue",
            "Disputes past their deadline that are undecided or not yet paid",
            gauges.overdue.clone(),
        );
        registry.register(
            "desk_waiting",
            "Complaints, decisions and credits that wait for someone",
            gauges.waiting.clone(),
        );
        registry.register(
            "desk_waiting_oldest_age_seconds",
            "The age of the oldest of each kind; 0 if there is none",
            gauges.oldest.clone(),
        );
        gauges
    }

    /// Measures every few seconds, until `stop` is cancelled.
    pub async fn run(&self, pool: &PgPool, stop: &CancellationToken) {
        every("measure the desk", INTERVAL, stop, || self.refresh(pool)).await;
    }

    async fn refresh(&self, pool: &PgPool) -> sqlx::Result<()> {
        let measure = async {
            Ok((
                stats::running_by_age(pool, now()).await?,
                waiting_work(pool).await?,
            ))
        };
        let (ages, work) = with_timeout(TIMEOUT, measure).await.inspect_err(|_| {
            for gauges in [&self.overdue, &self.waiting, &self.oldest] {
                gauges.clear();
            }
        })?;
        let overdue: i64 = ages.iter().map(|age| age.overdue).sum();
        self.overdue.get_or_create(&Vec::new()).set(overdue as f64);
        for (kind, waiting) in [
            ("complaints", work.complaints),
            ("second_approvals", work.second_approvals),
            ("ombudsman_reviews", work.ombudsman_reviews),
            ("failed_credits", work.failed_credits),
            ("claimed_credits", work.claimed_credits),
        ] {
            let labels = vec![("kind", kind)];
            self.waiting
                .get_or_create(&labels)
                .set(waiting.count as f64);
            let age = waiting.oldest_age_seconds.unwrap_or(0.0);
            self.oldest.get_or_create(&labels).set(age);
        }
        Ok(())
    }
}
