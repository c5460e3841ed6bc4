use std::convert::Infallible;

use axum::body::Body;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use nivaran_tests::http::{column, text};
use nivaran_tests::subscriber::{Answer, Subscriber};
use nivaran_tests::{aws, sample, until};
use serde_json::{Value, json};

use super::{Outbox, insert, insert_with, sorted};

fn answer_with(status: StatusCode, header: &'static str, value: &str) -> Answer {
    Answer::Custom((status, [(header, value.to_owned())]).into_response())
}

fn causes(delivery: &Value) -> Vec<&str> {
    column(delivery["attempts"].as_array().unwrap(), "cause")
}

#[tokio::test]
async fn a_webhook_gets_the_signed_envelope_of_its_types_and_the_queue_gets_everything() {
    let it = Outbox::running().await;
    let subscriber = Subscriber::start().await;
    let created = it.subscribe("crm", json!({ "url": subscriber.url })).await;
    let trace_id = "4bf92f3577b34da6a3ce929d0e0e4736";
    it.db
        .run(&insert(&["x1"]).replace("'Toy'", "'Other'"))
        .await;
    it.db
        .run(&insert_with(
            "a1",
            "traceparent",
            &format!("'00-{trace_id}-00f067aa0ba902b7-01'"),
        ))
        .await;

    let call = subscriber.await_calls(1).await.remove(0);
    assert!(call.is_signed_by(text(&created, "secret")));
    assert_eq!(
        [call.header("webhook-id"), call.header("content-type")],
        ["a1", "application/json"]
    );
    assert_eq!(&call.header("traceparent")[3..35], trace_id);
    assert!(
        aws::take(&it.queue, 2)
            .await
            .iter()
            .any(|message| message.body == call.body)
    );

    it.await_deliveries("delivered", 1).await;
    assert_eq!(it.db.count("ops.deliveries").await, 1);
    assert_eq!(it.deliveries("crm").await[0]["attempts"][0]["status"], 204);
    assert_eq!(
        it.api.get("/v1/events/a1").await.json["deliveries"],
        json!([{ "subscription": "crm", "state": "delivered" }])
    );
}

#[tokio::test]
async fn only_a_2xx_succeeds_and_a_delivery_fails_when_its_retries_are_used_up() {
    let it = Outbox::with_relay(&["--webhook-retries", "1ms,1ms"]).await;
    let elsewhere = Subscriber::start().await;
    let subscriber = it.webhook("crm", json!({})).await;
    let location = elsewhere.url.clone();
    subscriber.answer(move |call| match call.event_id() {
        "a1" => answer_with(StatusCode::TEMPORARY_REDIRECT, "location", &location),
        "b1" => Answer::Status(404),
        _ => Answer::Status(299),
    });
    it.write(&["a1", "b1", "c1"]).await;
    it.await_deliveries("failed", 2).await;

    let deliveries = it.deliveries("crm").await;
    assert_eq!(
        column(&deliveries, "state"),
        ["delivered", "failed", "failed"]
    );
    assert_eq!(causes(&deliveries[1]), ["it answered 404"; 3]);
    assert_eq!(
        causes(&deliveries[2]),
        ["it answered 307, and no redirect is followed"; 3]
    );
    assert_eq!(elsewhere.ids(), [""; 0]);
    let failed = r#"nivaran_subscription_deliveries{subscription="crm",state="failed"}"#;
    until("the gauge showed them", async || {
        sample(&it.api.metrics().await, failed) == Some(2.0)
    })
    .await;

    subscriber.accept_all();
    assert_eq!(
        it.operate("crm/deliveries/retry", json!({})).await["changed"],
        2
    );
    it.await_deliveries("delivered", 3).await;
    assert_eq!(subscriber.calls().len(), 9);
}

