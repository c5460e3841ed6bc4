use std::sync::Arc;
use std::time::Duration;

use axum::{Extension, Router};
use futures_util::future::BoxFuture;
use nivaran_auth::Authenticator;
use nivaran_postgres::{Schema, every};
use nivaran_queue::Queue;
use nivaran_server::settings::Secret;
use nivaran_server::{CancellationToken, Server};
use prometheus_client::registry::Registry;
use sqlx::PgPool;
use tokio::net::TcpListener;

use crate::heartbeat::{self, Heartbeat};
use crate::settings::ServiceSettings;

/// A service with a database, between its start and its serving.
pub struct Service {
    pub pool: PgPool,
    server: Server,
    authenticator: Arc<Authenticator>,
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
        let pool = nivaran_postgres::connect(
            name,
            settings.database_url.expose(),
            settings.pool.settings(),
        )
        .await?;
        for schema in [nivaran_queue::SCHEMA, nivaran_auth::SCHEMA]
            .iter()
            .chain(schemas)
        {
            schema.require(&pool).await?;
        }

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
        let authenticator = Arc::new(Authenticator::new(
            pool.clone(),
            settings.admin_key.as_ref(),
        ));
        let heartbeat = Arc::new(Heartbeat::new(pool.clone(), name, &mut server.metrics));
        Ok(Self {
            pool,
            server,
            authenticator,
            heartbeat,
        })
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
        self.server
            .serve(
                routes.layer(Extension(self.authenticator)),
                listener,
                stop,
                work,
            )
            .await?;
        let _ = tokio::time::timeout(Duration::from_secs(1), self.pool.close()).await;
        Ok(())
    }
}
