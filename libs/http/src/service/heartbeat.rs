//! Each process records that it is alive, and a worker also how deep its queue is. So a service can
//! report on them all with no AWS client.

use std::sync::OnceLock;
use std::time::Duration;

use chrono::{DateTime, Utc};
use nivaran_postgres::with_timeout;
use nivaran_queue::{Queue, QueueBacklog};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use sqlx::PgPool;
use sqlx::types::Json;

use crate::service::settings::Mode;

pub(crate) const INTERVAL: Duration = Duration::from_secs(5);
const TIMEOUT: Duration = Duration::from_secs(2);

pub(crate) struct Heartbeat {
    pool: PgPool,
    service: &'static str,
    instance: String,
    pub destination: OnceLock<String>,
    pub mode: OnceLock<Mode>,
    pub secrets_key_id: OnceLock<Option<String>>,
    depth: Family<[(&'static str, String); 2], Gauge>,
}

impl Heartbeat {
    /// `ops.is_live` goes by the connection of the last beat, so `pool` must keep that open.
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
            mode: OnceLock::new(),
            secrets_key_id: OnceLock::new(),
            depth,
        }
    }

    /// Makes the process count as stopped, though its connection may live on.
    pub async fn say_stopped(&self) -> sqlx::Result<()> {
        let update = sqlx::query!(
            "UPDATE ops.heartbeats SET has_stopped = true WHERE service = $1 AND instance = $2",
            self.service,
            self.instance,
        );
        update.execute(&self.pool).await.map(drop)
    }

    pub async fn beat(&self, queue: Option<&dyn Queue>) -> sqlx::Result<()> {
        let depths = match queue {
            Some(queue) => self.measure(queue).await,
            None => None,
        };
        // Lambda beats only once a minute, and its own poller empties the queue in between.
        let is_stalled = self.mode.get() != Some(&Mode::Lambda)
            && depths.is_some_and(|depths| depths.waiting > 0 && depths.in_flight == 0);
        // Others need this connection, so the commit waits for no standby.
        let beat = sqlx::query!(
            "WITH gone AS (
                 DELETE FROM ops.heartbeats
                 WHERE service = $1 AND instance <> $2 AND seen_at < now() - interval '1 hour'
             )
             INSERT INTO ops.heartbeats AS h (
                 service, instance, queue, depths, destination, awaits_triggers, stalled_since,
                 secrets_key_id, backend_pid)
             SELECT $1, $2, $3, $4, $5, $6, CASE WHEN $7 THEN now() END, $8, pg_backend_pid()
             FROM set_config('synchronous_commit', 'off', true)
             ON CONFLICT (service, instance) DO UPDATE
             SET seen_at = now(), depths = $4, backend_pid = pg_backend_pid(),
                 stalled_since = CASE WHEN $7 THEN least(h.stalled_since, now()) END",
            self.service,
            self.instance,
            queue.map(Queue::name),
            depths.map(Json) as _,
            self.destination.get(),
            self.mode.get() == Some(&Mode::Trigger),
            is_stalled,
            self.secrets_key_id.get().and_then(Option::as_deref),
        );
        with_timeout(TIMEOUT, beat.execute(&self.pool))
            .await
            .map(drop)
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

/// One service's state, from the heartbeats of its processes.
pub struct ServiceStatus {
    pub service: String,
    /// Live processes.
    pub instances: i64,
    pub last_seen_at: DateTime<Utc>,
    /// Every live process works only when it is triggered.
    pub awaits_triggers: bool,
    pub queue: Option<String>,
    /// For how long its queue has had messages waiting and none in flight.
    pub stalled_seconds: Option<f64>,
    /// The queue's depths. `None` unless a live process has just measured them.
    pub depths: Option<Json<QueueBacklog>>,
}

/// Every service that has sent a heartbeat.
pub async fn service_statuses(pool: &PgPool) -> sqlx::Result<Vec<ServiceStatus>> {
    sqlx::query_as!(
        ServiceStatus,
        r#"WITH beats AS (
               SELECT *, ops.is_live(h) AS live FROM ops.heartbeats h
           )
           SELECT service,
                  count(*) FILTER (WHERE live) AS "instances!",
                  max(seen_at) AS "last_seen_at!",
                  (array_agg(queue ORDER BY seen_at DESC))[1] AS queue,
                  coalesce(bool_and(awaits_triggers) FILTER (WHERE live), false)
                      AS "awaits_triggers!",
                  extract(epoch FROM now() - max(stalled_since) FILTER (WHERE live))::float8
                      AS stalled_seconds,
                  (array_agg(depths ORDER BY seen_at DESC)
                      FILTER (WHERE live AND depths IS NOT NULL))[1] AS "depths: Json<QueueBacklog>"
           FROM beats
           GROUP BY service"#,
    )
    .fetch_all(pool)
    .await
}

/// The queues that the live relays publish to. With more than one, each gets only some of the
/// events.
pub async fn relay_destinations(pool: &PgPool) -> sqlx::Result<Vec<String>> {
    sqlx::query_scalar!(
        r#"SELECT DISTINCT destination AS "destination!" FROM ops.heartbeats h
           WHERE destination IS NOT NULL AND ops.is_live(h)
           ORDER BY 1"#,
    )
    .fetch_all(pool)
    .await
}

/// The distinct pairs of service and secrets key id among live processes. `None` means no key.
pub async fn secrets_key_ids(
    pool: &PgPool,
    services: &[&str],
) -> sqlx::Result<Vec<(String, Option<String>)>> {
    sqlx::query!(
        "SELECT DISTINCT service, secrets_key_id FROM ops.heartbeats h
         WHERE service = ANY($1) AND ops.is_live(h)",
        services as _,
    )
    .map(|row| (row.service, row.secrets_key_id))
    .fetch_all(pool)
    .await
}
