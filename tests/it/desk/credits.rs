use nivaran_tests::casework::uphold;
use nivaran_tests::desk::{Desk, merged};
use nivaran_tests::http::send;
use serde_json::{Value, json};

use super::fixtures::{confirm, fields, status_of};
use super::worked_cases::{disputed, later};

fn reversal_naming(credit_id: &str) -> Value {
    merged(later("reversed"), json!({ "credit_id": credit_id }))
}

#[tokio::test]
async fn a_credit_is_claimed_failed_claimed_again_and_confirmed_once() {
    let (desk, dispute_id) = disputed(json!({ "account_ref": "acct_7" })).await;
    let id = desk.credit_id("T1").await;
    desk.backdate_postings("T1").await;
    // Finer than the database stores, so that a repeat must be compared at the stored precision.
    let credited_at = "2026-11-13T10:00:00.123456789Z";
    let confirm_as = async |reference| {
        let body = json!({ "reference": reference, "credited_at": credited_at });
        desk.act(&id, "confirm", body).await
    };
    confirm_as("R1").await.refused(409, "credit_not_claimed");

    // A poller whose answer was lost retries with its key, and still has the claim.
    let path = format!("/v1/credits/{id}/claim");
    for _ in 0..2 {
        let claimed = send(desk.api.keyed(&path, "poll-1", &json!({}))).await;
        let claimed = claimed.expect(200);
        assert_eq!(
            fields(&claimed, ["account_ref", "customer_id", "dispute_id"]),
            json!(["acct_7", "cust_1", dispute_id])
        );
    }
    assert_eq!(desk.fail_credit(&id).await["status"], "failed");
    assert_eq!(
        desk.dispute(&dispute_id).await["overdue"],
        true,
        "the clock runs on"
    );
    desk.claim_credit(&id).await;

    assert_eq!(
        confirm_as("R1").await.expect(200),
        confirm_as("R1").await.expect(200)
    );
    confirm_as("R2").await.refused(409, "reference_conflict");
    desk.act(&id, "claim", json!({}))
        .await
        .refused(409, "credit_already_confirmed");
    desk.act(&id, "fail", json!({ "reason": "Late." }))
        .await
        .refused(409, "credit_already_confirmed");
    let mut kinds = desk.kinds(&dispute_id).await;
    kinds.retain(|kind| kind.starts_with("credit_"));
    assert_eq!(
        kinds,
        [
            "credit_instructed",
            "credit_claimed",
            "credit_failed",
            "credit_claimed",
            "credit_confirmed"
        ]
    );
}

#[tokio::test]
async fn a_claim_that_fails_after_a_reversal_elsewhere_cannot_be_made_again() {
    let (desk, dispute_id) = disputed(json!({})).await;
    let id = desk.claim_newest("T1").await;
    desk.feed("T1", later("reversed")).await;
    assert_eq!(desk.fail_credit(&id).await["status"], "cancelled");
    desk.act(&id, "claim", json!({}))
        .await
        .refused(409, "credit_cancelled");
    assert_eq!(status_of(&desk, &dispute_id).await, "reversed_elsewhere");
    assert_eq!(
        desk.credits("T1").await,
        [
            "principal 250000 cancelled",
            "compensation 20000 instructed"
        ]
    );
}

#[tokio::test]
async fn a_reversal_that_names_our_credit_is_no_second_refund() {
    let (desk, dispute_id) = disputed(json!({})).await;
    desk.backdate_postings("T1").await;
    let id = desk.claim_newest("T1").await;
    let naming_another = desk.report("T1", reversal_naming("crd_other")).await;
    naming_another.invalid("credit_id");
    desk.feed("T1", reversal_naming(&id)).await;

    assert_eq!(
        desk.act(&id, "confirm", json!({ "reference": "R1" }))
            .await
            .expect(200)["reference"],
        "R1"
    );
    assert_eq!(
        desk.credits("T1").await,
        [
            "principal 250000 confirmed",
            "compensation 20000 instructed"
        ]
    );
    assert!(desk.api.items("/v1/recoveries").await.is_empty());
    assert_eq!(status_of(&desk, &dispute_id).await, "auto_reversed");
    desk.try_raise("T1", json!({}))
        .await
        .refused(409, "already_refunded");
}

