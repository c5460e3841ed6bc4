//! The steps and readings that the tests of the desk, of casework and of money share.

use nivaran_tests::casework::uphold;
use nivaran_tests::desk::{Desk, dated, merged};
use nivaran_tests::http::Reply;
use serde_json::{Value, json};

/// Those fields of an object, as an array.
pub fn fields<const N: usize>(object: &Value, names: [&str; N]) -> Value {
    names.iter().map(|name| object[name].clone()).collect()
}

/// The fields of a report that give it a status on that day, with `changes`.
pub fn dated_with(status: &str, day: &str, changes: Value) -> Value {
    merged(dated(status, day), changes)
}

/// The fields of a complaint that give it this reason.
pub fn reason(code: &str) -> Value {
    json!({ "reason_code": code })
}

/// Feeds the usual payment, disputes it and upholds that in full. Returns the dispute's id.
pub async fn upheld(desk: &Desk, txn_id: &str) -> String {
    let dispute_id = desk.dispute_payment(txn_id, json!({})).await;
    uphold(&desk.api, &dispute_id, None).await.expect(200);
    dispute_id
}

/// Confirms a claimed credit under the reference `R`.
pub async fn confirm(desk: &Desk, credit_id: &str, credited_at: &str) -> Reply {
    let body = json!({ "reference": "R", "credited_at": credited_at });
    desk.act(credit_id, "confirm", body).await
}

pub async fn status_of(desk: &Desk, dispute_id: &str) -> Value {
    desk.dispute(dispute_id).await["status"].take()
}

/// How many entries of that kind the dispute's timeline has.
pub async fn count_entries(desk: &Desk, dispute_id: &str, kind: &str) -> usize {
    let kinds = desk.kinds(dispute_id).await;
    kinds.iter().filter(|it| *it == kind).count()
}
