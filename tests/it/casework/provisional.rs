//! Provisional credit and debits. The payment is ₹2,500 by card.

use chrono::Utc;
use nivaran_domain::Role;
use nivaran_tests::desk::{Desk, merged};
use nivaran_tests::http::{Reply, text};
use serde_json::{Value, json};

use super::approvals::LIMIT;
use super::{act, approve, desk_with, person, reject, reopen, txn_ids, uphold, withdraw};
use crate::desk::guards::{assert_refused, new_credit};

fn card_payment(changes: Value) -> Value {
    let usual = json!({ "channel": "ecom", "status": "succeeded", "account_ref": "A" });
    merged(usual, changes)
}

async fn fraud(desk: &Desk, txn_id: &str) -> String {
    desk.feed(txn_id, card_payment(json!({}))).await;
    desk.raise(txn_id, json!({ "reason_code": "unauthorised" }))
        .await
}

async fn advance(desk: &Desk, dispute_id: &str, paise: Option<i64>) -> Reply {
    act(
        &desk.api,
        dispute_id,
        "provisional-credit",
        json!({ "amount_paise": paise }),
    )
    .await
}

/// A dispute whose provisional credit is paid in full.
async fn paid_fraud(desk: &Desk, txn_id: &str) -> String {
    let dispute_id = fraud(desk, txn_id).await;
    advance(desk, &dispute_id, None).await.expect(201);
    desk.pay(txn_id, &Utc::now().to_rfc3339()).await;
    dispute_id
}

/// Each as `PAISE STATUS`.
async fn debits(desk: &Desk, txn_id: &str) -> Vec<String> {
    let debits = desk.api.items(&format!("/v1/debits?txn_id={txn_id}")).await;
    let describe = |debit: &Value| format!("{} {}", debit["amount_paise"], text(debit, "status"));
    debits.iter().map(describe).collect()
}

/// Claims, confirms or fails the payment's newest debit.
async fn post_debit(desk: &Desk, txn_id: &str, action: &str) -> Reply {
    let debits = desk.api.items(&format!("/v1/debits?txn_id={txn_id}")).await;
    let path = format!(
        "/v1/debits/{}/{action}",
        text(debits.last().unwrap(), "debit_id")
    );
    let body = match action {
        "confirm" => json!({ "reference": "CBS-9" }),
        "fail" => json!({ "reason": "Card 4111 1111 1111 1111 is over its limit." }),
        _ => json!({}),
    };
    desk.api.post(&path, &body).await
}

#[tokio::test]
async fn a_decision_takes_back_the_paid_credit_that_it_does_not_grant() {
    let desk = Desk::api_only().await;
    for (txn_id, granted, taken) in [
        ("FULL", 250_000, None),
        ("PART", 100_000, Some(150_000)),
        ("NONE", 0, Some(250_000)),
    ] {
        let id = paid_fraud(&desk, txn_id).await;
        desk.feed(txn_id, card_payment(json!({ "account_ref": "B" })))
            .await;
        let decision = match granted {
            0 => reject(&desk.api, &id).await,
            _ => uphold(&desk.api, &id, Some(granted)).await,
        };
        assert!(decision.expect(200)["settled_at"].is_string());
        assert_eq!(desk.credits(txn_id).await, ["provisional 250000 confirmed"]);
        assert_eq!(
            debits(&desk, txn_id).await,
            Vec::from_iter(taken.map(|paise| format!("{paise} instructed")))
        );
        if taken.is_some() {
            post_debit(&desk, txn_id, "confirm")
                .await
                .refused(409, "debit_not_claimed");
            assert_eq!(
                post_debit(&desk, txn_id, "claim").await.expect(200)["account_ref"],
                "A"
            );
            post_debit(&desk, txn_id, "claim")
                .await
                .refused(409, "debit_already_claimed");
            post_debit(&desk, txn_id, "confirm").await.expect(200);
            post_debit(&desk, txn_id, "confirm").await.expect(200);
        }
        assert_eq!(desk.dispute(&id).await["paid_paise"], granted);
    }
    let summary = desk.api.get("/v1/reports/summary").await.expect(200);
    let money = [
        "principal_paid_paise",
        "provisional_paid_paise",
        "debited_paise",
    ];
    assert_eq!(
        money.map(|figure| summary[figure].clone()),
        [0, 750_000, 400_000]
    );
}

