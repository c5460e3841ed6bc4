//! A second desk stands for a database that has lost what the first one did. `scripts/chaos` loses
//! it by a real failover and a real restore.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use nivaran_tests::casework::{reject, reopen};
use nivaran_tests::desk::{dated, on};
use nivaran_tests::http::column;
use serde_json::{Value, json};

use super::bank::{Bank, NOTHING, ago, describe, of_2027};
use crate::desk::fixtures::{reason, upheld};

async fn uphold_twenty(bank: &Bank, order: impl Iterator<Item = i32>) -> Vec<Value> {
    for number in order {
        upheld(bank, &format!("T{number}")).await;
    }
    bank.claim_postings().await
}

#[tokio::test]
async fn the_same_refunds_come_again_under_the_same_ids() {
    let mut ids = Vec::new();
    for is_backwards in [false, true] {
        let order = (0..20).map(|number| if is_backwards { 19 - number } else { number });
        let offered = uphold_twenty(&Bank::open().await, order).await;
        let own = column(&offered, "posting_id").into_iter();
        let own = BTreeSet::from_iter(own.map(str::to_owned));
        assert_eq!(own.len(), 20);
        ids.push(own);
    }
    assert_eq!(ids[0], ids[1]);
}

#[tokio::test]
async fn a_posting_that_was_cancelled_unclaimed_shifts_no_ledger_key() {
    let mut keys = Vec::new();
    for has_a_false_start in [true, false] {
        let bank = Bank::open().await;
        let dispute_id = bank.dispute_payment("T", json!({})).await;
        if has_a_false_start {
            bank.grant(&dispute_id).await;
            reopen(&bank.first, &dispute_id).await.expect(200);
        }
        bank.grant(&dispute_id).await;
        let credit = bank.claim_postings().await.remove(0);
        assert_eq!(
            credit["posting_id"] != credit["ledger_key"],
            has_a_false_start
        );
        keys.push(credit["ledger_key"].clone());
    }
    assert_eq!(keys[0], keys[1]);
}

#[tokio::test]
async fn the_position_follows_the_ledgers_own_date() {
    let bank = Bank::open().await;
    upheld(&bank, "T").await;
    let credit = bank.claim_postings().await.remove(0);
    let known = json!({ "already_posted": true, "posted_at": on("11-15") });
    assert_eq!(
        bank.post(&credit, known).await["posting"]["already_posted"],
        true
    );
    assert_eq!(bank.post_all().await, ["credit compensation 200"]);
}

#[tokio::test]
async fn the_position_follows_the_ledgers_own_amount() {
    let bank = Bank::open().await;
    for (txn_id, in_the_ledger) in [("less", 1_500), ("more", 2_500)] {
        let report = json!({ "initiated_at": ago(TimeDelta::hours(1)) });
        bank.card(txn_id, 10_000, report).await;
        let dispute_id = bank.raise(txn_id, reason("duplicate")).await;
        bank.uphold(&dispute_id, Some(2_000)).await.expect(200);
        let credit = bank.claim_postings().await.remove(0);
        assert_eq!(describe(&credit), "credit principal 2000");

        let amount = json!({ "amount_paise": in_the_ledger * 100 });
        assert_eq!(bank.post(&credit, amount).await["status"], 422);
        let known = json!({ "amount_paise": in_the_ledger * 100, "already_posted": true });
        assert_eq!(bank.post(&credit, known).await["status"], 200);
        if txn_id == "less" {
            assert_eq!(bank.post_all().await, ["credit principal 500"]);
        }
    }
    assert_eq!(bank.post_all().await, NOTHING);
    assert_eq!(bank.recoveries().await, ["more 500"]);
}

#[tokio::test]
async fn a_cancelled_credit_that_the_ledger_had_posted_becomes_a_recovery() {
    let bank = Bank::open().await;
    upheld(&bank, "T").await;
    let credit = bank.api.items("/v1/postings").await.remove(0);
    bank.feed("T", dated("reversed", "11-13")).await;
    assert_eq!(
        bank.post(&credit, json!({})).await["code"],
        "credit_cancelled"
    );

    assert_eq!(
        bank.post(&credit, json!({ "already_posted": true })).await["status"],
        200
    );
    assert_eq!(bank.recoveries().await, ["T 2500"]);
}

#[tokio::test]
async fn a_dispute_whose_cancelled_refund_turns_out_to_be_paid_is_upheld_again() {
    let bank = Bank::open().await;
    let dispute_id = upheld(&bank, "T").await;
    let credit_id = bank.credit_id("T").await;
    bank.feed("T", dated("reversed", "11-13")).await;
    bank.update("T", json!({ "credit_id": credit_id })).await;

    let dispute = bank.dispute(&dispute_id).await;
    assert_eq!(dispute["status"], "upheld");
    assert!(dispute["settled_at"].is_string());
    bank.assert_position("T", "principal", [2_500, 2_500, 2_500, 0])
        .await;
}

#[tokio::test]
async fn lost_provisional_credit_is_not_paid_again_as_a_principal_and_its_hold_is_released() {
    let lost = Bank::open().await;
    lost.fraud_credited("T", 40_000, of_2027()).await;
    let in_the_ledger = lost.api.items("/v1/postings").await.remove(0);

    let bank = Bank::open().await;
    bank.grant(&bank.fraud("T", 40_000, of_2027()).await).await;
    let principal = bank.claim_postings().await.remove(0);
    assert_eq!(principal["ledger_key"], in_the_ledger["ledger_key"]);
    bank.post(&principal, json!({ "already_posted": true }))
        .await;
    assert_eq!(bank.post_all().await, ["release principal 40000"]);
}

#[tokio::test]
async fn what_the_ledger_has_debited_too_much_is_given_back() {
    let bank = Bank::open().await;
    let dispute_id = bank.fraud_credited("T", 40_000, json!({})).await;
    reject(&bank.first, &dispute_id).await.expect(200);
    let not_debited = json!({ "status": "failed_not_debited", "status_at": on("11-13") });
    bank.update("T", not_debited).await;
    let debit = bank.claim_postings().await.remove(0);
    let more = json!({ "already_posted": true, "amount_paise": 4_100_000 });
    assert_eq!(bank.post(&debit, more).await["status"], 200);
    assert_eq!(bank.post_all().await, ["credit principal 1000"]);
}
