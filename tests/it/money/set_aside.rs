use nivaran_tests::casework::{register, txn_ids};
use nivaran_tests::http::column;
use nivaran_tests::until;
use serde_json::json;

use super::bank::Bank;
use crate::desk::fixtures::upheld;

/// One way in which the cases of the payments named `bad…` go wrong, and its repair.
const UNREADABLE: [&str; 2] = [
    r#"UPDATE ops.transactions SET feed_record = '{"statuses": 7}' WHERE txn_id LIKE 'bad%'"#,
    "UPDATE ops.transactions SET feed_record = NULL WHERE txn_id LIKE 'bad%'",
];
const UNSAVEABLE: [&str; 2] = [
    "ALTER TABLE ops.disputes ADD CONSTRAINT fault CHECK (txn_id NOT LIKE 'bad%') NOT VALID;
     ALTER TABLE ops.postings ADD CONSTRAINT fault CHECK (txn_id NOT LIKE 'bad%') NOT VALID",
    "ALTER TABLE ops.disputes DROP CONSTRAINT fault; ALTER TABLE ops.postings DROP CONSTRAINT fault",
];
const RETRY_NOW: &str = "UPDATE ops.set_aside SET retry_at = now()";

async fn concern(bank: &Bank) -> Option<String> {
    let health = bank.api.get("/v1/health").await.expect(200);
    let concerns = health["concerns"].as_array().unwrap().iter();
    let found = concerns
        .filter_map(|it| it.as_str())
        .find(|it| it.contains("set aside"));
    assert!(found.is_none() || health["status"] == "degraded");
    found.map(str::to_owned)
}

#[tokio::test]
async fn a_bad_case_stops_no_timer_and_no_automatic_case_and_is_tried_again() {
    for [spoil, repair] in [UNREADABLE, UNSAVEABLE] {
        let bank = Bank::open().await;
        for txn_id in ["bad-timer", "good-timer"] {
            bank.dispute_payment(txn_id, json!({ "channel": "imps" }))
                .await;
        }
        for txn_id in ["bad-unasked", "good-unasked"] {
            bank.feed(txn_id, json!({})).await;
        }
        bank.db
            .run("UPDATE ops.disputes SET breach_at = tat_due_at")
            .await;
        bank.db.run(spoil).await;
        bank.start_worker(&["--unasked-from", "2026-11-12"]).await;

        let done =
            "ops.timeline WHERE kind = 'breached' OR (kind = 'raised' AND actor = 'events-worker')";
        bank.db.await_count(done, 2).await;
        assert!(
            concern(&bank)
                .await
                .unwrap()
                .ends_with("2 (bad-timer, bad-unasked)")
        );

        bank.db.run(repair).await;
        bank.db.run(RETRY_NOW).await;
        bank.db.await_count(done, 4).await;
        assert_eq!(concern(&bank).await, None);
    }
}

#[tokio::test]
async fn a_bad_case_keeps_no_other_posting_from_core_banking() {
    for [spoil, repair] in [UNREADABLE, UNSAVEABLE] {
        let bank = Bank::open().await;
        for txn_id in ["bad", "good"] {
            upheld(&bank, txn_id).await;
        }
        let instructed = bank.api.items("/v1/postings").await;
        bank.db.run(spoil).await;
        assert_eq!(column(&bank.claim_postings().await, "txn_id"), ["good"]);
        assert!(concern(&bank).await.unwrap().ends_with("1 (bad)"));

        let posted = |posting: &serde_json::Value| json!({ "posting_id": posting["posting_id"], "outcome": "posted", "reference": "R", "already_posted": true });
        let results = instructed.iter().map(posted).collect();
        let recorded = bank.send_results(results).await;
        assert_eq!([&recorded[0]["status"], &recorded[1]["status"]], [500, 200]);

        bank.db.run(repair).await;
        bank.db.run(RETRY_NOW).await;
        assert_eq!(
            column(&bank.claim_postings().await, "txn_id"),
            ["bad", "good"]
        );
        assert_eq!(concern(&bank).await, None);
    }
}

#[tokio::test]
async fn a_complaint_about_a_bad_case_waits_and_is_raised_once_that_is_repaired() {
    let bank = Bank::open().await;
    for txn_id in ["bad", "good"] {
        bank.feed(txn_id, json!({})).await;
    }
    bank.db.run(UNSAVEABLE[0]).await;
    let named = json!([{ "txn_id": "bad" }, { "txn_id": "good" }]);
    assert_eq!(
        register(&bank.api, named, json!({})).await.expect(201)["waiting"],
        true
    );
    assert_eq!(txn_ids(&bank.api, "/v1/disputes").await, ["good"]);

    bank.db.run(UNSAVEABLE[1]).await;
    bank.db.run(RETRY_NOW).await;
    until("it was raised", async || {
        txn_ids(&bank.api, "/v1/disputes").await == ["bad", "good"]
    })
    .await;
}
