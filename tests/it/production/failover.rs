//! A database that is read-only, silent or full.

use futures_util::future::join_all;
use nivaran_queue::Queue;
use nivaran_tests::aws;
use nivaran_tests::backbone::{Backbone, metric, plain, run_consumer};
use nivaran_tests::database::Database;
use nivaran_tests::desk::{Desk, payment};
use nivaran_tests::http::{Http, send};
use nivaran_tests::postgres_proxy::PostgresProxy;
use nivaran_tests::postgres_server::PostgresServer;
use nivaran_tests::process::{binary, command, finish};
use nivaran_tests::{background, until};
use reqwest::Method;
use serde_json::json;

async fn await_readiness(services: &[Http], status: u16) {
    for service in services {
        until(&format!("/readyz was {status}"), async || {
            service.get("/readyz").await.status == status
        })
        .await;
    }
}

#[tokio::test]
async fn after_a_spell_on_a_standby_every_service_finds_the_primary_again() {
    let primary = PostgresServer::start().await;
    let db = Database::at(primary.url()).await;
    nivaran::migrate(&db.pool).await.unwrap();
    let standby = primary.add_synchronous_standby().await;
    let address = PostgresProxy::start(&db.url).await;
    let mut desk = Desk::on(db, aws::new_queue(2, 2).await);
    let flags = ["--database-url", &address.url];
    desk.api = desk.start_api(&flags).await;
    let services = [
        desk.api.clone(),
        desk.start_relay(&flags).await,
        desk.start_worker(&flags).await,
    ];
    desk.dispute_payment("T1", json!({})).await;
    desk.wait_until_idle().await;

    address.lead_to(standby.port);
    address.cut_all();
    await_readiness(&services, 503).await;
    until("the cause was named", async || {
        desk.api.get("/readyz").await.text.contains("read-only")
    })
    .await;
    until("a read was served", async || {
        desk.api.get("/v1/transactions/T1").await.status == 200
    })
    .await;
    desk.report("T2", json!({}))
        .await
        .refused(503, "unavailable");
    // Connections that are never idle must be dropped too.
    let _readers: Vec<_> = (0..12)
        .map(|_| {
            let api = desk.api.clone();
            background(async move { while api.get("/v1/transactions/T1").await.status != 401 {} })
        })
        .collect();

    address.lead_to(primary.port);
    await_readiness(&services, 200).await;
    let on_standby = Database::at(standby.url()).await;
    on_standby
        .await_count("pg_stat_activity WHERE application_name = 'core-api'", 0)
        .await;
    desk.dispute_payment("T2", json!({})).await;
    desk.wait_until_idle().await;
    assert_eq!(desk.credits("T2").await, ["principal 250000 instructed"]);
    assert_eq!(aws::dead_letters(&desk.queue).await, 0);
}

#[tokio::test]
async fn a_request_on_a_silent_connection_gets_503_and_its_slot_comes_back() {
    let desk = Desk::api_only().await;
    let link = PostgresProxy::start(&desk.db.url).await;
    let flags = [
        "--database-url",
        &link.url,
        "--pool-size",
        "1",
        "--database-timeout",
        "8s",
    ];
    let api = desk.start_api(&flags).await;
    let file =
        "txn_id,customer_id,channel,amount,initiated_at,status\nT2,c,atm,1,2026-01-15,succeeded\n";
    for request in [
        api.request(Method::PUT, "/v1/transactions/T1")
            .json(&payment(json!({}))),
        api.request(Method::GET, "/v1/transactions"),
        api.request(Method::POST, "/v1/transaction-imports")
            .body(file),
    ] {
        let lock = desk.db.holding("LOCK ops.transactions").await;
        let under_way = background(send(request));
        desk.db.await_lock_waiters(1).await;
        link.silence_all();
        lock.rollback().await.unwrap();
        under_way.await.unwrap().refused(503, "unavailable");
        until("the one slot served again", async || {
            api.get("/v1/credits").await.status == 200
        })
        .await;
    }
    assert_eq!(desk.db.count("ops.transactions").await, 0);
}

