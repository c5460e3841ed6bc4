//! From the outbox to a subscription. No rate is reported unless every event got there once.

use std::any::Any;
use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use nivaran_tests::{aws, serve};
use tokio::time::Instant;

use crate::pipeline::assert_each_arrived_once;
use crate::rig::{Rig, wait};
use crate::side::Side;
use crate::table::Sample;
use crate::usage::{ServerUsage, usage};

pub const ALLOW_LOOPBACK: (&str, &str) = ("NIVARAN_WEBHOOK_ALLOW", "127.0.0.1");

#[derive(Clone, Copy, PartialEq)]
pub enum Setup {
    Alone,
    /// Each key has four events, one after another.
    Ordered,
    BesideHung,
    /// Beside 200 webhooks that never answer, with 1,000 deliveries each.
    Beside200Hung,
    /// Another connection holds a snapshot, so nothing that dies can be cleaned up.
    Snapshot,
}

/// A webhook that accepts everything at once.
pub struct Receiver {
    pub url: String,
    ids: Arc<Mutex<Vec<Option<HeaderValue>>>>,
    _server: Box<dyn Any>,
}

impl Receiver {
    pub async fn start() -> Self {
        let ids = Arc::new(Mutex::new(Vec::new()));
        let received = ids.clone();
        let receive = async move |mut headers: HeaderMap, _body: Bytes| {
            received
                .lock()
                .expect("no holder panics")
                .push(headers.remove("webhook-id"));
            StatusCode::NO_CONTENT
        };
        let (url, server) = serve(Router::new().fallback(receive)).await;
        Self {
            url,
            ids,
            _server: Box::new(server),
        }
    }

    pub fn count(&self) -> i64 {
        self.ids.lock().expect("no holder panics").len() as i64
    }

    pub fn assert_each_came_once(self, events: i64) {
        let ids = self.ids.lock().expect("no holder panics");
        assert_eq!(
            [ids.len(), ids.iter().collect::<HashSet<_>>().len()],
            [events as usize; 2],
            "an event arrived twice"
        );
    }
}

/// Call it before the relay starts, which encrypts the webhook.
pub async fn subscribe(rig: &Rig, name: &str, url: &str, types: &[&str], ordered: bool) {
    let types = types.join(",");
    rig.db
        .run(&format!(
            "INSERT INTO ops.subscriptions (name, kind, url, types, ordered)
             VALUES ('{name}', 'webhook', '{url}', '{{{types}}}', {ordered});
             INSERT INTO ops.subscription_secrets (subscription_id, stored_secret)
             VALUES (lastval(), sha256(''))"
        ))
        .await;
}

/// Writes the events of these numbers, with the type `name`, for subscriptions alone.
async fn fill(rig: &Rig, name: &str, first: i64, last: i64) {
    rig.db
        .run(&format!(
            "INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type,
                                     aggregate_id, payload, traceparent, ordering_key,
                                     subscriptions_only)
             SELECT event_id, '{name}', event_version, aggregate_type, aggregate_id,
                    payload, traceparent, right(event_id, 8)::int / 4, true
             FROM events({first}, {last})"
        ))
        .await;
}

/// Adds a subscriber that never answers, with a million deliveries waiting for it. It serves for as
/// long as the result is kept.
pub async fn add_hung_subscriber(rig: &Rig) -> impl Sized + use<> {
    let (url, server) = serve(Router::new().fallback(std::future::pending::<()>)).await;
    subscribe(rig, "hung", &url, &["hung"], false).await;
    fill(rig, "hung", 1_000_001, 2_000_000).await;
    server
}

/// `kind` is the subscription's.
pub async fn rate(kind: &str, events: i64, setup: Setup) -> Sample {
    let rig = Rig::new(Side::Ours).await;
    let (receiver, queue) = (Receiver::start().await, aws::new_queue(600, 5).await);
    let _hung = match setup {
        Setup::BesideHung => Some(add_hung_subscriber(&rig).await),
        _ => None,
    };
    let (hung_url, _server) = serve(Router::new().fallback(std::future::pending::<()>)).await;
    if setup == Setup::Beside200Hung {
        for number in 0..200 {
            subscribe(&rig, &format!("hung-{number}"), &hung_url, &["hung"], false).await;
        }
        fill(&rig, "hung", 1_000_001, 1_001_000).await;
    }
    if kind == "webhook" {
        let ordered = setup == Setup::Ordered;
        subscribe(&rig, "healthy", &receiver.url, &["healthy"], ordered).await;
    } else {
        let sql = format!(
            "INSERT INTO ops.queues VALUES ('healthy', 60);
             INSERT INTO ops.subscriptions (name, kind, url, types, ordered)
             VALUES ('healthy', '{kind}', CASE '{kind}' WHEN 'sqs' THEN '{}' END, '{{healthy}}', false)",
            queue.url()
        );
        rig.db.run(&sql).await;
    }
    fill(&rig, "healthy", 1, events).await;
    rig.prepare("").await;
    let snapshot = match setup {
        Setup::Snapshot => Some(rig.snapshot().await),
        _ => None,
    };

    let gate = rig.gate().await;
    let relay = rig.start("outbox-relay", &[ALLOW_LOOPBACK]).await;
    let started = Instant::now();
    drop(gate);
    let in_postgres = format!("ops.queue_messages_message_id_seq WHERE last_value >= {events}");
    wait(async || match kind {
        "webhook" => receiver.count() >= events,
        "sqs" => aws::depth(&queue).await >= events.unsigned_abs(),
        _ => rig.db.count(&in_postgres).await == 1,
    })
    .await;
    let sample = usage(events as f64 / started.elapsed().as_secs_f64(), &[&relay]);
    wait(async || rig.db.count("ops.sent_events").await == events).await;

    drop((relay, snapshot));
    match kind {
        "webhook" => receiver.assert_each_came_once(events),
        "sqs" => assert_each_arrived_once(&queue, events).await,
        _ => assert_eq!(rig.db.count("ops.queue_messages").await, events),
    }
    rig.close().await;
    sample
}

/// Bytes of WAL for an event, from its insert among 100 until the relay's queue and each of
/// `webhooks` has accepted it.
pub async fn wal(webhooks: usize, ordered: bool) -> Sample {
    const EVENTS: i64 = 60_000;
    let rig = Rig::new(Side::Ours).await;
    let receiver = Receiver::start().await;
    for number in 0..webhooks {
        let name = format!("webhook-{number}");
        subscribe(&rig, &name, &receiver.url, &["DisputeRaised"], ordered).await;
    }
    rig.prepare("").await;
    let before = ServerUsage::so_far(&rig.db).await;
    for first in (1..EVENTS).step_by(100) {
        rig.db.run(&rig.enqueue(first, first + 99)).await;
    }
    let relay = rig.start("outbox-relay", &[ALLOW_LOOPBACK]).await;
    wait(async || receiver.count() >= EVENTS * webhooks as i64).await;
    rig.await_sent().await;
    let bytes = ServerUsage::so_far(&rig.db).await.wal_bytes - before.wal_bytes;
    drop(relay);
    assert_each_arrived_once(&rig.queue, EVENTS).await;
    rig.close().await;
    Sample::of(bytes as f64 / EVENTS as f64)
}
