//! Creating, changing and deleting subscriptions, and an operator's view of them.

use nivaran_tests::database::Database;
use nivaran_tests::desk::merged;
use nivaran_tests::http::{column, text};
use nivaran_tests::subscriber::{Answer, Subscriber};
use nivaran_tests::unique;
use serde_json::json;

use super::{Outbox, insert, insert_with, sorted};

#[tokio::test]
async fn a_wrong_subscription_is_refused_with_its_field_and_nothing_is_saved() {
    let it = Outbox::triggered().await;
    let good = json!({ "kind": "webhook", "url": "http://127.0.0.1:9/", "types": ["Toy"] });
    let cases = [
        ("kind", json!({ "kind": "kafka" })),
        ("url", json!({ "url": null })),
        ("url", json!({ "url": "ftp://127.0.0.1/" })),
        ("url", json!({ "url": "https://127.0.0.2/" })),
        ("url", json!({ "url": "http://me:pass@127.0.0.1/" })),
        ("url", json!({ "kind": "postgres" })),
        ("url", json!({ "kind": "sqs" })),
        (
            "url",
            json!({ "kind": "sqs", "url": "http://127.0.0.1:9/1/plain", "ordered": true }),
        ),
        ("types", json!({ "types": [] })),
        ("types", json!({ "types": ["*"] })),
        ("types", json!({ "types": ["Toy "] })),
        ("types", json!({ "types": ["SubscriptionTested"] })),
        ("start", json!({ "start": "yesterday" })),
        ("retries", json!({ "retries": ["5"] })),
    ];
    for (field, changes) in cases {
        it.api
            .put("/v1/subscriptions/crm", &merged(good.clone(), changes))
            .await
            .invalid(field);
    }
    it.api
        .put("/v1/subscriptions/a%22b", &good)
        .await
        .invalid("name");
    assert_eq!(it.db.count("ops.subscriptions").await, 0);
}

#[tokio::test]
async fn a_change_keeps_the_secret_the_pause_and_the_backlog_and_a_deletion_keeps_nothing() {
    let it = Outbox::triggered().await;
    let created = it
        .subscribe("crm", json!({ "url": "http://127.0.0.1:9/" }))
        .await;
    it.operate("crm/pause", json!({})).await;
    it.write(&["a1"]).await;
    let subscriber = Subscriber::start().await;
    let moved =
        json!({ "kind": "webhook", "url": subscriber.url, "types": ["Toy", "Other", "Toy"] });
    let changed = it
        .api
        .put("/v1/subscriptions/crm", &moved)
        .await
        .expect(200);
    assert_eq!(
        json!([changed["state"], changed["pending"], changed["types"]]),
        json!(["paused", 1, ["Other", "Toy"]])
    );
    assert!(
        changed.get("secret").is_none()
            && !it
                .api
                .get("/v1/subscriptions")
                .await
                .text
                .contains("whsec_")
    );
    it.api
        .put(
            "/v1/subscriptions/crm",
            &json!({ "kind": "postgres", "types": ["Toy"] }),
        )
        .await
        .refused(409, "subscription_conflict");
    it.operate("crm/resume", json!({})).await;
    it.trigger().await;
    assert!(subscriber.calls()[0].is_signed_by(text(&created, "secret")));

    it.write(&["b1"]).await;
    it.api.delete("/v1/subscriptions/crm").await.expect(204);
    it.api
        .delete("/v1/subscriptions/crm")
        .await
        .refused(404, "not_found");
    assert_eq!(it.db.count("ops.subscription_secrets").await, 0);
    assert_eq!(it.subscribe("crm", moved).await["pending"], 0);
    it.trigger().await;
    assert_eq!(subscriber.ids(), ["a1"]);
}

