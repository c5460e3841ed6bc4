//! The careless upgrade: the database is migrated while release 1's services are busy, and they run
//! on for a while beside the new ones. They may refuse work, but the checker of `scripts/chaos`
//! must find nothing.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use futures_util::{StreamExt, stream};
use nivaran_tests::database::Database;
use nivaran_tests::desk::{ADMIN_KEY, payment};
use nivaran_tests::http::Http;
use nivaran_tests::load::Load;
use nivaran_tests::process::free_ports;
use nivaran_tests::{aws, background, until};
use nix::sys::signal::Signal;
use serde_json::json;
use tokio_util::sync::CancellationToken;

use crate::installation::{MAX_RECEIVES, Release, VISIBILITY_SECONDS};

/// At least this many; they go on for as long as the migration takes.
const PLAIN_CASES: u64 = 200;
const VARIED_CASES: u64 = 100;
/// Release 1's worker spends a second on each event that it cannot apply, and holds its whole batch
/// until the last.
const SETTINGS: [(&str, &str); 1] = [("NIVARAN_WORKER_BATCH_SIZE", "2")];

pub async fn check(old: &Release, new: &Release) {
    let db = Database::empty().await;
    let queue = aws::new_queue(VISIBILITY_SECONDS, MAX_RECEIVES).await;
    old.nivaran(&db, &["migrate"]).await;
    let port = free_ports();
    let start = async |release: &Release, name, offset: u16| {
        release
            .start(name, port + offset, &db, &queue, &SETTINGS)
            .await
    };
    let mut old_services = [
        start(old, "core-api", 0).await,
        start(old, "outbox-relay", 1).await,
        start(old, "events-worker", 2).await,
    ];
    let old_api = old_services[0].http.clone();

    // Until the new core-api has started, a request that is sent to it is sent again to the old
    // one.
    let new_api = Http::new(&format!("http://127.0.0.1:{}", port + 3), ADMIN_KEY);
    let mut load = Load::new(1, [old_api.clone(), new_api]);
    // As the docs say, since release 1 cannot read a payment that has one.
    load.gives_provisional_credit = false;
    // Only the new core-api takes such a report, and the poller would stop until it has started.
    load.merchants_refund = false.into();
    let load = Arc::new(load);
    let stop_paying = CancellationToken::new();
    let pollers =
        [0, 1].map(|poller| background(load.clone().pay_credits(poller, stop_paying.clone())));
    let migrated = CancellationToken::new();
    let clients = background({
        let (load, migrated) = (load.clone(), migrated.clone());
        async move {
            stream::iter(
                (0..).take_while(|&number| number < PLAIN_CASES || !migrated.is_cancelled()),
            )
            .for_each_concurrent(4, |number| load.plain_case(number))
            .await
        }
    });
    until("release 1 had paid some credits", async || {
        load.history.lock().unwrap().payments.len() >= 10
    })
    .await;

    let started = Instant::now();
    new.nivaran(&db, &["migrate"]).await;
    assert!(
        !clients.is_finished(),
        "the load ended before the migration"
    );
    migrated.cancel();
    println!("  The migration took {:.1?}.", started.elapsed());
    let raised_before = db.count("ops.disputes").await;
    old_api.get("/v1/disputes").await.expect(200);
    old_api
        .put("/v1/transactions/refused", &payment(json!({})))
        .await
        .refused(503, "unavailable");

    let _new_api = start(new, "core-api", 3).await;
    load.merchants_refund.store(true, Relaxed);
    let (_allowance, allowed) = tokio::sync::watch::channel(VARIED_CASES);
    load.clone().raise_disputes(VARIED_CASES, 50, allowed).await;
    clients.await.unwrap();
    until("release 1's worker had made a dead letter", async || {
        aws::dead_letters(&queue).await > 0
    })
    .await;

    let _new_relay = start(new, "outbox-relay", 4).await;
    let new_worker = start(new, "events-worker", 5).await;
    for service in &mut old_services[1..] {
        service.end(Signal::SIGTERM).await;
    }
    let mut redriven = 0;
    until("all the work was done", async || {
        redriven += new_worker
            .http
            .post("/v1/dlq/redrive", &json!({}))
            .await
            .expect(200)["moved"]
            .as_u64()
            .unwrap();
        db.work_left().await == 0
    })
    .await;
    stop_paying.cancel();
    for poller in pollers {
        poller.await.unwrap();
    }

    let history = std::mem::take(&mut *load.history.lock().unwrap());
    assert_eq!(history.check(&db.pool).await, [""; 0]);
    assert_eq!(*load.surprises.lock().unwrap(), [""; 0]);
    println!(
        "  {raised_before} disputes came before the migration and {} after it. {} requests were \
         sent again, {redriven} dead letters were redriven and {} credits were paid.",
        db.count("ops.disputes").await - raised_before,
        load.retries.load(Relaxed),
        history.payments.len(),
    );
}
