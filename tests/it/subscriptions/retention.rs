//! Pruning and reconciling, now that not every consumer gets every event.

use std::sync::Arc;
use std::time::Duration;

use nivaran_outbox::{Handlers, prune, reconcile};
use nivaran_queue::{Consumer, ConsumerSettings, Queue};
use nivaran_tests::backbone::{Play, run_consumer};
use nivaran_tests::database::REPUBLISHED;
use nivaran_tests::subscriber::Answer;
use nivaran_tests::{aws, until};
use serde_json::json;

use super::{Outbox, insert, insert_with};

async fn left_after_pruning(it: &Outbox) -> Vec<String> {
    prune(&it.db.pool, Duration::ZERO).await.unwrap();
    it.db
        .texts("SELECT event_id FROM ops.outbox ORDER BY 1")
        .await
}

/// A consumer of the relay's queue that has processed everything so far.
async fn process_all_on_the_relays_queue(it: &Outbox) {
    it.db
        .run(&format!(
            "SELECT ops.register_consumer('main', '{}');
         SELECT ops.first_delivery('main', event_id) FROM ops.outbox WHERE NOT subscriptions_only",
            it.queue.url()
        ))
        .await;
}

#[tokio::test]
async fn an_unfinished_delivery_holds_its_event_and_the_subscription_shows_that() {
    let it = Outbox::triggered().await;
    let crm = it.webhook("crm", json!({ "retries": [] })).await;
    crm.answer(|call| Answer::Status(if call.event_id() < "c" { 500 } else { 200 }));
    it.write(&["a1", "c1"]).await;
    it.db
        .run(&insert_with("b1", "subscriptions_only", "true"))
        .await;
    it.db
        .run(&insert_with("d1", "subscriptions_only", "true"))
        .await;
    it.trigger().await;
    // The relay's queue has no consumer yet, so its events all stay.
    assert_eq!(left_after_pruning(&it).await, ["a1", "b1", "c1"]);
    process_all_on_the_relays_queue(&it).await;
    assert_eq!(left_after_pruning(&it).await, ["a1", "b1"]);
    assert!(
        it.subscription("crm").await["oldest_held_age_seconds"]
            .as_f64()
            .unwrap()
            > 0.0
    );

    it.operate("crm/deliveries/discard", json!({ "event_ids": ["b1"] }))
        .await;
    assert_eq!(left_after_pruning(&it).await, ["a1"]);
    it.api.delete("/v1/subscriptions/crm").await.expect(204);
    it.webhook("new", json!({ "start": "earliest", "types": ["Other"] }))
        .await;
    assert_eq!(left_after_pruning(&it).await, ["a1"]);
    it.trigger().await;
    assert_eq!(left_after_pruning(&it).await, [""; 0]);
    assert_eq!(
        it.db
            .count("(SELECT FROM ops.tracked_deliveries UNION ALL SELECT FROM ops.sends) left_over")
            .await,
        0
    );
}

#[tokio::test]
async fn a_subscriptions_consumer_is_waited_for_only_on_what_it_was_sent() {
    let it = Outbox::triggered().await;
    it.db
        .run("SELECT ops.register_consumer('books', 'ledger')")
        .await;
    it.subscribe("ledger", json!({ "kind": "postgres" })).await;
    it.write(&["a1", "b1"]).await;
    it.db
        .run(&insert(&["x1"]).replace("'Toy'", "'Other'"))
        .await;
    it.trigger().await;
    process_all_on_the_relays_queue(&it).await;
    assert_eq!(
        it.db
            .count("ops.event_states WHERE state = 'processed'")
            .await,
        3
    );
    assert_eq!(left_after_pruning(&it).await, ["a1", "b1"]);

    it.db.run("SELECT ops.first_delivery('books', 'a1')").await;
    assert_eq!(left_after_pruning(&it).await, ["b1"]);
    assert!(it.subscription("ledger").await["oldest_held_age_seconds"].is_number());
    it.api.delete("/v1/subscriptions/ledger").await.expect(204);
    assert_eq!(left_after_pruning(&it).await, [""; 0]);
}

#[tokio::test]
async fn what_one_subscribers_queue_loses_is_sent_again_to_it_alone() {
    let it = Outbox::running().await;
    it.db
        .run("CREATE TABLE effects (event_id text, said text)")
        .await;
    let queue = aws::new_queue(1, 5).await;
    it.subscribe("ledger", json!({ "kind": "sqs", "url": queue.url() }))
        .await;
    let crm = it.webhook("crm", json!({})).await;
    it.write(&["a1", "b1"]).await;
    it.db
        .run(&insert(&["x1"]).replace("'Toy'", "'Other'"))
        .await;
    it.await_deliveries("delivered", 4).await;
    it.db
        .await_count("ops.outbox WHERE published_at IS NOT NULL", 3)
        .await;
    aws::purge(&queue).await;

    let mut settings = ConsumerSettings::default();
    settings.poll_wait = Duration::from_secs(1);
    let handlers = Handlers::register(it.db.pool.clone(), "books", &queue)
        .await
        .unwrap()
        .on(Play);
    let consumer = Arc::new(Consumer::new(
        Arc::new(queue) as Arc<dyn Queue>,
        it.db.pool.clone(),
        handlers,
        settings,
    ));
    let _running = run_consumer(&consumer);
    until("both took effect", async || {
        reconcile(&consumer, Duration::from_secs(2)).await.unwrap();
        it.db.count("effects").await == 2
    })
    .await;
    assert_eq!((crm.calls().len(), aws::depth(&it.queue).await), (2, 3));
    assert_eq!(it.db.count(REPUBLISHED).await, 0);
}

#[tokio::test]
async fn first_delivery_is_true_once_and_waits_for_a_concurrent_duplicate() {
    let it = Outbox::triggered().await;
    let ask = |consumer: &str| format!("SELECT ops.first_delivery('{consumer}', 'a1')::text");
    for (commits, expected) in [(false, "true"), (true, "false")] {
        let ask = ask(&format!("books-{commits}"));
        let first = it.db.holding(&ask).await;
        let end_first = async {
            it.db.await_lock_waiters(1).await;
            if commits {
                first.commit().await
            } else {
                first.rollback().await
            }
        };
        let (second, ended) = tokio::join!(it.db.texts(&ask), end_first);
        ended.unwrap();
        assert_eq!(second, [expected]);
        assert_eq!(it.db.texts(&ask).await, ["false"]);
    }
}

#[tokio::test]
async fn a_trigger_prunes_even_while_a_subscriber_uses_up_its_time() {
    let flags = "--mode trigger --trigger-timeout 2s --webhook-timeout 3s --outbox-retention 1ms";
    let it = Outbox::with_relay(&flags.split(' ').collect::<Vec<_>>()).await;
    let hung = it.webhook("hung", json!({})).await;
    hung.answer(|_| Answer::Hang);
    it.db
        .run(&insert_with("x1", "subscriptions_only", "true").replace("'Toy'", "'Other'"))
        .await;
    it.write(&["a1"]).await;
    it.trigger().await;
    assert_eq!(it.db.texts("SELECT event_id FROM ops.outbox").await, ["a1"]);
}
