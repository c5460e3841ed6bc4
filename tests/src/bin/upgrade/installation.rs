//! The two ways to run Nivaran, started from the programs of either release.

use std::path::{Path, PathBuf};

use nivaran_queue::SqsQueue;
use nivaran_tests::database::Database;
use nivaran_tests::desk::ADMIN_KEY;
use nivaran_tests::http::Http;
use nivaran_tests::process::{Process, binary, command, finish, free_ports, postmaster};
use nivaran_tests::{aws, until};
use nix::sys::signal::{Signal, kill};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::process::Command;

/// Cut short, so that an event which keeps failing is a dead letter within seconds.
pub const VISIBILITY_SECONDS: u64 = 2;
pub const MAX_RECEIVES: u32 = 3;

/// Nothing moves unless it is triggered, so that events can be left wherever they are wanted.
const BY_TRIGGER: [(&str, &str); 2] = [
    ("NIVARAN_MODE", "trigger"),
    ("NIVARAN_LOCK_TIMEOUT", "300ms"),
];

/// A folder of programs.
pub struct Release(PathBuf);

impl Release {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self(folder)
    }

    pub fn of_this_build() -> Self {
        Self(binary("nivaran").parent().unwrap().to_owned())
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// Runs `nivaran` on a database, and returns what it printed.
    pub async fn nivaran(&self, db: &Database, args: &[&str]) -> String {
        finish(
            command(self.program("nivaran"))
                .args(args)
                .env("DATABASE_URL", &db.url),
        )
        .await
        .ok()
    }

    pub async fn start(
        &self,
        name: &str,
        port: u16,
        db: &Database,
        queue: &SqsQueue,
        more: &[(&str, &str)],
    ) -> Process {
        let usual = [
            ("DATABASE_URL", db.url.as_str()),
            ("NIVARAN_EVENTS_QUEUE", queue.url()),
            ("NIVARAN_POLL_WAIT", "1s"),
        ];
        Process::service_on(&self.program(name), port, &[&usual, more].concat()).await
    }
}

pub enum Installation {
    Services {
        database_url: String,
        queue: SqsQueue,
    },
    DataFolder(TempDir),
}

/// An installation while it runs. Each client has the admin key.
pub struct Running {
    pub db: Database,
    pub api: Http,
    pub relay: Http,
    pub worker: Http,
    /// ingest-worker and its watched folder, which only `up` has.
    pub ingest: Option<(Http, PathBuf)>,
    processes: Vec<Process>,
}

impl Installation {
    pub async fn services() -> Self {
        let queue = aws::new_queue(VISIBILITY_SECONDS, MAX_RECEIVES).await;
        Self::Services {
            database_url: Database::empty().await.url,
            queue,
        }
    }

    pub fn data_folder() -> Self {
        Self::DataFolder(TempDir::new().unwrap())
    }

    /// Takes the documented steps, which are the same for a first start and for an upgrade.
    pub async fn start(&self, release: &Release) -> Running {
        let port = free_ports();
        let http =
            |offset: u16| Http::new(&format!("http://127.0.0.1:{}", port + offset), ADMIN_KEY);
        let (db, processes, ingest) = match self {
            Self::Services {
                database_url,
                queue,
            } => {
                let db = Database::at(database_url.clone()).await;
                release.nivaran(&db, &["migrate"]).await;
                let mut processes = Vec::new();
                for (name, offset) in ["core-api", "outbox-relay", "events-worker"]
                    .into_iter()
                    .zip(0..)
                {
                    processes.push(
                        release
                            .start(name, port + offset, &db, queue, &BY_TRIGGER)
                            .await,
                    );
                }
                (db, processes, None)
            }
            Self::DataFolder(folder) => {
                let mut up = Process::spawn(up_command(release, folder.path(), port), port);
                up.await_log("Ctrl-C stops everything").await;
                let found: Value =
                    serde_json::from_slice(&std::fs::read(folder.path().join("up.json")).unwrap())
                        .unwrap();
                let db = Database::at(found["database_url"].as_str().unwrap().to_owned()).await;
                db.run(&format!(
                    "UPDATE ops.queues
                     SET visibility_seconds = {VISIBILITY_SECONDS}, max_receives = {MAX_RECEIVES}
                     WHERE name = 'domain-events'"
                ))
                .await;
                (db, vec![up], Some((http(3), folder.path().join("inbox"))))
            }
        };
        Running {
            db,
            api: http(0),
            relay: http(1),
            worker: http(2),
            ingest,
            processes,
        }
    }
}

/// After a failed check `up` is killed, which leaves its PostgreSQL running.
impl Drop for Installation {
    fn drop(&mut self) {
        if let Self::DataFolder(folder) = self
            && let Some(pid) = postmaster(folder.path())
        {
            let _ = kill(pid, Signal::SIGQUIT);
        }
    }
}

fn up_command(release: &Release, folder: &Path, port: u16) -> Command {
    let mut up = command(release.program("nivaran"));
    up.args(["up", "--port", &port.to_string(), "--data-dir"])
        .arg(folder);
    up.env("NIVARAN_ADMIN_KEY", ADMIN_KEY).envs(BY_TRIGGER);
    up
}

pub async fn trigger(service: &Http) {
    service.post("/v1/trigger", &json!({})).await.expect(200);
}

impl Running {
    /// Runs the relay and the worker until every event has taken effect.
    pub async fn work_off(&self) {
        until("every event had taken effect", async || {
            trigger(&self.relay).await;
            trigger(&self.worker).await;
            self.db
                .count("ops.event_states WHERE state <> 'processed'")
                .await
                == 0
        })
        .await;
    }

    pub async fn stop(mut self) {
        self.db.pool.close().await;
        for process in &mut self.processes {
            assert!(
                process.end(Signal::SIGTERM).await.success(),
                "{}",
                process.log()
            );
        }
    }
}
