use std::collections::BTreeSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use aws_sdk_sqs::types::QueueAttributeName::MaximumMessageSize;
use nivaran_outbox::{Waker, enqueue};
use nivaran_tests::aws::{self, depth, take};
use nivaran_tests::backbone::{Backbone, Toy, drain, metric, plain, run_consumer, run_relay};
use nivaran_tests::database::{service_pool, set_in_own_deliveries};
use nivaran_tests::postgres_proxy::PostgresProxy;
use nivaran_tests::sqs_proxy::{SqsProxy, failed_entry, failure};
use nivaran_tests::{background, until};
use tokio::sync::Semaphore;

const PUBLISHED: &str = "ops.outbox WHERE published_at IS NOT NULL";
const LAST_ERROR: &str = "ops.tracked_deliveries WHERE attempts -> -1 ->> 'cause'";
const LISTENERS: &str =
    "pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'";

async fn delivered(it: &Backbone, count: usize) -> BTreeSet<String> {
    take(&it.queue, count)
        .await
        .into_iter()
        .map(|message| message.event_id.unwrap())
        .collect()
}

#[tokio::test]
async fn a_backlog_is_drained_with_many_batches_in_flight() {
    let it = Backbone::new().await;
    let sqs = SqsProxy::start().await;
    it.enqueue(&plain(650)).await;
    // The first claim's 20 batches pass. No later one is answered before 40 are waiting together.
    let arrived = Arc::new(AtomicUsize::new(0));
    let gate = Arc::new(Semaphore::new(20));
    sqs.intercept("SendMessageBatch", move |call| {
        let arrived = arrived.clone();
        let gate = gate.clone();
        async move {
            if arrived.fetch_add(1, SeqCst) + 1 == 60 {
                gate.add_permits(100);
            }
            gate.acquire().await.unwrap().forget();
            call.forward().await
        }
    });
    let relay = it.relay(sqs.front(&it.queue));
    assert_eq!(drain(&relay).await, (650, 0, 0));
    assert_eq!(
        (
            it.db.count(PUBLISHED).await,
            depth(&it.queue).await,
            drain(&relay).await
        ),
        (650, 650, (0, 0, 0))
    );
}

#[tokio::test]
async fn a_relay_held_in_its_send_leaves_the_other_rows_to_another() {
    let it = Backbone::new().await;
    let sqs = SqsProxy::start().await;
    let ids = it.enqueue(&plain(25)).await;
    let held = Arc::new(Mutex::new(Vec::new()));
    let gate = Arc::new(Semaphore::new(0));
    let seen = held.clone();
    let opened = gate.clone();
    sqs.intercept("SendMessageBatch", move |mut call| {
        let ids = call.entries().iter().map(|entry| {
            entry["MessageAttributes"]["event_id"]["StringValue"]
                .as_str()
                .unwrap()
                .to_owned()
        });
        seen.lock().unwrap().extend(ids);
        let opened = opened.clone();
        async move {
            drop(opened.acquire().await);
            call.forward().await
        }
    });
    let first = it.relay_with(
        sqs.front(&it.queue).with_timeout(Duration::from_secs(25)),
        |settings| settings.claim_size = 10,
    );
    let first = background(async move { drain(&first).await });
    until("the first relay was sending", async || {
        held.lock().unwrap().len() == 10
    })
    .await;

    assert_eq!(drain(&it.relay(it.queue.clone())).await, (15, 0, 0));
    assert_eq!(*held.lock().unwrap(), ids[..10]);
    assert_eq!(
        delivered(&it, 15).await,
        ids[10..].iter().cloned().collect()
    );

    gate.add_permits(1);
    assert_eq!(first.await.unwrap(), (10, 0, 0));
    assert_eq!(
        delivered(&it, 10).await,
        ids[..10].iter().cloned().collect()
    );
    assert_eq!(depth(&it.queue).await, 25);
}

