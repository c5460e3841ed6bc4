//! Large payloads, wide files and full queues. `scripts/bench` measures the memory and the rates.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use nivaran_outbox::{Relay, RelaySettings, Upkeep, UpkeepSettings};
use nivaran_queue::{Outgoing, PostgresQueue, Queue};
use nivaran_tests::aws;
use nivaran_tests::backbone::{Backbone, Toy, drain, plain, run_consumer};
use nivaran_tests::database::{Database, REPUBLISHED, buffers, mark_published, service_pool};
use nivaran_tests::desk::Desk;
use nivaran_tests::sqs_proxy::SqsProxy;
use nivaran_tests::until;
use tokio_util::sync::CancellationToken;

use crate::desk::imports::import;

async fn receive_100(queue: &dyn Queue) -> Vec<nivaran_queue::Message> {
    queue
        .receive(100, Duration::from_secs(1), &CancellationToken::new())
        .await
        .unwrap()
}

#[tokio::test]
async fn a_claim_reads_large_payloads_only_up_to_its_budget() {
    let it = Backbone::new().await;
    let toys = [vec![Toy::Say("x".repeat(600_000)); 7], plain(3)].concat();
    let ids = it.enqueue(&toys).await;
    let sqs = SqsProxy::start().await;
    let most_at_once = Arc::new(AtomicUsize::new(0));
    let (most, under_way) = (most_at_once.clone(), Arc::new(AtomicUsize::new(0)));
    sqs.intercept("SendMessageBatch", move |call| {
        let (most, under_way) = (most.clone(), under_way.clone());
        async move {
            most.fetch_max(
                under_way.fetch_add(1, Ordering::Relaxed) + 1,
                Ordering::Relaxed,
            );
            let answer = call.forward().await;
            under_way.fetch_sub(1, Ordering::Relaxed);
            answer
        }
    });
    let relay = it.relay_with(sqs.front(&it.queue), |settings| settings.lanes = 1);
    assert_eq!(drain(&relay).await, (10, 0, 0));
    assert!(most_at_once.load(Ordering::Relaxed) <= 2);
    let _worker = run_consumer(&it.consumer().await);
    it.await_effects(&ids).await;
}

#[tokio::test]
async fn a_receive_takes_fewer_messages_when_they_are_large() {
    let it = Backbone::new().await;
    let in_postgres = PostgresQueue::provision(it.pool.clone(), &aws::spec(60, 5))
        .await
        .unwrap();
    let messages = vec![Outgoing::new("x".repeat(500_000)); 14];
    for (queue, expected) in [(&it.queue as &dyn Queue, 10), (&in_postgres, 9)] {
        assert!(queue.send(&messages).await.iter().all(Result::is_ok));
        assert_eq!(receive_100(queue).await.len(), expected);
    }
}

#[tokio::test]
async fn the_postgres_queue_costs_the_same_whatever_its_statistics_say() {
    let db = Database::empty().await;
    nivaran_outbox::migrate(&db.pool).await.unwrap();
    db.stop_autovacuum().await;
    let pool = service_pool(&db.url, 1).await;
    let queue = PostgresQueue::provision(pool.clone(), &aws::spec(60, 5))
        .await
        .unwrap();
    let fill = async |count: u32| {
        db.run(&format!(
            "INSERT INTO ops.queue_messages (queue, body)
             SELECT '{}', repeat('x', 500) FROM generate_series(1, {count})",
            queue.name()
        ))
        .await;
        db.flush_statistics().await;
    };
    let one_batch = async || {
        let messages = receive_100(&queue).await;
        let messages: Vec<_> = messages.iter().collect();
        queue
            .hide(&messages, Duration::from_secs(60))
            .await
            .unwrap();
        assert_eq!(queue.delete(&messages).await.unwrap(), 100);
    };
    fill(300).await;
    let mut when_small = 0;
    for _ in 0..3 {
        when_small = buffers(&pool, one_batch()).await;
    }
    db.run("ANALYZE ops.queue_messages").await;
    fill(50_000).await;
    for _ in 0..8 {
        let when_full = buffers(&pool, one_batch()).await;
        assert!(when_full < when_small * 2, "{when_small} to {when_full}");
    }
}

#[tokio::test]
async fn one_round_of_upkeep_sends_a_whole_purged_backlog_again() {
    let it = Backbone::with_queue(1, 5).await;
    it.enqueue(&plain(4500)).await;
    it.db
        .run(&mark_published("true", "now() - interval '1 hour'"))
        .await;
    let consumer = it.consumer().await;
    let _worker = run_consumer(&consumer);
    let mut settings = UpkeepSettings::default();
    settings.reconcile_grace = Duration::from_secs(1);
    let upkeep = Upkeep::new(consumer, settings);
    until("the loss was noticed", async || {
        upkeep.run_once(Duration::from_secs(60)).await.unwrap();
        it.db.count(REPUBLISHED).await > 0
    })
    .await;
    let queue = PostgresQueue::provision(it.db.pool.clone(), &aws::spec(60, 5))
        .await
        .unwrap();
    let relay = Relay::new(it.pool.clone(), Arc::new(queue), RelaySettings::default());
    assert_eq!(drain(&relay).await, (4500, 0, 0));
}

