//! A PostgreSQL of `up`'s own, in `DIR/postgres`. It listens on loopback only, and admits only the random
//! password in `DIR/postgres-password`.

use std::fs::{self, DirBuilder, File};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, lchown};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use backon::{ConstantBuilder, Retryable};
use nivaran_postgres::ErrorClass;
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::signal::{Signal, kill};
use nix::unistd::{Gid, Group, Pid, Uid, User, geteuid};
use sqlx::{Connection, PgConnection};
use tokio::process::{Child, Command};
use tokio::time::{Instant, sleep, timeout};
use walkdir::WalkDir;

use super::postgres_programs;
use crate::data_dir::{private_file, write_private};

/// Recovery after a crash can take minutes.
const START_TIMEOUT: Duration = Duration::from_secs(300);
const STOP_TIMEOUT: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(25);

pub struct PrivatePostgres {
    server: Child,
    url: String,
    log: PathBuf,
}

/// The folder `DIR/postgres`, open and locked. Every PostgreSQL process inherits the handle, which does two jobs:
/// the lock is free only when the last of them has gone, and through it a server that root started reaches a
/// folder whose parents are closed to it.
struct ClusterFolder {
    path: PathBuf,
    handle: File,
}

impl PrivatePostgres {
    /// Starts the server on any free port, after making its cluster or recovering it.
    pub async fn start(dir: &Path) -> anyhow::Result<Self> {
        let port = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        Self::start_on(dir, port).await
    }

