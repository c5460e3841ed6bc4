use std::time::Duration;

use chrono::{TimeDelta, Utc};
use nivaran_outbox::{NewEvent, backlog, enqueue_all};
use nivaran_tests::backbone::{Backbone, Toy, drain, run_relay};
use nivaran_tests::{aws, sample};
use prometheus_client::registry::Registry;
use serde_json::{Value, json};

use super::{Outbox, insert_with};

#[tokio::test]
async fn a_delayed_event_is_published_at_its_time_and_is_not_late_until_then() {
    let it = Backbone::new().await;
    let toy = || NewEvent::new("toy", &Toy::Say("later".into())).unwrap();
    let events = [
        toy().not_before(Utc::now() + TimeDelta::seconds(3)),
        toy().not_before(Utc::now() + TimeDelta::days(3)),
    ];
    let mut transaction = it.db.pool.begin().await.unwrap();
    enqueue_all(&mut transaction, &events).await.unwrap();
    transaction.commit().await.unwrap();
    it.db
        .run("UPDATE ops.outbox SET created_at = now() - interval '90 days'")
        .await;

    let _relay = run_relay(it.relay(it.queue.clone()));
    it.db
        .await_count("ops.outbox WHERE published_at >= not_before", 1)
        .await;
    let waiting = backlog(&it.db.pool).await.unwrap();
    assert_eq!(
        (
            waiting.pending,
            waiting.delayed,
            waiting.oldest_pending_age_seconds
        ),
        (0, 1, None)
    );

    let consumer = it.consumer().await;
    assert_eq!(consumer.drain(Duration::ZERO).await.unwrap().processed, 1);
    let mut registry = Registry::default();
    let mut metrics = String::new();
    consumer.processor().register_metrics(&mut registry);
    prometheus_client::encoding::text::encode(&mut metrics, &registry).unwrap();
    assert!(sample(&metrics, "commit_to_effect_seconds_sum").unwrap() < 3600.0);

    let mut connection = it.db.pool.acquire().await.unwrap();
    nivaran_outbox::replay_event(&mut connection, events[1].event_id())
        .await
        .unwrap();
    assert_eq!(drain(&it.relay(it.queue.clone())).await, (0, 0, 0));
}

#[tokio::test]
async fn a_subscription_and_the_queue_get_an_event_that_sql_delayed_only_at_its_time() {
    let it = Outbox::running().await;
    let subscriber = it.webhook("sms", json!({ "ordered": true })).await;
    it.db
        .run(&insert_with("a1", "not_before", "now() + interval '2 s'"))
        .await;
    it.write(&["a2"]).await;
    it.await_deliveries("delivered", 2).await;
    aws::take(&it.queue, 2).await;

    assert_eq!(subscriber.ids(), ["a1", "a2"]);
    assert!(subscriber.calls()[0].envelope["not_before"].is_string());
    it.db
        .await_count(
            "ops.outbox JOIN ops.deliveries USING (position)
        WHERE finished_at >= not_before AND published_at >= not_before",
            1,
        )
        .await;
}

#[tokio::test]
async fn what_waits_behind_a_delayed_event_is_not_late_and_goes_on_when_that_is_cancelled() {
    let it = Outbox::triggered().await;
    let subscriber = it.webhook("sms", json!({ "ordered": true })).await;
    it.db
        .run(&insert_with(
            "a1",
            "not_before",
            "now() + interval '3 days'",
        ))
        .await;
    it.write(&["a2", "a3", "b1"]).await;
    it.trigger().await;
    assert_eq!(subscriber.ids(), ["b1"]);
    let waiting = it.subscription("sms").await;
    assert_eq!([&waiting["pending"], &waiting["delayed"]], [0, 3]);
    assert_eq!(waiting["oldest_pending_age_seconds"], Value::Null);

    it.api
        .post("/v1/events/a1/discard", &json!({}))
        .await
        .expect(200);
    let waiting = it.subscription("sms").await;
    assert_eq!([&waiting["pending"], &waiting["delayed"]], [2, 0]);
    it.trigger().await;
    assert_eq!(subscriber.ids(), ["b1", "a2", "a3"]);
    it.api
        .post("/v1/events/a1/replay", &json!({}))
        .await
        .expect(200);
    it.trigger().await;
    assert_eq!(
        (
            subscriber.calls().len(),
            &it.subscription("sms").await["delayed"]
        ),
        (3, &json!(1))
    );
}
