use std::sync::Arc;
use std::time::Duration;

use crate::settings::Secret;
use crate::{CancellationToken, Server};
use axum::{Extension, Router};
use futures_util::future::BoxFuture;
use nivaran_auth::Authenticator;
use nivaran_postgres::{Schema, every};
use nivaran_queue::Queue;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

use crate::service::heartbeat::{self, Heartbeat};
use crate::service::pools::Pools;
use crate::service::readiness::Readiness;
use crate::service::route::Admission;
use crate::service::settings::{Mode, ServiceSettings};
use nivaran_queue::address::QueueAddress;

/// How much longer than the statement timeout a start-up step may take, so that PostgreSQL's own
/// timeout, whose error is clearer, fires first.
const START_STEP_MARGIN: Duration = Duration::from_secs(5);
const FAREWELL_TIMEOUT: Duration = Duration::from_secs(1);

/// A service with a database, between its start and its serving.
pub struct Service {
    pub pools: Pools,
    owns_pools: bool,
    admission: Admission,
    server: Server,
    more_routes: Router,
    pub(crate) heartbeat: Arc<Heartbeat>,
}

impl Service {
    /// Connects, and refuses a database that lacks the migrations of the queue, of keys, or of one
    /// of `schemas`.
    pub async fn open(
        name: &'static str,
        settings: ServiceSettings,
        schemas: &[Schema],
    ) -> anyhow::Result<Self> {
        // Checked here, since clap would print the key in its error.
        let is_usable = |key: &Secret| {
            key.expose().len() >= 32 && key.expose().bytes().all(|byte| byte.is_ascii_graphic())
        };
        anyhow::ensure!(
            settings.admin_key.as_ref().is_none_or(is_usable),
            "NIVARAN_ADMIN_KEY must be 32 or more visible ASCII characters"
        );
        let url = settings.database_url.expose();
        let owns_pools = settings.shared_pools.is_none();
        let pools = match settings.shared_pools {
            Some(pools) => pools,
            None => Pools::connect(name, url, settings.pool.settings()).await?,
        };

        let mut server = Server::new(settings.server);
        let readiness = Arc::new(Readiness::new(pools.control.clone()));
        server.ready_when(move || {
            let readiness = readiness.clone();
            async move { readiness.check().await.map_err(String::from) }
        });
        let authenticator = Arc::new(Authenticator::new(
            pools.control.clone(),
            settings.admin_key.as_ref(),
            settings.pool.caller_requests.into(),
        ));
        let heartbeat = Heartbeat::new(pools.control.clone(), name, &mut server.metrics);
        let service = Self {
            owns_pools,
            pools,
            admission: Admission {
                authenticator,
                deadline: settings.pool.database_timeout,
                extra_time: Duration::ZERO,
            },
            server,
            more_routes: Router::new(),
            heartbeat: Arc::new(heartbeat),
        };
        for schema in [nivaran_queue::SCHEMA, nivaran_auth::SCHEMA]
            .iter()
            .chain(schemas)
        {
            let check = schema.require(&service.pools.work);
            service.at_start(check).await?;
        }
        Ok(service)
    }

    /// Runs a start-up step that needs the database, with a timeout. Otherwise a silent connection
    /// would hang the service for ever, with its port open and unanswered.
    pub async fn at_start<T, E: Into<anyhow::Error>>(
        &self,
        step: impl Future<Output = Result<T, E>>,
    ) -> anyhow::Result<T> {
        let limit = self.admission.deadline + START_STEP_MARGIN;
        match tokio::time::timeout(limit, step).await {
            Ok(result) => result.map_err(Into::into),
            Err(_) => anyhow::bail!("the database did not answer within {limit:?} at start"),
        }
    }

    /// Sets how much longer than the others a long-running route may take.
    pub fn allow_long_requests(&mut self, extra: Duration) {
        self.admission.extra_time = extra;
    }

    /// Has the heartbeat say where this relay publishes to.
    pub fn report_destination(&self, address: &QueueAddress) {
        let _ = self.heartbeat.destination.set(address.to_string());
    }

    /// Has the heartbeat say whether this process loops or waits for triggers.
    pub fn report_mode(&self, mode: Mode) {
        let _ = self.heartbeat.mode.set(mode);
    }

    /// Has the heartbeat say which secrets key this process has, if any.
    pub fn report_secrets_key(&self, key_id: Option<&str>) {
        let _ = self.heartbeat.secrets_key_id.set(key_id.map(str::to_owned));
    }

    /// Has [`Self::serve`] serve these routes too, with the same checks of keys and deadlines.
    pub fn add_routes(&mut self, routes: Router) {
        self.more_routes = std::mem::take(&mut self.more_routes).merge(routes);
    }

    pub fn authenticator(&self) -> Arc<Authenticator> {
        self.admission.authenticator.clone()
    }

    pub fn metrics(&mut self) -> &mut Registry {
        &mut self.server.metrics
    }

    /// Serves `routes` beside `work` and the heartbeat, which reports the depths of `queue`.
    pub async fn serve(
        self,
        routes: Router,
        listener: TcpListener,
        stop: &CancellationToken,
        queue: Option<&dyn Queue>,
        work: BoxFuture<'_, ()>,
    ) -> anyhow::Result<()> {
        let beat = every("heartbeat", heartbeat::INTERVAL, stop, || {
            self.heartbeat.beat(queue)
        });
        let work = Box::pin(async {
            tokio::join!(work, beat);
        });
        let routes = routes
            .merge(self.more_routes)
            .layer(Extension(self.admission));
        self.server.serve(routes, listener, stop, work).await?;
        // If this fails, the process counts as gone once its heartbeats have been missed.
        let _ = tokio::time::timeout(FAREWELL_TIMEOUT, self.heartbeat.say_stopped()).await;
        if self.owns_pools {
            self.pools.close().await;
        }
        Ok(())
    }
}
