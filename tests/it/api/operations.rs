//! What an operator sees and does: triggers, events, dead letters, health and metrics.

use nivaran_domain::Role;
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{column, text};
use nivaran_tests::{aws, eventually, sample, total, until};
use nix::sys::signal::Signal;
use serde_json::{Value, json};

const TRIGGERED: &[&str] = &["--mode", "trigger"];
pub const BREAK_CREDITS: &str =
    "ALTER TABLE ops.postings ADD CONSTRAINT broken CHECK (false) NOT VALID";
pub const MEND_CREDITS: &str = "ALTER TABLE ops.postings DROP CONSTRAINT broken";

async fn events(desk: &Desk, state: &str) -> Vec<Value> {
    desk.api.items(&format!("/v1/events?state={state}")).await
}

#[tokio::test]
async fn in_trigger_mode_an_event_moves_one_step_at_each_call_and_a_replay_repeats_nothing() {
    let desk = Desk::api_only().await;
    let relay = desk.start_relay(TRIGGERED).await;
    let worker = desk.start_worker(TRIGGERED).await;
    let dispute_id = desk.dispute_payment("T1", json!({})).await;
    let event = events(&desk, "pending").await.remove(0);
    let payload = json!({
        "txn_id": "T1",
        "customer_id": "cust_1",
        "origin": "complaint",
        "reason_code": "failed_but_debited",
        "tat_due_at": "2026-11-13T18:30:00Z",
        "amount_paise": 250_000,
    });
    assert_eq!(event["event_type"], "DisputeRaised");
    assert_eq!(event["aggregate_id"], dispute_id);
    assert_eq!(event["payload"], payload);
    assert_eq!(
        event["trace_id"],
        desk.dispute(&dispute_id).await["trace_id"]
    );

    assert_eq!(
        relay.trigger().await,
        json!({ "published": 1, "failed": 0, "parked": 0 })
    );
    assert_eq!(events(&desk, "published").await.len(), 1);
    assert_eq!(desk.kinds(&dispute_id).await.len(), 1);
    assert_eq!(
        worker.trigger().await,
        json!({ "processed": 1, "duplicates": 0, "failed": 0 })
    );
    let kinds = [
        "raised",
        "tat_started",
        "auto_reversed",
        "credit_instructed",
        "breached",
    ];
    assert_eq!(desk.kinds(&dispute_id).await, kinds);
    for filter in [
        "state=processed".to_owned(),
        format!("aggregate_id={dispute_id}"),
        format!("trace_id={}", text(&event, "trace_id")),
    ] {
        let found = desk.api.items(&format!("/v1/events?{filter}")).await;
        assert_eq!(column(&found, "event_id"), [text(&event, "event_id")]);
    }

    let path = format!("/v1/events/{}", text(&event, "event_id"));
    desk.api
        .post(&format!("{path}/discard"), &json!({}))
        .await
        .refused(409, "event_processed");
    let replayed = desk.api.post(&format!("{path}/replay"), &json!({})).await;
    assert_eq!(replayed.expect(200)["state"], "pending");
    relay.trigger().await;
    assert_eq!(
        worker.trigger().await,
        json!({ "processed": 0, "duplicates": 1, "failed": 0 })
    );
    assert_eq!(desk.kinds(&dispute_id).await, kinds);

    let metrics = worker.metrics().await;
    let names = [
        "consumer_processed_total",
        "consumer_duplicates_total",
        "commit_to_effect_seconds_count",
    ];
    assert_eq!(
        names.map(|name| total(&metrics, &format!("nivaran_{name}"))),
        [1.0; 3]
    );
    assert_eq!(
        total(&relay.metrics().await, "nivaran_relay_published_total"),
        2.0
    );
    let requests =
        r#"nivaran_http_request_seconds_count{method="POST",route="/v1/disputes",status="201"}"#;
    assert_eq!(sample(&desk.api.metrics().await, requests), Some(1.0));
}

