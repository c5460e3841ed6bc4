//! `LISTEN` and `NOTIFY`, as a hint only: whoever waits on one also polls.

use std::time::Duration;

use sqlx::postgres::{PgListener, PgPoolOptions};
use sqlx::{PgExecutor, PgPool};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::task::AbortOnDropHandle;

use crate::recycling::is_writable;
use crate::repeat::retry_delays;
use crate::timeout::with_timeout;

/// A connection that has been quiet this long is asked whether it still leads to the primary.
const PING_AFTER: Duration = Duration::from_secs(30);
const ANSWER_TIMEOUT: Duration = Duration::from_secs(5);

/// Wakes every [`Listener`] on `channel`. Inside a transaction it makes commits wait for each
/// other, so call it after the commit.
pub async fn notify(
    executor: impl PgExecutor<'_>,
    channel: &str,
    payload: &str,
) -> sqlx::Result<()> {
    sqlx::query("SELECT FROM pg_notify($1, $2)")
        .bind(channel)
        .bind(payload)
        .execute(executor)
        .await
        .map(drop)
}

/// Listens on a connection of its own, outside the pool, and reconnects for as long as it is kept.
pub struct Listener {
    notified: watch::Receiver<()>,
    _task: AbortOnDropHandle<()>,
}

impl Listener {
    /// Connects to the same database as `pool`.
    pub fn start(pool: &PgPool, channel: &'static str) -> Self {
        let options = pool.connect_options();
        let (sender, notified) = watch::channel(());
        let task = tokio::spawn(async move {
            for delay in retry_delays() {
                // A new pool each time, so that a connection that went silent cannot hold the only
                // slot.
                let own_pool = PgPoolOptions::new()
                    .max_connections(1)
                    .acquire_timeout(ANSWER_TIMEOUT)
                    .connect_lazy_with((*options).clone());
                if let Err(error) = listen(&own_pool, channel, &sender).await {
                    tracing::debug!(%error, channel, "the listener lost its connection");
                }
                sleep(delay).await;
            }
        });
        Self {
            notified,
            _task: AbortOnDropHandle::new(task),
        }
    }

    /// A receiver that changes at each notification from now on.
    pub fn subscribe(&self) -> watch::Receiver<()> {
        let mut notified = self.notified.clone();
        notified.mark_unchanged();
        notified
    }
}

async fn listen(pool: &PgPool, channel: &str, sender: &watch::Sender<()>) -> sqlx::Result<()> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.eager_reconnect(false);
    with_timeout(ANSWER_TIMEOUT, listener.listen(channel)).await?;
    // Notifications that were sent while nobody listened are lost, so subscribers must look for
    // work now.
    sender.send_replace(());
    loop {
        match timeout(PING_AFTER, listener.try_recv()).await {
            Ok(Ok(Some(_))) => sender.send_replace(()),
            Ok(Ok(None)) => return Ok(()),
            Ok(Err(error)) => return Err(error),
            Err(_) => {
                if !with_timeout(ANSWER_TIMEOUT, is_writable(&mut listener)).await? {
                    return Ok(());
                }
            }
        }
    }
}