#[tokio::test]
async fn a_round_of_pruning_gets_past_any_number_of_held_events_and_does_not_walk_them_again() {
    let it = Backbone::new().await;
    it.enqueue(&plain(25_000)).await;
    let process_from = async |position: i64| {
        let sql = format!(
            "SELECT ops.register_consumer('toys', 'its-queue');
             SELECT ops.first_delivery('toys', event_id) FROM ops.outbox WHERE position > {position}"
        );
        it.db.run(&sql).await;
    };
    it.db
        .run(&mark_published("true", "now() - interval '8 days'"))
        .await;
    process_from(24_000).await;
    it.db.flush_statistics().await;
    let pool = service_pool(&it.db.url, 1).await;
    let upkeep = Upkeep::without_consumer(pool.clone(), UpkeepSettings::default());
    let round = async || upkeep.run_once(Duration::from_secs(60)).await.unwrap();
    let first = buffers(&pool, round()).await;
    assert_eq!(it.db.count("ops.outbox").await, 24_000);
    let second = buffers(&pool, round()).await;
    assert!(second < first / 5, "{first}, and then {second}");

    process_from(0).await;
    for _ in 0..2 {
        round().await;
    }
    assert_eq!(
        it.db.count("ops.outbox").await + it.db.count("ops.sends").await,
        0
    );
}

#[tokio::test]
async fn beside_an_open_snapshot_sending_and_receiving_cost_the_same_lot_after_lot() {
    const LOT: usize = 5000;
    let it = Backbone::new().await;
    let pool = service_pool(&it.db.url, 1).await;
    let queue = PostgresQueue::provision(pool.clone(), &aws::spec(60, 5)).await;
    let queue = Arc::new(queue.unwrap());
    let mut settings = RelaySettings::default();
    settings.claim_size = 20;
    let relay = Relay::new(pool.clone(), queue.clone(), settings);
    let snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT FROM ops.consumers";
    let reader = Database::at(it.db.url.clone()).await;
    let _snapshot = reader.holding(snapshot).await;
    let receive_all = async || {
        for _ in 0..LOT / 20 {
            let stop = CancellationToken::new();
            let messages = queue.receive(20, Duration::ZERO, &stop).await.unwrap();
            assert_eq!(queue.delete(&Vec::from_iter(&messages)).await.unwrap(), 20);
        }
    };
    let mut costs = Vec::new();
    for _ in 0..4 {
        it.enqueue(&plain(LOT)).await;
        it.db.flush_statistics().await;
        let sending = buffers(&pool, drain(&relay)).await;
        costs.push([sending, buffers(&pool, receive_all()).await]);
    }
    for (first, last) in costs[0].into_iter().zip(costs[3]) {
        assert!(last < first * 3 / 2, "{costs:?}");
    }
}

#[tokio::test]
async fn a_file_may_be_as_wide_as_a_sheet_and_no_wider() {
    let desk = Desk::api_only().await;
    let file = |columns: usize| {
        let blanks = ",".repeat(columns - 6);
        format!(
            "txn_id,customer_id,channel,amount,initiated_at,status{blanks}\n\
             T1,c,atm,1,2026-01-15,succeeded{blanks}\n"
        )
    };
    assert_eq!(
        import(&desk, "", file(16_384)).await.expect(200)["created"],
        1
    );
    for columns in [16_385, 1_000_000] {
        let refused = import(&desk, "", file(columns)).await;
        assert!(
            refused.text.contains("more than 16384 columns"),
            "{}",
            refused.text
        );
    }
}

#[tokio::test]
async fn a_round_of_upkeep_with_no_time_left_still_prunes_a_batch() {
    let it = Backbone::new().await;
    it.publish(&plain(3)).await;
    it.consumer().await.drain(Duration::ZERO).await.unwrap();
    let mut settings = UpkeepSettings::default();
    settings.retention = Some(Duration::ZERO);
    let upkeep = Upkeep::without_consumer(it.pool.clone(), settings);
    upkeep.run_once(Duration::ZERO).await.unwrap();
    assert_eq!(it.db.count("ops.outbox").await, 0);
}

#[tokio::test]
async fn counts_of_events_are_folded_by_a_process_that_does_not_prune() {
    let it = Backbone::new().await;
    it.db
        .run(
            "INSERT INTO ops.event_counts
             SELECT date_trunc('minute', now()), 1 FROM generate_series(1, 50)",
        )
        .await;
    let mut settings = UpkeepSettings::default();
    settings.retention = None;
    let upkeep = Upkeep::without_consumer(it.pool.clone(), settings);
    upkeep.run_once(Duration::ZERO).await.unwrap();
    assert_eq!(
        it.db
            .texts("SELECT events::text FROM ops.event_counts")
            .await,
        ["50"]
    );
}
