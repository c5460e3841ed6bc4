//! `LISTEN` and `NOTIFY`, as a hint only: whoever waits on one also polls.

use std::time::Duration;

use sqlx::postgres::{PgListener, PgPoolOptions};
use sqlx::{PgExecutor, PgPool};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use crate::queue::retry_delays;

/// A connection that has been quiet this long is asked whether it still lives.
const QUIET: Duration = Duration::from_secs(30);
const ANSWER: Duration = Duration::from_secs(5);

pub async fn notify(executor: impl PgExecutor<'_>, channel: &str) -> sqlx::Result<()> {
    sqlx::query!("SELECT FROM pg_notify($1, '')", channel).execute(executor).await.map(drop)
}

/// Listens on a connection of its own, outside the pool, and reconnects for as long as it is kept.
pub struct Listener {
    heard: watch::Receiver<()>,
    _task: AbortOnDropHandle<()>,
}

impl Listener {
    pub fn start(pool: &PgPool, channel: &'static str) -> Self {
        let options = pool.connect_options();
        let (tell, heard) = watch::channel(());
        let task = tokio::spawn(async move {
            for delay in retry_delays() {
                // A new pool each time, so that a connection that went silent cannot hold the only slot.
                let own = PgPoolOptions::new()
                    .max_connections(1)
                    .acquire_timeout(ANSWER)
                    .connect_lazy_with((*options).clone());
                if let Err(error) = listen(&own, channel, &tell).await {
                    tracing::debug!(%error, channel, "the listener lost its connection");
                }
                sleep(delay).await;
            }
        });
        Self { heard, _task: AbortOnDropHandle::new(task) }
    }

    /// A receiver that changes at each notification from now on.
    pub fn subscribe(&self) -> watch::Receiver<()> {
        let mut heard = self.heard.clone();
        heard.mark_unchanged();
        heard
    }
}

async fn listen(pool: &PgPool, channel: &str, tell: &watch::Sender<()>) -> sqlx::Result<()> {
    let silent = |_| sqlx::Error::Io(std::io::ErrorKind::TimedOut.into());
    let mut listener = PgListener::connect_with(pool).await?;
    listener.eager_reconnect(false);
    timeout(ANSWER, listener.listen(channel)).await.map_err(silent)??;
    // Whatever was announced while nobody listened is found by the look that this causes.
    tell.send_replace(());
    loop {
        match timeout(QUIET, listener.try_recv()).await {
            Ok(Ok(Some(_))) => tell.send_replace(()),
            Ok(Ok(None)) => return Ok(()),
            Ok(Err(error)) => return Err(error),
            Err(_) => timeout(ANSWER, sqlx::raw_sql("SELECT 1").execute(&mut listener))
                .await
                .map_err(silent)?
                .map(drop)?,
        }
    }
}