    pub async fn start_on(dir: &Path, port: u16) -> anyhow::Result<Self> {
        let folder = ClusterFolder::take(dir.join("postgres")).await?;
        let version = fs::read_to_string(folder.path.join("data/PG_VERSION"))
            .ok()
            .and_then(|text| text.trim().parse().ok());
        let programs = postgres_programs::find(version)?;
        let (password_file, log) = (dir.join("postgres-password"), dir.join("postgres.log"));
        if version.is_none() {
            let password = nivaran_auth::keys::generate();
            write_private(&password_file, password.as_bytes())?;
            folder.create_cluster(&programs, &password).await?;
        }
        let password = fs::read_to_string(&password_file)
            .with_context(|| format!("cannot read {}", password_file.display()))?;

        if geteuid().is_root() && folder.path.metadata()?.uid() == 0 {
            change_owner(&folder.path, unused_uid()?)?;
        }
        let output = private_file(&log)?;
        let server = folder
            .command(&programs.join("postgres"))?
            .arg("-D")
            .arg(folder.as_seen_by_child().join("data"))
            .args([
                "-p",
                &port.to_string(),
                "-c",
                "listen_addresses=127.0.0.1",
                "-c",
                "unix_socket_directories=",
            ])
            .args([
                "-c",
                "log_checkpoints=off",
                "-c",
                "log_min_error_statement=panic",
                "-c",
                "log_error_verbosity=terse",
            ])
            .stdout(output.try_clone()?)
            .stderr(output)
            .spawn()
            .with_context(|| cannot_run(&programs))?;
        let mut postgres = Self {
            server,
            url: format!("postgres://nivaran:{}@127.0.0.1:{port}/postgres", password.trim()),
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

    pub fn pid(&self) -> Option<Pid> {
        self.server.id().map(|id| Pid::from_raw(id.cast_signed()))
    }

    async fn wait_until_ready(&mut self) -> anyhow::Result<()> {
        let url = self.url.clone();
        let connect = async {
            let attempt = || async { PgConnection::connect(&url).await?.close().await };
            attempt
                .retry(ConstantBuilder::new().with_delay(POLL_INTERVAL).without_max_times())
                .when(|error| ErrorClass::of(error) == ErrorClass::Outage)
                .await
                .context("the private PostgreSQL refuses us")
        };
        tokio::select! {
            connected = timeout(START_TIMEOUT, connect) => connected.context("the private PostgreSQL did not start in time")?,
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
        anyhow!("the private PostgreSQL has stopped; {} says: {cause}", self.log.display())
    }

    /// PostgreSQL's fast shutdown: it rolls open transactions back and writes a checkpoint.
    pub async fn stop(mut self) -> anyhow::Result<()> {
        if let Some(pid) = self.pid() {
            kill(pid, Signal::SIGINT)?;
        }
        timeout(STOP_TIMEOUT, self.server.wait())
            .await
            .context("the private PostgreSQL is slow to stop")??;
        Ok(())
    }
}

impl ClusterFolder {
    /// Locks the folder, first stopping a server that a killed `up` left running.
    async fn take(path: PathBuf) -> anyhow::Result<Self> {
        DirBuilder::new().recursive(true).mode(0o700).create(&path)?;
        let handle = File::open(&path)
            .with_context(|| format!("cannot open {}, which another user made", path.display()))?;
        let pid_file = path.join("data/postmaster.pid");
        let recorded_pid = || {
            fs::read_to_string(&pid_file)
                .ok()?
                .lines()
                .next()?
                .parse()
                .ok()
                .filter(|&pid| pid > 1)
                .map(Pid::from_raw)
        };
        let (deadline, mut asked) = (Instant::now() + STOP_TIMEOUT, false);
        while handle.try_lock().is_err() {
            anyhow::ensure!(
                Instant::now() < deadline,
                "an earlier PostgreSQL on {} does not stop",
                path.display()
            );
            // The lock proves that the recorded id is still that server's, and not a stranger's.
            if !asked && let Some(pid) = recorded_pid() {
                asked = kill(pid, Signal::SIGINT).is_ok();
            }
            sleep(POLL_INTERVAL).await;
        }
        // No server of ours is left, but its id may be a zombie's or, after a reboot, another process's, and
        // PostgreSQL would then refuse to start. One that somebody started by hand answers on its port.
        let record = fs::read_to_string(&pid_file).unwrap_or_default();
        let port = record.lines().nth(3).and_then(|port| port.parse::<u16>().ok());
        let alive = recorded_pid().is_some_and(|pid| kill(pid, None).is_ok());
        let in_use =
            alive && port.is_some_and(|port| std::net::TcpStream::connect(("127.0.0.1", port)).is_ok());
        anyhow::ensure!(!in_use, "a PostgreSQL that `up` did not start is running on {}", path.display());
        if let Some((_, rest)) = record.split_once('\n').filter(|_| alive) {
            // The rest of the record stays, so that PostgreSQL still checks the old shared memory for users.
            fs::write(&pid_file, format!("{}\n{rest}", i32::MAX))?;
        }
        Ok(Self { path, handle })
    }

    /// Builds the cluster beside its place and then renames it, so that a crash leaves no half-made one.
    async fn create_cluster(&self, programs: &Path, password: &str) -> anyhow::Result<()> {
        let (draft, password_file) = (self.path.join("data.new"), self.path.join("password"));
        if draft.exists() {
            fs::remove_dir_all(&draft)?;
        }
        write_private(&password_file, password.as_bytes())?;
        if geteuid().is_root() {
            // initdb, unlike the server, needs an account with a name.
            change_owner(
                &self.path,
                User::from_name("nobody")?.context("this machine has no user `nobody`")?.uid.as_raw(),
            )?;
        }
        let output = self
            .command(&programs.join("initdb"))?
            .args([
                "--username=nivaran",
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=C",
                "--data-checksums",
                "--pwfile",
            ])
            .arg(self.as_seen_by_child().join("password"))
            .arg(self.as_seen_by_child().join("data.new"))
            .output()
            .await
            .with_context(|| cannot_run(programs))?;
        fs::remove_file(password_file)?;
        if !output.status.success() {
            bail!(
                "initdb failed: {}",
                String::from_utf8_lossy(&output.stderr).lines().collect::<Vec<_>>().join(" ")
            );
        }
        if geteuid().is_root() {
            change_owner(&self.path, unused_uid()?)?;
        }
        fs::rename(draft, self.path.join("data"))?;
        Ok(self.handle.sync_all()?)
    }

    fn as_seen_by_child(&self) -> PathBuf {
        if geteuid().is_root() && cfg!(target_os = "linux") {
            format!("/proc/self/fd/{}", self.handle.as_raw_fd()).into()
        } else {
            self.path.clone()
        }
    }

    fn command(&self, program: &Path) -> anyhow::Result<Command> {
        fcntl(&self.handle, FcntlArg::F_SETFD(FdFlag::empty()))?;
        let mut command = Command::new(program);
        // A group of its own keeps Ctrl-C from it until the services have finished with it.
        command
            .env_clear()
            .env("LC_ALL", "C")
            .env("PATH", "/usr/bin:/bin")
            .current_dir("/")
            .stdin(Stdio::null())
            .process_group(0);
        // PostgreSQL refuses to run as root.
        if geteuid().is_root() {
            let owner = self.path.metadata()?;
            command.uid(owner.uid()).gid(owner.gid());
        }
        Ok(command)
    }
}

fn cannot_run(programs: &Path) -> String {
    format!("cannot run the programs in {} as an unprivileged user", programs.display())
}

/// An id that no account has. Under `postgres` or `nobody`, that account's other processes could read the data.
fn unused_uid() -> anyhow::Result<u32> {
    let free = |&id: &u32| {
        matches!(
            (User::from_uid(Uid::from_raw(id)), Group::from_gid(Gid::from_raw(id))),
            (Ok(None), Ok(None))
        )
    };
    (60_900..61_000).find(free).context("no user id from 60900 to 60999 is free to run PostgreSQL")
}

/// Gives the folder, and all that is in it, to the user and the group `id`. Links are not followed.
fn change_owner(folder: &Path, id: u32) -> std::io::Result<()> {
    for entry in WalkDir::new(folder).follow_root_links(false) {
        lchown(entry?.path(), Some(id), Some(id))?;
    }
    Ok(())
}