#[tokio::test]
async fn both_secrets_sign_for_a_day_after_a_rotation() {
    let it = Outbox::triggered().await;
    let subscriber = Subscriber::start().await;
    let old = it.subscribe("crm", json!({ "url": subscriber.url })).await;
    let new = it.operate("crm/rotate-secret", json!({})).await;
    for (id, time_passed) in [("a1", "23 hours"), ("a2", "1 hour")] {
        it.db
            .run(&format!(
                "UPDATE ops.subscription_secrets
            SET expires_at = expires_at - interval '{time_passed}'"
            ))
            .await;
        it.write(&[id]).await;
        it.trigger().await;
    }
    let signers = |call: &nivaran_tests::subscriber::Call| {
        [&old, &new].map(|saved| call.is_signed_by(text(saved, "secret")))
    };
    assert_eq!(
        subscriber.calls().iter().map(signers).collect::<Vec<_>>(),
        [[true, true], [false, true]]
    );
}

#[tokio::test]
async fn a_start_at_the_earliest_has_no_gap_even_where_a_writer_was_in_mid_transaction() {
    let it = Outbox::running().await;
    it.write(&["a1", "b1"]).await;
    it.api
        .post("/v1/events/b1/discard", &json!({}))
        .await
        .expect(200);
    let writer = it.db.holding(&insert(&["a2"])).await;
    let from_now = it.webhook("from-now", json!({})).await;
    let earliest = it
        .webhook("earliest", json!({ "start": "earliest", "ordered": true }))
        .await;
    it.write(&["c1"]).await;
    from_now.await_calls(1).await;
    assert_eq!(it.subscription("earliest").await["catching_up"], true);

    writer.commit().await.unwrap();
    it.write(&["a3"]).await;
    it.await_deliveries("delivered", 6).await;
    assert_eq!(
        earliest
            .ids()
            .into_iter()
            .filter(|id| id != "c1")
            .collect::<Vec<_>>(),
        ["a1", "a2", "a3"]
    );
    assert_eq!(from_now.ids(), ["c1", "a3"]);
}

#[tokio::test]
async fn a_start_at_the_earliest_reads_past_many_events_of_other_types() {
    let it = Outbox::triggered().await;
    it.db.run(
        "INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type, aggregate_id,
                                 payload, subscriptions_only)
         SELECT n, CASE WHEN n % 10000 < 2 THEN 'Toy' ELSE 'Other' END, 1, 'toy', n, '{}', true
         FROM generate_series(1, 20000) n").await;
    let subscriber = it.webhook("crm", json!({ "start": "earliest" })).await;
    it.trigger().await;
    assert_eq!(sorted(subscriber.ids()), ["1", "10000", "10001", "20000"]);
}

#[tokio::test]
async fn a_test_reaches_one_paused_subscription_once_and_leaves_nothing_to_clear_up() {
    let it = Outbox::triggered().await;
    let other = it.webhook("other", json!({ "types": ["Other"] })).await;
    let subscriber = it.webhook("crm", json!({ "ordered": true })).await;
    it.operate("crm/pause", json!({})).await;
    it.write(&["a1"]).await;
    for status in [410, 200] {
        subscriber.answer(move |_| Answer::Status(status));
        it.api
            .post("/v1/subscriptions/crm/test", &json!({}))
            .await
            .expect(202);
        it.trigger().await;
    }
    assert!(
        subscriber
            .calls()
            .iter()
            .all(|call| call.envelope["event_type"] == "SubscriptionTested")
    );
    assert_eq!(
        column(&it.deliveries("crm").await, "state"),
        ["delivered", "discarded", "pending"]
    );
    assert_eq!(it.subscription("crm").await["state"], "paused");
    assert_eq!(
        (
            other.calls().len(),
            nivaran_tests::aws::depth(&it.queue).await
        ),
        (0, 1)
    );
}

