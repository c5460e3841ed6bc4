//! The watched folder, which stands in for a bucket on one machine.

use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use chrono::{DateTime, TimeDelta, Utc};
use futures_util::future::BoxFuture;
use nivaran_domain::document::MAX_DOCUMENT_BYTES;
use nivaran_ops::ApiError;
use nivaran_ops::worker::Chores;
use nivaran_queue::{Failure, Outgoing, Queue, QueueError};
use nivaran_runtime::{CancellationToken, every};
use nivaran_store::documents;
use sqlx::PgPool;
use tokio::sync::Mutex;

use crate::{Object, notification};

/// How long a file must have been left alone. One that grows after that is ingested again, and replaces itself.
const SETTLE: TimeDelta = TimeDelta::seconds(2);
/// What editors, browsers and copiers call a file that is not finished, or not a document.
const UNFINISHED: [&str; 7] = ["~", ".tmp", ".part", ".partial", ".crdownload", ".filepart", ".swp"];

#[derive(Clone)]
pub struct Folder(PathBuf);

/// The inode's change time, which, unlike the modification time, no copy can set back.
fn changed_at(file: &Metadata) -> DateTime<Utc> {
    DateTime::from_timestamp(file.ctime(), file.ctime_nsec() as u32 / 1000 * 1000).unwrap_or_default()
}

fn sequencer(file: &Metadata) -> String {
    format!("{:016X}{:016X}", changed_at(file).timestamp_micros(), file.len())
}

impl Folder {
    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        let made = fs::DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&path)
            .and_then(|()| path.canonicalize());
        Ok(Self(made.with_context(|| format!("cannot use the watched folder {}", path.display()))?))
    }

    /// `None` if the file has gone, or has changed since it was announced; then it is announced again.
    pub async fn read(&self, name: &str, announced: &str) -> Result<Option<Object>, Failure> {
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Failure::permanent("the file is outside the watched folder"));
        }
        let (path, announced) = (self.0.join(name), announced.to_owned());
        let read = move || {
            if !path.symlink_metadata()?.is_file() {
                return Ok(None);
            }
            let (file, mut bytes) = (fs::File::open(&path)?, Vec::new());
            (&file).take(MAX_DOCUMENT_BYTES + 1).read_to_end(&mut bytes)?;
            let after = file.metadata()?;
            Ok((sequencer(&after) == announced).then(|| Object { bytes, modified_at: changed_at(&after) }))
        };
        match tokio::task::spawn_blocking(read).await.map_err(io::Error::other).flatten() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => {
                result.map_err(|error| Failure::permanent(format_args!("the file cannot be read: {error}")))
            }
        }
    }

    /// The names and sequencers of the files that have settled. Links are not followed.
    fn settled(&self) -> Vec<(String, String)> {
        let (mut folders, mut files, now) = (vec![self.0.clone()], Vec::new(), Utc::now());
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let (path, leaf) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
                let passed_over =
                    leaf.starts_with(['.', '~']) || UNFINISHED.iter().any(|suffix| leaf.ends_with(suffix));
                match entry.metadata().ok().filter(|_| !passed_over) {
                    Some(metadata) if metadata.is_dir() => folders.push(path),
                    Some(metadata) if metadata.is_file() && (now - changed_at(&metadata)).abs() >= SETTLE => {
                        // A name that is not UTF-8 keeps a NUL, so that it fails with a cause instead of going unseen.
                        let name = path.strip_prefix(&self.0).unwrap_or(&path);
                        files.push((
                            name.to_str().map_or_else(|| format!("{}\0", name.display()), str::to_owned),
                            sequencer(&metadata),
                        ));
                    }
                    _ => {}
                }
            }
        }
        files
    }
}

/// Puts a notification on the queue for each new or changed file.
pub struct Watcher {
    folder: Option<Folder>,
    queue: Arc<dyn Queue>,
    pool: PgPool,
    announced: Mutex<HashMap<String, String>>,
}

impl Watcher {
    pub async fn new(folder: Option<Folder>, queue: Arc<dyn Queue>, pool: PgPool) -> sqlx::Result<Self> {
        let announced = Mutex::new(documents::announced_files(&pool).await?.into_iter().collect());
        Ok(Self { folder, queue, pool, announced })
    }

    async fn announce(&self) -> Result<(), QueueError> {
        let Some(folder) = self.folder.clone() else { return Ok(()) };
        let mut announced = self.announced.lock().await;
        for (name, sequencer) in
            tokio::task::spawn_blocking(move || folder.settled()).await.unwrap_or_default()
        {
            let storable = name.replace('\0', "");
            if announced.get(&storable) != Some(&sequencer) {
                let sent =
                    self.queue.send(&[Outgoing::new(notification::about_file(&name, &sequencer))]).await;
                sent.into_iter()
                    .collect::<Result<(), _>>()
                    .map_err(|error| QueueError::new(error.to_string()))?;
                documents::note_announced(&self.pool, &storable, &sequencer).await?;
                announced.insert(storable, sequencer);
            }
        }
        Ok(())
    }
}

impl Chores for Watcher {
    fn run<'a>(&'a self, stop: &'a CancellationToken) -> BoxFuture<'a, ()> {
        Box::pin(every("watch the folder", Duration::from_secs(1), stop, || async {
            Ok(self.announce().await?)
        }))
    }

    fn before_trigger(&self) -> BoxFuture<'_, Result<(), ApiError>> {
        Box::pin(async { Ok(self.announce().await?) })
    }
}
