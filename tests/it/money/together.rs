//! Several disputes on one payment, and recoveries and holds beside later rulings.

use nivaran_domain::Role;
use nivaran_tests::casework::{approve, person, reject, reopen, withdraw};
use nivaran_tests::desk::{dated, on};
use serde_json::json;

use super::bank::{Bank, NEW_YEAR, NOTHING, capped, eligible, of_2027};
use crate::desk::fixtures::reason;

#[tokio::test]
async fn what_is_overpaid_is_taken_off_a_new_disputes_credit_and_not_off_its_claim_too() {
    let bank = Bank::open().await;
    bank.card("T", 10_000, json!({})).await;
    let part = json!({ "reason_code": "duplicate", "amount_paise": 400_000 });
    let first = bank.raise("T", part).await;
    bank.grant(&first).await;
    bank.post_all().await;
    bank.refund("T", 4_000).await;
    assert_eq!(bank.recoveries().await, ["T 4000"]);

    let second = bank.raise("T", reason("goods_not_received")).await;
    assert_eq!(bank.grant(&second).await["granted_paise"], 600_000);
    assert_eq!(bank.post_all().await, ["credit principal 2000"]);
    bank.assert_position("T", "principal", [6_000, 6_000, 6_000, 0])
        .await;
}

#[tokio::test]
async fn an_uphold_does_not_grow_when_another_dispute_makes_room() {
    let bank = Bank::open().await;
    let report = json!({ "refunded_paise": 100, "status_at": on("11-13") });
    bank.card("T", 500_000, report).await;
    let first = bank.raise("T", reason("duplicate")).await;
    withdraw(&bank.api, &first).await.expect(200);
    let second = bank.raise("T", reason("goods_not_received")).await;
    bank.uphold(&second, None).await.expect(202);
    approve(&bank.second, &second).await.expect(200);

    reopen(&bank.first, &first).await.expect(200);
    assert_eq!(bank.grant(&first).await["granted_paise"], 0);
    reopen(&bank.first, &second).await.expect(200);
    assert_eq!(bank.post_all().await, NOTHING);
    // Nor can an agent end what was upheld once.
    let agent = person(&bank, "agent", Role::Agent).await;
    withdraw(&agent, &second).await.refused(403, "forbidden");
}

#[tokio::test]
async fn a_write_off_covers_no_later_overpayment() {
    let bank = Bank::open().await;
    bank.card("T", 10_000, json!({})).await;
    bank.grant(&bank.raise("T", reason("duplicate")).await)
        .await;
    let credit = bank.claim_postings().await.remove(0);
    bank.refund("T", 4_000).await;
    bank.recover("T", "write-off", None).await.expect(200);
    bank.fail(&credit).await;
    assert_eq!(bank.post_all().await, ["credit principal 6000"]);
    bank.refund("T", 8_000).await;
    assert_eq!(bank.recoveries().await, ["T 4000"]);
}

#[tokio::test]
async fn a_payment_that_was_never_debited_is_no_part_of_its_frauds_amount() {
    let bank = Bank::open().await;
    let lost = bank.fraud("A", 30_000, of_2027()).await;
    let stopped = bank.fraud("B", 30_000, of_2027()).await;
    let not_debited =
        json!({ "status": "failed_not_debited", "status_at": "2027-01-02T00:00:00Z" });
    bank.update("B", not_debited).await;
    reject(&bank.first, &stopped).await.expect(200);
    assert_eq!(
        bank.assess(&lost, eligible()).await.expect(200)["refund_paise"],
        2_500_000
    );
}

#[tokio::test]
async fn a_fraud_that_is_disputed_in_two_parts_gets_what_it_would_get_whole() {
    for (begun, complained_at, findings, [whole, first_part, in_all]) in [
        (on("11-12"), None, capped(), [40_000, 15_000, 30_000]),
        (
            NEW_YEAR.into(),
            Some("2027-01-01T05:30:00Z"),
            eligible(),
            [20_000, 10_000, 17_000],
        ),
    ] {
        let bank = Bank::open().await;
        bank.card("T", whole, json!({ "initiated_at": begun }))
            .await;
        for part in [first_part, whole - first_part] {
            let complaint = json!({ "reason_code": "unauthorised", "amount_paise": part * 100, "complained_at": complained_at });
            let dispute_id = bank.raise("T", complaint).await;
            bank.assess(&dispute_id, findings.clone()).await.expect(200);
            bank.grant(&dispute_id).await;
            bank.post_all().await;
        }
        bank.assert_position("T", "principal", [in_all, in_all, in_all, 0])
            .await;
    }
}

#[tokio::test]
async fn a_hold_stays_on_a_dispute_that_reopens_and_goes_when_the_money_is_recovered_by_hand() {
    let bank = Bank::open().await;
    let dispute_id = bank.fraud_credited("T", 40_000, of_2027()).await;
    bank.grant(&dispute_id).await;
    reopen(&bank.first, &dispute_id).await.expect(200);
    assert_eq!(bank.post_all().await, NOTHING);
    assert_eq!(bank.api.items("/v1/credits").await[0]["spendable"], false);

    reject(&bank.first, &dispute_id).await.expect(200);
    bank.recover("T", "recovered", None).await.expect(200);
    assert_eq!(bank.post_all().await, ["release provisional 40000"]);
}

#[tokio::test]
async fn an_uphold_of_old_provisional_credit_counts_towards_the_second_approval() {
    let bank = Bank::open().await;
    let credited = bank.fraud_credited("A", 90_000, json!({})).await;
    bank.db
        .run("UPDATE ops.postings SET created_at = created_at - interval '27 hours'")
        .await;
    bank.grant(&credited).await;
    bank.card("B", 90_000, dated("succeeded", "11-13")).await;
    let other = bank.raise("B", reason("duplicate")).await;
    bank.uphold(&other, None).await.expect(202);
}
