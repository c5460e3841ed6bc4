//! A fresh database and queue for one run, and Nivaran's services on them.

use std::fmt::Display;
use std::time::Duration;

use nivaran_queue::SqsQueue;
use nivaran_tests::database::Database;
use nivaran_tests::process::{Process, binary, free_ports};
use nivaran_tests::{aws, required};
use tokio::time::{Instant, sleep};

use crate::side::Side;

pub struct Rig {
    pub db: Database,
    pub queue: SqsQueue,
}

impl Rig {
    pub async fn new(side: Side) -> Self {
        let db = Database::migrated().await;
        db.run(include_str!("../fixtures/desk.sql")).await;
        db.run(include_str!("../fixtures/events.sql")).await;
        let queue = aws::new_queue(600, 5).await;
        let rig = Self { db, queue };
        side.install(&rig).await;
        rig
    }

    /// The statement that writes events `first` to `last` to the outbox.
    pub fn enqueue(&self, first: impl Display, last: impl Display) -> String {
        format!("INSERT INTO ops.outbox SELECT * FROM events({first}, {last})")
    }

    /// Waits until no delivery is left.
    pub async fn await_sent(&self) {
        let unsent = "(SELECT FROM ops.unfinished_deliveries LIMIT 1) one";
        wait(async || self.db.count(unsent).await == 0).await;
    }

    /// Holds a snapshot until the result is dropped, so that nothing that dies can be cleaned up.
    pub async fn snapshot(&self) -> sqlx::Transaction<'static, sqlx::Postgres> {
        let sql = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT FROM ops.consumers";
        self.db.holding(sql).await
    }

    /// Fills the database, and leaves no work from that for the run to pay for.
    pub async fn prepare(&self, sql: &str) {
        // The outbox's own trigger must still make the deliveries.
        let quickly = "ALTER TABLE ops.outbox ENABLE ALWAYS TRIGGER add_deliveries;
                       SET LOCAL session_replication_role = replica";
        self.db.run(&format!("{quickly}; {sql}")).await;
        self.db.run("VACUUM ANALYZE").await;
        self.db.run("CHECKPOINT").await;
    }

    pub async fn start(&self, service: &str, more: &[(&str, &str)]) -> Process {
        let usual = [
            ("DATABASE_URL", self.db.url.as_str()),
            ("NIVARAN_EVENTS_QUEUE", self.queue.url()),
        ];
        Process::service_on(&binary(service), free_ports(), &[&usual, more].concat()).await
    }

    /// Keeps every side from its work until the result is dropped, so that starting up is not timed.
    pub async fn gate(&self) -> sqlx::Transaction<'static, sqlx::Postgres> {
        let locks = "LOCK ops.claims IN EXCLUSIVE MODE; SELECT pg_advisory_xact_lock(1)";
        self.db.holding(locks).await
    }

    /// Waits until `effects` events have taken effect, on a desk that had `disputes` before any did.
    pub async fn await_effects(&self, disputes: i64, effects: i64) {
        // Each effect adds three timeline entries, and reading the sequence costs next to nothing.
        let entries = disputes + 3 * effects;
        let sequence = format!("ops.timeline_entry_id_seq WHERE last_value >= {entries}");
        wait(async || self.db.count(&sequence).await == 1).await;
        wait(async || self.db.count("ops.processed_events").await >= effects).await;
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

pub async fn wait(mut done: impl AsyncFnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(600);
    while !done().await {
        assert!(Instant::now() < deadline, "the run did not finish");
        sleep(Duration::from_millis(25)).await;
    }
}
