//! The watched folder, which stands in for a bucket on one machine.

use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Component, Path, PathBuf};

use anyhow::Context;
use chrono::{DateTime, TimeDelta, Utc};
use nivaran_knowledge::MAX_DOCUMENT_BYTES;
use nivaran_queue::Failure;
use walkdir::{DirEntry, WalkDir};

use crate::UploadedFile;

/// How long a file must be unchanged to count as finished. One that changes later is ingested
/// again.
const QUIET_PERIOD: TimeDelta = TimeDelta::seconds(2);
/// What editors, browsers and copiers call a file that is not finished, or not a document.
const UNFINISHED: [&str; 7] = [
    "~",
    ".tmp",
    ".part",
    ".partial",
    ".crdownload",
    ".filepart",
    ".swp",
];

#[derive(Clone)]
pub struct Folder(PathBuf);

/// The inode's change time, which, unlike the modification time, no copy can set back.
fn changed_at(file: &Metadata) -> DateTime<Utc> {
    DateTime::from_timestamp(file.ctime(), file.ctime_nsec() as u32 / 1000 * 1000)
        .unwrap_or_default()
}

fn sequencer(file: &Metadata) -> String {
    format!(
        "{:016X}{:016X}",
        changed_at(file).timestamp_micros(),
        file.len()
    )
}

impl Folder {
    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        let made = fs::DirBuilder::new()
            .recursive(true)
            .mode(0o700)
            .create(&path)
            .and_then(|()| path.canonicalize());
        Ok(Self(made.with_context(|| {
            format!("cannot use the watched folder {}", path.display())
        })?))
    }

    /// `None` if the file has gone, or has changed since it was queued; the watcher then queues it
    /// again.
    pub async fn read(
        &self,
        name: &str,
        queued_sequencer: &str,
    ) -> Result<Option<UploadedFile>, Failure> {
        if !Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
        {
            return Err(Failure::permanent("the file is outside the watched folder"));
        }
        let path = self.0.join(name);
        let queued_sequencer = queued_sequencer.to_owned();
        let read = move || {
            if !path.symlink_metadata()?.is_file() {
                return Ok(None);
            }
            let file = fs::File::open(&path)?;
            let mut bytes = Vec::new();
            (&file)
                .take(MAX_DOCUMENT_BYTES + 1)
                .read_to_end(&mut bytes)?;
            let after = file.metadata()?;
            Ok(
                (sequencer(&after) == queued_sequencer).then(|| UploadedFile {
                    bytes,
                    metadata: Default::default(),
                    modified_at: changed_at(&after),
                }),
            )
        };
        let read = tokio::task::spawn_blocking(read).await;
        match read.map_err(io::Error::other).flatten() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            result => result.map_err(|error| {
                Failure::permanent(format_args!("the file cannot be read: {error}"))
            }),
        }
    }

    /// The files that nobody has changed for a while. Links are not followed, and what cannot be
    /// read is left out.
    pub fn finished_files(&self) -> Vec<FinishedFile> {
        let now = Utc::now();
        let entries = WalkDir::new(&self.0)
            .min_depth(1)
            .into_iter()
            .filter_entry(|entry| !is_ignored(entry));
        let mut files = Vec::new();
        for entry in entries.flatten() {
            let Ok(metadata) = entry.path().symlink_metadata() else {
                continue;
            };
            if !metadata.is_file() || (now - changed_at(&metadata)).abs() < QUIET_PERIOD {
                continue;
            }
            let path = entry.path().strip_prefix(&self.0).unwrap_or(entry.path());
            // A name that is not UTF-8 gets a NUL, so that it fails with a cause instead of going
            // unseen.
            let name = path
                .to_str()
                .map_or_else(|| format!("{}\0", path.display()), str::to_owned);
            files.push(FinishedFile {
                name,
                sequencer: sequencer(&metadata),
            });
        }
        files
    }
}

pub struct FinishedFile {
    /// Its path within the folder.
    pub name: String,
    /// It changes whenever the file does, and only ever rises.
    pub sequencer: String,
}

fn is_ignored(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy().to_lowercase();
    name.starts_with(['.', '~']) || UNFINISHED.iter().any(|suffix| name.ends_with(suffix))
}
