use nivaran_envelope::Envelope;
use nivaran_outbox::enqueue;
use nivaran_tests::aws::take;
use nivaran_tests::backbone::{Backbone, Toy, drain};
use nivaran_tests::database::Database;
use nivaran_tests::process::{binary, command, finish};
use serde_json::{Value, json};

#[tokio::test]
async fn the_event_is_written_if_and_only_if_the_fact_is() {
    let it = Backbone::new().await;
    it.db
        .run("CREATE TABLE facts (name text UNIQUE DEFERRABLE INITIALLY DEFERRED)")
        .await;
    let begin = async |name: &str| {
        let mut transaction = it
            .db
            .holding(&format!("INSERT INTO facts VALUES ('{name}')"))
            .await;
        enqueue(&mut transaction, name, &Toy::Say(name.into()))
            .await
            .unwrap();
        transaction
    };

    begin("committed").await.commit().await.unwrap();
    begin("rolled back").await.rollback().await.unwrap();
    drop(begin("dropped").await);
    begin("committed")
        .await
        .commit()
        .await
        .expect_err("the deferred constraint fails the commit");
    let mut failed = it
        .db
        .holding("INSERT INTO facts VALUES ('event refused')")
        .await;
    enqueue(&mut failed, "event refused", &Toy::Say("\0".into()))
        .await
        .expect_err("jsonb cannot hold NUL");
    failed.commit().await.unwrap();

    assert_eq!(it.db.texts("SELECT name FROM facts").await, ["committed"]);
    assert_eq!(
        it.db.texts("SELECT aggregate_id FROM ops.outbox").await,
        ["committed"]
    );
}

#[tokio::test]
async fn any_program_can_publish_with_one_insert() {
    let it = Backbone::new().await;
    it.db
        .run(
            r#"INSERT INTO ops.outbox (event_id, event_type, event_version, aggregate_type,
                   aggregate_id, payload, traceparent) VALUES
               ('order\7', 'OrderPlaced', 3, 'order', '7', '{"total": 12345678901234567890.10}',
                   NULL),
               ('traced', 'OrderPlaced', 3, 'order', '8', '[]',
                   '00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01')"#,
        )
        .await;
    assert_eq!(drain(&it.relay(it.queue.clone())).await, (2, 0, 0));

    let mut messages = take(&it.queue, 2).await;
    messages.sort_by_key(|message| message.event_id.clone());
    let mut first: Value = serde_json::from_str(&messages[0].body).unwrap();
    assert_eq!(messages[0].event_id.as_deref(), Some(r"order\7"));
    assert!(messages[0].body.contains("12345678901234567890.10"));
    assert_eq!(first["trace_id"].take().as_str().unwrap().len(), 32);
    assert!(first["occurred_at"].take().as_str().unwrap().ends_with('Z'));
    first["payload"].take();
    let expected = json!({
        "event_id": r"order\7",
        "event_type": "OrderPlaced",
        "event_version": 3,
        "aggregate_type": "order",
        "aggregate_id": "7",
        "occurred_at": null,
        "trace_id": null,
        "payload": null,
    });
    assert_eq!(first, expected);
    assert_eq!(
        Envelope::parse(&messages[1].body)
            .unwrap()
            .trace_id
            .unwrap(),
        "4bf92f3577b34da6a3ce929d0e0e4736"
    );
}

#[tokio::test]
async fn the_guides_example_runs_on_an_empty_database() {
    let db = Database::empty().await;
    for _ in 0..2 {
        let printed = finish(command(binary("examples/orders")).env("DATABASE_URL", &db.url))
            .await
            .ok();
        assert_eq!(printed, "Published 1, and reserved stock for 1.\n");
    }
    assert_eq!(
        [
            db.count("reservations").await,
            db.count("pg_tables WHERE tablename = 'disputes'").await
        ],
        [2, 0]
    );
}
