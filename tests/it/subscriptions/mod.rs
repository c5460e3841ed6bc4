//! Subscriptions. Unless a test needs the desk, it has the relay alone, on a database without the
//! bank's tables, and writes its events by plain SQL.

mod checker;
mod commands;
mod delays;
mod history;
mod managing;
mod order;
mod outcomes;
mod pace;
mod queues;
mod retention;
mod secrets;
mod webhooks;

use std::ops::Deref;

use nivaran_tests::aws;
use nivaran_tests::database::Database;
use nivaran_tests::desk::{Desk, merged};
use nivaran_tests::subscriber::Subscriber;
use serde_json::{Value, json};

/// Its `api` is the relay.
pub struct Outbox(Desk);

impl Deref for Outbox {
    type Target = Desk;

    fn deref(&self) -> &Desk {
        &self.0
    }
}

impl Outbox {
    pub async fn running() -> Self {
        Self::with_relay(&[]).await
    }

    /// Its relay sends only when it is triggered.
    pub async fn triggered() -> Self {
        Self::with_relay(&["--mode", "trigger"]).await
    }

    pub async fn with_relay(flags: &[&str]) -> Self {
        let db = Database::empty().await;
        nivaran_outbox::migrate(&db.pool).await.unwrap();
        nivaran_auth::SCHEMA.apply(&db.pool).await.unwrap();
        let mut desk = Desk::on(db, aws::new_queue(30, 5).await);
        desk.api = desk.start_relay(flags).await;
        Self(desk)
    }

    /// Creates a subscription to the type `Toy`, with `changes`.
    pub async fn subscribe(&self, name: &str, changes: Value) -> Value {
        let usual = json!({ "kind": "webhook", "types": ["Toy"] });
        self.api
            .put(
                &format!("/v1/subscriptions/{name}"),
                &merged(usual, changes),
            )
            .await
            .expect(201)
    }

    pub async fn webhook(&self, name: &str, changes: Value) -> Subscriber {
        let subscriber = Subscriber::start().await;
        self.subscribe(name, merged(json!({ "url": subscriber.url }), changes))
            .await;
        subscriber
    }

    /// Writes a `Toy` for each id, in one commit. An id's first letter is its aggregate's.
    pub async fn write(&self, ids: &[&str]) {
        self.db.run(&insert(ids)).await;
    }

    pub async fn trigger(&self) -> Value {
        self.api.trigger().await
    }

    pub async fn subscription(&self, name: &str) -> Value {
        self.api
            .get(&format!("/v1/subscriptions/{name}"))
            .await
            .expect(200)
    }

    /// Posts to `path`, which is below `/v1/subscriptions`.
    pub async fn operate(&self, path: &str, body: Value) -> Value {
        self.api
            .post(&format!("/v1/subscriptions/{path}"), &body)
            .await
            .expect(200)
    }

    /// Newest first.
    pub async fn deliveries(&self, name: &str) -> Vec<Value> {
        self.api
            .items(&format!("/v1/subscriptions/{name}/deliveries"))
            .await
    }

    pub async fn await_deliveries(&self, state: &str, count: i64) {
        self.db
            .await_count(&format!("ops.deliveries WHERE state = '{state}'"), count)
            .await;
    }
}

/// The documented plain `INSERT`.
pub fn insert(ids: &[&str]) -> String {
    format!(
        "INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type, aggregate_id,
                                 payload)
         SELECT id, 'Toy', 1, 'toy', left(id, 1), json_build_object('Say', id)
         FROM unnest(ARRAY['{}']) AS id",
        ids.join("', '")
    )
}

/// As [`insert`] of one event, with one more column.
pub fn insert_with(id: &str, column: &str, value: &str) -> String {
    insert(&[id])
        .replace("payload)", &format!("payload, {column})"))
        .replace("'Say', id)", &format!("'Say', id), {value}"))
}

pub fn sorted(mut ids: Vec<String>) -> Vec<String> {
    ids.sort();
    ids
}
