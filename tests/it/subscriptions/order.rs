use std::sync::Mutex;
use std::time::Duration;

use nivaran_tests::history::deliveries::{check, expected};
use nivaran_tests::http::column;
use nivaran_tests::subscriber::Answer;
use nix::sys::signal::Signal;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use super::{Outbox, insert, insert_with, sorted};

#[tokio::test]
async fn each_key_keeps_its_order_across_failures_and_three_relays_while_producers_write() {
    let it = Outbox::running().await;
    it.start_relay(&[]).await;
    it.start_relay(&[]).await;
    let subscriber = it
        .webhook(
            "sms",
            json!({ "ordered": true, "retries": vec!["1ms"; 30] }),
        )
        .await;
    let random = Mutex::new(StdRng::seed_from_u64(13));
    subscriber.answer(move |_| match random.lock().unwrap().random_range(0..10) {
        0 => Answer::Status(500),
        milliseconds => Answer::AcceptAfter(Duration::from_millis(milliseconds)),
    });
    // The pause before each commit lets a relay finish the key's previous event meanwhile.
    let produce = async |key: char| {
        for number in 0..25 {
            it.db
                .run(&format!(
                    "{}; SELECT pg_sleep(0.02)",
                    insert(&[&format!("{key}{number}")])
                ))
                .await;
        }
    };
    futures_util::future::join_all(('a'..='f').map(produce)).await;
    it.await_deliveries("delivered", 150).await;
    assert_eq!(
        check(
            &expected(&it.db.pool, &["Toy"]).await,
            &subscriber.heard(),
            true
        ),
        [""; 0]
    );
    assert!(subscriber.calls().len() > 150);
}

#[tokio::test]
async fn a_successor_that_commits_after_its_predecessor_was_delivered_is_not_left_waiting() {
    let it = Outbox::triggered().await;
    let subscriber = it.webhook("sms", json!({ "ordered": true })).await;
    it.write(&["a1"]).await;
    let producer = it.db.holding(&insert(&["a2"])).await;
    it.trigger().await;
    producer.commit().await.unwrap();
    it.trigger().await;
    assert_eq!(subscriber.ids(), ["a1", "a2"]);
}

#[tokio::test]
async fn a_failed_delivery_holds_back_only_its_key_until_it_is_retried_or_discarded() {
    let it = Outbox::triggered().await;
    let subscriber = it
        .webhook("sms", json!({ "ordered": true, "retries": [] }))
        .await;
    subscriber.answer(|call| {
        Answer::Status(if ["a1", "b1"].contains(&call.event_id()) {
            500
        } else {
            200
        })
    });
    it.write(&["a1", "b1", "c1", "a2", "b2", "c2"]).await;
    it.db.run(&insert_with("z1", "ordering_key", "'a'")).await;
    it.trigger().await;
    assert_eq!(sorted(subscriber.ids()), ["a1", "b1", "c1", "c2"]);
    let held = it.subscription("sms").await;
    assert_eq!([&held["failed"], &held["pending"]], [2, 3]);

    subscriber.accept_all();
    it.operate("sms/deliveries/retry", json!({ "event_ids": ["a1"] }))
        .await;
    it.trigger().await;
    assert_eq!(subscriber.ids()[4..], ["a1", "a2", "z1"]);
    assert_eq!(
        it.operate("sms/deliveries/discard", json!({})).await["changed"],
        1
    );
    it.trigger().await;
    assert_eq!(subscriber.ids()[7..], ["b2"]);
}

#[tokio::test]
async fn a_long_backlog_of_one_stuck_key_does_not_hide_another_key() {
    let it = Outbox::triggered().await;
    let subscriber = it
        .webhook("sms", json!({ "ordered": true, "retries": ["1h"] }))
        .await;
    subscriber.answer(|call| Answer::Status(if call.event_id() == "a0" { 500 } else { 200 }));
    let ids: Vec<_> = (0..3000).map(|number| format!("a{number}")).collect();
    it.write(
        &ids.iter()
            .map(String::as_str)
            .chain(["b1"])
            .collect::<Vec<_>>(),
    )
    .await;
    it.db
        .run("DELETE FROM ops.new_deliveries WHERE destination = 0")
        .await;
    it.trigger().await;
    // The success brings the retry of the first forward.
    assert_eq!(subscriber.ids(), ["a0", "b1", "a0"]);
}

