//! Subscribers that are slow, down or hung.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use nivaran_tests::subscriber::{Answer, Subscriber};
use nivaran_tests::until;
use serde_json::json;

use super::Outbox;

async fn write_many(it: &Outbox, count: usize) {
    let sql = format!(
        "INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type, aggregate_id,
                                 payload, subscriptions_only)
         SELECT id, 'Toy', 1, 'toy', id, '{{}}', true FROM generate_series(1, {count}) id"
    );
    it.db.run(&sql).await;
}

#[tokio::test]
async fn a_subscriber_that_asks_for_less_gets_less_and_uses_up_no_retry() {
    const EVENTS: usize = 400;
    let it = Outbox::running().await;
    let mut subscribers = Vec::new();
    for status in [429, 502, 504] {
        let name = format!("answers-{status}");
        let subscriber = it.webhook(&name, json!({ "retries": [] })).await;
        // It takes 50 a second, and can save up for 25.
        let free_at = Mutex::new(Instant::now());
        subscriber.answer(move |_| {
            let (now, mut free_at) = (Instant::now(), free_at.lock().unwrap());
            if *free_at > now + Duration::from_millis(500) {
                return Answer::Status(status);
            }
            *free_at = now.max(*free_at) + Duration::from_millis(20);
            Answer::Status(200)
        });
        subscribers.push(subscriber);
    }
    write_many(&it, EVENTS).await;
    it.db
        .await_count("ops.sent_events", 3 * EVENTS as i64)
        .await;
    for calls in subscribers.iter().map(|it| it.calls().len()) {
        assert!((EVENTS + 1..EVENTS * 3 / 2).contains(&calls), "{calls}");
    }
}

#[tokio::test]
async fn events_that_are_always_turned_away_and_stray_errors_do_not_hold_the_others_back() {
    let it = Outbox::running().await;
    let subscriber = it.webhook("crm", json!({})).await;
    let calls = AtomicUsize::new(0);
    subscriber.answer(
        move |call| match calls.fetch_add(1, Ordering::Relaxed) % 20 {
            _ if call.event_id().ends_with("00") => Answer::Status(429),
            19 => Answer::Status(502),
            _ => Answer::Status(200),
        },
    );
    write_many(&it, 3000).await;
    it.db.await_count("ops.sent_events", 2970).await;
}

#[tokio::test]
async fn a_pause_gives_back_the_large_events_that_were_claimed_and_not_yet_read() {
    let it = Outbox::running().await;
    let subscriber = it.webhook("crm", json!({})).await;
    subscriber.answer(|_| Answer::AcceptAfter(Duration::from_secs(2)));
    let large = "INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type,
                                         aggregate_id, payload, subscriptions_only)
                 SELECT id, 'Toy', 1, 'toy', id, to_jsonb(repeat('x', 900000)), true
                 FROM generate_series(1, 40) id";
    it.db.run(large).await;
    subscriber.await_calls(1).await;
    it.operate("crm/pause", json!({})).await;
    it.db.await_count("ops.claims", 0).await;
    let calls = subscriber.calls().len();
    assert!(calls < 20, "{calls}");
    assert_eq!(it.subscription("crm").await["pending"], 40 - calls);
}

#[tokio::test]
async fn a_new_url_is_not_bound_by_what_the_old_one_said_or_says_late() {
    let it = Outbox::running().await;
    let old = it.webhook("crm", json!({ "retries": ["24h"] })).await;
    old.answer(|call| match call.event_id() {
        "a1" => Answer::Status(500),
        _ => Answer::Hang,
    });
    it.write(&["a1", "b1"]).await;
    old.await_calls(2).await;
    let failed = "ops.tracked_deliveries WHERE failures = 1";
    it.db.await_count(failed, 1).await;

    let new = Subscriber::start().await;
    let moved = json!({ "kind": "webhook", "types": ["Toy"], "url": new.url });
    it.api
        .put("/v1/subscriptions/crm", &moved)
        .await
        .expect(200);
    it.await_deliveries("delivered", 2).await;
    assert_eq!(super::sorted(new.ids()), ["a1", "b1"]);
}

