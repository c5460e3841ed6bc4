use nivaran_domain::{DeskPolicy, Rules, WorkerPolicy};
use nivaran_tests::casework::reject;
use nivaran_tests::desk::{Desk, complaint};
use nivaran_tests::http::column;
use serde_json::{Value, json};

use super::bank::{Bank, NOTHING};

async fn versions(desk: &Desk) -> Vec<Value> {
    desk.api.items("/v1/audit-log?action=policy.store").await
}

#[tokio::test]
async fn every_replica_decides_by_the_newest_policy_and_old_deadlines_stay() {
    let bank = Bank::open().await;
    let old = bank.dispute_payment("OLD", json!({})).await;
    let file = tempfile::NamedTempFile::new().unwrap();
    let rules = Rules::BUILT_IN.replace("failed-t1", "own-t2");
    std::fs::write(&file, rules.replace("days = 1\n", "days = 2\n")).unwrap();
    let flags = [
        "--rules-file",
        file.path().to_str().unwrap(),
        "--ombudsman-review",
    ];
    let newer = bank.start_api(&flags).await;

    for (txn_id, replica) in [("A", &bank.api), ("B", &newer)] {
        bank.feed(txn_id, json!({})).await;
        let dispute = replica
            .post("/v1/disputes", &complaint(txn_id))
            .await
            .expect(201);
        assert_eq!(dispute["tat_due_at"], "2026-11-14T18:30:00Z");
        assert_eq!(dispute["tat_rule"], "own-t2");
        reject(replica, dispute["dispute_id"].as_str().unwrap())
            .await
            .expect(202);
    }
    assert_eq!(bank.dispute(&old).await["tat_rule"], "failed-t1");
}

#[tokio::test]
async fn a_worker_goes_by_the_settings_of_the_one_that_started_last() {
    let bank = Bank::open().await;
    bank.start_pipeline(&[]).await;
    bank.start_worker(&["--mode", "trigger", "--auto-reverse-limit-paise", "0"])
        .await;
    bank.dispute_payment("T", json!({})).await;
    bank.wait_until_idle().await;
    assert_eq!(bank.post_all().await, NOTHING);
}

#[tokio::test]
async fn a_version_is_stored_and_audited_only_when_a_service_brings_other_settings() {
    let desk = Desk::api_only().await;
    let trigger = ["--mode", "trigger"];
    tokio::join!(
        desk.start_api(&[]),
        desk.start_worker(&trigger),
        desk.start_worker(&trigger)
    );
    assert_eq!(
        column(&versions(&desk).await, "actor"),
        ["events-worker", "core-api"]
    );

    desk.start_api(&["--second-approval-paise", "off"]).await;
    let newest = versions(&desk).await.remove(0);
    assert_eq!(newest["detail"], json!({ "second_approval_paise": null }));
    assert_eq!(newest["target"], "3");
    assert_eq!(
        desk.db
            .count("ops.policies WHERE version = 3 AND worker IS NOT NULL")
            .await,
        1
    );
}

#[tokio::test]
async fn the_defaults_of_the_flags_are_those_of_the_policy() {
    let desk = Desk::api_only().await;
    desk.start_worker(&["--mode", "trigger", "--unasked-from", "off"])
        .await;
    let newest = "SELECT json_build_array(desk, worker)::text FROM ops.policies ORDER BY version DESC LIMIT 1";
    let stored = desk.db.texts(newest).await.remove(0);
    let stored: (DeskPolicy, WorkerPolicy) = serde_json::from_str(&stored).unwrap();
    assert_eq!(
        json!(stored),
        json!([DeskPolicy::default(), WorkerPolicy::default()])
    );
}
