//! The poller's two calls.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use nivaran_tests::casework::reject;
use nivaran_tests::desk::on;
use nivaran_tests::http::{column, send, text};
use serde_json::{Value, json};

use super::bank::{Bank, NOTHING, ago, describe, of_2027};

/// Upholds that many disputes, each of another customer's payment of today.
async fn instruct(bank: &Bank, count: usize) {
    for number in 0..count {
        let payment = json!({
            "customer_id": format!("cust_{number}"), "account_ref": format!("acct_{number}"),
            "initiated_at": ago(TimeDelta::minutes(1)),
        });
        let dispute_id = bank.dispute_payment(&format!("T{number}"), payment).await;
        bank.grant(&dispute_id).await;
    }
}

#[tokio::test]
async fn a_claim_gives_the_oldest_up_to_its_limit_and_its_retry_gives_the_same() {
    let bank = Bank::open().await;
    instruct(&bank, 3).await;
    for limit in [0, 501] {
        bank.api
            .post("/v1/postings/claim", &json!({ "limit": limit }))
            .await
            .invalid("limit");
    }
    let limit = json!({ "limit": 2 });
    let claim = async || send(bank.api.keyed("/v1/postings/claim", "once", &limit)).await;
    let claimed = claim().await.expect(200);
    assert_eq!(claim().await.expect(200), claimed);
    let items = claimed["items"].as_array().unwrap();
    assert_eq!(column(items, "account_ref"), ["acct_0", "acct_1"]);
    assert_eq!(text(&items[0], "posting_id"), bank.credit_id("T0").await);
    assert_eq!(
        (&items[0]["spendable"], &items[0]["value_date"]),
        (&json!(true), &Value::Null)
    );
    assert_eq!(column(&bank.claim_postings().await, "txn_id"), ["T2"]);
}

#[tokio::test]
async fn pollers_that_ask_at_once_get_different_postings() {
    let bank = Bank::open().await;
    instruct(&bank, 24).await;
    let limit = json!({ "limit": 6 });
    let claims = (0..4).map(|_| bank.api.post("/v1/postings/claim", &limit));
    let mut offered = Vec::new();
    for reply in futures_util::future::join_all(claims).await {
        offered.extend(reply.expect(200)["items"].as_array().unwrap().clone());
    }
    offered.extend(bank.claim_postings().await);
    assert_eq!(offered.len(), 24);
    assert_eq!(
        BTreeSet::from_iter(column(&offered, "posting_id")).len(),
        24
    );
}

#[tokio::test]
async fn a_posting_is_offered_again_after_a_pause_if_it_failed_or_got_no_result() {
    let bank = Bank::open().await;
    instruct(&bank, 3).await;
    // A claim by id never runs out, since that poller's ledger may not refuse a repeat.
    bank.claim_newest("T2").await;
    let offered = bank.claim_postings().await;
    assert_eq!(column(&offered, "txn_id"), ["T0", "T1"]);
    bank.fail(&offered[0]).await;
    assert_eq!(bank.post_all().await, NOTHING);

    bank.let_the_pause_pass().await;
    let again = bank.claim_postings().await;
    assert_eq!(column(&again, "posting_id"), column(&offered, "posting_id"));
    assert_eq!(again[0]["failure_reason"], "The account is empty.");
}

#[tokio::test]
async fn each_result_gets_its_own_answer() {
    let bank = Bank::open().await;
    instruct(&bank, 2).await;
    let offered = bank.claim_postings().await;
    let [first, second] = [0, 1].map(|place| &offered[place]["posting_id"]);
    let items = json!([
        { "posting_id": first, "outcome": "posted" },
        { "posting_id": "crd_unknown", "outcome": "posted", "reference": "R" },
        { "posting_id": first, "outcome": "posted", "reference": "R" },
        { "posting_id": first, "outcome": "posted", "reference": "R" },
        { "posting_id": first, "outcome": "posted", "reference": "another" },
        { "posting_id": first, "outcome": "failed", "reason": "Frozen." },
        { "posting_id": second, "outcome": "failed" },
        { "posting_id": second, "outcome": "failed", "reason": "A repeat.", "already_posted": true },
        { "posting_id": second, "outcome": "posted", "reference": "S", "posted_at": on("11-12") },
        { "posting_id": second, "outcome": "failed", "reason": "Frozen." },
    ]);
    let recorded = bank.send_results(items).await;
    let outcome = |item: &Value| {
        let said = item["code"].as_str().or(item["posting"]["status"].as_str());
        format!("{} {}", item["status"], said.unwrap())
    };
    assert_eq!(
        Vec::from_iter(recorded.iter().map(outcome)),
        [
            "422 invalid_field",
            "404 not_found",
            "200 confirmed",
            "200 confirmed",
            "409 reference_conflict",
            "409 credit_already_confirmed",
            "422 invalid_field",
            "422 invalid_field",
            "422 invalid_field",
            "200 failed",
        ]
    );
}

