//! The folder where `up` keeps its data, and through which the other commands find it.

use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, bail};
use backon::{ConstantBuilder, Retryable};
use serde::{Deserialize, Serialize};

#[derive(Clone)]
pub struct DataDir(PathBuf);

/// How to reach a running `up`. Only its owner can read it.
#[derive(Serialize, Deserialize)]
pub struct Running {
    pub database_url: String,
    pub admin_key: String,
    /// The bucket that ingest-worker follows, if it has one besides the watched folder.
    pub bucket: Option<String>,
    /// By service name.
    pub urls: std::collections::BTreeMap<String, String>,
}

impl DataDir {
    pub fn new(chosen: Option<PathBuf>) -> Self {
        let path = chosen.unwrap_or_else(|| dirs::data_dir().unwrap_or_default().join("nivaran"));
        Self(std::path::absolute(&path).unwrap_or(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn inbox(&self) -> PathBuf {
        self.0.join("inbox")
    }

    pub fn demo(&self) -> Self {
        Self(self.0.join("demo"))
    }

    pub fn secrets_key_file(&self) -> PathBuf {
        self.0.join("secrets.key")
    }

    /// The key in [`Self::secrets_key_file`], which is made if it is missing. Hold the folder's
    /// lock.
    pub fn own_secrets_key(&self) -> anyhow::Result<String> {
        let path = self.secrets_key_file();
        let key = match fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let key = hex::encode(rand::random::<[u8; 32]>()) + "\n";
                write_private(&path, key.as_bytes()).map(|()| key)
            }
            read => read,
        };
        key.with_context(|| format!("cannot use the secrets key {}", path.display()))
    }

    /// Takes the folder for as long as the returned file is kept. The lock dies with the process,
    /// however it ends.
    pub async fn lock(&self) -> anyhow::Result<File> {
        let cannot_use = || format!("cannot use the data folder {}", self.0.display());
        create_private_folder(&self.0).with_context(cannot_use)?;
        let file = private_file(&self.0.join("up.lock")).with_context(cannot_use)?;
        // Another command holds it for an instant to see whether `up` runs.
        let delays = ConstantBuilder::new()
            .with_delay(Duration::from_millis(20))
            .with_max_times(4);
        let attempt = || async { file.try_lock() };
        match attempt
            .retry(delays)
            .when(|error| matches!(error, TryLockError::WouldBlock))
            .await
        {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                bail!(
                    "another `nivaran up` is already running on {}",
                    self.0.display()
                )
            }
            Err(TryLockError::Error(error)) => return Err(error).with_context(cannot_use),
        }
        self.remove_running();
        Ok(file)
    }

    pub fn write_running(&self, running: &Running) -> anyhow::Result<()> {
        let json = serde_json::to_vec_pretty(running)?;
        Ok(write_private(&self.0.join("up.json"), &json)?)
    }

    pub fn remove_running(&self) {
        let _ = fs::remove_file(self.0.join("up.json"));
    }

    /// `None` unless an `up` holds the lock, since a killed one's ports may be anyone's by now.
    pub fn running(&self) -> Option<Running> {
        let held = matches!(
            File::open(self.0.join("up.lock")).ok()?.try_lock_shared(),
            Err(TryLockError::WouldBlock)
        );
        serde_json::from_slice(&fs::read(self.0.join("up.json")).ok().filter(|_| held)?).ok()
    }
}

pub fn create_private_folder(path: &Path) -> std::io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

pub fn private_file(path: &Path) -> std::io::Result<File> {
    OpenOptions::new()
        .create(true)
        .append(true)
        .mode(0o600)
        .open(path)
}

/// Writes a file that only its owner can read, whole or not at all.
pub fn write_private(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let draft = path.with_extension("tmp");
    let _ = fs::remove_file(&draft);
    let mut file = OpenOptions::new()
        .write(true)
        .create_new(true)
        .mode(0o600)
        .open(&draft)?;
    file.write_all(bytes)?;
    file.sync_all()?;
    fs::rename(draft, path)?;
    // The new name must outlast a power cut too, or a key that is in use could be lost.
    File::open(path.parent().unwrap_or(path))?.sync_all()
}
