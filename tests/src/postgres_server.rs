//! A PostgreSQL of one test's own, with fsync on, that can be crashed, copied to a standby,
//! promoted, dumped, restored and set back in time.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::{User, geteuid};
use sqlx::{AssertSqlSafe, Connection, PgConnection, Row};
use tempfile::TempDir;
use tokio::process::Command;

use crate::process::{Process, binary, command, finish, free_ports};
use crate::{required, unique, until};

/// A folder for a server that refuses to run as root. Under root it belongs to `nobody`.
pub struct ServerFolder {
    folder: TempDir,
    owner: Option<User>,
}

impl ServerFolder {
    pub fn create() -> Self {
        // Not under TMPDIR, which `nobody` may be unable to enter.
        let folder = TempDir::new_in("/tmp").unwrap();
        let owner = geteuid()
            .is_root()
            .then(|| User::from_name("nobody").unwrap().unwrap());
        let folder = Self { folder, owner };
        folder.hand_over(folder.folder.path(), 0o700);
        folder
    }

    fn hand_over(&self, path: &Path, mode: u32) {
        fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
        chown(
            path,
            self.owner.as_ref().map(|user| user.uid.as_raw()),
            None,
        )
        .unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        self.hand_over(&self.path(name), 0o600);
    }

    /// A command that runs in the folder, as its owner.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = command(program);
        command.current_dir(self.folder.path());
        if let Some(user) = &self.owner {
            command.uid(user.uid.as_raw()).gid(user.gid.as_raw());
        }
        command
    }
}

/// One of PostgreSQL's programs.
pub fn program(name: &str) -> PathBuf {
    Path::new(&required("NIVARAN_POSTGRES_BIN")).join(name)
}

pub struct PostgresServer {
    process: Process,
    pub folder: ServerFolder,
    pub port: u16,
    password: String,
}

impl PostgresServer {
    pub async fn start() -> Self {
        Self::create(ServerFolder::create(), unique("")).await
    }

    async fn create(folder: ServerFolder, password: String) -> Self {
        folder.write("password", &password);
        let arguments =
            "-D data -U postgres -A password --pwfile password -E UTF8 --locale C --no-sync";
        finish(folder.command(program("initdb")).args(arguments.split(' ')))
            .await
            .ok();
        Self::run(folder, password).await
    }

    async fn run(folder: ServerFolder, password: String) -> Self {
        let port = free_ports();
        let mut postgres = folder.command(program("postgres"));
        // A copy, since the server's user may be unable to read the build.
        fs::copy(
            binary("examples/libstepped_clock.so"),
            folder.path("clock.so"),
        )
        .unwrap();
        folder.write("seconds_behind", "");
        postgres.env("LD_PRELOAD", folder.path("clock.so"));
        // SIGKILL would leave its shared memory behind, so `Drop` stops it instead.
        postgres
            .kill_on_drop(false)
            .args(["-D", "data", "-p", &port.to_string()]);
        for setting in [
            "listen_addresses=127.0.0.1",
            "unix_socket_directories=",
            "max_connections=200",
        ] {
            postgres.args(["-c", setting]);
        }
        let mut server = Self {
            process: Process::spawn(postgres, port),
            folder,
            port,
            password,
        };
        server.await_ready().await;
        server
    }

    /// After a crash it refuses to start while any of the old server's processes is left.
    async fn await_ready(&mut self) {
        let url = self.url();
        until("PostgreSQL answered", async || {
            if self.process.has_ended() {
                self.process.respawn();
            }
            PgConnection::connect(&url).await.is_ok()
        })
        .await;
    }

    pub fn url(&self) -> String {
        format!(
            "postgres://postgres:{}@127.0.0.1:{}/postgres",
            self.password, self.port
        )
    }

    /// Whether a query of one boolean gives true.
    async fn holds(&self, sql: &str) -> bool {
        let mut connection = PgConnection::connect(&self.url()).await.unwrap();
        let row = sqlx::raw_sql(AssertSqlSafe(sql))
            .fetch_one(&mut connection)
            .await;
        row.unwrap().get(0)
    }