#[tokio::test]
async fn only_what_sqs_confirms_is_marked() {
    let it = Backbone::new().await;
    let sqs = SqsProxy::start().await;
    let ids = it.enqueue(&plain(10)).await;
    sqs.intercept("SendMessageBatch", async |mut call| {
        let withheld = call.entries().split_off(7);
        let (status, mut body) = call.forward().await;
        body["Failed"] = withheld[..2]
            .iter()
            .map(|entry| failed_entry(entry, "InternalError"))
            .collect();
        (status, body)
    });
    let relay = it.relay(sqs.front(&it.queue));
    assert_eq!(drain(&relay).await, (7, 3, 0));
    assert_eq!(
        it.db
            .texts(&format!("SELECT event_id FROM {PUBLISHED} ORDER BY 1"))
            .await,
        ids[..7]
    );

    sqs.heal();
    let _relay = run_relay(relay);
    assert_eq!(delivered(&it, 10).await, ids.into_iter().collect());
}

#[tokio::test]
async fn a_confirmation_with_the_wrong_checksum_does_not_count() {
    let it = Backbone::new().await;
    let sqs = SqsProxy::start().await;
    it.enqueue(&plain(2)).await;
    sqs.intercept("SendMessageBatch", async |mut call| {
        call.entries()[0]["MessageBody"] = "damaged on the way".into();
        call.forward().await
    });
    assert_eq!(drain(&it.relay(sqs.front(&it.queue))).await, (1, 1, 0));
}

#[tokio::test]
async fn an_outage_of_any_kind_and_length_parks_nothing() {
    let it = Backbone::new().await;
    let sqs = SqsProxy::start().await;
    let ids = it.enqueue(&plain(12)).await;
    // As if the outage had lasted for weeks.
    it.db.run(&set_in_own_deliveries("failures = 100000")).await;
    let relay = it.relay(sqs.front(&it.queue));
    let outages = [
        (503, "ServiceUnavailable"),
        (400, "RequestThrottled"),
        (403, "AccessDenied"),
        (400, "QueueDoesNotExist"),
        (400, "InvalidParameterValue"),
    ];
    for (status, code) in outages {
        sqs.intercept_all(move |_| async move { failure(status, code) });
        until("every row had met the outage", async || {
            assert!(matches!(drain(&relay).await, (0, _, 0)));
            it.db.count(&format!("{LAST_ERROR} LIKE '%{code}%'")).await == 12
        })
        .await;
    }
    let _relay = run_relay(relay);
    sqs.heal();
    assert_eq!(delivered(&it, 12).await, ids.into_iter().collect());
}

#[tokio::test]
async fn a_failed_row_backs_off_and_does_not_hold_up_newer_ones() {
    let it = Backbone::new().await;
    let sqs = SqsProxy::start().await;
    it.enqueue(&plain(1)).await;
    it.db
        .run(&set_in_own_deliveries(
            "attempts = (SELECT jsonb_agg('{}'::jsonb) FROM generate_series(1, 20))",
        ))
        .await;
    let relay = it.relay_with(sqs.front(&it.queue), |settings| {
        settings.max_backoff = Duration::from_secs(3600)
    });
    sqs.intercept_all(async |_| failure(503, "ServiceUnavailable"));
    assert_eq!(drain(&relay).await, (0, 1, 0));
    assert_eq!(
        it.db
            .count("ops.tracked_deliveries WHERE due_at - now() BETWEEN '25 min' AND '1 hour'")
            .await,
        1
    );
    sqs.heal();
    it.enqueue(&plain(1)).await;
    assert_eq!(drain(&relay).await, (1, 0, 0));
}

