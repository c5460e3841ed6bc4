//! Giving provisional credit, and what it does to its case.

use chrono::Utc;
use nivaran_domain::Role;
use nivaran_tests::casework::{
    act, approve, desk_with, person, raise_as, reject, reopen, txn_ids, uphold, withdraw,
};
use nivaran_tests::desk::Desk;
use serde_json::json;

use super::{advance, card_payment, debits, fraud, paid_fraud};
use crate::casework::approvals::LIMIT;
use crate::desk::fixtures::reason;
use crate::desk::guards::{assert_refused, new_credit};

#[tokio::test]
async fn an_uphold_pays_the_rest_and_a_smaller_one_cancels_unclaimed_provisional_credit() {
    let desk = Desk::api_only().await;
    let part = fraud(&desk, "PART").await;
    let credit = advance(&desk, &part, Some(100_000)).await.expect(201);
    assert_eq!(
        (&credit["value_date"], &credit["spendable"]),
        (&json!("2026-11-12"), &json!(true))
    );
    let too_much = advance(&desk, &part, Some(150_001)).await;
    assert_eq!(
        too_much.refused(422, "amount_exceeds_remaining")["remaining_paise"],
        150_000
    );
    uphold(&desk.api, &part, None).await.expect(200);
    assert_eq!(
        desk.credits("PART").await,
        [
            "provisional 100000 instructed",
            "principal 150000 instructed"
        ]
    );

    let cut = fraud(&desk, "CUT").await;
    advance(&desk, &cut, None).await.expect(201);
    advance(&desk, &cut, None)
        .await
        .refused(409, "already_refunded");
    uphold(&desk.api, &cut, Some(100_000)).await.expect(200);
    assert_eq!(
        desk.credits("CUT").await,
        [
            "provisional 250000 cancelled",
            "principal 100000 instructed"
        ]
    );
    assert!(debits(&desk, "CUT").await.is_empty());
}

#[tokio::test]
async fn a_provisional_credit_is_listed_unless_another_kind_is_asked_for() {
    let desk = Desk::api_only().await;
    advance(&desk, &fraud(&desk, "T1").await, None)
        .await
        .expect(201);
    for (query, count) in [
        ("", 1),
        ("status=instructed", 1),
        ("kind=principal", 0),
        ("kind=provisional&status=instructed", 1),
        ("txn_id=T1", 1),
    ] {
        let listed = desk.api.items(&format!("/v1/credits?{query}")).await;
        assert_eq!(listed.len(), count, "{query}");
    }
}

#[tokio::test]
async fn a_credited_case_cannot_be_withdrawn_and_a_reversal_makes_a_recovery_but_no_debit() {
    let desk = Desk::api_only().await;
    let id = paid_fraud(&desk, "T1").await;
    withdraw(&desk.api, &id)
        .await
        .refused(409, "cannot_withdraw");
    let change = json!({ "reason_code": "duplicate", "note": "Twice." });
    act(&desk.api, &id, "reason", change)
        .await
        .refused(409, "invalid_transition");

    let report = card_payment(json!({ "status": "reversed", "status_at": Utc::now() }));
    desk.feed("T1", report).await;
    assert_eq!(desk.dispute(&id).await["status"], "reversed_elsewhere");
    assert_eq!(
        desk.api.items("/v1/recoveries").await[0]["amount_paise"],
        250_000
    );
    assert!(debits(&desk, "T1").await.is_empty());
}

#[tokio::test]
async fn a_reversal_that_names_the_provisional_credit_confirms_it_and_leaves_the_decision_open() {
    let desk = Desk::api_only().await;
    let id = fraud(&desk, "T1").await;
    let credit = advance(&desk, &id, None).await.expect(201);
    let named =
        json!({ "status": "reversed", "status_at": Utc::now(), "credit_id": credit["credit_id"] });
    assert_eq!(
        desk.report("T1", card_payment(named)).await.expect(200)["status"],
        "succeeded"
    );
    assert_eq!(desk.credits("T1").await, ["provisional 250000 confirmed"]);
    uphold(&desk.api, &id, None).await.expect(200);
    assert_eq!(
        desk.api.get("/v1/transactions/T1").await.json["status"],
        "reversed"
    );
    reopen(&desk.api, &id)
        .await
        .refused(409, "refund_under_way");
}

