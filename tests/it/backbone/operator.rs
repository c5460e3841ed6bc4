//! What an operator can do through the libraries' public items alone.

use std::collections::BTreeSet;
use std::time::Duration;

use nivaran_outbox::{
    EventError, EventFilter, EventState, Upkeep, UpkeepSettings, backlog, discard_event,
    find_event, list_events, replay_event,
};
use nivaran_tests::backbone::{Backbone, Toy, drain, plain, run_consumer, run_relay};
use nivaran_tests::{aws, background, until};
use tokio_util::sync::CancellationToken;

const TIME_LIMIT: Duration = Duration::from_secs(30);

async fn ids_in_state(it: &Backbone, state: EventState) -> Vec<String> {
    let mut filter = EventFilter::default();
    filter.state = Some(state);
    let events = list_events(&it.pool, &filter, 100).await.unwrap();
    events.into_iter().map(|event| event.event_id).collect()
}

#[tokio::test]
async fn the_backlog_and_the_list_follow_events_to_their_effect() {
    let it = Backbone::new().await;
    let consumer = it.consumer().await;
    let ids = it.enqueue(&plain(3)).await;
    let newest_first: Vec<_> = ids.iter().rev().cloned().collect();
    let waiting = backlog(&it.pool).await.unwrap();
    assert_eq!((waiting.pending, waiting.parked), (3, 0));
    assert!(waiting.oldest_pending_age_seconds.is_some());
    assert_eq!(ids_in_state(&it, EventState::Pending).await, newest_first);

    drain(&it.relay(it.queue.clone())).await;
    assert_eq!(
        backlog(&it.pool).await.unwrap().oldest_pending_age_seconds,
        None
    );
    assert_eq!(nivaran_queue::backlog(&it.queue).await.unwrap().waiting, 3);
    assert_eq!(ids_in_state(&it, EventState::Published).await, newest_first);

    consumer.drain(TIME_LIMIT).await.unwrap();
    assert_eq!(ids_in_state(&it, EventState::Processed).await, newest_first);

    let mut filter = EventFilter::default();
    let first_page = list_events(&it.pool, &filter, 2).await.unwrap();
    filter.before_position = Some(first_page[1].position);
    let second_page = list_events(&it.pool, &filter, 2).await.unwrap();
    assert_eq!(second_page.len(), 1);
    assert_eq!(second_page[0].event_id, ids[0]);
}

#[tokio::test]
async fn a_replay_undoes_a_discard_and_a_processed_event_cannot_be_discarded() {
    let it = Backbone::new().await;
    let consumer = it.consumer().await;
    let ids = it.publish(&plain(1)).await;
    let connection = &mut it.pool.acquire().await.unwrap();

    let discarded = discard_event(connection, &ids[0]).await.unwrap();
    assert_eq!(discarded.state, EventState::Discarded);
    assert_eq!(consumer.drain(TIME_LIMIT).await.unwrap().processed, 0);

    let replayed = replay_event(connection, &ids[0]).await.unwrap();
    assert_eq!(replayed.state, EventState::Pending);
    drain(&it.relay(it.queue.clone())).await;
    assert_eq!(consumer.drain(TIME_LIMIT).await.unwrap().processed, 1);

    let too_late = discard_event(connection, &ids[0]).await;
    assert!(matches!(too_late, Err(EventError::AlreadyProcessed)));
    let unknown = replay_event(connection, "evt_unknown").await;
    assert!(matches!(unknown, Err(EventError::NotFound)));
    it.await_effects(&ids).await;
}

#[tokio::test]
async fn dead_letters_are_listed_and_then_redriven_or_discarded() {
    let it = Backbone::with_queue(1, 1).await;
    let consumer = it.consumer().await;
    let ids = it
        .publish(&vec![Toy::Sql("SELECT FROM missing".into()); 2])
        .await;
    until("both were dead letters", async || {
        consumer.drain(TIME_LIMIT).await.unwrap();
        aws::dead_letters(&it.queue).await == 2
    })
    .await;
    let listing = consumer.dead_letters().await.unwrap();
    assert_eq!((listing.depth, listing.unexplained), (Some(2), Some(0)));
    assert_eq!(listing.causes.len(), 1);
    assert!(listing.causes[0].cause.contains("missing"), "{listing:?}");

    let unwanted = BTreeSet::from([ids[0].clone(), "evt_unknown".into()]);
    let outcome = consumer.discard(&unwanted, TIME_LIMIT).await.unwrap();
    assert_eq!(outcome.discarded, ids[..1]);
    assert_eq!(outcome.not_found, ["evt_unknown"]);
    let event = find_event(&it.pool, &ids[0]).await.unwrap().unwrap();
    assert_eq!(event.state, EventState::Discarded);

    it.db.run("CREATE TABLE missing ()").await;
    assert_eq!(consumer.redrive(None, TIME_LIMIT).await.unwrap().moved, 1);
    let _worker = run_consumer(&consumer);
    it.await_effects(&ids[1..]).await;
}

#[tokio::test]
async fn one_call_publishes_lost_events_again_and_prunes_finished_ones() {
    let it = Backbone::with_queue(1, 5).await;
    let consumer = it.consumer().await;
    let finished = it.publish(&plain(1)).await;
    consumer.drain(TIME_LIMIT).await.unwrap();
    it.db
        .run("UPDATE ops.outbox SET published_at = now() - interval '8 days'")
        .await;
    let lost = it.publish(&plain(1)).await;
    aws::purge(&it.queue).await;

    let mut settings = UpkeepSettings::default();
    settings.reconcile_grace = Duration::from_secs(2);
    let upkeep = Upkeep::new(consumer.clone(), settings);
    let _upkeep = background(async move { upkeep.run(&CancellationToken::new()).await });
    let _relay = run_relay(it.relay(it.queue.clone()));
    let _worker = run_consumer(&consumer);

    it.await_effects(&[finished, lost.clone()].concat()).await;
    assert_eq!(it.db.texts("SELECT event_id FROM ops.outbox").await, lost);
}
