//! A fresh database and queue for one run, and the processes of either side.

use std::path::Path;
use std::time::Duration;

use nivaran_queue::SqsQueue;
use nivaran_tests::database::Database;
use nivaran_tests::process::{Process, command, finish};
use nivaran_tests::{aws, required};
use tokio::time::{Instant, sleep};

use crate::table::Sample;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Ours,
    /// With its number of concurrent jobs.
    Peer(u16),
}

pub struct Rig {
    pub db: Database,
    pub queue: SqsQueue,
    side: Side,
}

impl Rig {
    pub async fn new(side: Side) -> Self {
        let rig = Self {
            db: Database::migrated().await,
            queue: aws::new_queue(600, 5).await,
            side,
        };
        rig.db.run(include_str!("../fixtures.sql")).await;
        if side != Side::Ours {
            finish(rig.peer("relay.js").arg("migrate")).await.ok();
        }
        rig
    }

    fn peer(&self, script: &str) -> tokio::process::Command {
        let mut node = command("node");
        node.arg(
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("peer")
                .join(script),
        )
        .env("NODE_ENV", "production");
        node.env("DATABASE_URL", &self.db.url)
            .env("NIVARAN_EVENTS_QUEUE", self.queue.url());
        if let Side::Peer(concurrency) = self.side {
            node.env("PEER_CONCURRENCY", concurrency.to_string());
        }
        node
    }

    /// The statement that puts events `first` to `last` where this side's relay looks for them.
    pub fn enqueue(&self, first: i64, last: i64) -> String {
        match self.side {
            Side::Ours => format!("INSERT INTO ops.outbox SELECT * FROM events({first}, {last})"),
            Side::Peer(_) => format!(
                "SELECT count(*) FROM graphile_worker.add_jobs(array(
                     SELECT ('publish', e::json, NULL, NULL, NULL, NULL, NULL,
                         NULL)::graphile_worker.job_spec FROM envelopes({first}, {last}) e))"
            ),
        }
    }

    pub fn unpublished(&self) -> &'static str {
        if self.side == Side::Ours {
            "ops.outbox WHERE next_attempt_at IS NOT NULL"
        } else {
            "graphile_worker._private_jobs"
        }
    }

    /// Fills the database, and leaves no work from that for the run to pay for.
    pub async fn prepare(&self, sql: &str) {
        self.db
            .run(&format!(
                "SET LOCAL session_replication_role = replica; {sql}"
            ))
            .await;
        self.db.run("VACUUM ANALYZE").await;
        self.db.run("CHECKPOINT").await;
    }

    /// Starts `outbox-relay` or `events-worker`, or the peer's counterpart, or any other service of
    /// ours.
    pub async fn start(&self, service: &str, more: &[(&str, &str)]) -> Process {
        if self.side == Side::Ours {
            let usual = [
                ("DATABASE_URL", self.db.url.as_str()),
                ("NIVARAN_EVENTS_QUEUE", self.queue.url()),
            ];
            return Process::service(service, &[&usual, more].concat()).await;
        }
        let mut process = Process::spawn(
            self.peer(if service == "outbox-relay" {
                "relay.js"
            } else {
                "worker.js"
            }),
            0,
        );
        process.await_log("ready").await;
        process
    }

    /// Keeps the relay from its rows until the result is dropped, so that starting up is not timed.
    pub async fn gate(&self) -> sqlx::Transaction<'static, sqlx::Postgres> {
        self.db
            .holding(&format!(
                "LOCK {} IN EXCLUSIVE MODE",
                self.unpublished().split(' ').next().unwrap_or_default()
            ))
            .await
    }

    pub async fn close(self) {
        let _ = aws::sqs(&aws::localstack())
            .delete_queue()
            .queue_url(self.queue.url())
            .send()
            .await;
        let server = Database::at(required("TEST_DATABASE_URL")).await;
        server
            .run(&format!(
                "DROP DATABASE {} WITH (FORCE)",
                self.db.url.rsplit('/').next().unwrap_or_default()
            ))
            .await;
    }
}

/// The CPU time and peak memory of the processes so far, as Linux reports them.
pub fn usage(value: f64, processes: &[&Process]) -> Sample {
    let mut sample = Sample::of(value);
    for pid in processes
        .iter()
        .map(|process| process.pid().expect("a process has died"))
    {
        let read = |name| {
            std::fs::read_to_string(format!("/proc/{pid}/{name}"))
                .expect("the benchmarks need Linux")
        };
        let stat = read("stat");
        let status = read("status");
        // After the name come the state and ten more fields, then user and system time in
        // hundredths of a second.
        let times = stat
            .rsplit(')')
            .next()
            .unwrap_or_default()
            .split_whitespace()
            .skip(11)
            .take(2);
        sample.cpu_seconds += times
            .filter_map(|ticks| ticks.parse::<f64>().ok())
            .sum::<f64>()
            / 100.0;
        let peak = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .split_whitespace()
                .next()?
                .parse::<f64>()
                .ok()
        });
        sample.megabytes += peak.expect("a process has died") * 1024.0 / 1e6;
    }
    sample
}

pub async fn wait(mut done: impl AsyncFnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(600);
    while !done().await {
        assert!(Instant::now() < deadline, "the run did not finish");
        sleep(Duration::from_millis(25)).await;
    }
}