#[tokio::test]
async fn unclaimed_compensation_is_replaced_or_cancelled_when_a_report_changes_what_is_owed() {
    let (desk, _) = disputed(json!({})).await;
    desk.pay("T1", "2026-11-20T12:00:00+05:30").await;
    // The money had in fact come back five days earlier.
    desk.feed("T1", later("reversed")).await;
    assert_eq!(
        desk.credits("T1").await[1..],
        [
            "compensation 70000 cancelled",
            "compensation 20000 instructed"
        ]
    );

    desk.dispute_payment("T2", json!({})).await;
    desk.wait_until_idle().await;
    desk.pay("T2", "2026-11-14T12:00:00+05:30").await;
    desk.feed("T2", later("succeeded")).await;
    assert_eq!(
        desk.credits("T2").await,
        ["principal 250000 confirmed", "compensation 10000 cancelled"]
    );
}

#[tokio::test]
async fn a_report_of_success_does_not_cancel_the_refund_of_an_unauthorised_payment() {
    let desk = Desk::running().await;
    desk.feed("T1", json!({ "status": "pending" })).await;
    let dispute_id = desk
        .raise("T1", json!({ "reason_code": "unauthorized" }))
        .await;
    assert_eq!(
        uphold(&desk.api, &dispute_id, None).await.expect(200)["reason_code"],
        "unauthorised"
    );
    desk.feed("T1", later("succeeded")).await;
    assert_eq!(desk.credits("T1").await, ["principal 250000 instructed"]);
}

#[tokio::test]
async fn two_disputes_that_lose_their_credits_reopen_in_turn() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({ "status": "succeeded" })).await;
    let mut ids = Vec::new();
    let part = json!({ "reason_code": "duplicate", "amount_paise": 1000 });
    for _ in 0..2 {
        let id = desk.raise("T1", part.clone()).await;
        uphold(&desk.api, &id, None).await.expect(200);
        ids.push(id);
    }
    desk.feed("T1", later("failed_not_debited")).await;
    for id in &ids {
        uphold(&desk.api, id, None)
            .await
            .refused(409, "nothing_debited");
        let withdrawal = json!({ "status": "withdrawn", "expected_status": "investigating" });
        desk.transition(id, withdrawal).await.expect(200);
    }
}

#[tokio::test]
async fn only_the_claimant_or_an_admin_can_fail_a_claim() {
    let (desk, _) = disputed(json!({})).await;
    let paying = desk.caller(nivaran_domain::Role::Feed).await;
    let stale = desk.caller(nivaran_domain::Role::Feed).await;
    let id = desk.credit_id("T1").await;
    let reason = json!({ "reason": "Frozen." });
    paying
        .post(&format!("/v1/credits/{id}/claim"), &json!({}))
        .await
        .expect(200);
    stale
        .post(&format!("/v1/credits/{id}/fail"), &reason)
        .await
        .refused(409, "credit_already_claimed");
    desk.act(&id, "fail", reason).await.expect(200);
}

#[tokio::test]
async fn core_bankings_own_date_counts_even_if_the_feed_confirmed_first() {
    let (desk, _) = disputed(json!({})).await;
    desk.backdate_postings("T1").await;
    let id = desk.credit_id("T1").await;
    desk.feed("T1", reversal_naming(&id)).await;
    confirm(&desk, &id, "2026-11-13T20:00:00+05:30")
        .await
        .expect(200);
    assert_eq!(
        desk.credits("T1").await,
        ["principal 250000 confirmed", "compensation 20000 cancelled"]
    );
}
