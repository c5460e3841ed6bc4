use nivaran_domain::Role;
use nivaran_tests::desk::{Desk, merged, payment};
use nivaran_tests::http::{Http, column, text};
use serde_json::{Value, json};

use super::fixtures::reason;

/// The path of the oldest one.
async fn queued_review(analyst: &Http) -> String {
    let queued = analyst.items("/v1/reviews?status=queued").await;
    format!("/v1/reviews/{}", text(&queued[0], "review_id"))
}

#[tokio::test]
async fn an_analyst_works_a_review_to_its_end_and_a_later_flag_opens_another() {
    let desk = Desk::running().await;
    let analyst = desk.caller(Role::Analyst).await;
    desk.feed("T1", json!({})).await;
    let flag = async |changes| {
        let body = merged(json!({ "txn_id": "T1", "reason": "odd" }), changes);
        analyst.post("/v1/flags", &body).await
    };
    flag(json!({ "txn_id": "T2" }))
        .await
        .refused(422, "transaction_unknown");
    flag(json!({ "risk_score": 101 }))
        .await
        .invalid("risk_score");
    flag(json!({ "reason": "" })).await.invalid("reason");
    flag(json!({})).await.expect(201);
    desk.wait_until_idle().await;

    let path = queued_review(&analyst).await;
    let step = async |status| {
        let body = json!({ "status": status, "note": status });
        analyst.post(&format!("{path}/transitions"), &body).await
    };
    step("queued").await.invalid("status");
    for status in ["in_review", "escalated_to_aml", "cleared"] {
        assert_eq!(step(status).await.expect(200)["status"], status);
    }
    step("confirmed").await.refused(409, "invalid_transition");
    let review = analyst.get(&path).await.expect(200);
    assert_eq!(
        column(review["history"].as_array().unwrap(), "note"),
        ["odd", "in_review", "escalated_to_aml", "cleared"]
    );
    assert!(review["escalated_at"].is_string());

    flag(json!({})).await.expect(201);
    desk.wait_until_idle().await;
    assert_eq!(
        column(&analyst.items("/v1/reviews").await, "status"),
        ["cleared", "queued"]
    );
}

/// Blanks what differs between any two runs: ids and times.
fn shape(value: &mut Value) {
    match value {
        Value::Object(members) => members.iter_mut().for_each(|(name, member)| match member {
            Value::String(_)
                if name.ends_with("_id")
                    || name.ends_with("at")
                    || name == "traceparent"
                    || name == "minute" =>
            {
                *member = "*".into()
            }
            _ => shape(member),
        }),
        Value::Array(items) => items.iter_mut().for_each(shape),
        _ => {}
    }
}

/// Everything that those who are no analysts can see of a flagged, disputed transaction.
async fn visible_with_score(score: i64, outcome: &str) -> Value {
    let desk = Desk::api_only().await;
    let key = nivaran_auth::keys::create(
        &desk.db.pool,
        "tests",
        "others",
        &[Role::Supervisor, Role::Feed, Role::Operator],
    )
    .await
    .unwrap();
    let others = desk.api.with_key(&key);
    let worker = desk.start_pipeline(&[]).await;
    let report = payment(json!({ "risk_score": score, "status": "succeeded" }));
    let mut seen = vec![others.put("/v1/transactions/T1", &report).await.expect(201)];
    let dispute_id = desk.raise("T1", reason("unauthorised")).await;
    let flag = json!({ "txn_id": "T1", "reason": "odd", "risk_score": score });
    for _ in 0..2 {
        seen.push(others.post("/v1/flags", &flag).await.expect(201));
        desk.wait_until_idle().await;
    }
    let review = desk.api.items("/v1/reviews").await.remove(0);
    assert_eq!(review["status"], outcome);

    for path in [
        "transactions",
        "transactions/T1",
        "disputes",
        &format!("disputes/{dispute_id}/timeline"),
        "credits",
        "events",
    ] {
        seen.push(others.get(&format!("/v1/{path}")).await.expect(200));
    }
    seen.push(others.get("/v1/stats").await.json["disputes_by_status"].take());
    for id in [text(&review, "review_id"), "rev_none"] {
        let reply = others.get(&format!("/v1/reviews/{id}")).await;
        seen.push(reply.refused(403, "forbidden"));
    }
    let metrics = worker.metrics().await + &desk.api.metrics().await;
    assert!(!metrics.contains("aml") && !metrics.contains("escalat"));
    let mut seen = Value::from(seen);
    shape(&mut seen);
    seen
}

#[tokio::test]
async fn nobody_but_an_analyst_can_tell_an_escalation_from_a_routine_review() {
    let (routine, escalated) = tokio::join!(
        visible_with_score(5, "queued"),
        visible_with_score(95, "escalated_to_aml")
    );
    assert_eq!(routine, escalated);
    assert!(!routine.to_string().contains("risk_score"));
}

/// A desk with one queued review, and that review's path.
async fn with_a_review(risk_score: i64) -> (Desk, String) {
    let desk = Desk::running().await;
    desk.feed("T1", json!({ "risk_score": risk_score })).await;
    let flag = json!({ "txn_id": "T1", "reason": "odd" });
    desk.api.post("/v1/flags", &flag).await.expect(201);
    desk.wait_until_idle().await;
    let path = queued_review(&desk.api).await;
    (desk, path)
}

#[tokio::test]
async fn a_review_takes_notes_and_refuses_a_step_from_a_status_that_it_has_left() {
    let (desk, path) = with_a_review(5).await;
    let post = async |action, body| desk.api.post(&format!("{path}/{action}"), &body).await;
    let from_queued = |status| json!({ "status": status, "expected_status": "queued" });
    post("transitions", from_queued("escalated_to_aml"))
        .await
        .expect(200);
    post("transitions", from_queued("cleared"))
        .await
        .refused(409, "unexpected_status");

    post("notes", json!({ "note": " " })).await.invalid("note");
    let review = post("notes", json!({ "note": "Called." }))
        .await
        .expect(201);
    let last = review["history"].as_array().unwrap().last().unwrap();
    assert_eq!(
        json!([review["status"], last["note"]]),
        json!(["escalated_to_aml", "Called."])
    );
}

#[tokio::test]
async fn a_risk_score_that_rises_past_the_threshold_escalates_the_review() {
    let (desk, path) = with_a_review(5).await;
    let file = "txn_id,customer_id,channel,amount,initiated_at,status,risk_score\n\
        T1,cust_1,upi_p2p,2500,2026-11-12T09:14:03Z,failed_debited,95\n";
    let await_score = async |score: i64| {
        let reviews = format!("ops.reviews WHERE risk_score = {score}");
        desk.db.await_count(&reviews, 1).await;
        desk.api.get(&path).await.expect(200)["status"].take()
    };
    desk.feed("T1", json!({ "risk_score": 50 })).await;
    assert_eq!(await_score(50).await, "queued");
    super::imports::import(&desk, "", file).await.expect(200);
    assert_eq!(await_score(95).await, "escalated_to_aml");
    assert_eq!(desk.db.count("ops.outbox").await, 1);
}
