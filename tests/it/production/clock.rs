//! A database whose clock steps back.

use std::sync::Arc;
use std::time::Duration;

use nivaran_outbox::{Handlers, NewEvent, Relay, RelaySettings, backlog, enqueue_all, lag};
use nivaran_queue::{Consumer, ConsumerSettings, PostgresQueue};
use nivaran_tests::aws;
use nivaran_tests::backbone::{
    Backbone, Play, drain, plain, run_consumer, run_reconciler, run_relay,
};
use nivaran_tests::database::{Database, set_in_own_deliveries};
use nivaran_tests::postgres_server::PostgresServer;

#[tokio::test]
async fn work_goes_on_and_ages_stay_true_when_the_clock_steps_back_a_day() {
    let server = PostgresServer::start().await;
    let it = Backbone {
        db: Database::at(server.url()).await,
        pool: Database::at(server.url()).await.pool,
        queue: aws::new_queue(1, 5).await,
    };
    nivaran_outbox::migrate(&it.pool).await.unwrap();
    it.db
        .run("CREATE TABLE effects (event_id text, said text)")
        .await;
    let queue = PostgresQueue::provision(it.pool.clone(), &aws::spec(1, 5)).await;
    let queue = Arc::new(queue.unwrap());
    let relay = Relay::new(it.pool.clone(), queue.clone(), RelaySettings::default());

    // One event is lost, one is in the queue, one waits for a retry, and one is new.
    let mut ids = it.enqueue(&plain(2)).await;
    drain(&relay).await;
    it.db
        .run("DELETE FROM ops.queue_messages WHERE message_id = 1")
        .await;
    ids.extend(it.enqueue(&plain(1)).await);
    let retry = "due_at = CASE state WHEN 'pending' THEN now() + interval '1 s' END";
    it.db.run(&set_in_own_deliveries(retry)).await;
    ids.extend(it.enqueue(&plain(1)).await);
    it.db
        .run("UPDATE ops.outbox SET created_at = created_at - interval '10 minutes'")
        .await;
    // Another was claimed by a relay that is long dead, and a last one commits its retry only
    // after the step.
    ids.extend(it.enqueue(&plain(1)).await);
    it.db
        .run("SELECT ops.claim_deliveries(0, 1, -60, 1, false, 4, 'infinity', 0)")
        .await;
    let late = NewEvent::new("toy", &plain(1)[0]).unwrap();
    ids.push(late.event_id().into());
    let mut producer = it.db.pool.begin().await.unwrap();
    enqueue_all(&mut producer, &[late]).await.unwrap();
    let track = sqlx::raw_sql(
        "SELECT ops.track_deliveries(0, '{6}');
         UPDATE ops.tracked_deliveries SET due_at = now() + interval '1 s' WHERE position = 6",
    );
    track.execute(&mut *producer).await.unwrap();
    server.step_clock_back(Duration::from_secs(24 * 3600));

    nivaran_queue::watch_clock(&it.pool).await.unwrap();
    assert_eq!(it.db.count("ops.clock_steps").await, 1);
    producer.commit().await.unwrap();
    let oldest = lag(&it.pool).await.unwrap().oldest_event.unwrap();
    let pending = backlog(&it.pool).await.unwrap();
    for age in [Some(oldest.age_seconds), pending.oldest_pending_age_seconds] {
        assert!((550.0..700.0).contains(&age.unwrap()), "{age:?}");
    }

    let handlers = Handlers::register(it.pool.clone(), "toys", &*queue).await;
    let mut settings = ConsumerSettings::default();
    settings.poll_wait = Duration::from_secs(1);
    let consumer = Arc::new(Consumer::new(
        queue,
        it.pool.clone(),
        handlers.unwrap().on(Play),
        settings,
    ));
    let _running = (
        run_relay(relay),
        run_consumer(&consumer),
        run_reconciler(&consumer, Duration::from_secs(2)),
    );
    it.await_effects(&ids).await;
}