#[tokio::test]
async fn a_silent_sqs_times_out_and_work_resumes() {
    let it = Backbone::with_queue(2, 10).await;
    let sqs = SqsProxy::start().await;
    let ids = it.enqueue(&plain(3)).await;
    sqs.intercept_all(|_| std::future::pending());
    let queue = sqs.front(&it.queue).with_timeout(Duration::from_secs(1));
    let consumer = it.consumer_with("toys", queue.clone(), |_| {}).await;
    let _running = (run_relay(it.relay(queue)), run_consumer(&consumer));

    it.db
        .await_count(
            &format!("{LAST_ERROR} LIKE 'SQS did not answer SendMessageBatch%'"),
            3,
        )
        .await;
    until("a receive timed out", async || {
        metric(&consumer, "consumer_receive_failures_total") > 0.0
    })
    .await;
    sqs.heal();
    it.await_effects(&ids).await;
}

#[tokio::test]
async fn oversized_rows_are_parked_and_can_be_replayed() {
    let it = Backbone::new().await;
    let limit = async |bytes: &str| {
        let sqs = aws::sqs(&aws::localstack());
        sqs.set_queue_attributes()
            .queue_url(it.queue.url())
            .attributes(MaximumMessageSize, bytes)
            .send()
            .await
            .unwrap();
    };
    limit("2048").await;
    let mut toys = vec![Toy::Say("x".repeat(3000)); 49];
    toys.extend([Toy::Say("x".repeat(2_000_000)), Toy::Say("good".into())]);
    let ids = it.enqueue(&toys).await;
    let relay = it.relay_with(it.queue.clone(), |settings| settings.claim_size = 17);

    assert_eq!(drain(&relay).await, (1, 0, 50));
    assert_eq!(delivered(&it, 1).await, [ids[50].clone()].into());
    assert_eq!(
        (
            nivaran_outbox::backlog(&it.pool).await.unwrap().parked,
            drain(&relay).await
        ),
        (50, (0, 0, 0))
    );

    limit("262144").await;
    for id in &ids[..50] {
        nivaran_outbox::replay_event(&mut it.pool.acquire().await.unwrap(), id)
            .await
            .unwrap();
    }
    assert_eq!(drain(&relay).await, (49, 0, 1));
}

#[tokio::test]
async fn a_noncharacter_arrives_intact_beside_nine_others() {
    let it = Backbone::new().await;
    let ids = it
        .publish(&[plain(9), vec![Toy::Say("a\u{ffff}b\u{fffe}".into())]].concat())
        .await;
    let _worker = run_consumer(&it.consumer().await);
    it.await_effects(&ids).await;
    assert_eq!(
        it.db
            .texts("SELECT said FROM effects WHERE length(said) > 1")
            .await,
        ["a\u{ffff}b\u{fffe}"]
    );
}

#[tokio::test]
async fn an_event_that_commits_late_is_still_published() {
    let it = Backbone::new().await;
    let _relay = run_relay(it.relay(it.queue.clone()));
    let mut slow = it.db.pool.begin().await.unwrap();
    let early = enqueue(&mut slow, "a", &Toy::Say("a".into()))
        .await
        .unwrap();
    let later = it.enqueue(&plain(1)).await;
    assert_eq!(delivered(&it, 1).await, later.into_iter().collect());
    slow.commit().await.unwrap();
    assert_eq!(delivered(&it, 1).await, [early].into());
}

#[tokio::test]
async fn a_wake_publishes_without_a_poll_even_after_the_listener_was_killed() {
    let it = Backbone::new().await;
    let _relay = run_relay(it.relay_with(it.queue.clone(), |settings| {
        settings.poll_interval = Duration::from_secs(3600)
    }));
    let waker = Waker::start(it.db.pool.clone());
    for published in 1..=4 {
        it.db.await_count(LISTENERS, 1).await;
        if published == 3 {
            it.db
                .run(&format!(
                    "SELECT pg_terminate_backend(pid) FROM {LISTENERS}"
                ))
                .await;
        }
        it.enqueue(&plain(1)).await;
        waker.wake();
        it.db.await_count(PUBLISHED, published).await;
    }
}

