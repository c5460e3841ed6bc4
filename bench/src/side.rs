//! Nivaran and its peers: how each is installed, given events and started.

use std::path::Path;

use nivaran_tests::process::{Process, binary, command, finish};

use crate::rig::Rig;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Ours,
    Graphile,
    /// With a consumer in Node.js.
    Pgq,
    PgqInRust,
    Awa,
}

use Side::*;

impl Side {
    pub fn name(self) -> &'static str {
        match self {
            Ours => "Nivaran",
            Graphile => "graphile-worker",
            Pgq => "PgQ, Node.js",
            PgqInRust => "PgQ, Rust",
            Awa => "awa",
        }
    }

    /// Runs the peer's program in `role`, such as `relay` or `worker`.
    fn command(self, rig: &Rig, role: &str) -> tokio::process::Command {
        let script = |name| {
            Path::new(env!("CARGO_MANIFEST_DIR"))
                .join("peer")
                .join(name)
        };
        let mut command = match self {
            Ours => command(binary("shop")),
            Graphile | Pgq => command("node"),
            PgqInRust | Awa => command(nivaran_tests::required("BENCH_RUST_PEER")),
        };
        match (self, role) {
            (Graphile, _) => command.arg(script("graphile.js")).arg(role),
            (Pgq, _) => command.arg(script("pgq.js")).arg(role),
            (PgqInRust, _) => command.arg(format!("pgq-{role}")),
            (Awa, "relay" | "worker") => command.arg(format!("awa-{role}")),
            _ => command.arg(role),
        };
        command
            .env("NODE_ENV", "production")
            .env("DATABASE_URL", &rig.db.url)
            .env("NIVARAN_EVENTS_QUEUE", rig.queue.url());
        command
    }

    pub async fn install(self, rig: &Rig) {
        match self {
            Ours => {}
            Graphile | Awa => drop(finish(&mut self.command(rig, "migrate")).await.ok()),
            Pgq | PgqInRust => {
                let sql = "CREATE EXTENSION pgq;
                           SELECT pgq.create_queue('events');
                           SELECT pgq.set_queue_config('events', 'ticker_max_lag', '50 ms');
                           SELECT pgq.register_consumer('events', 'peer')";
                rig.db.run(sql).await;
            }
        }
    }

    pub async fn start(self, rig: &Rig, role: &str) -> Process {
        let mut process = Process::spawn(self.command(rig, role), 0);
        process.await_log("ready").await;
        process
    }

    /// The statement that enqueues, in this side's way, the envelopes `e` that come `from` a table.
    pub fn enqueue(self, from: &str) -> String {
        let call = match self {
            Ours => {
                return format!(
                    "INSERT INTO ops.outbox
                     SELECT e ->> 'event_id', e ->> 'event_type', 1, e ->> 'aggregate_type',
                            e ->> 'aggregate_id', e -> 'payload', e ->> 'traceparent' {from}"
                );
            }
            Graphile => "graphile_worker.add_job('event', e::json)",
            Pgq | PgqInRust => {
                "pgq.insert_event('events', 'event', e::text, e ->> 'event_id', NULL, NULL, NULL)"
            }
            Awa => {
                "awa.insert_job_compat('event', 'default', e, 'available', 2::smallint, 25::smallint,
                                       NULL, '{}', '{}', NULL, NULL, NULL)"
            }
        };
        format!("SELECT {call} {from}")
    }

    /// Leaves a backlog of `events` with `items` each, by the side's quickest way.
    pub async fn fill(self, rig: &Rig, events: i64, items: i64) {
        let all = format!("1, {events}, {items}");
        match self {
            Ours => {
                rig.db
                    .run(&self.enqueue(&format!("FROM envelopes({all}) e")))
                    .await
            }
            Graphile => {
                let sql = format!(
                    "SELECT count(*) FROM graphile_worker.add_jobs(array(
                         SELECT ('event', e::json, NULL, NULL, NULL, NULL, NULL, NULL)
                                    ::graphile_worker.job_spec FROM envelopes({all}) e))"
                );
                rig.db.run(&sql).await;
            }
            Awa => {
                let query = format!("SELECT envelopes({all})");
                finish(self.command(rig, "fill").arg(query)).await.ok();
            }
            // A tick ends a batch.
            Pgq | PgqInRust => {
                let batch = events / 20;
                for first in (1..events).step_by(batch as usize) {
                    let part = format!("{first}, {}, {items}", first + batch - 1);
                    rig.db
                        .run(&self.enqueue(&format!("FROM envelopes({part}) e")))
                        .await;
                    rig.db.run("SELECT pgq.force_tick('events')").await;
                    rig.db.run("SELECT pgq.ticker()").await;
                }
            }
        }
    }
}
