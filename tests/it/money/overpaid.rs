use nivaran_domain::Role;
use nivaran_tests::casework::{approve, person, reject, reopen};
use nivaran_tests::desk::{dated, on};
use nivaran_tests::http::text;
use serde_json::json;

use super::bank::{Bank, NOTHING, describe};
use crate::desk::fixtures::count_entries;
use crate::identity::session_of;

/// ₹40,000 of provisional credit is paid, and the merchant returns it all too.
async fn returned_twice(bank: &Bank) -> String {
    let dispute_id = bank.fraud_credited("T", 40_000, json!({})).await;
    bank.refund("T", 40_000).await;
    dispute_id
}

#[tokio::test]
async fn what_was_paid_and_is_not_owed_is_a_recovery_until_it_is_debited() {
    let bank = Bank::open().await;
    let dispute_id = returned_twice(&bank).await;
    assert_eq!(bank.payment("T").await["overpaid_paise"], 4_000_000);
    let stats = bank.api.get("/v1/stats").await.expect(200);
    assert_eq!(stats["overpaid"], json!({ "count": 1, "paise": 4_000_000 }));
    let listed = bank.first.items("/v1/recoveries").await;
    assert_eq!(listed[0]["cause"], "money has come back by another way");
    bank.assert_position("T", "principal", [0, 40_000, 40_000, 40_000])
        .await;
    assert_eq!(bank.post_all().await, NOTHING);
    assert_eq!(bank.api.items("/v1/reviews").await.len(), 0);

    let left = bank.recover("T", "debit", None).await.expect(200);
    assert_eq!(left["amount_paise"], 0);
    assert_eq!(bank.recoveries().await, NOTHING);
    bank.recover("T", "debit", None)
        .await
        .refused(409, "nothing_to_recover");
    assert_eq!(bank.post_all().await, ["debit provisional 40000"]);
    bank.assert_position("T", "principal", [0; 4]).await;
    assert_eq!(count_entries(&bank, &dispute_id, "recovery").await, 1);
}

#[tokio::test]
async fn a_recovery_may_be_dealt_with_in_parts_and_in_each_way() {
    let bank = Bank::open().await;
    returned_twice(&bank).await;
    let too_much = bank.recover("T", "debit", Some(40_001)).await;
    assert_eq!(
        too_much.refused(422, "amount_exceeds_remaining")["remaining_paise"],
        4_000_000
    );
    let no_note = json!({ "note": " " });
    bank.first
        .post("/v1/recoveries/T/debit", &no_note)
        .await
        .invalid("note");
    bank.recover("unknown", "debit", None)
        .await
        .refused(404, "not_found");

    bank.recover("T", "recovered", Some(25_000))
        .await
        .expect(200);
    bank.recover("T", "debit", Some(10_000)).await.expect(200);
    assert_eq!(bank.recoveries().await, ["T 5000"]);
    let left = bank.recover("T", "write-off", None).await.expect(200);
    assert_eq!(left["position"]["principal"]["written_off_paise"], 500_000);
    assert_eq!(bank.post_all().await, ["debit provisional 10000"]);
    bank.assert_position("T", "principal", [0, 5_000, 5_000, 0])
        .await;
}

#[tokio::test]
async fn a_debit_that_keeps_failing_can_be_written_off() {
    let bank = Bank::open().await;
    returned_twice(&bank).await;
    bank.recover("T", "debit", None).await.expect(200);
    bank.fail(&bank.claim_postings().await[0]).await;
    bank.recover("T", "write-off", None).await.expect(200);
    bank.let_the_pause_pass().await;
    assert_eq!(bank.post_all().await, NOTHING);
    assert_eq!(bank.api.items("/v1/debits").await[0]["status"], "cancelled");
    assert_eq!(bank.recoveries().await, NOTHING);
}

