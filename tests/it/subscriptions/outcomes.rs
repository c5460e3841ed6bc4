//! What the desk tells a subscriber.

use chrono::Utc;
use nivaran_tests::aws;
use nivaran_tests::desk::{CASE_EVENTS, Desk, dated, merged, on};
use nivaran_tests::history::deliveries::payments_with_wrong_events;
use nivaran_tests::http::text;
use nivaran_tests::subscriber::{Answer, Subscriber};
use serde_json::{Value, json};

/// For payments that have only just begun.
const AT_ONCE: [&str; 2] = ["--auto-reverse-after", "0"];

async fn subscribe(desk: &Desk) -> Subscriber {
    let subscriber = Subscriber::start().await;
    let body = json!({
        "kind": "webhook",
        "url": subscriber.url,
        "types": CASE_EVENTS,
        "ordered": true,
        "retries": [],
    });
    let created = desk
        .api
        .put("/v1/subscriptions/sms", &body)
        .await
        .expect(201);
    assert_eq!(created["warnings"], json!([]));
    subscriber
}

/// Each event's type and payload, once everything has been delivered.
async fn story(desk: &Desk, subscriber: &Subscriber) -> Vec<(String, Value)> {
    desk.wait_until_idle().await;
    desk.db
        .await_count("ops.deliveries WHERE state <> 'delivered'", 0)
        .await;
    assert_eq!(payments_with_wrong_events(&desk.db.pool).await, [""; 0]);
    let told = subscriber.calls().into_iter();
    told.map(|call| {
        (
            text(&call.envelope, "event_type").into(),
            call.envelope["payload"].clone(),
        )
    })
    .collect()
}

#[tokio::test]
async fn a_refund_is_announced_step_by_step_with_no_free_text() {
    let desk = Desk::running().await;
    let subscriber = subscribe(&desk).await;
    desk.feed("T1", json!({})).await;
    let dispute_id = desk.raise("T1", json!({ "description": "Private." })).await;
    desk.api
        .post(
            "/v1/flags",
            &json!({ "txn_id": "T1", "reason": "Private." }),
        )
        .await
        .expect(201);
    desk.wait_until_idle().await;
    desk.db
        .await_count("ops.timeline WHERE kind = 'breached'", 1)
        .await;
    let credit_id = desk.claim_newest("T1").await;
    desk.act(&credit_id, "fail", json!({ "reason": "Private." }))
        .await
        .expect(200);
    desk.pay("T1", &on("11-13")).await;

    let ids = json!({ "dispute_id": dispute_id, "txn_id": "T1", "customer_id": "cust_1" });
    let credit = merged(
        ids.clone(),
        json!({ "credit_id": credit_id, "kind": "principal", "amount_paise": 250_000 }),
    );
    let due = "2026-11-13T18:30:00Z";
    let expected = [
        (
            "DisputeRaised",
            json!({
                "txn_id": "T1",
                "customer_id": "cust_1",
                "origin": "complaint",
                "reason_code": "failed_but_debited",
                "tat_due_at": due,
                "amount_paise": 250_000,
            }),
        ),
        (
            "DisputeStatusChanged",
            merged(
                ids.clone(),
                json!({ "from": "open", "to": "auto_reversed", "granted_paise": 250_000 }),
            ),
        ),
        ("CreditInstructed", credit.clone()),
        ("DisputeBreached", merged(ids, json!({ "tat_due_at": due }))),
        ("CreditFailed", credit.clone()),
        (
            "CreditConfirmed",
            merged(credit, json!({ "credited_at": on("11-13") })),
        ),
    ];
    assert_eq!(
        story(&desk, &subscriber).await,
        expected.map(|(name, payload)| (name.to_owned(), payload))
    );
}

#[tokio::test]
async fn a_reminder_a_cancelled_credit_and_a_rejection_are_announced() {
    let desk = Desk::api_only().await;
    desk.start_pipeline(&AT_ONCE).await;
    let subscriber = subscribe(&desk).await;
    let payment = json!({ "initiated_at": Utc::now() });
    let dispute_id = desk.dispute_payment("T1", payment.clone()).await;
    desk.wait_until_idle().await;
    desk.db
        .run("UPDATE ops.disputes SET remind_at = now()")
        .await;
    desk.db
        .await_count("ops.timeline WHERE kind = 'reminder'", 1)
        .await;
    desk.feed(
        "T1",
        merged(
            payment,
            json!({ "status": "succeeded", "status_at": Utc::now() }),
        ),
    )
    .await;
    desk.wait_until_idle().await;
    desk.transition(
        &dispute_id,
        json!({ "status": "rejected", "note": "Private." }),
    )
    .await
    .expect(200);

    let story = story(&desk, &subscriber).await;
    let brief = |(name, payload): &(String, Value)| match payload.get("to") {
        Some(to) => format!("{to} {}", payload["granted_paise"]),
        None => name.clone(),
    };
    assert_eq!(
        story[3..].iter().map(brief).collect::<Vec<_>>(),
        [
            "DisputeDueSoon",
            "CreditCancelled",
            r#""investigating" 0"#,
            r#""rejected" 0"#
        ]
    );

    desk.db
        .run("DELETE FROM ops.outbox WHERE event_type = 'CreditCancelled'")
        .await;
    assert_eq!(payments_with_wrong_events(&desk.db.pool).await, ["T1"]);
}

