//! The audit log: what it records of dead letters, and its filters.

use nivaran_auth::audit;
use nivaran_domain::Role;
use nivaran_tests::desk::Desk;
use nivaran_tests::http::{column, text};
use nivaran_tests::{aws, until};
use serde_json::json;

use super::operations::{BREAK_CREDITS, MEND_CREDITS};

#[tokio::test]
async fn the_log_has_what_happened_to_a_dead_letter_once_and_nothing_that_did_not() {
    // With this visibility timeout, the letters are dead only because they go at their last failure.
    let desk = Desk::with_queue(600, 1).await;
    desk.db.run(BREAK_CREDITS).await;
    desk.dispute_payment("T1", json!({})).await;
    desk.dispute_payment("T2", json!({})).await;
    let worker = desk.start_pipeline(&[]).await;
    until("both were dead", async || {
        aws::dead_letters(&desk.queue).await == 2
    })
    .await;
    let first = worker.get("/v1/failures?limit=1").await.expect(200);
    let cursor = text(&first, "next_cursor");
    let second = worker.items(&format!("/v1/failures?cursor={cursor}")).await;
    let redriven = text(&first["items"][0], "id");
    let discarded = text(&second[0], "id");
    desk.db.run(MEND_CREDITS).await;

    worker
        .post("/v1/dlq/redrive", &json!({ "ids": [redriven] }))
        .await
        .expect(200);
    let request = json!({ "ids": [redriven, discarded], "reason": "Twice." });
    let (one, other) = tokio::join!(
        worker.post("/v1/dlq/discard", &request),
        worker.post("/v1/dlq/discard", &request)
    );
    let mut counts =
        [one, other].map(|reply| reply.expect(200)["discarded"].as_array().unwrap().len());
    counts.sort();
    assert_eq!(counts, [0, 1]);
    desk.api
        .post(&format!("/v1/events/{discarded}/discard"), &json!({}))
        .await
        .expect(200);

    let auditor = desk.caller(Role::Auditor).await;
    let history_of = async |id| auditor.items(&format!("/v1/audit-log?target={id}")).await;
    let history = history_of(discarded).await;
    assert_eq!(column(&history, "action"), ["dlq.discard"]);
    assert_eq!(
        history[0]["detail"],
        json!({ "ids": [discarded], "reason": "Twice." })
    );
    let history = history_of(redriven).await;
    assert_eq!(column(&history, "action"), ["dlq.redrive"]);
    assert_eq!(desk.db.count("ops.audit_intents").await, 0);
}

#[tokio::test]
async fn an_action_whose_worker_died_is_recorded_with_an_unknown_outcome() {
    let desk = Desk::api_only().await;
    let pool = &desk.db.pool;
    for actor in ["died", "still-at-work"] {
        audit::Intent::begin(pool, actor, "dlq.discard", "q", json!({ "ids": ["a"] }))
            .await
            .unwrap();
    }
    desk.db
        .run("UPDATE ops.audit_intents SET at = '2026-01-01T00:00:00Z' WHERE actor = 'died'")
        .await;
    audit::record_abandoned(pool).await.unwrap();
    let log = desk.api.items("/v1/audit-log").await;
    assert_eq!(column(&log, "actor"), ["died", "core-api"]);
    assert_eq!(
        log[0]["detail"],
        json!({ "ids": ["a"], "outcome": "unknown" })
    );

    audit::record(pool, "other", "key.create", "k", json!({}))
        .await
        .unwrap();
    for (filter, actors) in [
        ("actor=other", &["other"][..]),
        ("action=dlq.discard", &["died"]),
        ("target=k", &["other"]),
        ("since=2026-01-02T00:00:00Z", &["other", "core-api"]),
        ("until=2026-01-02T00:00:00Z", &["died"]),
    ] {
        let log = desk.api.items(&format!("/v1/audit-log?{filter}")).await;
        assert_eq!(column(&log, "actor"), actors);
    }
}

#[tokio::test]
async fn triggering_a_worker_is_logged() {
    let desk = Desk::api_only().await;
    let worker = desk.start_worker(&["--mode", "trigger"]).await;
    worker.trigger().await;
    let logged = "ops.audit_log WHERE action = 'worker.trigger'";
    assert_eq!(desk.db.count(logged).await, 1);
}
