//! Puts a notification on the queue for each new or changed file in the watched folder, as S3 does
//! for a bucket.

use std::collections::HashMap;
use std::sync::Arc;

use nivaran_queue::{Outgoing, Queue, QueueError};
use sqlx::PgPool;
use tokio::sync::Mutex;

use crate::folder::{FinishedFile, Folder};
use crate::notification;

pub struct Watcher {
    folder: Option<Folder>,
    queue: Arc<dyn Queue>,
    pool: PgPool,
    /// The sequencer with which each file was last queued. It is stored too, so that a restart
    /// queues nothing again.
    queued: Mutex<HashMap<String, String>>,
}

impl Watcher {
    pub async fn new(
        folder: Option<Folder>,
        queue: Arc<dyn Queue>,
        pool: PgPool,
    ) -> sqlx::Result<Self> {
        let rows = sqlx::query!("SELECT name, sequencer FROM ops.announced_files")
            .map(|row| (row.name, row.sequencer))
            .fetch_all(&pool)
            .await?;
        let queued = Mutex::new(HashMap::from_iter(rows));
        Ok(Self {
            folder,
            queue,
            pool,
            queued,
        })
    }

    pub async fn queue_new_files(&self) -> Result<(), QueueError> {
        let Some(folder) = self.folder.clone() else {
            return Ok(());
        };
        let mut queued = self.queued.lock().await;
        let files = tokio::task::spawn_blocking(move || folder.finished_files())
            .await
            .unwrap_or_default();
        for FinishedFile { name, sequencer } in files {
            let stored_name = name.replace('\0', "");
            if queued.get(&stored_name) == Some(&sequencer) {
                continue;
            }
            let message = Outgoing::new(notification::about_file(&name, &sequencer));
            for result in self.queue.send(&[message]).await {
                result.map_err(|error| QueueError::new(error.to_string()))?;
            }
            sqlx::query!(
                "INSERT INTO ops.announced_files (name, sequencer) VALUES ($1, $2)
                 ON CONFLICT (name) DO UPDATE SET sequencer = $2",
                stored_name,
                sequencer,
            )
            .execute(&self.pool)
            .await?;
            queued.insert(stored_name, sequencer);
        }
        Ok(())
    }
}
