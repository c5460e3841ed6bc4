//! The debit that takes provisional credit back.

use chrono::Utc;
use nivaran_tests::casework::{act, reject, reopen, uphold};
use nivaran_tests::desk::Desk;
use serde_json::json;

use super::{advance, card_payment, debits, fraud, paid_fraud, post_debit, rejected_fraud};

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
    let by_account = "SELECT account_ref || ' ' || amount_paise FROM ops.postings WHERE direction = 'debit' ORDER BY 1";
    assert_eq!(desk.db.texts(by_account).await, ["A 100000", "B 150000"]);
}

#[tokio::test]
async fn a_debit_waits_for_the_credit_and_a_failed_claim_cancels_both() {
    let desk = Desk::api_only().await;
    let (paid, frozen) = (json!({ "reference": "R" }), json!({ "reason": "Frozen." }));
    for (txn_id, action, body, credit, debit) in [
        ("PAID", "confirm", paid, "confirmed", "instructed"),
        ("FAILED", "fail", frozen, "cancelled", "cancelled"),
    ] {
        let id = fraud(&desk, txn_id).await;
        advance(&desk, &id, None).await.expect(201);
        let credit_id = desk.claim_newest(txn_id).await;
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
async fn reopening_cancels_an_unclaimed_debit_and_an_uphold_waits_for_a_claimed_one() {
    let desk = Desk::api_only().await;
    let id = rejected_fraud(&desk, "T1").await;
    reopen(&desk.api, &id).await.expect(200);
    reject(&desk.api, &id).await.expect(200);
    post_debit(&desk, "T1", "claim").await.expect(200);
    reopen(&desk.api, &id).await.expect(200);
    uphold(&desk.api, &id, None).await.expect(200);
    assert_eq!(
        debits(&desk, "T1").await,
        ["250000 cancelled", "250000 claimed"]
    );
    let paid_once = ["provisional 250000 confirmed"];
    assert_eq!(desk.credits("T1").await, paid_once);

    post_debit(&desk, "T1", "fail").await.expect(200);
    assert_eq!(debits(&desk, "T1").await[1], "250000 cancelled");
    assert_eq!(desk.credits("T1").await, paid_once);
    let dispute = desk.dispute(&id).await;
    assert_eq!(dispute["status"], "upheld");
    assert_eq!(dispute["paid_paise"], 250_000);

    let id = rejected_fraud(&desk, "T2").await;
    post_debit(&desk, "T2", "claim").await.expect(200);
    reopen(&desk.api, &id).await.expect(200);
    uphold(&desk.api, &id, None).await.expect(200);
    post_debit(&desk, "T2", "confirm").await.expect(200);
    assert_eq!(
        desk.credits("T2").await[1..],
        ["principal 250000 instructed"]
    );
}

#[tokio::test]
async fn of_a_claim_of_a_debit_and_a_reopening_at_once_one_wins() {
    let desk = Desk::api_only().await;
    let id = rejected_fraud(&desk, "T1").await;
    let held = desk.db.locking_payments().await;
    let (claim, reopening, ()) = tokio::join!(
        post_debit(&desk, "T1", "claim"),
        reopen(&desk.api, &id),
        desk.db.release_to(2, held)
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
async fn a_redaction_reaches_a_debits_failure() {
    let desk = Desk::api_only().await;
    let id = rejected_fraud(&desk, "T1").await;
    post_debit(&desk, "T1", "claim").await.expect(200);
    post_debit(&desk, "T1", "fail").await.expect(200);
    let entry = desk.timeline(&id).await.pop().unwrap();
    let redaction = json!({ "entry_id": entry["entry_id"], "reason": "A card number." });
    assert!(act(&desk.api, &id, "redactions", redaction).await.status < 300);
    for table in ["postings", "timeline"] {
        let with_the_card = format!("ops.{table} r WHERE r::text LIKE '%4111 1111%'");
        assert_eq!(desk.db.count(&with_the_card).await, 0, "{table}");
    }
}
