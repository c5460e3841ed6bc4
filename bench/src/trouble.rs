//! How much of the desk's work goes on while something else is wrong.

use std::cell::Cell;
use std::time::Duration;

use futures_util::future::join_all;
use nivaran_auth::keys;
use nivaran_tests::database::Database;
use nivaran_tests::desk::{complaint, payment};
use nivaran_tests::http::{Http, try_send};
use nivaran_tests::postgres_proxy::PostgresProxy;
use nivaran_tests::postgres_server::PostgresServer;
use nivaran_tests::process::Process;
use nivaran_tests::{aws, unique};
use reqwest::{Method, RequestBuilder};
use serde_json::json;
use tokio::time::{Instant, sleep};

use crate::rig::{Rig, wait};
use crate::side::Side;
use crate::table::{Sample, Table};

pub async fn all(table: &mut Table) {
    let seconds = "In trouble, seconds";
    table.add(seconds, "Back from a standby", back_from_a_standby().await);
    table.add(
        seconds,
        "An event beside 400 locked",
        beside_locked_events().await,
    );
    table.add(
        seconds,
        "A request beside 100 lock waiters",
        beside_lock_waiters().await,
    );
    table.add(
        seconds,
        "A request beside a flood",
        beside_a_flood(true).await,
    );
    table.add(
        seconds,
        "The same, of wrong keys",
        beside_a_flood(false).await,
    );
    let rate = "In trouble, events/s";
    table.add(
        rate,
        "PostgreSQL's queue after a lull",
        after_a_lull().await,
    );
    table.add(rate, "Republished after a purge", after_a_purge().await);
}

fn seconds_since(start: Instant) -> Sample {
    Sample::of(start.elapsed().as_secs_f64())
}

/// From the end of five seconds on a standby until a new dispute has taken effect.
async fn back_from_a_standby() -> Sample {
    let primary = PostgresServer::start().await;
    let db = Database::at(primary.url()).await;
    nivaran::migrate(&db.pool)
        .await
        .expect("the migrations apply");
    let standby = primary.add_synchronous_standby().await;
    let address = PostgresProxy::start(&db.url).await;
    let settings = [
        ("DATABASE_URL", address.url.as_str()),
        ("NIVARAN_EVENTS_QUEUE", "postgres"),
    ];
    let services = join_all(
        ["core-api", "outbox-relay", "events-worker"].map(|name| Process::service(name, &settings)),
    )
    .await;
    let api = &services[0].http;
    let report = async || {
        api.put("/v1/transactions/T1", &payment(json!({})))
            .await
            .status
            < 300
    };

    address.lead_to(standby.port);
    address.cut_all();
    let cut_at = Instant::now();
    wait(async || report().await || cut_at.elapsed() > Duration::from_secs(5)).await;
    address.lead_to(primary.port);
    let started = Instant::now();
    wait(report).await;
    wait(async || api.post("/v1/disputes", &complaint("T1")).await.status == 201).await;
    wait(async || db.count("ops.postings").await == 1).await;
    seconds_since(started)
}

/// Until the last of 100 events has taken effect, which wait behind 400 whose payments are locked.
async fn beside_locked_events() -> Sample {
    let rig = Rig::new(Side::Ours).await;
    rig.prepare(&format!(
        "SELECT feed(1, 20000), raise(1, 20000); {}",
        rig.enqueue(1, 500)
    ))
    .await;
    let lock = rig
        .db
        .holding(
            "SELECT FROM ops.transactions WHERE substr(txn_id, 2)::int <= 400 FOR NO KEY UPDATE",
        )
        .await;
    let worker = rig.start("events-worker", &[]).await;
    let gate = rig.gate().await;
    let relay = rig.start("outbox-relay", &[]).await;
    let started = Instant::now();
    drop(gate);
    wait(async || rig.db.count("ops.postings").await == 100).await;
    let sample = seconds_since(started);
    drop(lock);
    wait(async || rig.db.count("ops.postings").await == 500).await;
    drop((relay, worker));
    rig.close().await;
    sample
}

async fn new_caller(rig: &Rig, api: &Http) -> Http {
    let key = keys::create(&rig.db.pool, "bench", &unique("caller-"), &["agent"]).await;
    let caller = api.with_key(&key.expect("the key is stored"));
    caller.get("/v1/identity").await.expect(200);
    caller
}

