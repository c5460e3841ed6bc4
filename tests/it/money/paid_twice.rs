use chrono::{DateTime, TimeDelta, Utc};
use nivaran_tests::casework::{register, reject};
use nivaran_tests::desk::{dated, on};
use nivaran_tests::http::text;
use nivaran_tests::until;
use serde_json::json;

use super::bank::{Bank, NOTHING, ago, describe, of_2027};
use crate::desk::fixtures::{reason, status_of};

#[tokio::test]
async fn the_worker_gives_the_switch_two_hours_to_reverse_a_payment_itself() {
    let bank = Bank::open().await;
    bank.start_pipeline(&[]).await;
    let begun = nivaran_desk::now() - TimeDelta::minutes(2);
    let dispute_id = bank
        .dispute_payment("T", json!({ "initiated_at": begun }))
        .await;
    bank.wait_until_idle().await;
    let timeline = bank.timeline(&dispute_id).await;
    let declined = timeline
        .iter()
        .find(|entry| entry["kind"] == "auto_reversal_declined");
    let until: DateTime<Utc> = text(&declined.unwrap()["detail"], "waits_until")
        .parse()
        .unwrap();
    assert_eq!(until, begun + TimeDelta::hours(2));
    assert_eq!(bank.post_all().await, NOTHING);

    let reversed = json!({ "status": "reversed", "status_at": Utc::now() });
    bank.update("T", reversed).await;
    assert_eq!(status_of(&bank, &dispute_id).await, "reversed_elsewhere");
    assert_eq!(bank.post_all().await, NOTHING);
}

#[tokio::test]
async fn the_worker_reverses_a_payment_once_its_wait_has_ended() {
    let bank = Bank::open().await;
    bank.start_pipeline(&[]).await;
    let begun = ago(TimeDelta::hours(2) - TimeDelta::seconds(3));
    let dispute_id = bank
        .dispute_payment("T", json!({ "initiated_at": begun }))
        .await;
    until("it was reversed", async || {
        bank.dispute(&dispute_id).await["status"] == "auto_reversed"
    })
    .await;
    assert_eq!(bank.post_all().await, ["credit principal 2500"]);
}

async fn dispute_a_part(bank: &Bank, txn_id: &str) -> String {
    bank.card(txn_id, 10_000, json!({})).await;
    let part = json!({ "reason_code": "amount_mismatch", "amount_paise": 200_000 });
    bank.raise(txn_id, part).await
}

#[tokio::test]
async fn a_refund_that_came_after_a_dispute_counts_against_its_claim_in_either_order() {
    let bank = Bank::open().await;
    let refunded_first = dispute_a_part(&bank, "A").await;
    bank.refund("A", 2_000).await;
    bank.uphold(&refunded_first, None)
        .await
        .refused(409, "invalid_transition");
    let upheld_first = dispute_a_part(&bank, "B").await;
    bank.grant(&upheld_first).await;
    bank.refund("B", 2_000).await;

    assert_eq!(bank.post_all().await, NOTHING);
    for dispute_id in [refunded_first, upheld_first] {
        assert_eq!(status_of(&bank, &dispute_id).await, "reversed_elsewhere");
    }

    // One that was on record already is not what the customer complains of.
    let report = json!({ "refunded_paise": 200_000, "status_at": on("11-13") });
    bank.card("C", 10_000, report).await;
    let later = dispute_a_part(&bank, "C").await;
    bank.grant(&later).await;
    assert_eq!(bank.post_all().await, ["credit principal 2000"]);
}

#[tokio::test]
async fn a_second_uphold_for_the_same_reason_needs_an_amount() {
    let bank = Bank::open().await;
    let first = dispute_a_part(&bank, "T").await;
    bank.grant(&first).await;
    assert_eq!(bank.post_all().await, ["credit principal 2000"]);

    let again = reason("amount_mismatch");
    let second = bank.raise("T", again.clone()).await;
    bank.uphold(&second, None).await.invalid("amount_paise");
    bank.uphold(&second, Some(300)).await.expect(200);

    let line = json!([{ "txn_id": "T", "amount_paise": 50_000 }]);
    let complaint = register(&bank.api, line, again).await.expect(201);
    assert_eq!(complaint["payments"][0]["amount_paise"], 50_000);
    bank.grant(text(&complaint["payments"][0], "dispute_id"))
        .await;
    assert_eq!(
        bank.post_all().await,
        ["credit principal 300", "credit principal 500"]
    );
}

