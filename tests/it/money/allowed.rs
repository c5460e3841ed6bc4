//! What a case says that each caller may do with it, and what a dry run says will happen.

use nivaran_domain::Role;
use nivaran_tests::casework::{approve, withdraw};
use nivaran_tests::http::{Http, column};
use serde_json::{Value, json};

use super::bank::{Bank, NOTHING};
use crate::desk::fixtures::reason;
use crate::identity::session_of;

async fn allowed(who: &Http, path: &str) -> Vec<String> {
    let answer = who.get(path).await.expect(200);
    serde_json::from_value(answer["allowed_actions"].clone()).unwrap()
}

#[tokio::test]
async fn each_caller_is_offered_what_their_role_and_the_case_allow() {
    let bank = Bank::open().await;
    let agent = bank.caller(Role::Agent).await;
    let customer = session_of(&agent, json!({ "customer_id": "cust_1" })).await;
    bank.card("T", 200_000, json!({})).await;
    let case = "/v1/transactions/T/case";
    assert_eq!(allowed(&agent, case).await, ["raise"]);

    let id = bank.raise("T", reason("duplicate")).await;
    let dispute = format!("/v1/disputes/{id}");
    assert_eq!(allowed(&agent, case).await, NOTHING);
    assert_eq!(
        allowed(&customer, &dispute).await,
        ["note", "add_evidence", "withdraw"]
    );
    assert_eq!(
        allowed(&agent, &dispute).await,
        ["note", "add_evidence", "take", "investigate", "withdraw"]
    );

    // So large an uphold needs a second supervisor.
    bank.uphold(&id, None).await.expect(202);
    let may = async |who: &Http, action: &str| {
        let actions = allowed(who, &dispute).await;
        actions.iter().any(|it| it == action)
    };
    assert!(!may(&bank.first, "approve").await);
    assert_eq!(approve(&bank.first, &id).await.status, 403);
    assert!(may(&bank.second, "approve").await);
    approve(&bank.second, &id).await.expect(200);

    assert!(!may(&customer, "withdraw").await);
    assert_eq!(withdraw(&customer, &id).await.status, 409);
}

#[tokio::test]
async fn a_dry_run_of_an_assessment_stores_nothing() {
    let bank = Bank::open().await;
    let id = bank.fraud("T", 40_000, json!({})).await;
    let findings = json!({ "cause": "bank", "account_type": "savings" });
    let request = json!({ "dispute_id": id, "assessment": findings });
    let preview = bank.first.post("/v1/previews", &request).await.expect(200);
    assert_eq!(bank.dispute(&id).await["assessment"], Value::Null);

    bank.assess(&id, findings).await.expect(200);
    let refund = "/assessment/refund_paise";
    assert_eq!(preview["dispute"].pointer(refund), Some(&json!(4_000_000)));
    assert_eq!(
        bank.dispute(&id).await.pointer(refund),
        Some(&json!(4_000_000))
    );
}

#[tokio::test]
async fn a_recovery_is_offered_and_tried_by_the_rules_that_carry_it_out() {
    let bank = Bank::open().await;
    let id = bank.fraud_credited("T", 40_000, json!({})).await;
    let request = json!({ "dispute_id": id, "debit": { "note": "It is not owed." } });
    let preview = async || bank.first.post("/v1/previews", &request).await;
    preview().await.refused(409, "nothing_to_recover");

    bank.refund("T", 40_000).await;
    assert_eq!(
        bank.first.items("/v1/recoveries").await[0]["allowed_actions"],
        json!(["debit", "write_off", "record_recovery"])
    );
    let answer = preview().await.expect(200);
    let kinds = column(answer["entries"].as_array().unwrap(), "kind");
    assert!(kinds.contains(&"debit_instructed"), "{kinds:?}");
    assert_eq!(bank.post_all().await, NOTHING);

    bank.recover("T", "debit", None).await.expect(200);
    assert_eq!(bank.post_all().await, ["debit provisional 40000"]);
}
