//! Payments that stay locked, as they do under a large import.

use std::time::Duration;

use futures_util::future::join_all;
use nivaran_tests::backbone::{Backbone, Toy, metric, run_consumer};
use nivaran_tests::database::REPUBLISHED;
use nivaran_tests::desk::{Desk, complaint};
use nivaran_tests::http::send;
use nivaran_tests::{aws, background, total, until};
use serde_json::json;

const LOCK_L: &str = "SELECT FROM ops.transactions WHERE txn_id LIKE 'L%' FOR NO KEY UPDATE";

#[tokio::test]
async fn requests_that_wait_for_locks_leave_the_pool_to_the_others() {
    let mut desk = Desk::api_only().await;
    desk.api = desk
        .start_api(&["--lock-timeout", "90s", "--database-timeout", "90s"])
        .await;
    let txn_ids: Vec<_> = (0..30).map(|number| format!("L{number}")).collect();
    for txn_id in &txn_ids {
        desk.feed(txn_id, json!({})).await;
    }
    let import = desk.db.holding(LOCK_L).await;
    let raise = |txn_id: &String| {
        background(send(desk.api.keyed(
            "/v1/disputes",
            txn_id,
            &complaint(txn_id),
        )))
    };
    let waiters: Vec<_> = txn_ids.iter().map(raise).collect();
    desk.db.await_lock_waiters(4).await;

    for number in 0..20 {
        desk.api.get("/readyz").await.expect(200);
        desk.dispute_payment(&format!("T{number}"), json!({})).await;
    }
    import.commit().await.unwrap();
    for reply in join_all(waiters).await {
        reply.unwrap().expect(201);
    }
    assert_eq!(desk.db.count("ops.disputes").await, 50);
}

#[tokio::test]
async fn slow_reports_take_a_fifth_of_the_pool_and_leave_the_rest() {
    let mut desk = Desk::api_only().await;
    desk.api = desk
        .start_api(&["--lock-timeout", "90s", "--database-timeout", "90s"])
        .await;
    // The summary reads the timeline, and the list of payments does not.
    let slow = desk.db.holding("LOCK ops.timeline").await;
    let summary = || {
        desk.api
            .request(reqwest::Method::GET, "/v1/reports/summary")
    };
    let reports: Vec<_> = (0..20).map(|_| background(send(summary()))).collect();
    desk.db.await_lock_waiters(2).await;
    for _ in 0..20 {
        desk.api.get("/v1/transactions").await.expect(200);
    }
    desk.db.await_lock_waiters(2).await;
    slow.commit().await.unwrap();
    for reply in join_all(reports).await {
        reply.unwrap().expect(200);
    }
}

#[tokio::test]
async fn a_service_whose_pool_is_used_up_is_still_ready() {
    let desk = Desk::api_only().await;
    let api = desk
        .start_api(&[
            "--pool-size",
            "1",
            "--lock-timeout",
            "10m",
            "--database-timeout",
            "10m",
        ])
        .await;
    let _lock = desk.db.holding("LOCK ops.reviews").await;
    let _reader = background(send(api.request(reqwest::Method::GET, "/v1/reviews")));
    desk.db.await_lock_waiters(1).await;
    api.get("/readyz").await.expect(200);
}

#[tokio::test]
async fn events_of_locked_payments_wait_without_blocking_others_or_using_up_a_delivery() {
    let desk = Desk::with_queue(8, 1).await;
    for number in 0..40 {
        desk.dispute_payment(&format!("L{number}"), json!({})).await;
    }
    let import = desk.db.holding(LOCK_L).await;
    let worker = desk
        .start_pipeline(&["--lock-timeout", "90s", "--reconcile-grace", "1s"])
        .await;
    for number in 0..10 {
        desk.dispute_payment(&format!("T{number}"), json!({})).await;
    }
    desk.db.await_count("ops.postings", 10).await;
    until("all stood aside", async || {
        total(&worker.metrics().await, "nivaran_consumer_locked") == 40.0
    })
    .await;
    // Long enough for the visibility timeout to pass, and for a lost event to be noticed.
    until("they had waited", async || {
        desk.api.get("/v1/health").await.json["lag"]["oldest_event"]["age_seconds"].as_f64()
            > Some(30.0)
    })
    .await;

    import.commit().await.unwrap();
    desk.wait_until_idle().await;
    assert_eq!(desk.db.count("ops.postings").await, 50);
    assert_eq!(desk.db.count("ops.failed_messages").await, 0);
    assert_eq!(desk.db.count(REPUBLISHED).await, 0);
    assert_eq!(aws::dead_letters(&desk.queue).await, 0);
}

#[tokio::test]
async fn a_lock_that_outlasts_the_longest_hold_is_a_failure_with_its_cause() {
    let it = Backbone::with_queue(1, 1).await;
    let _lock = it.db.holding("SELECT pg_advisory_xact_lock(1)").await;
    it.publish(&[Toy::Sql(
        "SET LOCAL lock_timeout = 5; SELECT pg_advisory_xact_lock(1)".into(),
    )])
    .await;
    let consumer = it
        .consumer_with("toys", it.queue.clone(), |settings| {
            settings.max_hold = Duration::from_secs(1)
        })
        .await;
    let _worker = run_consumer(&consumer);
    it.db
        .await_count(
            "ops.failed_messages WHERE state = 'dead' AND cause LIKE '%lock timeout%'",
            1,
        )
        .await;
    assert_eq!(metric(&consumer, "consumer_failures_total"), 1.0);
}
