//! The folder that holds a private PostgreSQL's cluster: its lock, its owner, and making it.

use std::fs::{self, File};
use std::net::TcpStream;
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, lchown};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use nix::sys::signal::{Signal, kill};
use nix::unistd::{Gid, Group, Pid, Uid, User, geteuid};
use tokio::process::Command;
use tokio::time::{Instant, sleep};
use walkdir::WalkDir;

use crate::data_dir::{create_private_folder, write_private};

pub const STOP_TIMEOUT: Duration = Duration::from_secs(60);
pub const POLL_INTERVAL: Duration = Duration::from_millis(25);

/// The folder `DIR/postgres`, open and locked.
///
/// Every PostgreSQL process inherits the handle, for two reasons. The lock is then held until the
/// last of them has exited. And a server that root started under another user reaches the folder
/// through the handle, although that user cannot enter the folder's parents.
pub struct ClusterFolder {
    path: PathBuf,
    handle: File,
}

impl ClusterFolder {
    /// Locks the folder, first stopping a server that a killed `up` left running.
    pub async fn lock(path: PathBuf) -> anyhow::Result<Self> {
        create_private_folder(&path)?;
        let handle = File::open(&path)
            .with_context(|| format!("cannot open {}, which another user made", path.display()))?;
        let folder = Self { path, handle };
        folder.stop_server_and_lock().await?;
        folder.clear_stale_pid()?;
        Ok(folder)
    }

    async fn stop_server_and_lock(&self) -> anyhow::Result<()> {
        let deadline = Instant::now() + STOP_TIMEOUT;
        let mut has_signalled = false;
        while self.handle.try_lock().is_err() {
            if Instant::now() >= deadline {
                bail!(
                    "an earlier PostgreSQL on {} does not stop",
                    self.path.display()
                );
            }
            // The lock is held, which proves that the recorded id is still that server's.
            if !has_signalled && let Some(pid) = recorded_pid(&self.read_pid_file()) {
                has_signalled = kill(pid, Signal::SIGINT).is_ok();
            }
            sleep(POLL_INTERVAL).await;
        }
        Ok(())
    }

    /// With the lock held, no server of ours is left. But the id in `postmaster.pid` may be a
    /// zombie's or, after a reboot, another process's, and PostgreSQL would refuse to start.
    fn clear_stale_pid(&self) -> anyhow::Result<()> {
        let record = self.read_pid_file();
        let is_pid_in_use = recorded_pid(&record).is_some_and(|pid| kill(pid, None).is_ok());
        if !is_pid_in_use {
            return Ok(());
        }
        // A server that somebody started by hand does not hold the lock, but answers on its port.
        let port = record
            .lines()
            .nth(3)
            .and_then(|port| port.parse::<u16>().ok());
        let answers = port.is_some_and(|port| TcpStream::connect(("127.0.0.1", port)).is_ok());
        ensure!(
            !answers,
            "a PostgreSQL that `up` did not start is running on {}",
            self.path.display()
        );
        // Replace only the id, so that PostgreSQL still checks that the old shared memory is
        // unused.
        if let Some((_, rest)) = record.split_once('\n') {
            fs::write(self.pid_file(), format!("{}\n{rest}", i32::MAX))?;
        }
        Ok(())
    }

    fn pid_file(&self) -> PathBuf {
        self.path.join("data/postmaster.pid")
    }

    fn read_pid_file(&self) -> String {
        fs::read_to_string(self.pid_file()).unwrap_or_default()
    }

    /// The major version of PostgreSQL that made the cluster, or `None` if there is none yet.
    pub fn cluster_version(&self) -> Option<u32> {
        let text = fs::read_to_string(self.path.join("data/PG_VERSION")).ok()?;
        text.trim().parse().ok()
    }