/// The slowest of the requests that `caller` makes, one after another, in the eight seconds during
/// which `clients` others send `trouble` again and again. Each must succeed, and so must `/readyz`.
async fn slowest_beside(
    caller: &Http,
    clients: usize,
    trouble: impl Fn(usize) -> RequestBuilder,
) -> Sample {
    let is_over = Cell::new(false);
    let client = async |number| {
        while !is_over.get() {
            let _ = try_send(trouble(number)).await;
        }
    };
    let measure = async {
        sleep(Duration::from_secs(1)).await;
        let mut slowest = Duration::ZERO;
        let ends_at = Instant::now() + Duration::from_secs(8);
        for number in (10_000..).take_while(|_| Instant::now() < ends_at) {
            let started = Instant::now();
            caller
                .post("/v1/disputes", &complaint(&format!("T{number}")))
                .await
                .expect(201);
            slowest = slowest.max(started.elapsed());
            caller.get("/readyz").await.expect(200);
        }
        is_over.set(true);
        slowest
    };
    let (slowest, _) = tokio::join!(measure, join_all((1..=clients).map(client)));
    Sample::of(slowest.as_secs_f64())
}

async fn beside_lock_waiters() -> Sample {
    let rig = Rig::new(Side::Ours).await;
    rig.prepare("SELECT feed(1, 50000)").await;
    let api = rig.start("core-api", &[]).await;
    let _lock = rig
        .db
        .holding("SELECT FROM ops.transactions WHERE length(txn_id) <= 4 FOR NO KEY UPDATE")
        .await;
    let raise = |number| {
        api.http.keyed(
            "/v1/disputes",
            &unique(""),
            &complaint(&format!("T{number}")),
        )
    };
    let sample = slowest_beside(&new_caller(&rig, &api.http).await, 100, raise).await;
    drop(api);
    rig.close().await;
    sample
}

/// 500 connections, all with one right key or each request with a new wrong one.
async fn beside_a_flood(has_right_key: bool) -> Sample {
    let rig = Rig::new(Side::Ours).await;
    rig.prepare("SELECT feed(1, 50000)").await;
    let api = rig.start("core-api", &[]).await;
    let greedy = new_caller(&rig, &api.http).await;
    let list = |_| {
        let key = if has_right_key {
            greedy.key.clone()
        } else {
            unique("nvk_")
        };
        greedy
            .with_key(&key)
            .request(Method::GET, "/v1/transactions")
    };
    let sample = slowest_beside(&new_caller(&rig, &api.http).await, 500, list).await;
    drop(api);
    rig.close().await;
    sample
}

/// 300 events, statistics that find the queue empty, and then 50,000 events.
async fn after_a_lull() -> Sample {
    const EVENTS: i64 = 50_000;
    let rig = Rig::new(Side::Ours).await;
    rig.prepare(&format!(
        "SELECT feed(1, {EVENTS} + 300), raise(1, {EVENTS} + 300); {}",
        rig.enqueue(1, 300)
    ))
    .await;
    let settings = [("NIVARAN_EVENTS_QUEUE", "postgres")];
    let services = [
        rig.start("outbox-relay", &settings).await,
        rig.start("events-worker", &settings).await,
    ];
    wait(async || {
        rig.db.count("ops.postings").await == 300 && rig.db.count("ops.queue_messages").await == 0
    })
    .await;
    rig.db.run("ANALYZE").await;
    rig.db.stop_autovacuum().await;
    rig.db.run(&rig.enqueue(301, EVENTS + 300)).await;
    let started = Instant::now();
    wait(async || {
        rig.db
            .count(&format!(
                "ops.timeline_entry_id_seq WHERE last_value >= 4 * ({EVENTS} + 300)"
            ))
            .await
            == 1
    })
    .await;
    wait(async || rig.db.count("ops.postings").await == EVENTS + 300).await;
    let sample = Sample::of(EVENTS as f64 / started.elapsed().as_secs_f64());
    drop(services);
    rig.close().await;
    sample
}

/// From the first of 50,000 lost events being noticed until the last is published again.
async fn after_a_purge() -> Sample {
    const EVENTS: i64 = 50_000;
    let rig = Rig::new(Side::Ours).await;
    rig.prepare(&format!(
        "SELECT feed(1, {EVENTS}), raise(1, {EVENTS}); {}",
        rig.enqueue(1, EVENTS)
    ))
    .await;
    let queue = aws::new_queue(3, 5).await;
    let settings = [
        ("NIVARAN_EVENTS_QUEUE", queue.url()),
        ("NIVARAN_RECONCILE_GRACE", "6s"),
        ("NIVARAN_POLL_WAIT", "1s"),
    ];
    let relay = rig.start("outbox-relay", &settings).await;
    rig.await_sent().await;
    aws::purge(&queue).await;
    let worker = rig.start("events-worker", &settings).await;
    let was_lost = async |position| {
        let lost = format!("ops.tracked_deliveries WHERE position = {position}");
        rig.db.count(&lost).await == 1
    };
    wait(async || was_lost(1).await).await;
    let started = Instant::now();
    wait(async || was_lost(EVENTS).await).await;
    rig.await_sent().await;
    let sample = Sample::of(EVENTS as f64 / started.elapsed().as_secs_f64());
    drop((relay, worker));
    rig.close().await;
    sample
}
