//! Reconciliation and pruning.

use std::time::Duration;

use nivaran_outbox::{prune, reconcile};
use nivaran_queue::Message;
use nivaran_tests::aws::{self, dead_letters};
use nivaran_tests::backbone::{
    Backbone, Toy, envelope, plain, run_consumer, run_reconciler, run_relay,
};
use nivaran_tests::database::{REPUBLISHED, mark_published, set_in_own_deliveries};
use nivaran_tests::desk::merged;
use nivaran_tests::until;
use serde_json::json;

const GRACE: Duration = Duration::from_secs(2);
const DAY: Duration = Duration::from_secs(24 * 3600);
const CAUGHT_UP: &str = "ops.consumers
    WHERE reconciled_send = (SELECT max(send_id) FROM ops.sends)";

#[tokio::test]
async fn purged_events_are_published_again_and_take_effect_once() {
    let it = Backbone::with_queue(1, 5).await;
    let mut ids = it.publish(&plain(15)).await;
    aws::purge(&it.queue).await;
    ids.extend(it.publish(&plain(5)).await);

    let consumer = it.consumer().await;
    let _running = (
        run_relay(it.relay(it.queue.clone())),
        run_consumer(&consumer),
        run_reconciler(&consumer, GRACE),
    );
    it.await_effects(&ids).await;
    assert_eq!(
        it.db
            .texts(&format!("SELECT event_id FROM {REPUBLISHED} ORDER BY 1"))
            .await,
        ids[..15]
    );
}

#[tokio::test]
async fn an_event_that_failed_once_and_was_then_purged_is_published_again() {
    let it = Backbone::with_queue(1, 5).await;
    let ids = it.publish(&[Toy::Sql("SELECT FROM missing".into())]).await;
    let consumer = it.consumer().await;
    assert_eq!(consumer.drain(Duration::ZERO).await.unwrap().failed, 1);
    aws::purge(&it.queue).await;
    it.db.run("CREATE TABLE missing ()").await;

    let _running = (
        run_relay(it.relay(it.queue.clone())),
        run_consumer(&consumer),
        run_reconciler(&consumer, GRACE),
    );
    it.await_effects(&ids).await;
    assert_eq!(
        it.db.texts("SELECT state FROM ops.failed_messages").await,
        ["resolved"]
    );
}

#[tokio::test]
async fn neither_a_backlog_nor_a_dead_letter_is_published_again() {
    let it = Backbone::with_queue(1, 2).await;
    let ids = it
        .publish(
            &[
                vec![Toy::Refuse {
                    cause: b"no".into(),
                }],
                vec![Toy::Sleep { milliseconds: 200 }; 30],
            ]
            .concat(),
        )
        .await;
    // One at a time, so that the backlog outlasts the grace period threefold.
    let consumer = it
        .consumer_with("toys", it.queue.clone(), |settings| settings.batch_size = 1)
        .await;
    let _running = (run_consumer(&consumer), run_reconciler(&consumer, GRACE));
    it.await_effects(&ids[1..]).await;
    it.db.await_count(CAUGHT_UP, 1).await;
    assert_eq!(
        (
            it.db.count(REPUBLISHED).await,
            dead_letters(&it.queue).await
        ),
        (0, 1)
    );
}

#[tokio::test]
async fn a_pass_is_capped_and_a_second_loss_waits_longer() {
    let it = Backbone::with_queue(1, 5).await;
    it.enqueue(&plain(1200)).await;
    it.db
        .run(&mark_published("true", "now() - interval '1 hour'"))
        .await;
    it.db.run(&set_in_own_deliveries("losses = 8")).await;
    let consumer = it.consumer().await;
    let _worker = run_consumer(&consumer);
    let mut passes = Vec::new();
    until("two passes found losses", async || {
        passes.extend(Some(reconcile(&consumer, GRACE).await.unwrap()).filter(|&lost| lost > 0));
        passes.len() == 2
    })
    .await;
    // A pass takes whole sends, and these have one block of 256 positions each.
    assert_eq!(passes, [767, 433]);
    assert_eq!(
        it.db
            .count("ops.tracked_deliveries WHERE due_at > now() + interval '3 minutes'")
            .await,
        1200
    );
}

