//! The worker's work besides its queue: watching the folder, and clearing the failures of files
//! that have been corrected.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use nivaran_http::service::worker::Maintenance;
use nivaran_http::{CancellationToken, Problem};
use nivaran_knowledge::uploads::is_overtaken;
use nivaran_postgres::every;
use nivaran_queue::{Consumer, QueueError};
use sqlx::PgPool;

use crate::ingest::Ingester;
use crate::notification;
use crate::watcher::Watcher;

const WATCH_INTERVAL: Duration = Duration::from_secs(1);
const CLEAR_INTERVAL: Duration = Duration::from_secs(2);
const REDRIVE_TIME_LIMIT: Duration = Duration::from_secs(5);

pub struct IngestMaintenance {
    pub watcher: Watcher,
    pub consumer: Arc<Consumer<Ingester>>,
    pub pool: PgPool,
}

#[async_trait]
impl Maintenance for IngestMaintenance {
    async fn run(&self, stop: &CancellationToken) {
        let watch = || self.watcher.queue_new_files();
        let clear = || self.clear_corrected();
        tokio::join!(
            every("watch the folder", WATCH_INTERVAL, stop, watch),
            every("clear corrected files", CLEAR_INTERVAL, stop, clear),
        );
    }

    async fn before_drain(&self) -> Result<(), Problem> {
        self.watcher.queue_new_files().await?;
        self.clear_corrected().await.map_err(Problem::from)
    }
}

impl IngestMaintenance {
    /// A message whose files have all been replaced by later ones will succeed as a duplicate. So a
    /// dead one is redriven, and one that awaits its next delivery no longer counts as failing.
    async fn clear_corrected(&self) -> Result<(), QueueError> {
        let queue_name = self.consumer.queue().name();
        let candidates = sqlx::query!(
            r#"SELECT message_key, body, state = 'dead' AS "is_dead!"
               FROM ops.failed_messages JOIN ops.uploads ON source = subject
               WHERE queue = $1 AND state IN ('retrying', 'dead')
               ORDER BY uploaded_at DESC LIMIT 100"#,
            queue_name,
        );
        let mut dead = BTreeSet::new();
        for failed in candidates.fetch_all(&self.pool).await? {
            if !self.is_corrected(&failed.body).await? {
                continue;
            }
            if failed.is_dead {
                dead.insert(failed.message_key);
                continue;
            }
            let resolve = sqlx::query!(
                "UPDATE ops.failed_messages SET state = 'resolved', changed_at = now()
                 WHERE queue = $1 AND message_key = $2 AND state = 'retrying'",
                queue_name,
                failed.message_key,
            );
            resolve.execute(&self.pool).await?;
        }
        if !dead.is_empty() {
            self.consumer
                .redrive(Some(&dead), REDRIVE_TIME_LIMIT)
                .await?;
        }
        Ok(())
    }

    async fn is_corrected(&self, body: &[u8]) -> sqlx::Result<bool> {
        let Ok(notices) = notification::parse(&String::from_utf8_lossy(body)) else {
            return Ok(false);
        };
        let mut connection = self.pool.acquire().await?;
        for notice in notices {
            if !is_overtaken(&mut connection, &notice.source(), &notice.sequencer).await? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
