use nivaran_domain::Role;
use nivaran_tests::casework::{act, person, reject, reopen, uphold, withdraw};
use nivaran_tests::desk::{Desk, dated, on};
use nivaran_tests::http::Reply;
use nivaran_tests::{aws, formats, until};
use serde_json::json;

use crate::desk::fixtures::fields;

async fn change_reason(desk: &Desk, dispute_id: &str, reason_code: &str) -> Reply {
    let body = json!({ "reason_code": reason_code, "note": "It was filed wrongly." });
    act(&desk.api, dispute_id, "reason", body).await
}

#[tokio::test]
async fn a_reopening_cancels_the_unclaimed_refund_and_keeps_the_first_deadline() {
    let desk = Desk::running().await;
    let supervisor = person(&desk, "lead", Role::Supervisor).await;
    let id = desk.dispute_payment("T1", json!({})).await;
    desk.wait_until_idle().await;
    let before = desk.dispute(&id).await;
    let credit_id = desk.credit_id("T1").await;

    act(&supervisor, &id, "reopen", json!({ "note": " " }))
        .await
        .invalid("note");
    let reopened = reopen(&supervisor, &id).await.expect(200);
    assert_eq!(
        fields(&reopened, ["status", "granted_paise", "tat_due_at"]),
        json!(["investigating", 0, before["tat_due_at"]])
    );
    desk.act(&credit_id, "claim", json!({}))
        .await
        .refused(409, "credit_cancelled");
    reopen(&supervisor, &id)
        .await
        .refused(409, "invalid_transition");

    uphold(&supervisor, &id, Some(100_000)).await.expect(200);
    assert_eq!(
        desk.credits("T1").await,
        ["principal 250000 cancelled", "principal 100000 instructed"]
    );
}

#[tokio::test]
async fn a_dispute_is_not_reopened_once_its_refund_has_left_or_beside_another() {
    let desk = Desk::api_only().await;
    let first = desk.dispute_payment("T1", json!({})).await;
    uphold(&desk.api, &first, Some(100_000)).await.expect(200);
    let credit_id = desk.claim_newest("T1").await;
    reopen(&desk.api, &first)
        .await
        .refused(409, "refund_under_way");
    desk.fail_credit(&credit_id).await;

    let second = desk.raise("T1", json!({})).await;
    let refused = reopen(&desk.api, &first).await;
    assert_eq!(
        refused.refused(409, "dispute_already_open")["dispute_id"],
        second
    );
    withdraw(&desk.api, &second).await.expect(200);
    desk.pay("T1", &on("11-13")).await;
    reopen(&desk.api, &first)
        .await
        .refused(409, "refund_under_way");
}

#[tokio::test]
async fn raising_again_does_not_get_round_a_supervisor_until_the_payment_has_a_new_status() {
    let desk = Desk::api_only().await;
    let rejected = desk.dispute_payment("REJECTED", json!({})).await;
    reject(&desk.api, &rejected).await.expect(200);
    let in_part = desk.dispute_payment("IN-PART", json!({})).await;
    uphold(&desk.api, &in_part, Some(100)).await.expect(200);
    let reopened = desk.dispute_payment("REOPENED", json!({})).await;
    withdraw(&desk.api, &reopened).await.expect(200);
    reopen(&desk.api, &reopened).await.expect(200);
    withdraw(&desk.api, &reopened).await.expect(200);
    desk.start_pipeline(&[]).await;

    for txn_id in ["REJECTED", "IN-PART", "REOPENED"] {
        let again = desk.raise(txn_id, json!({})).await;
        desk.feed(txn_id, dated("failed_debited", "11-13")).await;
        desk.wait_until_idle().await;
        assert_eq!(desk.dispute(&again).await["status"], "open", "{txn_id}");
        let timeline = json!(desk.timeline(&again).await).to_string();
        assert!(timeline.contains("a supervisor has ruled"), "{timeline}");

        desk.feed(txn_id, dated("succeeded", "11-14")).await;
        desk.feed(txn_id, dated("failed_debited", "11-15")).await;
        desk.wait_until_idle().await;
        assert_eq!(desk.dispute(&again).await["status"], "auto_reversed");
    }
}

