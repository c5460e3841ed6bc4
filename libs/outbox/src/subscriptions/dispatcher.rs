use std::sync::Arc;
use std::time::Duration;

use nivaran_queue::address::AwsSettings;
use nivaran_wire::Dispatched;
use prometheus_client::registry::Registry;
use sqlx::PgPool;
use tokio_util::sync::CancellationToken;

use super::call::WebhookClients;
use super::metrics::{Metrics, dispatched};
use super::targets::Targets;
use super::{AddressGuard, DispatchSettings, SecretsKeys, catalogue};
use crate::Relay;
use crate::delivery::Engine;

/// How often to look for retries, delayed events, and the events of producers that wake nobody.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

/// Sends every subscription its deliveries, at least once. Any number may share a database.
pub struct Dispatcher {
    engine: Arc<Engine>,
    pool: PgPool,
    metrics: Arc<Metrics>,
}

impl Dispatcher {
    /// `pool` should not be the relay's, so that subscriptions cannot starve the relay of
    /// connections. `database_timeout` is how long to wait for an answer from the database.
    pub fn new(
        pool: PgPool,
        database_timeout: Duration,
        aws: AwsSettings,
        guard: AddressGuard,
        keys: SecretsKeys,
        settings: &DispatchSettings,
        registry: &mut Registry,
    ) -> Self {
        let metrics = Arc::new(Metrics::register(registry));
        let targets = Targets {
            pool: pool.clone(),
            database_timeout,
            keys,
            settings: settings.clone(),
            metrics: metrics.clone(),
            webhooks: WebhookClients::new(guard, settings.webhook_timeout),
            aws,
            sqs_clients: Default::default(),
        };
        Self {
            engine: Engine::new(pool.clone(), database_timeout, targets),
            pool,
            metrics,
        }
    }

    /// Sends until `stop` is cancelled, then waits for the calls under way and records them. It is
    /// woken through the connection on which `relay` listens.
    pub async fn run(&self, relay: &Relay, stop: &CancellationToken) {
        self.engine.run(relay.listener(), POLL_INTERVAL, stop).await;
    }

    /// Sends what is due until none is left. After `time_limit` it starts no call, and waits for
    /// those under way.
    pub async fn drain(&self, time_limit: Duration) -> sqlx::Result<Dispatched> {
        self.engine.drain(time_limit).await.map(dispatched)
    }

    /// Sets each subscription's gauges. While the database does not answer they are absent, since
    /// their last values would mislead.
    pub async fn measure_backlogs(&self) -> sqlx::Result<()> {
        let subscriptions = catalogue::all(&self.pool).await;
        (self.metrics).show(subscriptions.as_deref().unwrap_or_default());
        subscriptions.map(drop)
    }
}