#[tokio::test]
async fn an_uphold_pays_what_the_credit_left_and_a_smaller_one_cancels_it_if_unclaimed() {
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
async fn each_account_is_debited_what_it_was_given() {
    let desk = Desk::api_only().await;
    let id = fraud(&desk, "T1").await;
    for paise in [Some(100_000), None] {
        advance(&desk, &id, paise).await.expect(201);
        desk.pay("T1", &Utc::now().to_rfc3339()).await;
        desk.feed("T1", card_payment(json!({ "account_ref": "B" })))
            .await;
    }
    reject(&desk.api, &id).await.expect(200);
    let by_account = "SELECT account_ref || ' ' || amount_paise FROM ops.debits ORDER BY 1";
    assert_eq!(desk.db.texts(by_account).await, ["A 100000", "B 150000"]);
}

#[tokio::test]
async fn only_a_poller_that_asks_for_provisional_credits_is_given_them() {
    let desk = Desk::api_only().await;
    advance(&desk, &fraud(&desk, "T1").await, None)
        .await
        .expect(201);
    for (query, count) in [
        ("", 0),
        ("status=instructed", 0),
        ("kind=principal", 0),
        ("kind=provisional&status=instructed", 1),
        ("txn_id=T1", 1),
    ] {
        assert_eq!(
            desk.api.items(&format!("/v1/credits?{query}")).await.len(),
            count,
            "{query}"
        );
    }
}

#[tokio::test]
async fn a_debit_waits_for_the_credit_and_a_failed_claim_cancels_both() {
    let desk = Desk::api_only().await;
    for (txn_id, action, body, credit, debit) in [
        (
            "PAID",
            "confirm",
            json!({ "reference": "R" }),
            "confirmed",
            "instructed",
        ),
        (
            "FAILED",
            "fail",
            json!({ "reason": "Frozen." }),
            "cancelled",
            "cancelled",
        ),
    ] {
        let id = fraud(&desk, txn_id).await;
        advance(&desk, &id, None).await.expect(201);
        let credit_id = desk.credit_id(txn_id).await;
        desk.act(&credit_id, "claim", json!({})).await.expect(200);
        reject(&desk.api, &id).await.expect(200);
        post_debit(&desk, txn_id, "claim")
            .await
            .refused(409, "debit_waits");
        desk.act(&credit_id, action, body).await.expect(200);
        assert_eq!(
            desk.credits(txn_id).await,
            [format!("provisional 250000 {credit}")]
        );
        assert_eq!(debits(&desk, txn_id).await, [format!("250000 {debit}")]);
    }
    post_debit(&desk, "PAID", "claim").await.expect(200);
    post_debit(&desk, "FAILED", "claim")
        .await
        .refused(409, "debit_cancelled");
}

#[tokio::test]
async fn reopening_cancels_an_unclaimed_debit_and_an_uphold_allows_for_a_claimed_one() {
    let desk = Desk::api_only().await;
    let id = paid_fraud(&desk, "T1").await;
    reject(&desk.api, &id).await.expect(200);
    desk.try_raise("T1", json!({ "reason_code": "duplicate" }))
        .await
        .refused(409, "already_refunded");
    reopen(&desk.api, &id).await.expect(200);
    reject(&desk.api, &id).await.expect(200);
    post_debit(&desk, "T1", "claim").await.expect(200);
    reopen(&desk.api, &id).await.expect(200);
    uphold(&desk.api, &id, None).await.expect(200);
    assert_eq!(
        debits(&desk, "T1").await,
        ["250000 cancelled", "250000 claimed"]
    );
    assert_eq!(
        desk.credits("T1").await[1..],
        ["principal 250000 instructed"]
    );

    post_debit(&desk, "T1", "fail").await.expect(200);
    assert_eq!(debits(&desk, "T1").await[1], "250000 cancelled");
    assert_eq!(
        desk.credits("T1").await[1..],
        ["principal 250000 cancelled"]
    );
    let dispute = desk.dispute(&id).await;
    assert_eq!(
        (text(&dispute, "status"), &dispute["paid_paise"]),
        ("upheld", &json!(250_000))
    );
}

#[tokio::test]
async fn of_a_claim_of_a_debit_and_a_reopening_at_once_one_wins() {
    let desk = Desk::api_only().await;
    let id = paid_fraud(&desk, "T1").await;
    reject(&desk.api, &id).await.expect(200);
    let held = desk
        .db
        .holding("SELECT FROM ops.transactions FOR UPDATE")
        .await;
    let (claim, reopening, ()) = tokio::join!(
        post_debit(&desk, "T1", "claim"),
        reopen(&desk.api, &id),
        async {
            desk.db.await_lock_waiters(2).await;
            held.commit().await.unwrap();
        }
    );
    reopening.expect(200);
    let status = if claim.status == 200 {
        "claimed"
    } else {
        "cancelled"
    };
    assert_eq!(debits(&desk, "T1").await, [format!("250000 {status}")]);
}

#[tokio::test]
async fn only_a_supervisor_ends_such_a_case_and_a_reversal_opens_a_review_but_no_debit() {
    let desk = Desk::api_only().await;
    let id = paid_fraud(&desk, "T1").await;
    withdraw(&desk.api, &id)
        .await
        .refused(409, "cannot_withdraw");
    let reason = json!({ "reason_code": "duplicate", "note": "Twice." });
    act(&desk.api, &id, "reason", reason)
        .await
        .refused(409, "invalid_transition");

    desk.feed(
        "T1",
        card_payment(json!({ "status": "reversed", "status_at": Utc::now() })),
    )
    .await;
    assert_eq!(desk.dispute(&id).await["status"], "reversed_elsewhere");
    assert_eq!(
        desk.api.items("/v1/reviews?txn_id=T1").await[0]["kind"],
        "recovery"
    );
    assert!(debits(&desk, "T1").await.is_empty());
}

#[tokio::test]
async fn a_reversal_that_names_it_confirms_it_and_leaves_the_decision_open() {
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
    let id = desk
        .raise("T1", json!({ "reason_code": "unauthorised" }))
        .await;
    advance(&desk, &id, None).await.expect(201);
    desk.pay("T1", "2026-11-20T06:30:00Z").await;
    uphold(&desk.api, &id, None).await.expect(200);
    assert_eq!(
        desk.credits("T1").await[1..],
        ["compensation 70000 instructed"]
    );
    assert_refused(
        &desk,
        &new_credit("T1", "compensation", 1),
        "compensation_within_owed",
    )
    .await;
}

#[tokio::test]
async fn it_needs_an_unauthorised_payment_another_person_and_above_the_limit_a_second() {
    let desk = desk_with(&LIMIT).await;
    let other = desk.dispute_payment("OTHER", json!({})).await;
    advance(&desk, &other, None)
        .await
        .refused(409, "not_unauthorised");

    let supervisor = person(&desk, "lead", Role::Supervisor).await;
    desk.feed("OWN", card_payment(json!({}))).await;
    let complaint = json!({ "txn_id": "OWN", "reason_code": "unauthorised" });
    let own = supervisor
        .post("/v1/disputes", &complaint)
        .await
        .expect(201);
    act(
        &supervisor,
        text(&own, "dispute_id"),
        "provisional-credit",
        json!({}),
    )
    .await
    .refused(403, "own_dispute");

    let id = fraud(&desk, "T1").await;
    advance(&desk, &id, Some(100)).await.expect(201);
    let proposal = advance(&desk, &id, None).await.expect(202)["pending_approval"].take();
    assert_eq!(
        (&proposal["provisional"], &proposal["amount_paise"]),
        (&json!(true), &json!(249_900))
    );
    assert_eq!(
        approve(&supervisor, &id).await.expect(200)["status"],
        "open"
    );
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
    let id = desk
        .raise(
            "T1",
            json!({ "reason_code": "unauthorised", "complained_at": long_ago }),
        )
        .await;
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
    reject(&desk.api, &id).await.expect(200);
    assert!(debits(&desk, "T1").await.is_empty());
}

#[tokio::test]
async fn a_redaction_reaches_a_debits_failure() {
    let desk = Desk::api_only().await;
    let id = paid_fraud(&desk, "T1").await;
    reject(&desk.api, &id).await.expect(200);
    post_debit(&desk, "T1", "claim").await.expect(200);
    post_debit(&desk, "T1", "fail").await.expect(200);
    let entry = desk.timeline(&id).await.pop().unwrap();
    let redaction = json!({ "entry_id": entry["entry_id"], "reason": "A card number." });
    assert!(act(&desk.api, &id, "redactions", redaction).await.status < 300);
    for table in ["debits", "timeline"] {
        assert_eq!(
            desk.db
                .count(&format!("ops.{table} r WHERE r::text LIKE '%4111 1111%'"))
                .await,
            0,
            "{table}"
        );
    }
}

#[tokio::test]
async fn the_database_keeps_what_is_held_within_the_amount_and_a_debit_within_what_was_paid() {
    let desk = Desk::api_only().await;
    let debit = |txn_id: &str, paise: i64, status: &str| {
        format!(
            "INSERT INTO ops.debits (debit_id, txn_id, dispute_id, amount_paise, status, created_at, failures)
             SELECT 'dbt_x', txn_id, dispute_id, {paise}, '{status}', now(), 0
             FROM ops.disputes WHERE txn_id = '{txn_id}'"
        )
    };
    paid_fraud(&desk, "OPEN").await;
    reject(&desk.api, &paid_fraud(&desk, "REJECTED").await)
        .await
        .expect(200);
    let cut = fraud(&desk, "CUT").await;
    advance(&desk, &cut, Some(100_000)).await.expect(201);
    uphold(&desk.api, &cut, Some(100_000)).await.expect(200);
    let claimed = fraud(&desk, "CLAIMED").await;
    advance(&desk, &claimed, None).await.expect(201);
    desk.act(&desk.credit_id("CLAIMED").await, "claim", json!({}))
        .await
        .expect(200);
    reject(&desk.api, &claimed).await.expect(200);

    for (sql, cause) in [
        (
            new_credit("OPEN", "provisional", 1),
            "principal_within_remainder",
        ),
        (
            new_credit("OPEN", "principal", 1),
            "principal_within_remainder",
        ),
        (
            new_credit("REJECTED", "principal", 1),
            "principal_within_remainder",
        ),
        (new_credit("CUT", "principal", 1), "principal_within_grant"),
        (debit("OPEN", 1, "instructed"), "debit_follows_decision"),
        (debit("REJECTED", 1, "instructed"), "debit_within_paid"),
        (debit("CUT", 1, "instructed"), "debit_within_paid"),
        (
            "UPDATE ops.debits SET status = 'claimed' WHERE txn_id = 'CLAIMED'".into(),
            "debit_within_paid",
        ),
        (
            "UPDATE ops.debits SET amount_paise = 1".into(),
            "cannot change",
        ),
        (
            "UPDATE ops.debits SET status = 'claimed' WHERE txn_id = 'REJECTED';
             UPDATE ops.debits SET status = 'cancelled' WHERE txn_id = 'REJECTED'"
                .into(),
            "cannot change",
        ),
        ("DELETE FROM ops.debits".into(), "does not allow DELETE"),
    ] {
        assert_refused(&desk, &sql, cause).await;
    }
}