#[tokio::test]
async fn a_request_takes_the_results_of_the_largest_claim() {
    let bank = Bank::open().await;
    let item =
        json!({ "posting_id": "crd_unknown", "outcome": "failed", "reason": "x".repeat(1_900) });
    let results = async |count| {
        let body = json!({ "items": vec![&item; count] });
        bank.api.post("/v1/postings/results", &body).await
    };
    let recorded = results(500).await.expect(200);
    assert_eq!(recorded["items"].as_array().unwrap().len(), 500);
    results(501).await.invalid("items");
}

#[tokio::test]
async fn a_debit_is_not_offered_until_its_credit_is_confirmed_and_the_file_adds_up() {
    let bank = Bank::open().await;
    let dispute_id = bank.fraud("T", 40_000, json!({})).await;
    bank.credit_provisionally(&dispute_id).await;
    let credit = bank.claim_postings().await.remove(0);
    assert_eq!(
        (describe(&credit), text(&credit, "value_date")),
        ("credit provisional 40000".into(), "2026-11-12")
    );
    reject(&bank.first, &dispute_id).await.expect(200);
    assert_eq!(bank.post_all().await, NOTHING);
    bank.post(&credit, json!({})).await;
    assert_eq!(bank.post_all().await, ["debit provisional 40000"]);

    let listed = bank
        .api
        .items("/v1/postings?status=confirmed&limit=1")
        .await;
    assert_eq!(column(&listed, "direction"), ["credit"]);
    let file = bank
        .api
        .get("/v1/reports/postings.csv?from=2026-11-12")
        .await
        .text;
    let mut reader = csv::Reader::from_reader(file.as_bytes());
    let rows: Vec<std::collections::BTreeMap<String, String>> =
        reader.deserialize().map(Result::unwrap).collect();
    let cells = Vec::from_iter(
        rows.iter()
            .map(|row| format!("{} {}", row["direction"], row["paid"])),
    );
    assert_eq!(cells, ["credit 40000.00", "debit -40000.00"]);
}

#[tokio::test]
async fn a_claim_with_no_result_that_is_no_longer_owed_is_offered_only_to_be_looked_up() {
    let bank = Bank::open().await;
    instruct(&bank, 2).await;
    bank.claim_postings().await;
    bank.refund("T0", 1_000).await;
    bank.let_the_pause_pass().await;
    let again = bank.claim_postings().await;
    assert_eq!(
        Vec::from_iter(again.iter().map(|it| &it["look_up_only"])),
        [true, false]
    );
    bank.fail(&again[0]).await;
    assert_eq!(bank.post_all().await, ["credit principal 1500"]);
    assert_eq!(bank.recoveries().await, NOTHING);
}

#[tokio::test]
async fn a_release_names_the_key_under_which_the_ledger_has_the_hold() {
    let bank = Bank::open().await;
    let dispute_id = bank.fraud("T", 40_000, of_2027()).await;
    bank.credit_provisionally(&dispute_id).await;
    bank.refund("T", 10_000).await;
    let credit = bank.claim_postings().await.remove(0);
    assert_ne!(credit["posting_id"], credit["ledger_key"]);
    bank.post(&credit, json!({})).await;
    bank.grant(&dispute_id).await;
    assert_eq!(
        bank.claim_postings().await[0]["releases"],
        credit["ledger_key"]
    );
}
