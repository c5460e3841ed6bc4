//! Provisional credit and debits. The payment is ₹2,500 by card.

mod giving;
mod guards;
mod taking_back;

use chrono::Utc;
use nivaran_tests::casework::{act, reject};
use nivaran_tests::desk::{Desk, merged};
use nivaran_tests::http::{Reply, text};
use serde_json::{Value, json};

use crate::desk::fixtures::reason;

fn card_payment(changes: Value) -> Value {
    let usual = json!({ "channel": "ecom", "status": "succeeded", "account_ref": "A" });
    merged(usual, changes)
}

async fn fraud(desk: &Desk, txn_id: &str) -> String {
    desk.feed(txn_id, card_payment(json!({}))).await;
    desk.raise(txn_id, reason("unauthorised")).await
}

async fn advance(desk: &Desk, dispute_id: &str, paise: Option<i64>) -> Reply {
    let body = json!({ "amount_paise": paise });
    act(&desk.api, dispute_id, "provisional-credit", body).await
}

/// A dispute whose provisional credit is paid in full.
async fn paid_fraud(desk: &Desk, txn_id: &str) -> String {
    let dispute_id = fraud(desk, txn_id).await;
    advance(desk, &dispute_id, None).await.expect(201);
    desk.pay(txn_id, &Utc::now().to_rfc3339()).await;
    dispute_id
}

/// As [`paid_fraud`], and then rejected, so that its debit is instructed.
async fn rejected_fraud(desk: &Desk, txn_id: &str) -> String {
    let dispute_id = paid_fraud(desk, txn_id).await;
    reject(&desk.api, &dispute_id).await.expect(200);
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