#[tokio::test]
async fn a_service_whose_connection_falls_silent_as_it_starts_ends_with_the_cause() {
    let start = async |(service, statement, cause)| {
        let db = Database::migrated().await;
        let link = PostgresProxy::start(&db.url).await;
        link.silence_at(statement);
        let mut command = command(binary(service));
        command
            .env("DATABASE_URL", &link.url)
            .env("NIVARAN_LISTEN", "127.0.0.1:0")
            .env("NIVARAN_EVENTS_QUEUE", "postgres")
            .env("NIVARAN_INGEST_QUEUE", "postgres")
            .env("NIVARAN_DATABASE_TIMEOUT", "5s")
            .env("NIVARAN_QUEUE_TIMEOUT", "1s")
            .env("RUST_LOG", "off");
        finish(&mut command).await.fails_with(cause);
    };
    let at_start = "the database did not answer within 10s at start";
    let in_time = "the database did not answer in time";
    let steps = [
        ("core-api", "ops.bank_migrations", at_start),
        ("outbox-relay", "INSERT INTO ops.relay_queues", at_start),
        // A queue that cannot be read is not taken for missing, which would reset its settings.
        ("outbox-relay", "FROM ops.queues", in_time),
        ("outbox-relay", "INSERT INTO ops.queues", in_time),
        ("events-worker", "ops.register_consumer", at_start),
        ("ingest-worker", "FROM ops.announced_files", at_start),
    ];
    for pair in steps.chunks(2) {
        join_all(pair.iter().copied().map(start)).await;
    }
}

/// Puts the effects' table on `/dev/full`, where the kernel refuses every write for lack of space,
/// or back on the disk.
#[cfg(target_os = "linux")]
async fn set_disk_full(db: &Database, is_full: bool) {
    let file = db
        .texts("SELECT pg_relation_filepath('effects')")
        .await
        .remove(0);
    let command = if is_full {
        format!("ln -sf /dev/full {file}")
    } else {
        format!("rm {file} && touch {file}")
    };
    db.run(&format!("COPY (SELECT WHERE false) TO PROGRAM '{command}'"))
        .await;
    // A change to the table makes each session open its file again.
    db.run("ALTER TABLE effects SET (autovacuum_enabled = false)")
        .await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_pauses_the_consumer_and_uses_up_no_delivery() {
    let it = Backbone::with_queue(1, 1).await;
    set_disk_full(&it.db, true).await;
    let ids = it.publish(&plain(12)).await;
    let consumer = it.consumer().await;
    let _worker = run_consumer(&consumer);
    // Six tries outlast the visibility timeout several times over.
    let tried = "pg_stat_database WHERE datname = current_database() AND xact_rollback >= 6";
    it.db.await_count(tried, 1).await;
    assert_eq!(metric(&consumer, "consumer_paused"), 1.0);
    assert_eq!(aws::depth(&it.queue).await, 12);

    set_disk_full(&it.db, false).await;
    it.await_effects(&ids).await;
    until("it resumed", async || {
        metric(&consumer, "consumer_paused") == 0.0
    })
    .await;
    assert_eq!(aws::dead_letters(&it.queue).await, 0);
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn on_a_full_disk_only_the_first_drain_receives() {
    let it = Backbone::with_queue(1, 2).await;
    set_disk_full(&it.db, true).await;
    let ids = it.publish(&plain(12)).await;
    let consumer = it.consumer().await;
    let drain = || consumer.drain(std::time::Duration::from_secs(30));
    for _ in 0..3 {
        assert!(
            drain()
                .await
                .unwrap_err()
                .to_string()
                .contains("disk is full")
        );
        until("all were visible", async || {
            it.queue.status().await.unwrap().waiting == 12
        })
        .await;
    }
    set_disk_full(&it.db, false).await;
    assert_eq!(drain().await.unwrap().processed, 12);
    it.await_effects(&ids).await;
    assert_eq!(aws::dead_letters(&it.queue).await, 0);
}
