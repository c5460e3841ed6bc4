//! Refunds that a merchant or another bank made, through HTTP and the real worker.

use nivaran_tests::desk::{dated, on};
use serde_json::{Value, json};

use super::fixtures::{confirm, count_entries, dated_with, status_of};
use super::one_payment::Payment;

/// The payment succeeded, and the merchant has returned this much of it in all.
fn refunded(paise: i64) -> Value {
    json!({ "status": "succeeded", "refunded_paise": paise })
}

#[tokio::test]
async fn what_a_merchant_has_refunded_cannot_be_claimed() {
    let payment = Payment::new("ecom", 5000).await;
    payment.update(refunded(200_000)).await;
    let stored = payment.update(refunded(100_000)).await;
    assert_eq!(
        stored["refunded_paise"], 200_000,
        "the highest value stands"
    );

    let claim = json!({ "reason_code": "duplicate", "amount_paise": 300_001 });
    let too_much = payment.try_raise("T1", claim).await;
    assert_eq!(
        too_much.refused(422, "amount_exceeds_remaining")["remaining_paise"],
        300_000
    );
    payment.uphold("goods_not_received", 3000).await;
    for reason in ["goods_not_received", "failed_but_debited"] {
        payment
            .try_raise("T1", json!({ "reason_code": reason }))
            .await
            .refused(409, "already_refunded");
    }
}

#[tokio::test]
async fn a_refund_by_others_cuts_an_unclaimed_principal_and_makes_a_claimed_one_a_recovery() {
    let payment = Payment::usual("succeeded").await;
    let (dispute_id, _) = payment.uphold("goods_not_received", 2500).await;
    payment.update(refunded(100_000)).await;
    payment
        .assert_credits(&["principal 250000 cancelled", "principal 150000 instructed"])
        .await;

    let credit_id = payment.credit_id("T1").await;
    payment.claim_credit(&credit_id).await;
    for _ in 0..2 {
        payment.update(refunded(120_000)).await;
    }
    assert_eq!(
        payment.to_recover().await,
        ["20000: money has come back by another way"]
    );

    payment.fail_credit(&credit_id).await;
    payment.pay("T1", &on("11-20")).await;
    assert_eq!(
        payment.credits("T1").await[1..],
        ["principal 150000 cancelled", "principal 130000 confirmed"]
    );
    assert_eq!(
        payment
            .fields(&dispute_id, ["granted_paise", "paid_paise"])
            .await,
        json!([250_000, 130_000])
    );
    let refunds = count_entries(&payment, &dispute_id, "refunded_elsewhere").await;
    assert_eq!(refunds, 2);
}

#[tokio::test]
async fn a_refund_is_dated_by_the_earliest_report_of_it_and_a_failed_payment_needs_that_date() {
    let payment = Payment::usual("failed_debited").await;
    let dispute_id = payment.complain(json!({})).await;
    payment
        .try_update(json!({ "refunded_paise": 250_000 }))
        .await
        .invalid("status_at");
    for paise in [-1, 250_001] {
        payment
            .try_update(json!({ "refunded_paise": paise }))
            .await
            .invalid("refunded_paise");
    }
    for day in ["11-20", "11-15", "11-25"] {
        let refund = dated_with("failed_debited", day, json!({ "refunded_paise": 250_000 }));
        payment.update(refund).await;
    }
    payment
        .assert_credits(&[
            "compensation 70000 cancelled",
            "compensation 20000 instructed",
        ])
        .await;
    assert_eq!(status_of(&payment, &dispute_id).await, "reversed_elsewhere");
}

#[tokio::test]
async fn a_refund_of_a_payment_that_debited_nothing_earns_no_compensation() {
    let payment = Payment::usual("pending").await;
    let (_, credit_id) = payment.uphold("failed_but_debited", 2500).await;
    payment.claim_credit(&credit_id).await;
    payment.update(dated("failed_not_debited", "11-15")).await;
    payment.backdate_postings("T1").await;
    confirm(&payment, &credit_id, &on("11-20"))
        .await
        .expect(200);
    payment
        .assert_credits(&["principal 250000 confirmed"])
        .await;
    assert_eq!(
        payment.to_recover().await,
        ["250000: the transaction is failed_not_debited"]
    );
}