#[tokio::test]
async fn turning_order_off_frees_what_was_waiting() {
    let it = Outbox::triggered().await;
    let subscriber = it
        .webhook("sms", json!({ "ordered": true, "retries": [] }))
        .await;
    subscriber.answer(|_| Answer::Status(500));
    it.write(&["a1", "a2"]).await;
    it.trigger().await;
    subscriber.accept_all();
    let unordered = json!({ "kind": "webhook", "url": subscriber.url, "types": ["Toy"] });
    it.api
        .put("/v1/subscriptions/sms", &unordered)
        .await
        .expect(200);
    it.trigger().await;
    assert_eq!(
        column(&it.deliveries("sms").await, "state"),
        ["delivered", "failed"]
    );
}

#[tokio::test]
async fn after_a_relay_dies_in_a_call_another_repeats_that_call_before_the_next() {
    let it = Outbox::triggered().await;
    let subscriber = it.webhook("sms", json!({ "ordered": true })).await;
    subscriber.answer(|_| Answer::Hang);
    it.write(&["a1", "a2"]).await;
    let settings = [
        ("NIVARAN_WEBHOOK_ALLOW", "127.0.0.1"),
        ("NIVARAN_WEBHOOK_TIMEOUT", "2s"),
    ];
    let mut first = it.spawn("outbox-relay", &settings).await;
    subscriber.await_calls(1).await;
    first.end(Signal::SIGKILL).await;

    subscriber.accept_all();
    it.start_relay(&[]).await;
    it.await_deliveries("delivered", 2).await;
    assert_eq!(subscriber.ids(), ["a1", "a1", "a2"]);
}

#[tokio::test]
async fn a_relay_that_is_stopped_records_its_calls_and_logs_no_secret_or_token() {
    let it = Outbox::triggered().await;
    let subscriber = nivaran_tests::subscriber::Subscriber::start().await;
    subscriber.answer(|call| match call.event_id() {
        "a1" => Answer::AcceptAfter(Duration::from_secs(1)),
        _ => Answer::Status(500),
    });
    let settings = [
        ("NIVARAN_WEBHOOK_ALLOW", "127.0.0.1"),
        ("RUST_LOG", "debug"),
    ];
    let mut relay = it.spawn("outbox-relay", &settings).await;
    let body = json!({
        "kind": "webhook",
        "url": format!("{}/?token=private", subscriber.url),
        "types": ["Toy"],
    });
    let created = relay
        .http
        .put("/v1/subscriptions/crm", &body)
        .await
        .expect(201);
    it.write(&["a1", "b1"]).await;
    subscriber.await_calls(2).await;
    assert!(relay.end(Signal::SIGTERM).await.success());

    assert_eq!(
        column(&it.deliveries("crm").await, "state"),
        ["pending", "delivered"]
    );
    let records = relay.log() + &it.api.get("/v1/audit-log").await.text;
    assert!(records.contains("it answered 500") && records.contains("subscription.create"));
    assert!(
        !records.contains(&created["secret"].as_str().unwrap()[6..])
            && !records.contains("token=private")
    );
}

#[tokio::test]
async fn turning_order_on_holds_an_event_back_for_one_that_is_already_being_sent() {
    let it = Outbox::with_relay(&["--webhook-timeout", "3s"]).await;
    let subscriber = it.webhook("sms", json!({})).await;
    subscriber.answer(|_| Answer::Hang);
    it.write(&["a1"]).await;
    subscriber.await_calls(1).await;
    subscriber.accept_all();
    let ordered = json!({
        "kind": "webhook", "url": subscriber.url, "types": ["Toy"], "ordered": true,
    });
    it.api
        .put("/v1/subscriptions/sms", &ordered)
        .await
        .expect(200);
    it.write(&["a2"]).await;
    it.await_deliveries("delivered", 2).await;
    assert_eq!(subscriber.ids(), ["a1", "a1", "a2"]);
}
