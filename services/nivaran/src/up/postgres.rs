//! A PostgreSQL of `up`'s own, in `DIR/postgres`. It listens on loopback only, and admits only the
//! random password in `DIR/postgres-password`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, anyhow};
use backon::{ConstantBuilder, Retryable};
use nivaran_postgres::ErrorClass;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use sqlx::{Connection, PgConnection};
use tokio::process::Child;
use tokio::time::timeout;

use super::cluster_folder::{ClusterFolder, POLL_INTERVAL, STOP_TIMEOUT, cannot_run};
use super::postgres_programs;
use crate::data_dir::{private_file, write_private};

/// Recovery after a crash can take minutes.
const START_TIMEOUT: Duration = Duration::from_secs(300);

pub struct PrivatePostgres {
    server: Child,
    url: String,
    log: PathBuf,
}

impl PrivatePostgres {
    /// Starts the server on any free port, after making its cluster or recovering it.
    pub async fn start(dir: &Path) -> anyhow::Result<Self> {
        let port = std::net::TcpListener::bind("127.0.0.1:0")?
            .local_addr()?
            .port();
        let folder = ClusterFolder::lock(dir.join("postgres")).await?;
        let version = folder.cluster_version();
        let programs = postgres_programs::find(version)?;
        let password_file = dir.join("postgres-password");
        let log = dir.join("postgres.log");
        if version.is_none() {
            let password = nivaran_auth::keys::generate();
            write_private(&password_file, password.as_bytes())?;
            folder.create_cluster(&programs, &password).await?;
        }
        let password = fs::read_to_string(&password_file)
            .with_context(|| format!("cannot read {}", password_file.display()))?;

        folder.disown_if_root_owns_it()?;
        let output = private_file(&log)?;
        let server = folder
            .command(&programs.join("postgres"))?
            .arg("-D")
            .arg(folder.as_seen_by_child().join("data"))
            .args(["-p", &port.to_string()])
            .args(["-c", "listen_addresses=127.0.0.1"])
            .args(["-c", "unix_socket_directories="])
            .args(["-c", "log_checkpoints=off"])
            .args(["-c", "log_min_error_statement=panic"])
            .args(["-c", "log_error_verbosity=terse"])
            .stdout(output.try_clone()?)
            .stderr(output)
            .spawn()
            .with_context(|| cannot_run(&programs))?;
        let mut postgres = Self {
            server,
            url: format!(
                "postgres://nivaran:{}@127.0.0.1:{port}/postgres",
                password.trim()
            ),
            log,
        };
        match postgres.wait_until_ready().await {
            Ok(()) => Ok(postgres),
            Err(error) => postgres.stop().await.and(Err(error)),
        }
    }

    pub fn url(&self) -> &str {
        &self.url
    }

    async fn wait_until_ready(&mut self) -> anyhow::Result<()> {
        let url = self.url.clone();
        let connect = async {
            let attempt = || async { PgConnection::connect(&url).await?.close().await };
            attempt
                .retry(
                    ConstantBuilder::new()
                        .with_delay(POLL_INTERVAL)
                        .without_max_times(),
                )
                .when(|error| ErrorClass::of(error) == ErrorClass::Outage)
                .await
                .context("the private PostgreSQL refuses us")
        };
        tokio::select! {
            connected = timeout(START_TIMEOUT, connect) => {
                connected.context("the private PostgreSQL did not start in time")?
            }
            cause = self.ended() => Err(cause),
        }
    }

    /// Waits for the server to end by itself, and says why it did.
    pub async fn ended(&mut self) -> anyhow::Error {
        let _ = self.server.wait().await;
        let log = String::from_utf8_lossy(&fs::read(&self.log).unwrap_or_default()).into_owned();
        let recent = || log.lines().rev().take(5);
        let cause = recent()
            .find(|line| line.contains("FATAL") || line.contains("PANIC"))
            .or(recent().next())
            .unwrap_or_default();
        anyhow!(
            "the private PostgreSQL has stopped; {} says: {cause}",
            self.log.display()
        )
    }

    /// PostgreSQL's fast shutdown: it rolls open transactions back and writes a checkpoint.
    pub async fn stop(mut self) -> anyhow::Result<()> {
        if let Some(id) = self.server.id() {
            kill(Pid::from_raw(id.cast_signed()), Signal::SIGINT)?;
        }
        timeout(STOP_TIMEOUT, self.server.wait())
            .await
            .context("the private PostgreSQL is slow to stop")??;
        Ok(())
    }
}