#[tokio::test]
async fn deliveries_are_paged_and_a_retry_or_a_replay_reaches_only_where_it_is_meant_to() {
    let it = Outbox::triggered().await;
    let crm = it.webhook("crm", json!({ "retries": [] })).await;
    let sms = it.webhook("sms", json!({})).await;
    crm.answer(|call| Answer::Status(if call.event_id() == "b1" { 500 } else { 200 }));
    it.write(&["a1"]).await;
    it.db
        .run(&insert_with("b1", "subscriptions_only", "true"))
        .await;
    it.write(&["c1"]).await;
    assert_eq!(it.trigger().await["published"], 2);

    let path = "/v1/subscriptions/crm/deliveries";
    let first = it.api.get(&format!("{path}?limit=2")).await.expect(200);
    assert_eq!(
        column(first["items"].as_array().unwrap(), "event_id"),
        ["c1", "b1"]
    );
    assert_eq!(
        column(
            &it.api
                .items(&format!("{path}?cursor={}", text(&first, "next_cursor")))
                .await,
            "event_id"
        ),
        ["a1"]
    );
    for failing in [&format!("{path}?state=failed"), "/v1/events?state=failing"] {
        assert_eq!(column(&it.api.items(failing).await, "event_id"), ["b1"]);
    }

    let retried = it
        .operate(
            "crm/deliveries/retry",
            json!({ "event_ids": ["a1", "nope"] }),
        )
        .await;
    assert_eq!(
        retried,
        json!({ "changed": 1, "not_found": ["nope"], "complete": true })
    );
    it.api
        .post(&format!("{path}/discard"), &json!({ "event_ids": [] }))
        .await
        .invalid("event_ids");
    it.api
        .post("/v1/events/c1/replay", &json!({}))
        .await
        .expect(200);
    assert_eq!(it.trigger().await["published"], 1);
    assert_eq!(
        (&crm.ids()[3..], sms.calls().len()),
        (&["a1".to_owned()][..], 3)
    );

    crm.accept_all();
    it.api
        .post("/v1/events/b1/replay", &json!({}))
        .await
        .expect(200);
    assert_eq!(it.trigger().await["deliveries"]["delivered"], 1);
    it.api
        .post("/v1/events/b1/discard", &json!({}))
        .await
        .refused(409, "event_processed");
}

#[tokio::test]
async fn a_producer_needs_only_insert_on_the_outbox_and_a_rollback_leaves_no_delivery() {
    let it = Outbox::triggered().await;
    let subscriber = it.webhook("crm", json!({})).await;
    let role = unique("producer_");
    it.db
        .run(&format!(
            "CREATE ROLE {role};
         GRANT USAGE ON SCHEMA ops TO {role};
         GRANT INSERT ON ops.outbox TO {role}"
        ))
        .await;
    let producer = Database::at(format!("{}?options=-crole%3D{role}", it.db.url)).await;
    assert_eq!(producer.texts("SELECT current_user::text").await, [role]);
    producer
        .holding(&insert(&["a1"]))
        .await
        .rollback()
        .await
        .unwrap();
    producer.run(&insert(&["b1"])).await;
    let mut transaction = producer.pool.begin().await.unwrap();
    let id = nivaran_outbox::enqueue(&mut transaction, "c", &nivaran_tests::backbone::Toy::Hang)
        .await
        .unwrap();
    transaction.commit().await.unwrap();
    it.trigger().await;
    assert_eq!(sorted(subscriber.ids()), ["b1", &id]);
}

#[tokio::test]
async fn a_replay_undoes_a_discard_for_every_subscription_that_it_kept_the_event_from() {
    let it = Outbox::triggered().await;
    let paused = it.webhook("paused", json!({})).await;
    it.operate("paused/pause", json!({})).await;
    let done = it.webhook("done", json!({})).await;
    it.subscribe("ledger", json!({ "kind": "postgres" })).await;
    it.db
        .run(
            "SELECT ops.register_consumer('main', 'its-queue'),
            ops.register_consumer('books', 'ledger')",
        )
        .await;
    it.write(&["a1"]).await;
    it.trigger().await;
    it.db
        .run("SELECT ops.first_delivery('a webhook that never registered', 'a1')")
        .await;

    for action in ["discard", "replay"] {
        it.api
            .post(&format!("/v1/events/a1/{action}"), &json!({}))
            .await
            .expect(200);
    }
    it.operate("paused/resume", json!({})).await;
    it.trigger().await;
    assert_eq!([paused.calls().len(), done.calls().len()], [1, 1]);
    assert_eq!(it.db.count("ops.queue_messages").await, 2);
}
