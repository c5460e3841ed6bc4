//! The functions that a program in any language calls.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use nivaran_outbox::{Handlers, Relay, RelaySettings, find_event};
use nivaran_queue::{Consumer, ConsumerSettings, Message, PostgresQueue, QueueSpec};
use nivaran_tests::backbone::{Backbone, drain};
use nivaran_tests::database::Database;
use nivaran_tests::unique;
use serde_json::{Value, json};
use sqlx::postgres::PgListener;

const LIMIT: Duration = Duration::from_secs(30);

/// An outbox whose relay publishes to the queue `orders`, which delivers a message three times.
async fn shop() -> (Backbone, Arc<PostgresQueue>, Relay) {
    let it = Backbone::new().await;
    let mut spec = QueueSpec::new("orders");
    spec.max_receives = 3;
    let queue = Arc::new(
        PostgresQueue::provision(it.pool.clone(), &spec)
            .await
            .unwrap(),
    );
    let relay = Relay::new(it.pool.clone(), queue.clone(), RelaySettings::default());
    (it, queue, relay)
}

async fn value(db: &Database, expression: &str) -> String {
    db.texts(&format!("SELECT ({expression})::text"))
        .await
        .remove(0)
}

async fn receive(db: &Database) -> String {
    value(db, "SELECT receipt FROM ops.receive_messages('orders', 1)").await
}

/// In whole seconds, rounded up.
async fn hidden_for(db: &Database) -> i64 {
    let seconds = "SELECT ceil(extract(epoch FROM visible_at - now())) FROM ops.queue_messages";
    value(db, seconds).await.parse().unwrap()
}

#[tokio::test]
async fn a_producer_with_only_insert_enqueues_and_both_hops_notify() {
    let (it, _, relay) = shop().await;
    let role = unique("producer_");
    let grant = format!(
        "CREATE ROLE {role}; GRANT USAGE ON SCHEMA ops TO {role};
         GRANT INSERT ON ops.outbox TO {role}"
    );
    it.db.run(&grant).await;
    let producer = Database::at(format!("{}?options=-crole%3D{role}", it.db.url)).await;
    let mut listener = PgListener::connect(&it.db.url).await.unwrap();
    listener
        .listen_all(["nivaran_outbox", "nivaran_queue"])
        .await
        .unwrap();

    let id = value(&producer, r#"ops.enqueue('order.placed', '7', '{"n": 3}')"#).await;
    assert_eq!(listener.recv().await.unwrap().channel(), "nivaran_outbox");
    assert_eq!(drain(&relay).await, (1, 0, 0));
    assert_eq!(listener.recv().await.unwrap().payload(), "orders");
    let body = value(&it.db, "SELECT body FROM ops.receive_messages('orders', 1)").await;
    let sent: Value = serde_json::from_str(&body).unwrap();
    let fields = [
        "event_id",
        "event_version",
        "aggregate_type",
        "aggregate_id",
        "payload",
    ];
    assert_eq!(
        json!(fields.map(|name| &sent[name])),
        json!([id, 1, "order", "7", { "n": 3 }])
    );

    let later = "ops.enqueue('A', '8', '{}', event_id => 'e8', not_before => now() + '1 day')";
    assert_eq!(value(&producer, later).await, "e8");
    value(
        &producer,
        "ops.enqueue('A', '9', '{}', subscriptions_only => true)",
    )
    .await;
    assert_eq!(drain(&relay).await, (0, 0, 0));
    assert_eq!(it.db.count("ops.outbox").await, 2);
}

#[tokio::test]
async fn a_failed_message_backs_off_dies_with_its_cause_and_is_resolved_after_a_redrive() {
    let (it, queue, relay) = shop().await;
    let handlers = Handlers::register(it.pool.clone(), "shop", &*queue)
        .await
        .unwrap();
    let operator = Consumer::new(
        queue,
        it.pool.clone(),
        handlers,
        ConsumerSettings::default(),
    );
    let id = value(&it.db, "ops.enqueue('OrderPlaced', '7', '{}')").await;
    drain(&relay).await;
    let state = async || {
        find_event(&it.pool, &id)
            .await
            .unwrap()
            .unwrap()
            .state
            .to_string()
    };

    let receipt = receive(&it.db).await;
    let extend = format!("ops.extend_message('{receipt}', '1 hour')");
    assert_eq!(value(&it.db, &extend).await, "true");
    assert!((3500..=3600).contains(&hidden_for(&it.db).await));
    let fail = format!("ops.fail_message('{receipt}', 'no stock')");
    assert_eq!(value(&it.db, &fail).await, "true");
    assert!(hidden_for(&it.db).await <= 5);
    assert_eq!(state().await, "failing");
    for stale in [fail, extend, format!("ops.delete_message('{receipt}')")] {
        assert_eq!(value(&it.db, &stale).await, "false");
    }

    it.db
        .run("UPDATE ops.queue_messages SET visible_at = now()")
        .await;
    for _ in 0..2 {
        let receipt = receive(&it.db).await;
        let fail = format!(r"ops.fail_message('{receipt}', E'no\nstock', retry_in => '0')");
        value(&it.db, &fail).await;
    }
    let dead = "SELECT state || ': ' || cause FROM ops.failed_messages";
    assert_eq!(value(&it.db, dead).await, "dead: no stock");
    assert_eq!(it.db.count("ops.failed_attempts").await, 3);
    assert_eq!(
        it.db
            .count("ops.queue_messages WHERE queue = 'orders-dlq'")
            .await,
        1
    );

    operator
        .redrive(Some(&BTreeSet::from([id.clone()])), LIMIT)
        .await
        .unwrap();
    let receipt = receive(&it.db).await;
    let finish = format!("ops.first_delivery('shop', '{id}') AND ops.delete_message('{receipt}')");
    assert_eq!(value(&it.db, &finish).await, "true");
    assert_eq!(state().await, "processed");
    assert_eq!(value(&it.db, dead).await, "resolved: no stock");
}

#[tokio::test]
async fn a_wrong_receipt_or_time_is_refused_with_its_cause() {
    let it = Backbone::new().await;
    for (call, cause) in [
        ("SELECT ops.delete_message('evt_1')", "not a receipt"),
        ("SELECT ops.fail_message(NULL, 'why')", "not a receipt"),
        ("SELECT ops.extend_message('1:a', '2 days')", "12 hours"),
        ("SELECT ops.fail_message('1:a', 'why', '-1 s')", "12 hours"),
    ] {
        let error = sqlx::raw_sql(call).execute(&it.pool).await.unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[tokio::test]
async fn sql_and_rust_keep_a_messages_failures_under_the_same_key() {
    let it = Backbone::new().await;
    let bodies = [
        "चाय",
        "[1]",
        r#"{"event_id": "e1"}"#,
        r#"{"event_id": 1}"#,
        r#"{"event_id": "\u0000"}"#,
    ];
    for body in bodies {
        for event_id in [None, Some("e2"), Some(""), Some("a\nb"), Some("a\u{85}")] {
            let mut message = Message::new("", body);
            message.event_id = event_id.map(String::from);
            let key = sqlx::query_scalar("SELECT ops.message_key($1, $2)");
            let key: String = key
                .bind(event_id)
                .bind(body)
                .fetch_one(&it.pool)
                .await
                .unwrap();
            assert_eq!(key, message.key(), "{event_id:?} {body}");
        }
    }
}
