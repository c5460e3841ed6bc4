use std::sync::atomic::AtomicU64;
use std::time::Duration;

use nivaran_outbox::backlog;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::registry::Registry;
use sqlx::PgPool;

/// A family, so that a gauge can be absent: while the database does not answer, its last value
/// would mislead.
type Gauges = Family<[(&'static str, &'static str); 1], Gauge<f64, AtomicU64>>;

#[derive(Default)]
pub struct BacklogGauges {
    events: Gauges,
    oldest: Gauges,
}

impl BacklogGauges {
    pub fn register(registry: &mut Registry, retention: Duration) -> Self {
        registry.register(
            "outbox_retention_seconds",
            "How long an event that everyone is done with is kept",
            ConstGauge::new(retention.as_secs_f64()),
        );
        let gauges = Self::default();
        registry.register(
            "outbox_events",
            "Unpublished events, by state",
            gauges.events.clone(),
        );
        registry.register(
            "outbox_oldest_age_seconds",
            "The age of the oldest pending event; 0 if there is none",
            gauges.oldest.clone(),
        );
        gauges
    }

    pub async fn refresh(&self, pool: &PgPool) -> sqlx::Result<()> {
        let backlog = backlog(pool).await.inspect_err(|_| {
            self.events.clear();
            self.oldest.clear();
        })?;
        self.events
            .get_or_create(&[("state", "pending")])
            .set(backlog.pending as f64);
        self.events
            .get_or_create(&[("state", "parked")])
            .set(backlog.parked as f64);
        self.events
            .get_or_create(&[("state", "delayed")])
            .set(backlog.delayed as f64);
        self.oldest
            .get_or_create(&[("state", "pending")])
            .set(backlog.oldest_pending_age_seconds.unwrap_or(0.0));
        Ok(())
    }
}