#[tokio::test]
async fn a_new_refund_waits_until_the_debit_of_provisional_credit_is_confirmed() {
    for does_the_debit_fail in [true, false] {
        let bank = Bank::open().await;
        let begun = json!({ "initiated_at": ago(TimeDelta::hours(3)) });
        let fraud = bank.fraud_credited("T", 40_000, begun).await;
        reject(&bank.first, &fraud).await.expect(200);
        let debit = bank.claim_postings().await.remove(0);
        assert_eq!(describe(&debit), "debit provisional 40000");
        let failed = json!({ "status": "failed_debited", "status_at": Utc::now() });
        bank.update("T", failed).await;
        bank.grant(&bank.raise("T", json!({})).await).await;
        assert_eq!(bank.post_all().await, NOTHING);

        if does_the_debit_fail {
            bank.fail(&debit).await;
            bank.let_the_pause_pass().await;
            // What the customer holds is their refund now.
            assert_eq!(bank.post_all().await, ["release provisional 40000"]);
        } else {
            bank.post(&debit, json!({})).await;
            assert_eq!(bank.post_all().await, ["credit principal 40000"]);
        }
        bank.assert_position("T", "principal", [40_000, 40_000, 40_000, 0])
            .await;
    }
}

#[tokio::test]
async fn an_undated_status_that_contradicts_a_dated_one_is_refused() {
    let bank = Bank::open().await;
    bank.feed("T", json!({ "status": "pending" })).await;
    bank.feed("T", dated("failed_debited", "11-13")).await;
    let refusal = bank.report("T", json!({ "status": "succeeded" })).await;
    assert!(text(&refusal.refused(409, "status_conflict"), "detail").contains("status_at"));

    for repeat in [
        json!({ "status": "pending" }),
        json!({}),
        dated("failed_debited", "11-13"),
    ] {
        assert_eq!(
            bank.report("T", repeat).await.expect(200)["status"],
            "failed_debited"
        );
    }
    assert_eq!(
        bank.report("T", dated("succeeded", "11-14"))
            .await
            .expect(200)["status"],
        "succeeded"
    );
}

#[tokio::test]
async fn compensation_that_others_have_paid_counts_towards_what_is_owed() {
    let bank = Bank::open().await;
    bank.dispute_payment("T", json!({})).await;
    // Due on the 13th, so ten days late.
    bank.feed("T", dated("reversed", "11-23")).await;
    bank.assert_position("T", "compensation", [1_000, 1_000, 0, 0])
        .await;
    for paise in [70_000, 20_000] {
        let paid = json!({ "compensation_paid_paise": paise });
        assert_eq!(
            bank.update("T", paid).await["compensation_paid_paise"],
            70_000
        );
    }
    assert_eq!(bank.post_all().await, ["credit compensation 300"]);

    bank.update("T", json!({ "compensation_paid_paise": 100_000 }))
        .await;
    assert_eq!(bank.recoveries().await, ["T 300"]);
}

#[tokio::test]
async fn blocked_provisional_credit_is_released_only_once_its_debit_is_confirmed() {
    let bank = Bank::open().await;
    let dispute_id = bank.fraud_credited("T", 40_000, of_2027()).await;
    bank.uphold(&dispute_id, Some(1_000)).await.expect(200);
    let credit = async || bank.api.items("/v1/credits?txn_id=T").await.remove(0);

    let offered = bank.claim_postings().await;
    assert_eq!(
        Vec::from_iter(offered.iter().map(describe)),
        ["debit provisional 39000"]
    );
    assert_eq!(credit().await["spendable"], false);
    assert_eq!(bank.post(&offered[0], json!({})).await["status"], 200);
    assert_eq!(credit().await["spendable"], true);

    let release = bank.claim_postings().await.remove(0);
    assert_eq!(describe(&release), "release provisional 1000");
    assert_eq!(release["releases"], credit().await["ledger_key"]);
    assert_eq!(release["account_ref"], "acct_1");
    // Nothing waits for a release.
    assert!(bank.dispute(&dispute_id).await["settled_at"].is_string());
}
