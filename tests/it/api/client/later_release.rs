//! The client reads what a later release answers.

use axum::Json;
use axum::extract::Request;
use nivaran_api::endpoints::*;
use nivaran_domain::{Paise, Role};
use nivaran_tests::desk::Desk;
use serde_json::{Value, json};

use super::Api;

/// Gives every enum in an answer a value that no release has, as a later release might.
fn make_enums_unknown(answer: &mut Value) {
    const ENUM_FIELDS: [&str; 6] = [
        "status",
        "kind",
        "channel",
        "reason_code",
        "state",
        "classification",
    ];
    match answer {
        Value::Array(items) => items.iter_mut().for_each(make_enums_unknown),
        Value::Object(members) => {
            for (name, value) in members {
                if ENUM_FIELDS.contains(&name.as_str()) {
                    *value = json!("later");
                } else if name == "roles" {
                    *value = json!(["later", "agent"]);
                } else if name != "sends" {
                    // The `status` of a send is a number of HTTP.
                    make_enums_unknown(value);
                }
            }
        }
        _ => {}
    }
}

#[tokio::test]
async fn a_value_from_a_later_release_is_read_and_kept_as_it_was_written() {
    let desk = Desk::running().await;
    let dispute_id = desk.dispute_payment("T1", json!({})).await;
    desk.api
        .post("/v1/flags", &json!({ "txn_id": "T1", "reason": "Odd." }))
        .await
        .expect(201);
    desk.wait_until_idle().await;
    let core_api = desk.api.clone();
    let later_release = async move |request: Request| {
        let mut answer = core_api.get(&request.uri().to_string()).await.expect(200);
        make_enums_unknown(&mut answer);
        Json(answer)
    };
    let (url, _server) = nivaran_tests::serve(axum::Router::new().fallback(later_release)).await;
    let api = Api::at(&url);

    let transaction = api.call(GET_TRANSACTION.at(&"T1".into())).await;
    let full = api.0.get_dispute_in_full(&dispute_id.into()).await.unwrap();
    let review = api.all(LIST_REVIEWS).await.remove(0);
    let event = api.all(LIST_EVENTS).await.remove(0);
    let identity = api.call(GET_IDENTITY).await;
    let values = json!([
        transaction.channel,
        transaction.status,
        full.dispute.reason_code,
        full.dispute.status,
        full.timeline[0].kind,
        full.credits[0].kind,
        full.credits[0].status,
        review.summary.kind,
        review.summary.status,
        review.history[0].status,
        event.state,
        identity.roles[0],
    ]);
    assert_eq!(values, json!(vec!["later"; 12]));
    assert_eq!(full.dispute.status.known(), None);
    assert_eq!(full.dispute.amount_paise, Paise(250_000));
    assert!(identity.has(Role::Agent) && !identity.has(Role::Analyst));
}
