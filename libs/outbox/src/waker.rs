use std::time::Duration;

use nivaran_postgres::{notify, with_timeout};
use sqlx::PgPool;
use tokio::sync::mpsc;

pub(crate) const CHANNEL: &str = "nivaran_outbox";
/// The least time between two notifications. Wakes in between become one.
const SPACING: Duration = Duration::from_millis(2);
/// A connection that has gone silent must not keep the later notifications back.
const NOTIFY_TIMEOUT: Duration = Duration::from_secs(5);

/// Tells the relays that there is something to publish.
///
/// It is a hint, sent after the commit: a `NOTIFY` inside the transaction takes a database-wide
/// lock and makes commits wait for each other. A lost hint costs one poll interval.
#[derive(Debug, Clone)]
pub struct Waker(mpsc::Sender<()>);

impl Waker {
    /// Starts a task that ends when the last clone is dropped.
    pub fn start(pool: PgPool) -> Self {
        let (sender, mut wakes) = mpsc::channel(1);
        tokio::spawn(async move {
            while wakes.recv().await.is_some() {
                if let Err(error) = with_timeout(NOTIFY_TIMEOUT, notify(&pool, CHANNEL, "")).await {
                    tracing::debug!(%error, "the relay was not woken; it will poll");
                }
                tokio::time::sleep(SPACING).await;
            }
        });
        Self(sender)
    }

    /// Asks for a notification to be sent soon. It never waits and never fails.
    pub fn wake(&self) {
        // A full channel means that a notification is still to be sent, which covers this commit
        // too.
        let _ = self.0.try_send(());
    }
}