#[tokio::test]
async fn a_reversal_after_a_success_earns_compensation_only_if_a_supervisor_reopens_and_upholds() {
    let desk = Desk::running().await;
    desk.feed("T1", json!({ "status": "succeeded" })).await;
    desk.feed("T1", dated("reversed", "11-20")).await;
    let id = desk.raise("T1", json!({})).await;
    assert_eq!(desk.dispute(&id).await["status"], "reversed_elsewhere");

    let reopened = reopen(&desk.api, &id).await.expect(200);
    assert_eq!(reopened["status"], "investigating");
    assert!(desk.credits("T1").await.is_empty());
    uphold(&desk.api, &id, Some(100))
        .await
        .refused(409, "already_refunded");
    let upheld = uphold(&desk.api, &id, None).await.expect(200);
    assert_eq!(
        json!([upheld["status"], upheld["granted_paise"]]),
        json!(["upheld", 0])
    );
    assert_eq!(desk.credits("T1").await, ["compensation 70000 instructed"]);

    reopen(&desk.api, &id).await.expect(200);
    assert_eq!(desk.credits("T1").await, ["compensation 70000 cancelled"]);
}

#[tokio::test]
async fn a_new_reason_brings_its_deadline_from_the_first_complaint_and_a_new_judgement() {
    let desk = Desk::running().await;
    desk.feed("T1", json!({})).await;
    desk.feed("CONTROL", json!({})).await;
    let filed = |reason| json!({ "reason_code": reason, "complained_at": on("11-13") });
    let id = desk.raise("T1", filed("duplicate")).await;
    let control = desk.raise("CONTROL", filed("unauthorised")).await;
    desk.wait_until_idle().await;

    change_reason(&desk, &id, "duplicate")
        .await
        .invalid("reason_code");
    let changed = change_reason(&desk, &id, "unauthorised").await.expect(200);
    let control = desk.dispute(&control).await;
    for field in ["reason_code", "tat_due_at", "tat_rule"] {
        assert_eq!(changed[field], control[field], "{field}");
    }

    let changed = change_reason(&desk, &id, "failed_but_debited").await;
    assert_eq!(changed.expect(200)["tat_due_at"], "2026-11-13T18:30:00Z");
    desk.wait_until_idle().await;
    assert_eq!(desk.credits("T1").await, ["principal 250000 instructed"]);
    until("the new deadline was breached", async || {
        desk.kinds(&id).await.contains(&"breached".into())
    })
    .await;
    change_reason(&desk, &id, "duplicate")
        .await
        .refused(409, "invalid_transition");
}

#[tokio::test]
async fn a_ruling_stored_in_format_1_also_prevents_automatic_reversal() {
    let db = formats::empty_format_1().await;
    db.run(
        "INSERT INTO ops.transactions
         SELECT txn_id, 'cust_1', 'upi_p2p', 250000, '2026-11-12T09:00Z', 'failed_debited', '2026-11-14T09:00Z'
         FROM unnest(ARRAY['REJECTED', 'IN-PART', 'FAILED-SINCE']) txn_id;
         INSERT INTO ops.disputes
         SELECT 'dsp_' || txn_id, txn_id, 'cust_1', 'failed_but_debited', 250000, NULL, status, '2026-11-13T18:30Z',
                'failed-t1', 10000, '2026-11-12T10:00Z', 'agent', '2026-11-12T10:00Z', NULL, settled_at::timestamptz
         FROM (VALUES ('REJECTED', 'rejected', '2026-11-15T09:00Z'), ('IN-PART', 'upheld', NULL),
                      ('FAILED-SINCE', 'rejected', '2026-11-13T09:00Z')) ruling (txn_id, status, settled_at);
         INSERT INTO ops.credits (credit_id, txn_id, dispute_id, kind, amount_paise, status, created_at, failures, contested)
         VALUES ('crd_1', 'IN-PART', 'dsp_IN-PART', 'principal', 100, 'instructed', '2026-11-15T09:00Z', 0, false)",
    )
    .await;
    nivaran::migrate(&db.pool).await.unwrap();
    let mut desk = Desk::on(db, aws::new_queue(30, 5).await);
    desk.api = desk.start_api(&[]).await;
    desk.start_pipeline(&[]).await;
    for (txn_id, status) in [
        ("REJECTED", "open"),
        ("IN-PART", "open"),
        ("FAILED-SINCE", "auto_reversed"),
    ] {
        let again = desk.raise(txn_id, json!({})).await;
        desk.wait_until_idle().await;
        assert_eq!(desk.dispute(&again).await["status"], status, "{txn_id}");
    }
}