#[tokio::test]
async fn each_outcome_of_a_batch_is_in_its_own_disputes_trace_and_none_is_in_the_workers_queue() {
    let desk = Desk::api_only().await;
    let subscriber = subscribe(&desk).await;
    for txn_id in ["T1", "T2", "T3"] {
        desk.dispute_payment(txn_id, json!({ "initiated_at": Utc::now() }))
            .await;
    }
    desk.start_relay(&[]).await;
    desk.db
        .await_count("ops.outbox WHERE published_at IS NOT NULL", 3)
        .await;
    desk.start_worker(&AT_ONCE).await;
    for call in subscriber.await_calls(9).await {
        let payload = &call.envelope["payload"];
        let dispute_id = payload["dispute_id"]
            .as_str()
            .unwrap_or(text(&call.envelope, "aggregate_id"));
        let dispute = desk.dispute(dispute_id).await;
        assert_eq!(
            [
                text(&call.envelope, "trace_id"),
                &call.header("traceparent")[3..35]
            ],
            [text(&dispute, "trace_id"); 2]
        );
    }
    // Each shares its commit with a timeline entry.
    assert_eq!(
        desk.db
            .count(
                "ops.outbox o
        WHERE EXISTS (SELECT FROM ops.timeline t WHERE t.xmin = o.xmin) AND subscriptions_only"
            )
            .await,
        6
    );
    aws::await_empty(&desk.queue).await;
    assert_eq!(
        desk.db
            .count("ops.outbox WHERE published_at IS NOT NULL")
            .await,
        3
    );
}

#[tokio::test]
async fn an_outcome_that_nobody_wants_is_not_written_and_a_flag_cannot_be_subscribed_to() {
    let desk = Desk::running().await;
    let to = |types: Value| json!({ "kind": "postgres", "types": types });
    desk.api
        .put(
            "/v1/subscriptions/crm",
            &to(json!(["DisputeRaised", "TransactionFlagged"])),
        )
        .await
        .invalid("types");
    let put = async |types: Value| desk.api.put("/v1/subscriptions/crm", &to(types)).await;
    for unknown in ["CreditConfirmd", "disputeraised", "Loan"] {
        put(json!(["CreditInstructed", unknown]))
            .await
            .invalid("types");
    }
    let register = async |name| {
        desk.api
            .put(&format!("/v1/event-types/{name}"), &json!({}))
            .await
    };
    register("TransactionFlagged").await.invalid("name");
    register("Loan").await.expect(201);
    let known = desk.api.items("/v1/event-types").await;
    assert!(known.contains(&json!({ "name": "Loan", "custom": true })));
    put(json!(["CreditInstructed", "Loan"])).await.expect(201);

    // One that an earlier release saved can still be changed.
    desk.db
        .run("DELETE FROM ops.event_types WHERE is_custom")
        .await;
    assert_eq!(
        put(json!(["CreditInstructed", "Loan"])).await.expect(200)["warnings"],
        json!(["Loan is not a type that this installation knows"])
    );
    desk.db
        .run("UPDATE ops.subscriptions SET types = types || '{TransactionFlagged}'")
        .await;

    desk.dispute_payment("T1", dated("failed_debited", "11-13"))
        .await;
    desk.wait_until_idle().await;
    desk.api
        .post("/v1/flags", &json!({ "txn_id": "T1", "reason": "Odd." }))
        .await
        .expect(201);
    assert_eq!(
        desk.db
            .texts("SELECT event_type FROM ops.outbox ORDER BY position")
            .await,
        ["DisputeRaised", "CreditInstructed", "TransactionFlagged"]
    );
    assert_eq!(desk.db.count("ops.deliveries").await, 1);
}

#[tokio::test]
async fn health_names_a_subscription_with_failed_deliveries() {
    let desk = Desk::running().await;
    let subscriber = subscribe(&desk).await;
    subscriber.answer(|_| Answer::Status(500));
    desk.dispute_payment("T1", json!({})).await;
    desk.db
        .await_count("ops.deliveries WHERE state = 'failed'", 1)
        .await;
    let health = desk.api.get("/v1/health").await.expect(200);
    assert!(
        health["concerns"]
            .as_array()
            .unwrap()
            .contains(&json!("failed deliveries to sms: 1")),
        "{health}"
    );
}

#[tokio::test]
async fn a_change_that_waits_for_its_lock_tells_a_subscriber_who_came_meanwhile() {
    let desk = Desk::running().await;
    desk.feed("T1", json!({})).await;
    desk.raise("T1", json!({})).await;
    desk.wait_until_idle().await;
    let credit_id = desk.claim_newest("T1").await;

    let lock = desk.db.locking_payments().await;
    let subscribe_and_unlock = async {
        desk.db.await_lock_waiters(1).await;
        let subscriber = subscribe(&desk).await;
        lock.rollback().await.unwrap();
        subscriber
    };
    let fail = desk.act(&credit_id, "fail", json!({ "reason": "Frozen." }));
    let (failed, _subscriber) = tokio::join!(fail, subscribe_and_unlock);
    failed.expect(200);
    let told = "ops.outbox WHERE event_type = 'CreditFailed'";
    assert_eq!(desk.db.count(told).await, 1);
}
