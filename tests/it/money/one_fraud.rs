use nivaran_tests::casework::{register, withdraw};
use nivaran_tests::desk::on;
use nivaran_tests::http::{column, text};
use serde_json::{Value, json};

use super::bank::{Bank, NEW_YEAR, NOTHING, capped, eligible, of_2027, rupees};

async fn fraud(bank: &Bank, txn_id: &str, rupees: i64) -> String {
    bank.fraud(txn_id, rupees, of_2027()).await
}

async fn refund_assessed(bank: &Bank, dispute_id: &str) -> i64 {
    rupees(&bank.dispute(dispute_id).await["assessment"]["refund_paise"])
}

#[tokio::test]
async fn the_order_of_assessing_changes_no_share() {
    for order in [[0, 1], [1, 0]] {
        let bank = Bank::open().await;
        for txn_id in ["A", "B"] {
            bank.card(txn_id, 20_000, of_2027()).await;
        }
        let reported =
            json!({ "reason_code": "unauthorised", "complained_at": "2027-01-01T05:30:00Z" });
        let named = json!([{ "txn_id": "A" }, { "txn_id": "B" }]);
        let complaint = register(&bank.api, named, reported).await.expect(201);
        let disputes = column(complaint["payments"].as_array().unwrap(), "dispute_id");
        let findings = [eligible(), json!({ "cause": "bank" })];
        for place in order {
            bank.assess(disputes[place], findings[place].clone())
                .await
                .expect(200);
        }
        assert_eq!(refund_assessed(&bank, disputes[0]).await, 17_000);
        for dispute_id in disputes {
            bank.grant(dispute_id).await;
        }
        assert_eq!(
            bank.post_all().await,
            ["credit principal 17000", "credit principal 20000"]
        );
    }
}

#[tokio::test]
async fn disputes_that_are_raised_one_by_one_on_one_day_are_one_fraud() {
    let bank = Bank::open().await;
    let first = fraud(&bank, "A", 10_000).await;
    bank.assess(&first, eligible()).await.expect(200);
    let second = fraud(&bank, "B", 10_000).await;
    let refusal = bank
        .uphold(&first, None)
        .await
        .refused(409, "fraud_unassessed");
    assert_eq!(text(&refusal, "dispute_id"), second);

    bank.assess(&second, eligible()).await.expect(200);
    for dispute_id in [&first, &second] {
        bank.grant(dispute_id).await;
    }
    assert_eq!(bank.post_all().await, ["credit principal 8500"; 2]);
}

#[tokio::test]
async fn a_fraud_of_more_than_the_scheme_covers_gets_nothing() {
    let bank = Bank::open().await;
    let first = fraud(&bank, "A", 30_000).await;
    bank.assess(&first, eligible()).await.expect(200);
    assert_eq!(refund_assessed(&bank, &first).await, 25_000);
    let second = fraud(&bank, "B", 30_000).await;
    bank.assess(&second, eligible()).await.expect(200);
    for dispute_id in [&first, &second] {
        assert_eq!(refund_assessed(&bank, dispute_id).await, 0);
        bank.uphold(dispute_id, None).await.invalid("amount_paise");
    }

    withdraw(&bank.api, &second).await.expect(200);
    assert_eq!(refund_assessed(&bank, &first).await, 25_000);
}

#[tokio::test]
async fn assessments_and_upholds_of_one_fraud_at_once_give_it_one_compensation() {
    let bank = Bank::open().await;
    let mut disputes = Vec::new();
    for txn_id in ["A", "B", "C", "D"] {
        disputes.push(fraud(&bank, txn_id, 10_000).await);
    }
    let all = futures_util::future::join_all;
    let assess = async |id| bank.assess(id, eligible()).await.expect(200);
    all(Vec::from_iter(disputes.iter().map(|id| assess(id)))).await;
    let uphold = async |id| bank.grant(id).await;
    futures_util::future::join_all(disputes.iter().map(|id| uphold(id))).await;
    assert_eq!(bank.post_all().await, ["credit principal 6250"; 4]);
}

/// Takes a dispute of ₹40,000 to its end, with a recovery of `returned` before the uphold, after it,
/// or after its credit is paid. Returns what was posted, and what is then overpaid.
async fn with_a_recovery(
    begun: &str,
    findings: &Value,
    returned: i64,
    when: &str,
) -> (Vec<String>, Vec<String>) {
    let bank = Bank::open().await;
    let dispute_id = bank
        .fraud("T", 40_000, json!({ "initiated_at": begun }))
        .await;
    let refund_if = async |now| {
        if when == now {
            bank.refund("T", returned).await;
        }
    };
    bank.assess(&dispute_id, findings.clone()).await.expect(200);
    refund_if("before").await;
    bank.grant(&dispute_id).await;
    refund_if("after").await;
    let posted = bank.post_all().await;
    refund_if("paid").await;
    assert_eq!(bank.post_all().await, NOTHING);
    (posted, bank.recoveries().await)
}

#[tokio::test]
async fn small_value_compensation_follows_what_is_recovered_whenever_that_is_reported() {
    for when in ["before", "after"] {
        let (posted, overpaid) = with_a_recovery(NEW_YEAR, &eligible(), 15_000, when).await;
        assert_eq!(posted, ["credit principal 21250"], "{when}");
        assert_eq!(overpaid, NOTHING, "{when}");
    }
    let (posted, overpaid) = with_a_recovery(NEW_YEAR, &eligible(), 15_000, "paid").await;
    assert_eq!(posted, ["credit principal 25000"]);
    assert_eq!(overpaid, ["T 3750"]);
}

#[tokio::test]
async fn a_capped_liability_follows_what_is_recovered_whenever_that_is_reported() {
    for when in ["before", "after"] {
        let (posted, overpaid) = with_a_recovery(&on("11-12"), &capped(), 10_000, when).await;
        assert_eq!(posted, ["credit principal 20000"], "{when}");
        assert_eq!(overpaid, NOTHING, "{when}");
    }
}