#[tokio::test]
async fn a_410_disables_the_subscription_and_loses_nothing() {
    let it = Outbox::triggered().await;
    let subscriber = it.webhook("crm", json!({ "retries": [] })).await;
    subscriber.answer(|_| Answer::Status(410));
    it.write(&["a1"]).await;
    assert_eq!(
        it.trigger().await["deliveries"],
        json!({ "delivered": 0, "failed": 1 })
    );
    it.write(&["b1"]).await;
    it.trigger().await;
    let disabled = it.subscription("crm").await;
    assert_eq!(
        (text(&disabled, "state"), &disabled["pending"]),
        ("disabled", &json!(2))
    );
    assert!(text(&disabled, "last_error").contains("410"));

    subscriber.accept_all();
    it.operate("crm/resume", json!({})).await;
    it.trigger().await;
    assert_eq!(sorted(subscriber.ids()), ["a1", "a1", "b1"]);
}

#[tokio::test]
async fn retry_after_holds_back_its_delivery_and_with_a_429_the_whole_subscription() {
    let it = Outbox::triggered().await;
    let mut subscribers = Vec::new();
    for (name, status) in [
        ("busy", StatusCode::SERVICE_UNAVAILABLE),
        ("limited", StatusCode::TOO_MANY_REQUESTS),
    ] {
        let subscriber = it.webhook(name, json!({ "retries": ["1ms"] })).await;
        subscriber.answer(move |_| answer_with(status, "retry-after", "3600"));
        subscribers.push(subscriber);
    }
    it.write(&["a1"]).await;
    it.trigger().await;
    assert_eq!(
        it.db
            .count("ops.deliveries WHERE due_at - now() BETWEEN '59 min' AND '60 min'")
            .await,
        2
    );

    it.write(&["b1"]).await;
    it.trigger().await;
    assert_eq!(subscribers[0].ids(), ["a1", "b1"]);
    assert_eq!(subscribers[1].ids(), ["a1"]);
    assert!(it.subscription("limited").await["throttled_until"].is_string());

    let moved = Subscriber::start().await;
    let body = json!({ "kind": "webhook", "url": moved.url, "types": ["Toy"] });
    it.api
        .put("/v1/subscriptions/limited", &body)
        .await
        .expect(200);
    it.trigger().await;
    assert_eq!(sorted(moved.ids()), ["a1", "b1"]);
}

#[tokio::test]
async fn a_silent_subscriber_times_out_and_an_endless_answer_is_cut_off() {
    let it = Outbox::with_relay(&["--mode", "trigger", "--webhook-timeout", "8s"]).await;
    let subscriber = it.webhook("crm", json!({ "retries": [] })).await;
    subscriber.answer(|call| {
        let endless = futures_util::stream::repeat(Ok::<_, Infallible>("x".repeat(8192)));
        match call.event_id() {
            "a1" => Answer::Hang,
            _ => Answer::Custom(Body::from_stream(endless).into_response()),
        }
    });
    it.write(&["a1", "b1"]).await;
    it.trigger().await;
    let deliveries = it.deliveries("crm").await;
    assert_eq!(column(&deliveries, "state"), ["delivered", "failed"]);
    assert_eq!(causes(&deliveries[1]), ["no answer within 8s"]);
}

#[tokio::test]
async fn hung_and_paused_subscribers_hold_up_neither_another_nor_the_queue() {
    // No call to a hung subscriber ends during the test, and there are more of them than
    // connections.
    let it = Outbox::with_relay(&["--webhook-timeout", "1h", "--webhook-concurrency", "3"]).await;
    let mut hung = Vec::new();
    for number in 0..6 {
        hung.push(it.webhook(&format!("hung-{number}"), json!({})).await);
        hung[number].answer(|_| Answer::Hang);
    }
    let paused = it.webhook("paused", json!({})).await;
    it.operate("paused/pause", json!({})).await;
    let healthy = it.webhook("healthy", json!({})).await;
    it.write(&["a1", "b1", "c1", "d1"]).await;
    for subscriber in &hung {
        subscriber.await_calls(3).await;
    }

    it.write(&["e1", "f1"]).await;
    healthy.await_calls(6).await;
    aws::take(&it.queue, 6).await;
    assert!(hung.iter().all(|subscriber| subscriber.calls().len() == 3));
    assert_eq!(paused.ids(), [""; 0]);
    it.operate("paused/resume", json!({})).await;
    paused.await_calls(6).await;
}