#[tokio::test]
async fn an_event_is_pruned_only_when_old_and_processed_by_every_consumer() {
    let it = Backbone::new().await;
    let ids = it.publish(&plain(4)).await;
    let pending = it.enqueue(&plain(1)).await;
    it.db
        .run(&format!(
            "UPDATE ops.outbox SET published_at = published_at - interval '2 days'
             WHERE event_id <> '{}'",
            ids[3]
        ))
        .await;
    assert_eq!(
        prune(&it.pool, DAY).await.unwrap(),
        0,
        "with no consumer yet, nothing is settled"
    );

    for (name, processed) in [("billing", [0, 1, 3]), ("mail", [0, 2, 3])] {
        let messages = processed
            .map(|position| Message::new("", envelope(&ids[position], &plain(1)[0]).to_string()));
        it.consumer_with(name, it.queue.clone(), |_| {})
            .await
            .process(&messages)
            .await;
    }
    assert_eq!(prune(&it.pool, DAY).await.unwrap(), 1);
    assert_eq!(
        it.db
            .texts("SELECT event_id FROM ops.outbox ORDER BY 1")
            .await,
        [&ids[1..], &pending].concat()
    );

    it.db
        .run("UPDATE ops.processed_events SET processed_at = now() - interval '60 days'")
        .await;
    assert_eq!(prune(&it.pool, DAY).await.unwrap(), 0);
    it.db
        .run("UPDATE ops.processed_events SET processed_at = now() - interval '62 days'")
        .await;
    assert_eq!(
        prune(&it.pool, DAY).await.unwrap(),
        2,
        "only the dedupe rows of the pruned event"
    );
}

#[tokio::test]
async fn an_envelope_older_than_the_dedupe_horizon_needs_its_outbox_row() {
    let it = Backbone::new().await;
    let known = it.enqueue(&plain(1)).await.remove(0);
    let old = |id: &str| {
        Message::new(
            "",
            merged(
                envelope(id, &plain(1)[0]),
                json!({ "occurred_at": "2020-01-01T00:00:00Z" }),
            )
            .to_string(),
        )
    };
    let outcomes = it
        .consumer()
        .await
        .process(&[old(&known), old("evt_pruned")])
        .await;
    assert!(
        outcomes[1]
            .as_ref()
            .unwrap_err()
            .cause()
            .contains("over 60 days old")
    );
    assert_eq!(it.db.texts("SELECT event_id FROM effects").await, [known]);
}

#[tokio::test]
async fn a_discard_holds_for_a_consumer_that_starts_later() {
    let it = Backbone::new().await;
    let ids = it.publish(&plain(2)).await;
    nivaran_outbox::discard_event(&mut it.pool.acquire().await.unwrap(), &ids[0])
        .await
        .unwrap();
    let _worker = run_consumer(&it.consumer().await);
    it.await_effects(&ids[1..]).await;
}

#[tokio::test]
async fn a_replayed_dead_letter_that_is_then_lost_is_published_again() {
    let it = Backbone::with_queue(1, 1).await;
    let ids = it.publish(&[Toy::Sql("SELECT FROM missing".into())]).await;
    let consumer = it.consumer().await;
    assert_eq!(consumer.drain(Duration::ZERO).await.unwrap().failed, 1);
    it.db.run("CREATE TABLE missing ()").await;
    nivaran_outbox::replay_event(&mut it.pool.acquire().await.unwrap(), &ids[0])
        .await
        .unwrap();
    let _relay = run_relay(it.relay(it.queue.clone()));
    it.db
        .await_count("ops.outbox WHERE published_at IS NOT NULL", 1)
        .await;
    aws::purge(&it.queue).await;

    let _running = (run_consumer(&consumer), run_reconciler(&consumer, GRACE));
    it.await_effects(&ids).await;
}