#[tokio::test]
async fn a_410_in_a_backlog_ends_the_calls_that_were_claimed_ahead() {
    const ACCEPTED: usize = 2000;
    let it = Outbox::with_relay(&["--mode", "trigger", "--webhook-concurrency", "2"]).await;
    let subscriber = it.webhook("crm", json!({})).await;
    let calls = AtomicUsize::new(0);
    subscriber.answer(move |_| match calls.fetch_add(1, Ordering::Relaxed) {
        ..ACCEPTED => Answer::Status(204),
        _ => Answer::Status(410),
    });
    write_many(&it, 3000).await;
    while it.subscription("crm").await["state"] == "active" {
        it.trigger().await;
    }
    let refused = subscriber.calls().len() - ACCEPTED;
    assert!(refused <= 6, "{refused}");
    assert_eq!(it.subscription("crm").await["pending"], 1000);
}

/// A subscriber that was down for `a1` and `b1`, whose next tries are a day away.
async fn after_an_outage(it: &Outbox) -> Subscriber {
    let subscriber = it.webhook("crm", json!({ "retries": ["24h"] })).await;
    subscriber.answer(|_| Answer::Status(500));
    it.write(&["a1", "b1"]).await;
    it.trigger().await;
    subscriber.accept_all();
    it.trigger().await;
    assert_eq!(subscriber.calls().len(), 2);
    subscriber
}

#[tokio::test]
async fn a_resume_or_a_retry_of_all_pending_brings_a_backlog_forward() {
    let all_pending = json!({ "all_pending": true });
    for (path, body) in [
        ("crm/resume", json!({})),
        ("crm/deliveries/retry", all_pending),
    ] {
        let it = Outbox::triggered().await;
        let _subscriber = after_an_outage(&it).await;
        it.operate(path, body).await;
        assert_eq!(it.trigger().await["deliveries"]["delivered"], 2);
    }
}

#[tokio::test]
async fn a_success_brings_a_backlog_forward_and_costs_an_event_that_still_fails_no_retry() {
    let it = Outbox::triggered().await;
    let subscriber = after_an_outage(&it).await;
    subscriber.answer(|call| Answer::Status(if call.event_id() == "a1" { 500 } else { 200 }));
    for id in ["c1", "d1", "e1", "f1"] {
        it.write(&[id]).await;
        it.trigger().await;
    }
    let heard = super::sorted(subscriber.ids());
    assert_eq!(heard.join(" "), "a1 a1 a1 a1 b1 b1 c1 d1 e1 f1");
    let left = it.subscription("crm").await;
    assert_eq!([&left["pending"], &left["failed"]], [1, 0]);
}

#[tokio::test]
async fn a_retry_during_an_outage_does_not_cost_the_backlog_its_catching_up() {
    let it = Outbox::triggered().await;
    let subscriber = after_an_outage(&it).await;
    subscriber.answer(|_| Answer::Status(500));
    it.operate("crm/resume", json!({})).await;
    assert_eq!(it.trigger().await["deliveries"]["delivered"], 0);
    subscriber.accept_all();
    it.write(&["c1"]).await;
    assert_eq!(it.trigger().await["deliveries"]["delivered"], 3);
}

#[tokio::test]
async fn any_number_of_hung_webhooks_share_one_cap_and_leave_room_for_a_healthy_one() {
    const HUNG: usize = 40;
    let it = Outbox::with_relay(&["--webhook-timeout", "1h"]).await;
    let hung = Subscriber::start().await;
    hung.answer(|_| Answer::Hang);
    for number in 0..HUNG {
        it.subscribe(&format!("hung-{number}"), json!({ "url": hung.url }))
            .await;
    }
    let healthy = it.webhook("healthy", json!({})).await;
    write_many(&it, 300).await;
    healthy.await_calls(300).await;
    until("each was called", async || hung.calls().len() >= HUNG).await;
    assert!(hung.calls().len() <= 256, "{}", hung.calls().len());
}
