//! Two webhooks that fail, hang and come back.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use nivaran_tests::desk::CASE_EVENTS;
use nivaran_tests::history::deliveries::{self, Heard};
use nivaran_tests::http::{Http, text};
use nivaran_tests::subscriber::{Answer, Subscriber};
use serde_json::json;
use sqlx::PgPool;
use tokio::time::Instant;

pub struct Subscription {
    name: &'static str,
    types: Vec<&'static str>,
    is_ordered: bool,
    secret: String,
    subscriber: Subscriber,
    fails_until: Arc<Mutex<Instant>>,
    hangs_until: Arc<Mutex<Instant>>,
}

/// The first is ordered, and has every event about a payment. The second has a few types.
pub async fn subscribe(api: &Http) -> [Subscription; 2] {
    let all = [&CASE_EVENTS[..], &["TransactionStatusChanged"]].concat();
    let few = vec!["DisputeRaised", "CreditConfirmed", "CreditCancelled"];
    [
        Subscription::create(api, "sms", all, true).await,
        Subscription::create(api, "crm", few, false).await,
    ]
}

impl Subscription {
    async fn create(
        api: &Http,
        name: &'static str,
        types: Vec<&'static str>,
        is_ordered: bool,
    ) -> Self {
        let subscriber = Subscriber::start().await;
        let body = json!({
            "kind": "webhook",
            "url": subscriber.url,
            "types": types,
            "ordered": is_ordered,
            "retries": vec!["300ms"; 100],
        });
        let created = api
            .put(&format!("/v1/subscriptions/{name}"), &body)
            .await
            .expect(201);
        let fails_until = Arc::new(Mutex::new(Instant::now()));
        let hangs_until = Arc::new(Mutex::new(Instant::now()));
        let ends = [fails_until.clone(), hangs_until.clone()];
        subscriber.answer(move |_| {
            let [is_failing, is_hanging] = ends
                .each_ref()
                .map(|end| Instant::now() < *end.lock().unwrap());
            match (is_failing, is_hanging) {
                (true, _) => Answer::Status(503),
                (_, true) if rand::random() => Answer::Hang,
                (_, true) => Answer::AcceptAndHang,
                // The delay gives a successor that was sent too soon the time to show.
                _ => Answer::AcceptAfter(Duration::from_millis(rand::random_range(0..10))),
            }
        });
        Self {
            name,
            types,
            is_ordered,
            secret: text(&created, "secret").into(),
            subscriber,
            fails_until,
            hangs_until,
        }
    }

    pub fn fail_for(&self, duration: Duration) {
        *self.fails_until.lock().unwrap() = Instant::now() + duration;
    }

    pub fn hang_for(&self, duration: Duration) {
        *self.hangs_until.lock().unwrap() = Instant::now() + duration;
    }

    /// How many calls it did not accept, and how many it did.
    pub fn calls(&self) -> (u64, u64) {
        let heard = self.subscriber.heard();
        let accepted = heard
            .iter()
            .filter(|line| matches!(line, Heard::Accepted(_)))
            .count();
        ((heard.len() - 2 * accepted) as u64, accepted as u64)
    }

    pub async fn violations(&self, pool: &PgPool) -> Vec<String> {
        let expected = deliveries::expected(pool, &self.types).await;
        let mut violations =
            deliveries::check(&expected, &self.subscriber.heard(), self.is_ordered);
        if !self
            .subscriber
            .calls()
            .iter()
            .all(|call| call.is_signed_by(&self.secret))
        {
            violations.push("a call had no right signature".into());
        }
        violations
            .iter()
            .map(|violation| format!("{}: {violation}", self.name))
            .collect()
    }
}
