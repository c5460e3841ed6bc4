//! Each process records that it is alive, and a worker also how deep its queue is. So a service can
//! report on them all with no AWS client.

use std::sync::OnceLock;
use std::time::Duration;

use chrono::{DateTime, Utc};
use nivaran_queue::{Queue, QueueBacklog};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use sqlx::PgPool;
use sqlx::types::Json;

use crate::queues::QueueAddress;

pub(crate) const INTERVAL: Duration = Duration::from_secs(5);
/// For how long after its last heartbeat a process counts as live.
const LIVE_FOR: Duration = Duration::from_secs(20);

pub(crate) struct Heartbeat {
    pool: PgPool,
    service: &'static str,
    instance: String,
    destination: OnceLock<String>,
    fingerprint: OnceLock<String>,
    depth: Family<[(&'static str, String); 2], Gauge>,
}

impl Heartbeat {
    pub fn new(pool: PgPool, service: &'static str, registry: &mut Registry) -> Self {
        let depth = Family::default();
        registry.register(
            "queue_messages",
            "Messages by state; absent while the queue does not answer",
            depth.clone(),
        );
        Self {
            pool,
            service,
            instance: hex::encode(rand::random::<[u8; 8]>()),
            destination: OnceLock::new(),
            fingerprint: OnceLock::new(),
            depth,
        }
    }

    pub fn set_destination(&self, address: &QueueAddress) {
        self.destination.get_or_init(|| address.to_string());
    }

    pub fn set_fingerprint(&self, fingerprint: String) {
        self.fingerprint.get_or_init(|| fingerprint);
    }

    pub async fn beat(&self, queue: Option<&dyn Queue>) -> sqlx::Result<()> {
        let depths = match queue {
            Some(queue) => self.measure(queue).await,
            None => None,
        };
        sqlx::query!(
            "WITH gone AS (
                 DELETE FROM ops.heartbeats
                 WHERE service = $1 AND instance <> $2 AND seen_at < now() - interval '1 hour'
             )
             INSERT INTO ops.heartbeats (service, instance, queue, depths, destination, fingerprint)
             VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (service, instance) DO UPDATE SET seen_at = now(), depths = $4",
            self.service,
            self.instance,
            queue.map(Queue::name),
            depths.map(Json) as _,
            self.destination.get(),
            self.fingerprint.get(),
        )
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    async fn measure(&self, queue: &dyn Queue) -> Option<QueueBacklog> {
        let Ok(depths) = nivaran_queue::backlog(queue).await else {
            self.depth.clear();
            return None;
        };
        for (state, count) in [
            ("waiting", Some(depths.waiting)),
            ("in_flight", Some(depths.in_flight)),
            ("dead", depths.dead_letters),
        ] {
            if let Some(count) = count {
                self.depth
                    .get_or_create(&[("queue", queue.name().into()), ("state", state.into())])
                    .set(count.cast_signed());
            }
        }
        Some(depths)
    }
}

/// What is known of one service.
pub struct ServiceStatus {
    pub service: String,
    /// Live processes.
    pub instances: i64,
    pub last_seen_at: DateTime<Utc>,
    pub queue: Option<String>,
    /// `None` unless a live process has just measured them.
    pub depths: Option<Json<QueueBacklog>>,
}

/// Every service that has sent a heartbeat.
pub async fn service_statuses(pool: &PgPool) -> sqlx::Result<Vec<ServiceStatus>> {
    sqlx::query_as!(
        ServiceStatus,
        r#"WITH beats AS (
               SELECT *, seen_at > now() - make_interval(secs => $1) AS live FROM ops.heartbeats
           )
           SELECT service,
                  count(*) FILTER (WHERE live) AS "instances!",
                  max(seen_at) AS "last_seen_at!",
                  (array_agg(queue ORDER BY seen_at DESC))[1] AS queue,
                  (array_agg(depths ORDER BY seen_at DESC)
                      FILTER (WHERE live AND depths IS NOT NULL))[1] AS "depths: Json<QueueBacklog>"
           FROM beats
           GROUP BY service"#,
        LIVE_FOR.as_secs_f64(),
    )
    .fetch_all(pool)
    .await
}

/// The queues that the live relays publish to. With more than one, each gets only some of the
/// events.
pub async fn relay_destinations(pool: &PgPool) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar!(
        r#"SELECT DISTINCT destination AS "destination!" FROM ops.heartbeats
           WHERE destination IS NOT NULL AND seen_at > now() - make_interval(secs => $1)
           ORDER BY 1"#,
        LIVE_FOR.as_secs_f64(),
    )
    .fetch_all(pool)
    .await
}

/// The fingerprints that a service's live processes have stated. If none is live, as between two
/// calls of a Lambda function, it is that of the last to be heard from.
pub async fn fingerprints(pool: &PgPool, service: &str) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar!(
        r#"SELECT DISTINCT fingerprint AS "fingerprint!" FROM ops.heartbeats
           WHERE service = $1 AND fingerprint IS NOT NULL
             AND seen_at >= least(now() - make_interval(secs => $2),
                                  (SELECT max(seen_at) FROM ops.heartbeats WHERE service = $1))"#,
        service,
        LIVE_FOR.as_secs_f64(),
    )
    .fetch_all(pool)
    .await
}