#[tokio::test]
async fn the_poll_publishes_when_every_connection_has_gone_silent() {
    let mut it = Backbone::new().await;
    let link = PostgresProxy::start(&it.db.url).await;
    it.pool = service_pool(&link.url, 2).await;
    let _relay = run_relay(it.relay_with(it.queue.clone(), |settings| {
        settings.poll_interval = Duration::from_secs(2);
        settings.database_timeout = Duration::from_secs(3);
    }));
    it.enqueue(&plain(1)).await;
    it.db.await_count(PUBLISHED, 1).await;
    it.db.await_count(LISTENERS, 1).await;

    link.silence_all();
    it.enqueue(&plain(1)).await;
    it.db.await_count(PUBLISHED, 2).await;
}

#[tokio::test]
async fn a_statement_that_is_never_answered_does_not_stop_the_relay() {
    let mut it = Backbone::new().await;
    let link = PostgresProxy::start(&it.db.url).await;
    it.pool = service_pool(&link.url, 2).await;
    it.enqueue(&plain(1)).await;
    link.silence_once_at("record_attempts");
    let _relay = run_relay(it.relay_with(it.queue.clone(), |settings| {
        settings.database_timeout = Duration::from_secs(3)
    }));
    delivered(&it, 1).await;

    it.enqueue(&plain(1)).await;
    it.db.await_count(PUBLISHED, 2).await;
}

#[tokio::test]
async fn a_relay_that_dies_between_send_and_mark_causes_one_effect() {
    let mut it = Backbone::new().await;
    let consumer = it.consumer().await;
    let link = PostgresProxy::start(&it.db.url).await;
    it.pool = service_pool(&link.url, 2).await;
    let relay = it.relay(it.queue.clone());
    let ids = it.enqueue(&plain(5)).await;

    link.replace("record_attempts", "record_attemptz");
    relay.drain(Duration::from_secs(60)).await.unwrap_err();
    assert_eq!(
        (it.db.count(PUBLISHED).await, depth(&it.queue).await),
        (0, 5)
    );
    it.pool = it.db.pool.clone();
    let _relay = run_relay(it.relay(it.queue.clone()));
    until("both copies were in the queue", async || {
        depth(&it.queue).await == 10
    })
    .await;

    let _worker = run_consumer(&consumer);
    it.await_effects(&ids).await;
    assert_eq!(metric(&consumer, "consumer_duplicates_total"), 5.0);
}

#[tokio::test]
async fn events_whose_rows_are_locked_are_passed_over_until_they_are_free() {
    let it = Backbone::new().await;
    let ids = it.enqueue(&plain(32)).await;
    let relay = it.relay_with(it.queue.clone(), |settings| settings.claim_size = 10);
    let lock = "SELECT FROM ops.outbox WHERE position <= 30 FOR UPDATE";
    let lock = it.db.holding(lock).await;
    assert_eq!(drain(&relay).await, (2, 0, 0));
    assert_eq!(delivered(&it, 2).await, ids[30..].iter().cloned().collect());
    it.enqueue(&plain(1)).await;
    assert_eq!(drain(&relay).await, (1, 0, 0));
    lock.rollback().await.unwrap();
    assert_eq!(drain(&relay).await, (30, 0, 0));
}

#[tokio::test]
async fn a_send_that_outlasts_its_claim_is_not_repeated_while_its_relay_lives() {
    let it = Backbone::new().await;
    let sqs = SqsProxy::start().await;
    it.enqueue(&plain(1)).await;
    sqs.intercept_all(|_| std::future::pending());
    let slow = sqs.front(&it.queue).with_timeout(Duration::from_secs(60));
    let _slow = run_relay(it.relay(slow));
    it.db.await_count("ops.claims", 1).await;
    let first_end = it.db.texts("SELECT expires_at::text FROM ops.claims").await;
    let _other = run_relay(it.relay(it.queue.clone()));
    let outlasted = format!(
        "ops.claims WHERE now() > '{}'::timestamptz + '2 s'",
        first_end[0]
    );
    it.db.await_count(&outlasted, 1).await;
    assert_eq!(depth(&it.queue).await, 0);
}
