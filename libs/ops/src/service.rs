use std::sync::Arc;
use std::time::Duration;

use axum::{Extension, Router};
use nivaran_queue::Queue;
use nivaran_queue::internal::Schema;
use nivaran_runtime::settings::{Secret, positive_duration};
use nivaran_runtime::{CancellationToken, Server, ServerSettings, every};
use prometheus_client::registry::Registry;
use sqlx::PgPool;
use tokio::net::TcpListener;

use crate::auth::Authenticator;
use crate::database::{self, PoolSettings};
use crate::heartbeat::{self, Heartbeat};

#[derive(Debug, Clone, clap::Args)]
pub struct ServiceSettings {
    /// The PostgreSQL database, as postgres://USER:PASSWORD@HOST/NAME
    #[arg(long, env = "DATABASE_URL", hide_env_values = true)]
    pub database_url: Secret,
    /// A key of 32 characters or more that has the admin role without being stored
    #[arg(long, env = "NIVARAN_ADMIN_KEY", hide_env_values = true)]
    pub admin_key: Option<Secret>,
    #[command(flatten)]
    pub pool: PoolSettings,
    #[command(flatten)]
    pub server: ServerSettings,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    /// Work all the time.
    Loop,
    /// Work only when POST /v1/trigger is called.
    Trigger,
    /// As trigger, and take Lambda events at POST /events, which asks for no key.
    Lambda,
}

#[derive(Debug, Clone, clap::Args)]
pub struct ModeSettings {
    /// When to work
    #[arg(long, env = "NIVARAN_MODE", value_enum, default_value = "loop")]
    pub mode: Mode,
    /// How long a trigger, a Lambda event, a redrive or a discard keeps taking on work
    #[arg(long, env = "NIVARAN_TRIGGER_TIMEOUT", default_value = "20s", value_parser = positive_duration)]
    pub trigger_timeout: Duration,
}

/// A service with a database, between its start and its serving.
pub struct Service {
    pub pool: PgPool,
    server: Server,
    authenticator: Arc<Authenticator>,
    pub(crate) heartbeat: Arc<Heartbeat>,
}

impl Service {
    /// Connects, and refuses a database that lacks this crate's migrations or one of `schemas`.
    pub async fn open(
        name: &'static str,
        settings: ServiceSettings,
        schemas: &[Schema],
    ) -> anyhow::Result<Self> {
        // Checked here, since clap would print the key in its error.
        let usable = |key: &Secret| {
            key.expose().len() >= 32 && key.expose().bytes().all(|byte| byte.is_ascii_graphic())
        };
        anyhow::ensure!(
            settings.admin_key.as_ref().is_none_or(usable),
            "NIVARAN_ADMIN_KEY must be 32 or more visible ASCII characters"
        );
        let pool = database::connect(name, &settings.database_url, &settings.pool).await?;
        database::require_schemas(&pool, &[nivaran_queue::internal::SCHEMA, crate::SCHEMA]).await?;
        database::require_schemas(&pool, schemas).await?;

        let mut server = Server::new(settings.server);
        let probed = pool.clone();
        server.ready_when(move || {
            let pool = probed.clone();
            async move {
                sqlx::raw_sql("SELECT 1")
                    .execute(&pool)
                    .await
                    .map(drop)
                    .map_err(|_| "The database does not answer.".into())
            }
        });
        let authenticator = Arc::new(Authenticator::new(pool.clone(), settings.admin_key.as_ref()));
        let heartbeat = Arc::new(Heartbeat::new(pool.clone(), name, &mut server.metrics));
        Ok(Self { pool, server, authenticator, heartbeat })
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
        work: impl Future<Output = ()>,
    ) -> anyhow::Result<()> {
        let beat = every("heartbeat", heartbeat::INTERVAL, stop, || self.heartbeat.beat(queue));
        let work = async {
            tokio::join!(work, beat);
        };
        self.server.serve(routes.layer(Extension(self.authenticator)), listener, stop, work).await?;
        let _ = tokio::time::timeout(Duration::from_secs(1), self.pool.close()).await;
        Ok(())
    }
}