#[tokio::test]
async fn the_relay_checks_the_address_again_by_its_own_list() {
    let it = Outbox::triggered().await;
    let subscriber = Subscriber::start().await;
    let by_name = subscriber.url.replace("127.0.0.1", "localhost");
    it.subscribe(
        "by-address",
        json!({ "url": format!("{}/?token=private", subscriber.url), "retries": [] }),
    )
    .await;
    it.subscribe("by-name", json!({ "url": by_name, "retries": [] }))
        .await;
    it.write(&["a1"]).await;
    let strict = it
        .start_relay(&["--mode", "trigger", "--webhook-allow", "127.0.0.2"])
        .await;
    strict.trigger().await;

    assert_eq!(subscriber.ids(), [""; 0]);
    for name in ["by-address", "by-name"] {
        let subscription = it.subscription(name).await;
        let cause = text(&subscription, "last_error");
        assert!(
            cause.contains("NIVARAN_WEBHOOK_ALLOW") && !cause.contains("private"),
            "{cause}"
        );
        it.operate(&format!("{name}/deliveries/retry"), json!({}))
            .await;
    }
    it.trigger().await;
    assert_eq!(subscriber.ids(), ["a1", "a1"]);
}

#[tokio::test]
async fn an_event_that_cannot_be_sent_fails_at_once_and_large_ones_all_arrive() {
    let it = Outbox::triggered().await;
    let subscriber = it.webhook("crm", json!({})).await;
    let sized = |ids: &[&str], bytes: usize| {
        insert(ids).replace("'Say', id", &format!("'Say', repeat('x', {bytes})"))
    };
    it.write(&["a1", "b\r\n1"]).await;
    it.db
        .run("DELETE FROM ops.outbox WHERE event_id = 'a1'")
        .await;
    it.db.run(&sized(&["c1"], 1_100_000)).await;
    it.db
        .run(&sized(&["d1", "d2", "d3", "d4", "d5", "d6", "d7"], 900_000))
        .await;
    it.db
        .run("DELETE FROM ops.new_deliveries WHERE destination = 0")
        .await;
    it.trigger().await;

    assert_eq!(subscriber.calls().len(), 7);
    let causes = it
        .db
        .texts(
            "SELECT attempts->0->>'cause' FROM ops.tracked_deliveries
        WHERE state = 'failed' ORDER BY position",
        )
        .await;
    assert_eq!(causes.len(), 3);
    for (cause, part) in causes.iter().zip(["deleted", "webhook-id", "larger than"]) {
        assert!(cause.contains(part), "{cause}");
    }
}

#[tokio::test]
async fn a_backlog_that_the_statistics_do_not_know_is_not_read_whole_at_each_turn() {
    const EVENTS: i64 = 3000;
    let it = Outbox::with_relay(&["--webhook-concurrency", "16"]).await;
    it.db.stop_autovacuum().await;
    it.db.run("VACUUM ANALYZE").await;
    let _subscriber = it.webhook("crm", json!({})).await;
    it.db
        .run(&format!(
            "INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type,
                                     aggregate_id, payload, subscriptions_only)
             SELECT id, 'Toy', 1, 'toy', id, '{{}}', true FROM generate_series(1, {EVENTS}) id"
        ))
        .await;
    it.db.await_count("ops.sent_events", EVENTS).await;

    // Live rows only, since other tests' transactions keep dead ones in the index. A backend reports
    // them some seconds later.
    let has_read = |entries| {
        format!(
            "pg_stat_user_indexes WHERE indexrelname = 'new_deliveries_pkey' AND idx_tup_fetch >= {entries}"
        )
    };
    it.db.await_count(&has_read(EVENTS), 1).await;
    assert_eq!(it.db.count(&has_read(20 * EVENTS)).await, 0);
}