    /// Builds the cluster in `data.new` and then renames it, so that a crash leaves no half-made
    /// one.
    pub async fn create_cluster(&self, programs: &Path, password: &str) -> anyhow::Result<()> {
        let draft = self.path.join("data.new");
        if draft.exists() {
            fs::remove_dir_all(&draft)?;
        }
        let password_file = self.path.join("password");
        write_private(&password_file, password.as_bytes())?;
        if geteuid().is_root() {
            // initdb, unlike the server, needs an account with a name.
            let nobody = User::from_name("nobody")?.context("this machine has no user `nobody`")?;
            change_owner(&self.path, nobody.uid.as_raw())?;
        }
        let output = self
            .command(&programs.join("initdb"))?
            .args(["--username=nivaran", "--auth=scram-sha-256"])
            .args(["--encoding=UTF8", "--locale=C", "--data-checksums"])
            .arg("--pwfile")
            .arg(self.as_seen_by_child().join("password"))
            .arg(self.as_seen_by_child().join("data.new"))
            .output()
            .await
            .with_context(|| cannot_run(programs))?;
        fs::remove_file(password_file)?;
        if !output.status.success() {
            let said = String::from_utf8_lossy(&output.stderr);
            bail!(
                "initdb failed: {}",
                said.lines().collect::<Vec<_>>().join(" ")
            );
        }
        if geteuid().is_root() {
            change_owner(&self.path, unused_uid()?)?;
        }
        fs::rename(draft, self.path.join("data"))?;
        Ok(self.handle.sync_all()?)
    }

    /// PostgreSQL refuses to run as root, so a folder that root has restored from a backup gets
    /// another owner.
    pub fn disown_if_root_owns_it(&self) -> anyhow::Result<()> {
        if geteuid().is_root() && self.path.metadata()?.uid() == 0 {
            change_owner(&self.path, unused_uid()?)?;
        }
        Ok(())
    }

    pub fn as_seen_by_child(&self) -> PathBuf {
        if geteuid().is_root() && cfg!(target_os = "linux") {
            format!("/proc/self/fd/{}", self.handle.as_raw_fd()).into()
        } else {
            self.path.clone()
        }
    }

    /// A command that inherits the handle and, under root, runs as the folder's owner.
    pub fn command(&self, program: &Path) -> anyhow::Result<Command> {
        fcntl(&self.handle, FcntlArg::F_SETFD(FdFlag::empty()))?;
        let mut command = Command::new(program);
        // Its own process group keeps Ctrl-C from it, so that it can stop after the services.
        command
            .env_clear()
            .env("LC_ALL", "C")
            .env("PATH", "/usr/bin:/bin")
            .current_dir("/")
            .stdin(Stdio::null())
            .process_group(0);
        if geteuid().is_root() {
            let owner = self.path.metadata()?;
            command.uid(owner.uid()).gid(owner.gid());
        }
        Ok(command)
    }
}

fn recorded_pid(pid_file: &str) -> Option<Pid> {
    let pid = pid_file.lines().next()?.parse().ok()?;
    (pid > 1).then(|| Pid::from_raw(pid))
}

pub fn cannot_run(programs: &Path) -> String {
    format!(
        "cannot run the programs in {} as an unprivileged user",
        programs.display()
    )
}

/// An id that no account has. Under `postgres` or `nobody`, that account's other processes could
/// read the data.
fn unused_uid() -> anyhow::Result<u32> {
    let is_free = |&id: &u32| {
        matches!(User::from_uid(Uid::from_raw(id)), Ok(None))
            && matches!(Group::from_gid(Gid::from_raw(id)), Ok(None))
    };
    (60_900..61_000)
        .find(is_free)
        .context("no user id from 60900 to 60999 is free to run PostgreSQL")
}

/// Gives the folder, and all that is in it, to the user and the group `id`. Links are not followed.
fn change_owner(folder: &Path, id: u32) -> std::io::Result<()> {
    for entry in WalkDir::new(folder).follow_root_links(false) {
        lchown(entry?.path(), Some(id), Some(id))?;
    }
    Ok(())
}
