//! Messages that kill their worker, and dead letters that their queue hides or loses.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use nivaran_outbox::{Handler, Handlers, Received, Relay, RelaySettings};
use nivaran_postgres::DbTransaction;
use nivaran_queue::{Consumer, ConsumerSettings, Failure, Outgoing, PostgresQueue, Queue};
use nivaran_tests::aws;
use nivaran_tests::backbone::{
    Backbone, Play, Toy, drain, plain, run_consumer, run_reconciler, run_relay,
};
use nivaran_tests::database::{REPUBLISHED, set_in_own_deliveries};
use nivaran_tests::sqs_proxy::SqsProxy;
use nivaran_tests::until;
use serde_json::json;
use tokio::sync::Notify;

const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Says when it meets `Toy::Hang`, so that the test can end the worker there and then.
struct Fatal(Arc<Notify>);

#[async_trait]
impl Handler for Fatal {
    type Event = Toy;

    async fn handle(
        &self,
        transaction: &mut DbTransaction,
        events: &[Received<'_, Toy>],
    ) -> Result<(), Failure> {
        if events
            .iter()
            .any(|event| matches!(event.payload, Toy::Hang))
        {
            self.0.notify_one();
        }
        Play.handle(transaction, events).await
    }
}

#[tokio::test]
async fn messages_that_kill_the_worker_are_named_and_die_alone_on_either_queue() {
    let (on_sqs, on_postgres) = (Backbone::with_queue(1, 5).await, Backbone::new().await);
    let in_postgres = PostgresQueue::provision(on_postgres.db.pool.clone(), &aws::spec(1, 5)).await;
    tokio::join!(
        three_killers_among_nine(&on_sqs, Arc::new(on_sqs.queue.clone())),
        three_killers_among_nine(&on_postgres, Arc::new(in_postgres.unwrap())),
    );
}

async fn three_killers_among_nine(it: &Backbone, queue: Arc<dyn Queue>) {
    let three = [vec![Toy::Hang], plain(2)].concat();
    let ids = it.enqueue(&[&three[..]; 3].concat()).await;
    drain(&Relay::new(
        it.pool.clone(),
        queue.clone(),
        RelaySettings::default(),
    ))
    .await;
    let death = Arc::new(Notify::new());
    let consumer = loop {
        let handlers = Handlers::register(it.pool.clone(), "toys", &*queue).await;
        let handlers = handlers.unwrap().on(Fatal(death.clone()));
        let mut settings = ConsumerSettings::default();
        settings.poll_wait = Duration::from_secs(1);
        let consumer = Arc::new(Consumer::new(
            queue.clone(),
            it.pool.clone(),
            handlers,
            settings,
        ));
        let _worker = run_consumer(&consumer);
        tokio::select! {
            () = death.notified() => {}
            () = aws::await_empty(&*queue) => break consumer,
        }
    };
    let dead = consumer.dead_letters().await.unwrap();
    assert_eq!((dead.depth, dead.unexplained), (Some(3), Some(0)));
    assert!(dead.causes[0].cause.contains("the worker died"));
    let named = BTreeSet::from_iter(dead.causes[0].messages.iter().map(|message| &message.id));
    assert_eq!(named, ids.iter().step_by(3).collect());
    assert_eq!(it.db.count("effects").await, 6);
}

#[tokio::test]
async fn a_consumer_in_sql_that_dies_on_one_message_loses_none_that_came_with_it() {
    let it = Backbone::new().await;
    let queue = PostgresQueue::provision(it.db.pool.clone(), &aws::spec(60, 5))
        .await
        .unwrap();
    let bodies = (0..10).map(|number| Outgoing::new(number.to_string()));
    queue.send(&Vec::from_iter(bodies)).await;
    let name = queue.name();
    let receive = format!("SELECT body || ' ' || receipt FROM ops.receive_messages('{name}', 10)");
    while aws::depth(&queue).await > 0 {
        it.db
            .run("UPDATE ops.queue_messages SET visible_at = now()")
            .await;
        while let batch @ [_, ..] = &it.db.texts(&receive).await[..] {
            if batch.iter().all(|message| !message.starts_with("0 ")) {
                for receipt in batch.iter().map(|message| &message[2..]) {
                    it.db
                        .run(&format!("SELECT ops.delete_message('{receipt}')"))
                        .await;
                }
            }
        }
    }
    assert_eq!(
        it.db.texts("SELECT body FROM ops.queue_messages").await,
        ["0"]
    );
}

#[tokio::test]
async fn an_event_that_keeps_dying_unseen_is_not_published_for_ever() {
    keeps_dying_unseen(Backbone::with_queue(1, 1).await, 2, 3).await;
}

#[tokio::test]
async fn old_records_of_expired_dead_letters_do_not_keep_such_an_event_published_for_ever() {
    let it = Backbone::with_queue(1, 1).await;
    let expired = format!(
        "INSERT INTO ops.failed_messages (queue, message_key, state, class, cause, body)
         SELECT '{}', n, 'dead', 'permanent', 'old', '' FROM generate_series(1, 50) n",
        it.queue.name()
    );
    it.db.run(&expired).await;
    keeps_dying_unseen(it, 20, 20).await;
}

async fn keeps_dying_unseen(it: Backbone, rounds_so_far: i32, rounds_in_all: i32) {
    let ids = it.publish(&plain(1)).await;
    let lost_before = set_in_own_deliveries(&format!("losses = {rounds_so_far}"));
    it.db
        .run(&format!(
            "{lost_before};
             UPDATE ops.outbox SET not_before = '2020-01-01Z',
                 tracestate = 'a=' || chr(65534) || chr(65535)"
        ))
        .await;
    // Each delivery is made, and the worker never gets to see it.
    let sqs = SqsProxy::start().await;
    sqs.intercept("ReceiveMessage", async |call| {
        (call.forward().await.0, json!({}))
    });
    let consumer = it.consumer_with("toys", sqs.front(&it.queue), |_| {}).await;

    let _running = (
        run_relay(it.relay(it.queue.clone())),
        run_consumer(&consumer),
        run_reconciler(&consumer, Duration::from_secs(1)),
    );
    it.db
        .await_count(
            "ops.failed_messages WHERE state = 'dead' AND cause LIKE '%killing the worker'",
            1,
        )
        .await;
    let given_up = format!("{REPUBLISHED} AND losses = {rounds_in_all}");
    assert_eq!(it.db.count(&given_up).await, 1);
    it.db
        .run("DELETE FROM ops.failed_messages WHERE cause = 'old'")
        .await;

    let whole_copies = "ops.failed_messages
        WHERE (convert_from(body, 'UTF8')::jsonb ->> 'not_before')::timestamptz = '2020-01-01Z'";
    assert_eq!(it.db.count(whole_copies).await, 1);

    // The stored copy is enough to bring it back.
    sqs.heal();
    expire_dead_letters(&it).await;
    assert_eq!(consumer.redrive(None, TIME_LIMIT).await.unwrap().moved, 1);
    it.await_effects(&ids).await;
}

async fn expire_dead_letters(it: &Backbone) {
    let dead = it.queue.dead_letter_queue().await.unwrap().unwrap();
    until("the dead letters were gone", async || {
        let letters = aws::poll(&*dead, 0).await;
        dead.delete(&letters.iter().collect::<Vec<_>>())
            .await
            .unwrap();
        aws::depth(&*dead).await == 0
    })
    .await;
    it.db
        .run("UPDATE ops.failed_messages SET changed_at = now() - interval '14 days'")
        .await;
}

/// Events that fail until the table `missing` is made.
async fn dead_events(count: usize) -> (Backbone, Vec<String>) {
    let it = Backbone::with_queue(1, 1).await;
    let ids = it
        .publish(&vec![Toy::Sql("SELECT FROM missing".into()); count])
        .await;
    let consumer = it.consumer().await;
    until("all were dead", async || {
        consumer.drain(Duration::ZERO).await.unwrap();
        aws::dead_letters(&it.queue).await == count as u64
    })
    .await;
    it.db.run("CREATE TABLE missing ()").await;
    (it, ids)
}

#[tokio::test]
async fn a_redrive_does_not_take_an_empty_poll_for_an_empty_queue() {
    let (it, _) = dead_events(3).await;
    let sqs = SqsProxy::start().await;
    let consumer = it.consumer_with("toys", sqs.front(&it.queue), |_| {}).await;
    sqs.intercept("ReceiveMessage", async |_| (200, json!({})));
    let redriven = consumer.redrive(None, TIME_LIMIT).await.unwrap();
    assert_eq!((redriven.moved, redriven.complete), (0, false));

    let has_lied = AtomicBool::new(false);
    sqs.intercept("ReceiveMessage", move |call| {
        let has_lied = has_lied.swap(true, Ordering::Relaxed);
        async move {
            if has_lied {
                call.forward().await
            } else {
                (200, json!({}))
            }
        }
    });
    let redriven = consumer.redrive(None, TIME_LIMIT).await.unwrap();
    assert_eq!((redriven.moved, redriven.complete), (3, true));
}

#[tokio::test]
async fn a_dead_letter_that_has_expired_can_still_be_discarded_or_redriven() {
    let (it, ids) = dead_events(2).await;
    expire_dead_letters(&it).await;
    let consumer = it.consumer().await;
    let discarded = consumer
        .discard(&BTreeSet::from([ids[0].clone()]), TIME_LIMIT)
        .await
        .unwrap();
    assert_eq!(
        (discarded.discarded, discarded.complete),
        (ids[..1].to_vec(), true)
    );
    assert_eq!(consumer.redrive(None, TIME_LIMIT).await.unwrap().moved, 1);
    let _worker = run_consumer(&consumer);
    it.await_effects(&ids[1..]).await;
    assert!(consumer.dead_letters().await.unwrap().causes.is_empty());
}