#[tokio::test]
async fn a_discarded_event_has_no_effect_until_it_is_replayed() {
    let desk = Desk::api_only().await;
    let relay = desk.start_relay(TRIGGERED).await;
    let worker = desk.start_worker(TRIGGERED).await;
    let operator = desk.caller(Role::Operator).await;
    let dispute_id = desk.dispute_payment("T1", json!({})).await;
    relay.trigger().await;
    let path = format!(
        "/v1/events/{}",
        text(&events(&desk, "published").await[0], "event_id")
    );

    operator
        .post(
            &format!("{path}/discard"),
            &json!({ "reason": "a test case" }),
        )
        .await
        .expect(200);
    assert_eq!(worker.trigger().await["processed"], 0);
    assert_eq!(events(&desk, "discarded").await.len(), 1);
    operator
        .post(&format!("{path}/replay"), &json!({}))
        .await
        .expect(200);
    relay.trigger().await;
    worker.trigger().await;
    assert_eq!(desk.dispute(&dispute_id).await["status"], "auto_reversed");

    let identity = operator.get("/v1/identity").await.expect(200);
    let mut log = operator.items("/v1/audit-log").await;
    log.retain(|entry| entry["actor"] == identity["name"]);
    assert_eq!(column(&log, "action"), ["event.replay", "event.discard"]);
    assert_eq!(log[1]["detail"]["reason"], "a test case");
}

#[tokio::test]
async fn dead_letters_are_grouped_by_cause_and_can_be_redriven_or_discarded() {
    let desk = Desk::with_queue(1, 2).await;
    desk.db.run(BREAK_CREDITS).await;
    let worker = desk.start_pipeline(&[]).await;
    for txn_id in ["T1", "T2", "T3"] {
        desk.dispute_payment(txn_id, json!({})).await;
    }
    desk.db
        .run("INSERT INTO ops.outbox VALUES ('evt_foreign', 'Mystery', 1, 'thing', '1', '{}')")
        .await;
    let dead = eventually("four were dead", async || {
        Some(worker.get("/v1/dlq").await.expect(200))
            .filter(|dead| dead["depth"] == 4 && dead["unexplained"] == 0)
    })
    .await;

    let describe = |it: &Value| {
        format!(
            "{} {} {}",
            it["count"],
            text(it, "class"),
            text(it, "cause")
        )
    };
    let causes = Vec::from_iter(dead["causes"].as_array().unwrap().iter().map(describe));
    let broken = r#"3 permanent database error 23514: new row for relation "postings" violates check constraint "broken""#;
    assert_eq!(causes, [broken, "1 permanent unknown event type Mystery"]);
    let failing = events(&desk, "failing").await;
    assert_eq!(failing.len(), 4);
    let attempts = failing[0]["failed_attempts"].as_array().unwrap();
    assert_eq!(column(attempts, "cause"), ["unknown event type Mystery"; 2]);
    let series = format!(
        r#"nivaran_queue_messages{{queue="{}",state="dead"}}"#,
        text(&dead, "queue")
    );
    until("the alarm's gauge rose", async || {
        sample(&worker.metrics().await, &series) == Some(4.0)
    })
    .await;
    until("health told of them", async || {
        desk.api.get("/v1/health").await.json["queues"][text(&dead, "queue")]["dead_letters"] == 4
    })
    .await;
    assert_eq!(
        total(&worker.metrics().await, "nivaran_consumer_failures_total"),
        8.0
    );

    let discarded = worker
        .post(
            "/v1/dlq/discard",
            &json!({ "ids": ["evt_foreign", "evt_none"] }),
        )
        .await
        .expect(200);
    assert_eq!(
        discarded,
        json!({ "discarded": ["evt_foreign"], "not_found": ["evt_none"], "complete": true })
    );
    assert_eq!(
        desk.db
            .count(
                "ops.failed_messages
        WHERE state = 'discarded' AND convert_from(body, 'UTF8') LIKE '%Mystery%'"
            )
            .await,
        1
    );
    assert_eq!(
        column(&events(&desk, "discarded").await, "event_id"),
        ["evt_foreign"]
    );

    desk.db.run(MEND_CREDITS).await;
    for (request, moved, left) in [
        (json!({ "ids": [failing[1]["event_id"]] }), 1, 2),
        (json!({}), 2, 0),
    ] {
        assert_eq!(
            worker.post("/v1/dlq/redrive", &request).await.expect(200),
            json!({ "moved": moved, "complete": true })
        );
        desk.db.await_count("ops.postings", 3 - left).await;
        assert_eq!(aws::dead_letters(&desk.queue).await, left.unsigned_abs());
    }
    assert_eq!(worker.get("/v1/dlq").await.expect(200)["causes"], json!([]));
    assert_eq!(events(&desk, "processed").await.len(), 3);
    assert_eq!(
        column(&desk.api.items("/v1/audit-log").await, "action"),
        [
            "dlq.redrive",
            "dlq.redrive",
            "dlq.discard",
            "policy.store",
            "policy.store"
        ]
    );
}

