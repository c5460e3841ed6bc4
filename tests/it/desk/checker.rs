//! The checker of `scripts/chaos` must be able to fail.

use nivaran_tests::aws;
use nivaran_tests::desk::Desk;
use nivaran_tests::history::{History, Payment, Request};
use serde_json::json;

async fn one_request(desk: &Desk) -> History {
    desk.feed("T1", json!({})).await;
    let acknowledged = Some(desk.raise("T1", json!({ "description": "first" })).await);
    History { requests: vec![Request { tag: "first".into(), acknowledged }], payments: Vec::new() }
}

async fn broken_rules(history: &History, desk: &Desk) -> Vec<String> {
    history
        .check(&desk.db.pool)
        .await
        .iter()
        .map(|violation| violation.rsplit_once(": ").unwrap().0.to_owned())
        .collect()
}

#[tokio::test]
async fn it_finds_a_lost_event() {
    let desk = Desk::api_only().await;
    let history = one_request(&desk).await;
    desk.start_relay(&[]).await;
    desk.db.await_count("ops.outbox WHERE published_at IS NOT NULL", 1).await;
    aws::purge(&desk.queue).await;
    assert_eq!(
        broken_rules(&history, &desk).await,
        ["lost: no effect", "an event that is not processed", "a confirmed failure left unreversed"]
    );
    desk.db.run("DELETE FROM ops.outbox").await;
    assert_eq!(broken_rules(&history, &desk).await[..2], ["not exactly one event", "lost: no effect"]);
}

#[tokio::test]
async fn it_finds_a_doubled_effect() {
    let desk = Desk::running().await;
    let history = one_request(&desk).await;
    desk.settle().await;
    assert_eq!(broken_rules(&history, &desk).await, [""; 0]);
    // With its dedupe row gone, the real worker applies the event again.
    desk.db.run("DELETE FROM ops.processed_events; UPDATE ops.outbox SET published_at = NULL, next_attempt_at = now()").await;
    desk.settle().await;
    assert_eq!(broken_rules(&history, &desk).await[0], "repeated effect");
}

#[tokio::test]
async fn it_finds_a_false_answer_and_a_double_payment() {
    let desk = Desk::running().await;
    let mut history = one_request(&desk).await;
    desk.settle().await;
    desk.pay("T1", "2026-11-13T00:00:00Z").await;
    history.requests[0].acknowledged = None;
    history.requests.push(Request { tag: "second".into(), acknowledged: Some("dsp_none".into()) });
    history.payments = vec![
        Payment {
            credit_id: desk.credit_id("T1").await,
            txn_id: "T1".into(),
            kind: "principal".into(),
            amount_paise: 250_000
        };
        2
    ];
    assert_eq!(
        broken_rules(&history, &desk).await,
        ["acknowledged, and not stored", "stored, and not acknowledged", "overpaid", "a credit paid twice"]
    );
}
