//! What an event's record and the audit log say was done to it.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use nivaran_outbox::Handlers;
use nivaran_queue::{Consumer, ConsumerSettings};
use nivaran_tests::desk::Desk;
use nivaran_tests::http::column;
use nivaran_tests::subscriber::Answer;
use nivaran_tests::{aws, until};
use serde_json::{Value, json};

use super::{Outbox, insert, insert_with};

const TIME_LIMIT: Duration = Duration::from_secs(30);

async fn event(desk: &Desk, id: &str) -> Value {
    desk.api.get(&format!("/v1/events/{id}")).await.expect(200)
}

async fn actions_on(desk: &Desk, id: &str) -> Vec<String> {
    let entries = desk.api.items(&format!("/v1/audit-log?target={id}")).await;
    Vec::from_iter(column(&entries, "action").into_iter().map(String::from))
}

#[tokio::test]
async fn discarding_a_dead_letter_and_discarding_its_event_mean_the_same() {
    let it = Outbox::triggered().await;
    let subscriber = it.webhook("crm", json!({})).await;
    it.operate("crm/pause", json!({})).await;
    let queue = aws::new_queue(1, 1).await;
    it.write(&["a1", "b1"]).await;
    let flags = ["--mode", "trigger", "--events-queue", queue.url()];
    it.start_relay(&flags).await.trigger().await;
    let pool = &it.db.pool;
    let no_handlers = Handlers::register(pool.clone(), "toys", &queue)
        .await
        .unwrap();
    let settings = ConsumerSettings::default();
    let consumer = Consumer::new(Arc::new(queue.clone()), pool.clone(), no_handlers, settings);
    until("both were dead letters", async || {
        consumer.drain(TIME_LIMIT).await.unwrap();
        aws::dead_letters(&queue).await == 2
    })
    .await;

    consumer
        .discard(&BTreeSet::from(["a1".into()]), TIME_LIMIT)
        .await
        .unwrap();
    it.api
        .post("/v1/events/b1/discard", &json!({}))
        .await
        .expect(200);
    it.operate("crm/resume", json!({})).await;
    for id in ["a1", "b1"] {
        let event = event(&it, id).await;
        assert_eq!(
            [&event["state"], &event["deliveries"][0]["state"]],
            ["discarded"; 2]
        );
        it.api
            .post(&format!("/v1/events/{id}/replay"), &json!({}))
            .await
            .expect(200);
    }
    it.trigger().await;
    assert_eq!(super::sorted(subscriber.ids()), ["a1", "b1"]);
    let sends = event(&it, "a1").await["sends"].as_array().unwrap().clone();
    assert!(
        column(&sends, "at").is_sorted() && sends.len() == 2,
        "{sends:?}"
    );
}

#[tokio::test]
async fn an_event_that_nobody_got_is_not_processed_and_the_log_names_what_gave_it_up() {
    let it = Outbox::triggered().await;
    let subscriber = it.webhook("crm", json!({ "retries": [] })).await;
    subscriber.answer(|call| Answer::Status(if call.event_id() == "a1" { 500 } else { 200 }));
    for id in ["a1", "b1"] {
        it.db
            .run(&insert_with(id, "subscriptions_only", "true"))
            .await;
    }
    it.trigger().await;
    it.operate("crm/deliveries/retry", json!({})).await;
    it.operate(
        "crm/deliveries/discard",
        json!({ "event_ids": ["a1", "b1"] }),
    )
    .await;
    assert_eq!(event(&it, "a1").await["state"], "discarded");
    assert_eq!(event(&it, "b1").await["state"], "processed");
    let discarded = it.api.items("/v1/events?state=discarded").await;
    assert_eq!(column(&discarded, "event_id"), ["a1"]);
    assert_eq!(
        actions_on(&it, "a1").await,
        ["subscription.discard", "subscription.retry"]
    );
    assert_eq!(actions_on(&it, "b1").await, [""; 0]);
}

#[tokio::test]
async fn the_log_of_a_redrive_names_the_events_that_it_moved_and_no_other() {
    let mut desk = Desk::api_only().await;
    desk.queue = aws::new_queue(1, 1).await;
    desk.db.run(&insert(&["a1", "b1"])).await;
    desk.start_relay(&[]).await;
    let worker = desk.start_worker(&[]).await;
    let both_dead = async || aws::dead_letters(&desk.queue).await == 2;
    for body in [json!({ "ids": ["a1", "unknown"] }), json!({})] {
        until("both were dead letters", both_dead).await;
        worker.post("/v1/dlq/redrive", &body).await.expect(200);
    }
    for (id, redrives) in [("a1", 2), ("b1", 1), ("unknown", 0)] {
        assert_eq!(
            actions_on(&desk, id).await,
            vec!["dlq.redrive"; redrives],
            "{id}"
        );
    }
}
