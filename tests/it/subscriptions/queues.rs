//! Subscriptions that send to a queue.

use std::collections::BTreeMap;

use aws_sdk_sqs::types::QueueAttributeName::FifoQueue;
use nivaran_queue::{PostgresQueue, Queue, QueueSpec, SqsQueue};
use nivaran_tests::http::text;
use nivaran_tests::{aws, unique, until};
use serde_json::json;

use super::{Outbox, insert_with, sorted};

/// Receives and deletes `count` messages. Returns each key's ids in the order in which they came.
async fn read_by_key(queue: &dyn Queue, count: usize) -> Vec<String> {
    let mut by_key = BTreeMap::<String, Vec<String>>::new();
    until("all had arrived", async || {
        let messages = aws::poll(queue, 0).await;
        queue
            .delete(&messages.iter().collect::<Vec<_>>())
            .await
            .unwrap();
        for id in messages.iter().map(|message| message.key()) {
            by_key.entry(id[..1].into()).or_default().push(id);
        }
        by_key.values().flatten().count() >= count
    })
    .await;
    by_key.values().map(|ids| ids.join(" ")).collect()
}

#[tokio::test]
async fn a_fifo_queue_gets_each_key_in_order_and_a_retry_on_purpose_is_not_dropped() {
    let it = Outbox::triggered().await;
    let sqs = aws::sqs(&aws::localstack());
    let mut queues = Vec::new();
    for (name, ordered) in [("ordered", true), ("unordered", false)] {
        let created = sqs
            .create_queue()
            .queue_name(unique("q") + ".fifo")
            .attributes(FifoQueue, "true")
            .send()
            .await;
        let url = created.unwrap().queue_url.unwrap();
        it.subscribe(
            name,
            json!({ "kind": "sqs", "url": url, "ordered": ordered }),
        )
        .await;
        queues.push(SqsQueue::new(sqs.clone(), url));
    }
    it.write(&["a1", "b1", "a2", "a3", "b2"]).await;
    // SQS takes neither the spaces nor the length of this key as a group's id.
    it.db
        .run(&insert_with("c1", "ordering_key", "repeat('लंबी कुंजी ', 30)"))
        .await;
    assert_eq!(
        it.trigger().await["deliveries"],
        json!({ "delivered": 12, "failed": 0 })
    );
    assert_eq!(
        read_by_key(&queues[0], 6).await,
        ["a1 a2 a3", "b1 b2", "c1"]
    );
    assert_eq!(aws::depth(&queues[1]).await, 6);

    // The first is as if the relay had died before recording its send.
    it.db
        .run(
            "SELECT ops.track_deliveries(subscription_id, '{1}') FROM ops.subscriptions;
             UPDATE ops.tracked_deliveries SET state = 'pending', finished_at = NULL, due_at = now()",
        )
        .await;
    it.operate("ordered/deliveries/retry", json!({ "event_ids": ["b1"] }))
        .await;
    it.trigger().await;
    assert_eq!(read_by_key(&queues[0], 1).await, ["b1"]);
}

#[tokio::test]
async fn a_missing_sqs_queue_is_named_and_gets_its_events_once_it_exists() {
    let it = Outbox::triggered().await;
    let spec = aws::spec(30, 5);
    let url = format!("{}/000000000000/{}", aws::localstack(), spec.name);
    it.subscribe("crm", json!({ "kind": "sqs", "url": url, "retries": [] }))
        .await;
    it.write(&["a1", "b1"]).await;
    assert_eq!(it.trigger().await["published"], 2);
    assert!(text(&it.subscription("crm").await, "last_error").contains("does not exist"));

    let queue = SqsQueue::provision(aws::sqs(&aws::localstack()), &spec)
        .await
        .unwrap();
    it.operate("crm/deliveries/retry", json!({})).await;
    it.trigger().await;
    let ids = aws::take(&queue, 2)
        .await
        .into_iter()
        .filter_map(|message| message.event_id);
    assert_eq!(sorted(ids.collect()), ["a1", "b1"]);
}

#[tokio::test]
async fn an_ordered_postgres_queue_gives_out_one_message_of_a_key_at_a_time() {
    let it = Outbox::triggered().await;
    it.subscribe("ledger", json!({ "kind": "postgres", "ordered": true }))
        .await;
    it.write(&["a1", "a2", "b1", "a3", "b2"]).await;
    it.trigger().await;
    let queue = PostgresQueue::new(it.db.pool.clone(), "ledger");
    let heads = aws::poll(&queue, 0).await;
    assert_eq!(
        sorted(heads.iter().map(|message| message.key()).collect()),
        ["a1", "b1"]
    );
    assert!(aws::poll(&queue, 0).await.is_empty());

    queue
        .hide(&heads.iter().collect::<Vec<_>>(), std::time::Duration::ZERO)
        .await
        .unwrap();
    assert_eq!(read_by_key(&queue, 5).await, ["a1 a2 a3", "b1 b2"]);
}

#[tokio::test]
async fn a_queue_that_is_in_use_for_something_else_is_refused() {
    let it = Outbox::triggered().await;
    PostgresQueue::provision(it.db.pool.clone(), &QueueSpec::new("uploads"))
        .await
        .unwrap();
    it.subscribe("ledger-dlq", json!({ "kind": "postgres" }))
        .await;
    let postgres = json!({ "kind": "postgres", "types": ["Toy"] });
    let own_queue = json!({ "kind": "sqs", "url": it.queue.url(), "types": ["Toy"] });
    for (name, body) in [
        ("uploads", &postgres),
        ("uploads-dlq", &postgres),
        ("ledger", &postgres),
        (it.queue.name(), &postgres),
        ("crm", &own_queue),
    ] {
        it.api
            .put(&format!("/v1/subscriptions/{name}"), body)
            .await
            .refused(409, "subscription_conflict");
    }
    assert_eq!(it.db.count("ops.subscriptions").await, 1);

    // A relay that starts on a subscription's queue takes it over, and says so.
    it.subscribe("domain-events", json!({ "kind": "postgres" }))
        .await;
    it.start_relay(&["--mode", "trigger", "--events-queue", "postgres"])
        .await;
    assert_eq!(it.subscription("domain-events").await["state"], "disabled");
    it.api
        .post("/v1/subscriptions/domain-events/resume", &json!({}))
        .await
        .refused(409, "subscription_conflict");
}

#[tokio::test]
async fn a_groups_backlog_is_put_aside_once_and_goes_on_when_its_first_message_is_dead() {
    let it = Outbox::triggered().await;
    it.subscribe("ledger", json!({ "kind": "postgres", "ordered": true }))
        .await;
    it.db
        .run(
            "INSERT INTO ops.queue_messages (queue, body, event_id, message_group)
         SELECT 'ledger', 'body', n, n > 500 FROM generate_series(1, 501) n",
        )
        .await;
    let queue = PostgresQueue::new(it.db.pool.clone(), "ledger");
    let next = async || {
        aws::poll(&queue, 0)
            .await
            .iter()
            .map(|message| message.key())
            .collect::<Vec<_>>()
    };
    assert_eq!([next().await, next().await], [["1"], ["501"]]);
    assert_eq!(
        it.db
            .count("ops.queue_messages WHERE visible_at <= now()")
            .await,
        0
    );
    assert_eq!(queue.status().await.unwrap().waiting, 499);

    it.db
        .run(
            "UPDATE ops.queue_messages SET receive_count = 5, visible_at = now()
        WHERE event_id = '1'",
        )
        .await;
    assert_eq!(next().await, ["2"]);
    assert_eq!(it.subscription("ledger").await["dead_letters"], 1);
}