#[tokio::test]
async fn a_large_recovery_waits_for_a_second_supervisor_however_it_is_split() {
    let bank = Bank::open().await;
    let dispute_id = returned_twice(&bank).await;
    bank.start_api(&["--second-approval-paise", "2500000"])
        .await;
    let waiting = bank
        .recover("T", "write-off", Some(20_000))
        .await
        .expect(202);
    assert_eq!(waiting["pending_approval"]["recovery"], "write_off");
    assert_eq!(text(&waiting, "dispute_id"), dispute_id);
    assert_eq!(
        bank.api
            .items("/v1/disputes?pending_approval=true")
            .await
            .len(),
        1
    );
    bank.recover("T", "debit", None)
        .await
        .refused(409, "approval_pending");
    approve(&bank.first, &dispute_id)
        .await
        .refused(403, "own_dispute");
    assert_eq!(bank.recoveries().await, ["T 40000"]);

    approve(&bank.second, &dispute_id).await.expect(200);
    approve(&bank.second, &dispute_id)
        .await
        .refused(409, "nothing_to_approve");
    assert_eq!(bank.recoveries().await, ["T 20000"]);
    bank.recover("T", "debit", None).await.expect(202);
    approve(&bank.second, &dispute_id).await.expect(200);
    assert_eq!(bank.post_all().await, ["debit provisional 20000"]);
}

#[tokio::test]
async fn an_overpayment_is_asked_for_once() {
    let bank = Bank::open().await;
    let dispute_id = bank.fraud_credited("T", 40_000, json!({})).await;
    bank.refund("T", 15_000).await;
    assert_eq!(bank.recoveries().await, ["T 15000"]);
    bank.grant(&dispute_id).await;
    assert_eq!(bank.recoveries().await, NOTHING);
    let again = bank.recover("T", "debit", None).await;
    again.refused(409, "nothing_to_recover");
    assert_eq!(bank.post_all().await, ["debit provisional 15000"]);
    bank.assert_position("T", "principal", [25_000, 25_000, 25_000, 0])
        .await;
}

#[tokio::test]
async fn a_fraud_rejected_in_time_can_be_reopened_and_rejected_again_after_day_90() {
    let bank = Bank::open().await;
    let dispute_id = bank.fraud_credited("T", 40_000, json!({})).await;
    reject(&bank.first, &dispute_id).await.expect(200);
    // It is now day 98.
    bank.db
        .run("UPDATE ops.disputes SET tat_due_at = tat_due_at - interval '98 days'")
        .await;
    let reopened = reopen(&bank.first, &dispute_id).await;
    assert_eq!(reopened.expect(200)["payment_due"], false);
    assert_eq!(bank.post_all().await, NOTHING);

    reject(&bank.first, &dispute_id).await.expect(200);
    assert_eq!(bank.post_all().await, ["debit provisional 40000"]);
}

#[tokio::test]
async fn a_principal_and_its_compensation_are_both_recovered_if_the_payment_had_succeeded() {
    let bank = Bank::open().await;
    let dispute_id = bank
        .dispute_payment("T", json!({ "account_ref": "acct_1" }))
        .await;
    bank.grant(&dispute_id).await;
    bank.pay("T", &on("11-15")).await;
    assert_eq!(bank.post_all().await, ["credit compensation 200"]);
    bank.feed("T", dated("succeeded", "11-14")).await;
    assert_eq!(bank.recoveries().await, ["T 2700"]);
    let listed = bank.first.items("/v1/recoveries").await;
    assert_eq!(listed[0]["cause"], "the transaction is succeeded");

    bank.recover("T", "debit", None).await.expect(200);
    let debits = bank.claim_postings().await;
    assert_eq!(
        Vec::from_iter(debits.iter().map(describe)),
        ["debit principal 2500", "debit compensation 200"]
    );
    assert!(debits.iter().all(|debit| debit["account_ref"] == "acct_1"));
}

#[tokio::test]
async fn neither_a_customer_nor_an_agent_is_shown_the_recoveries() {
    let bank = Bank::open().await;
    let dispute_id = returned_twice(&bank).await;
    bank.recover("T", "write-off", Some(1)).await.expect(200);
    let agent = person(&bank, "agent", Role::Agent).await;
    agent.get("/v1/recoveries").await.refused(403, "forbidden");

    let customer = session_of(&bank.api, json!({ "customer_id": "cust_1" })).await;
    for path in [
        "/v1/transactions",
        "/v1/transactions/T",
        &format!("/v1/disputes/{dispute_id}/timeline"),
    ] {
        let answer = customer.get(path).await;
        assert_eq!(answer.status, 200);
        assert!(
            !answer.text.contains("overpaid") && !answer.text.contains("write_off"),
            "{}",
            answer.text
        );
    }
}