#[tokio::test]
async fn kept_credit_on_a_failed_payment_earns_compensation_up_to_the_day_it_was_paid() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({})).await;
    let id = desk.raise("T1", reason("unauthorised")).await;
    advance(&desk, &id, None).await.expect(201);
    desk.pay("T1", "2026-11-20T06:30:00Z").await;
    uphold(&desk.api, &id, None).await.expect(200);
    assert_eq!(
        desk.credits("T1").await[1..],
        ["compensation 70000 instructed"]
    );
    let one_more = new_credit("T1", "compensation", 1);
    assert_refused(&desk, &one_more, "compensation_within_owed").await;
}

#[tokio::test]
async fn provisional_credit_needs_a_fraud_raised_by_another_and_one_approval_above_the_limit() {
    let desk = desk_with(&LIMIT).await;
    let other = desk.dispute_payment("OTHER", json!({})).await;
    advance(&desk, &other, None)
        .await
        .refused(409, "not_unauthorised");

    let supervisor = person(&desk, "lead", Role::Supervisor).await;
    desk.feed("OWN", card_payment(json!({}))).await;
    let own = raise_as(&supervisor, "OWN", reason("unauthorised")).await;
    act(&supervisor, &own, "provisional-credit", json!({}))
        .await
        .refused(403, "own_dispute");

    let id = fraud(&desk, "T1").await;
    advance(&desk, &id, Some(100)).await.expect(201);
    let proposal = advance(&desk, &id, None).await.expect(202)["pending_approval"].take();
    assert_eq!(
        (&proposal["provisional"], &proposal["amount_paise"]),
        (&json!(true), &json!(249_900))
    );
    assert_eq!(desk.credits("T1").await, ["provisional 100 instructed"]);
    let approved = approve(&supervisor, &id).await.expect(200);
    assert!(approved["status"] == "open" && approved["pending_approval"].is_null());
    approve(&supervisor, &id)
        .await
        .refused(409, "nothing_to_approve");
    assert_eq!(
        desk.credits("T1").await,
        [
            "provisional 100 instructed",
            "provisional 249900 instructed"
        ]
    );
}

#[tokio::test]
async fn past_90_days_the_case_says_that_payment_is_due_and_no_debit_is_made() {
    let desk = Desk::running().await;
    let long_ago = "2026-08-03T06:30:00Z";
    desk.feed("T1", card_payment(json!({ "initiated_at": long_ago })))
        .await;
    let complaint = json!({ "reason_code": "unauthorised", "complained_at": long_ago });
    let id = desk.raise("T1", complaint).await;
    desk.db
        .await_count("ops.timeline WHERE kind LIKE '%breached'", 2)
        .await;
    let dispute = desk.dispute(&id).await;
    assert_eq!(
        [&dispute["payment_due"], &dispute["provisional_overdue"]],
        [true, true]
    );
    assert_eq!(dispute["provisional_due_at"], "2026-08-17T18:30:00Z");
    assert!(desk.credits("T1").await.is_empty());
    let overdue = "/v1/disputes?provisional_overdue=true";
    assert_eq!(txn_ids(&desk.api, overdue).await, ["T1"]);
    let waiting = desk.api.get("/v1/stats").await.json["waiting"].take();
    assert_eq!(waiting["provisional_credits"]["count"], 1);

    for (paise, still_overdue) in [(Some(1), 1), (None, 0)] {
        advance(&desk, &id, paise).await.expect(201);
        desk.pay("T1", &Utc::now().to_rfc3339()).await;
        assert_eq!(txn_ids(&desk.api, overdue).await.len(), still_overdue);
    }
    reject(&desk.api, &id).await.refused(409, "payment_due");
    assert!(debits(&desk, "T1").await.is_empty());
}