#[tokio::test]
async fn health_says_null_for_what_it_does_not_know() {
    let desk = Desk::api_only().await;
    desk.dispute_payment("T1", json!({})).await;
    desk.db
        .run("UPDATE ops.outbox SET created_at = now() - interval '10 minutes'")
        .await;
    let health = desk.api.get("/v1/health").await.expect(200);
    assert_eq!(health["status"], "degraded");
    assert_eq!(health["outbox"]["pending"], 1);
    assert_eq!(health["queues"], json!({}));
    assert!(health["outbox"]["oldest_pending_age_seconds"].as_f64() >= Some(600.0));
    assert_eq!(
        health["services"]["events-worker"],
        json!({ "instances": null, "last_seen_at": null })
    );

    desk.start_pipeline(&[]).await;
    let health = eventually("all was well", async || {
        Some(desk.api.get("/v1/health").await.expect(200)).filter(|health| health["status"] == "ok")
    })
    .await;
    assert_eq!(
        health["outbox"],
        json!({ "pending": 0, "delayed": 0, "parked": 0, "oldest_pending_age_seconds": null })
    );

    desk.db
        .run(
            r#"INSERT INTO ops.heartbeats
        VALUES ('gone', 'a', now() - interval '1 minute', 'old',
            '{"waiting": 0, "in_flight": 0}')"#,
        )
        .await;
    let health = desk.api.get("/v1/health").await.expect(200);
    assert_eq!(
        health["queues"]["old"],
        json!({ "waiting": null, "in_flight": null, "dead_letters": null })
    );
    assert_eq!(
        health["concerns"],
        json!(["gone is not reporting", "the depth of old is unknown"])
    );
}

#[tokio::test]
async fn a_parked_event_is_counted_listed_and_can_be_replayed() {
    let desk = Desk::api_only().await;
    desk.db
        .run(
            "INSERT INTO ops.outbox
        VALUES ('evt_big', 'Big', 1, 'thing', '1', to_jsonb(repeat('x', 2000000)))",
        )
        .await;
    let relay = desk.start_relay(&[]).await;
    let gauge = async |series| sample(&relay.metrics().await, series);
    until("it was counted", async || {
        gauge(r#"nivaran_outbox_events{state="parked"}"#).await == Some(1.0)
    })
    .await;
    let oldest = gauge(r#"nivaran_outbox_oldest_age_seconds{state="pending"}"#);
    assert_eq!(oldest.await, Some(0.0));
    let parked = events(&desk, "parked").await.remove(0);
    assert_eq!(
        (text(&parked, "last_send_error"), &parked["payload"]),
        ("the payload is larger than 1048576 bytes", &Value::Null)
    );
    assert_eq!(desk.api.get("/v1/health").await.json["outbox"]["parked"], 1);

    desk.db.run("UPDATE ops.outbox SET payload = '{}'").await;
    desk.api
        .post("/v1/events/evt_big/replay", &json!({}))
        .await
        .expect(200);
    assert_eq!(aws::take(&desk.queue, 1).await[0].key(), "evt_big");
}

#[tokio::test]
async fn the_postgres_queue_works_on_a_pool_of_one() {
    let desk = Desk::api_only().await;
    let flags = ["--events-queue", "postgres", "--pool-size", "1"];
    tokio::join!(desk.start_relay(&flags), desk.start_worker(&flags));
    desk.dispute_payment("T1", json!({})).await;
    desk.db.await_count("ops.postings", 1).await;
}

#[tokio::test]
async fn health_is_true_at_once_after_a_clean_stop_and_names_a_stalled_queue() {
    let desk = Desk::api_only().await;
    let health = async || desk.api.get("/v1/health").await.expect(200);
    desk.start_relay(&[]).await;
    let mut worker = desk
        .spawn("events-worker", &[("NIVARAN_MODE", "trigger")])
        .await;
    for txn_id in ["T1", "T2", "T3"] {
        desk.dispute_payment(txn_id, json!({})).await;
    }
    desk.db
        .await_count("ops.heartbeats WHERE stalled_since IS NOT NULL", 1)
        .await;
    desk.db
        .run("UPDATE ops.heartbeats SET stalled_since = stalled_since - interval '2 minutes'")
        .await;
    let stalled = eventually("all were published", async || {
        Some(health().await).filter(|now| now["unprocessed"] == 3)
    })
    .await;
    assert_eq!(
        stalled["services"]["events-worker"]["awaits_triggers"],
        true
    );
    let concerns = stalled["concerns"].to_string();
    assert!(
        concerns.contains("nothing has taken the messages"),
        "{stalled}"
    );

    assert!(worker.end(Signal::SIGTERM).await.success());
    assert_eq!(health().await["services"]["events-worker"]["instances"], 0);
}