    /// Changes a setting, and waits until new connections have it.
    pub async fn set(&self, name: &str, value: &str) {
        let mut connection = PgConnection::connect(&self.url()).await.unwrap();
        for sql in [
            format!("ALTER SYSTEM SET {name} = '{value}'"),
            "SELECT pg_reload_conf()".into(),
        ] {
            sqlx::raw_sql(AssertSqlSafe(sql))
                .execute(&mut connection)
                .await
                .unwrap();
        }
        let is_set = format!("SELECT current_setting('{name}') = '{value}'");
        until(&format!("{name} was {value}"), async || {
            self.holds(&is_set).await
        })
        .await;
    }

    /// From now on no commit is confirmed before the standby has it. The standby inherits that
    /// rule, so once promoted it confirms none before it has a standby of its own.
    pub async fn add_synchronous_standby(&self) -> Self {
        self.set("wal_keep_size", "512MB").await;
        self.set("synchronous_standby_names", "*").await;
        let folder = ServerFolder::create();
        let arguments =
            "-D data --write-recovery-conf --checkpoint fast --no-sync --no-manifest -d";
        let mut copy = folder.command(program("pg_basebackup"));
        finish(copy.args(arguments.split(' ')).arg(self.url()))
            .await
            .ok();
        let standby = Self::run(folder, self.password.clone()).await;
        self.await_standby().await;
        standby
    }

    /// Waits until a standby has all that has been committed here.
    pub async fn await_standby(&self) {
        let sql = "SELECT EXISTS (SELECT FROM pg_stat_replication WHERE state = 'streaming' AND \
            sync_state = 'sync')";
        until("the standby was in step", async || self.holds(sql).await).await;
    }

    /// From now on commits are confirmed without the standby, which gets none of them.
    pub async fn leave_behind(&self, standby: &Self) {
        self.set("synchronous_standby_names", "").await;
        standby.set("primary_conninfo", "").await;
        let sql = "SELECT NOT EXISTS (SELECT FROM pg_stat_replication)";
        until("the standby was cut off", async || self.holds(sql).await).await;
    }

    /// Takes a backup with `pg_dump`, for [`Self::restore`].
    pub async fn dump(&self) {
        let mut dump = self.folder.command(program("pg_dump"));
        dump.args([
            "--format=custom",
            "--compress=0",
            "--file=dump",
            &self.url(),
        ]);
        finish(&mut dump).await.ok();
    }

    /// A new server with the same password, which holds this one's backup.
    pub async fn restore(&self) -> Self {
        let restored = Self::create(ServerFolder::create(), self.password.clone()).await;
        let mut restore = self.folder.command(program("pg_restore"));
        restore.args(["--single-transaction", "--dbname", &restored.url(), "dump"]);
        finish(&mut restore).await.ok();
        restored
    }

    /// Sets the clock of all the server's processes back by `step`, at one instant.
    pub fn step_clock_back(&self, step: Duration) {
        let file = fs::File::options()
            .write(true)
            .open(self.folder.path("seconds_behind"))
            .unwrap();
        file.set_len(file.metadata().unwrap().len() + step.as_secs())
            .unwrap();
    }

    pub async fn promote(&self) {
        assert!(self.holds("SELECT pg_promote()").await);
    }

    /// Ends every process at once, with no checkpoint, as a machine's failure would.
    pub async fn fail(&mut self) {
        self.process.end(Signal::SIGQUIT).await;
    }

    /// Kills it and starts it again, which replays the write-ahead log.
    pub async fn crash(&mut self) {
        self.process.end(Signal::SIGKILL).await;
        self.await_ready().await;
    }
}

impl Drop for PostgresServer {
    fn drop(&mut self) {
        if let Some(pid) = self.process.pid() {
            let _ = kill(pid, Signal::SIGQUIT);
        }
    }
}
