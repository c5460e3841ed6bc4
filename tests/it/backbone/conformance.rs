//! What every transport must do. Each test runs once on SQS and once on PostgreSQL.

use std::collections::BTreeSet;
use std::time::Duration;

use nivaran_queue::{Message, Outgoing, PostgresQueue, Queue, SendError};
use nivaran_tests::aws::{self, depth, poll, take};
use nivaran_tests::database::Database;
use nivaran_tests::until;

macro_rules! conformance {
    ($($test:ident: visibility $seconds:literal;)*) => {
        mod on_sqs {$(
            #[tokio::test]
            async fn $test() {
                super::$test(&nivaran_tests::aws::new_queue($seconds, 2).await).await;
            }
        )*}
        mod on_postgres {$(
            #[tokio::test]
            async fn $test() {
                super::$test(&super::postgres_queue($seconds).await).await;
            }
        )*}
    };
}

conformance! {
    a_message_arrives_intact_and_stays_until_deleted: visibility 60;
    an_undeleted_message_returns_and_is_then_dead_lettered: visibility 1;
    visibility_can_be_extended_and_given_up: visibility 5;
    a_long_poll_returns_what_is_sent_during_it: visibility 60;
    receivers_at_once_get_different_messages: visibility 60;
    a_backlog_gives_as_large_a_batch_as_is_asked_for: visibility 60;
    only_the_bad_messages_of_a_batch_are_refused: visibility 60;
    ten_large_multibyte_bodies_are_all_delivered: visibility 60;
}

async fn postgres_queue(visibility_seconds: u64) -> PostgresQueue {
    let db = Database::empty().await;
    nivaran_queue::migrate(&db.pool).await.unwrap();
    PostgresQueue::provision(db.pool, &aws::spec(visibility_seconds, 2))
        .await
        .unwrap()
}

async fn send(queue: &dyn Queue, bodies: impl IntoIterator<Item = String>) {
    let messages: Vec<_> = bodies.into_iter().map(Outgoing::new).collect();
    assert_eq!(queue.send(&messages).await, vec![Ok(()); messages.len()]);
}

fn bodies(messages: &[Message]) -> BTreeSet<String> {
    messages
        .iter()
        .map(|message| message.body.clone())
        .collect()
}

async fn a_message_arrives_intact_and_stays_until_deleted(queue: &dyn Queue) {
    let body = "पैसे \"<&>\" \t\r\n 😀";
    assert_eq!(
        queue
            .send(&[Outgoing::new(body).with_event_id("evt_1")])
            .await,
        [Ok(())]
    );
    assert_eq!(queue.status().await.unwrap().waiting, 1);

    let message = take(queue, 1).await.remove(0);
    assert_eq!(
        (
            message.body.as_str(),
            message.event_id.as_deref(),
            message.receive_count
        ),
        (body, Some("evt_1"), 1)
    );
    assert!(
        (chrono::Utc::now() - message.sent_at.unwrap())
            .num_minutes()
            .abs()
            < 5
    );
    let status = queue.status().await.unwrap();
    assert_eq!(
        (
            status.waiting,
            status.in_flight,
            status.visibility.as_secs(),
            status.max_receives
        ),
        (0, 1, 60, Some(2))
    );
    assert!(poll(queue, 0).await.is_empty());

    assert_eq!(queue.delete(&[&message]).await.unwrap(), 1);
    assert_eq!(depth(queue).await, 0);
}

async fn an_undeleted_message_returns_and_is_then_dead_lettered(queue: &dyn Queue) {
    queue
        .send(&[Outgoing::new("poison").with_event_id("evt_1")])
        .await;
    assert_eq!(
        [
            take(queue, 1).await[0].receive_count,
            take(queue, 1).await[0].receive_count
        ],
        [1, 2]
    );
    until("it was dead-lettered", async || {
        assert!(poll(queue, 1).await.is_empty(), "it came a third time");
        aws::dead_letters(queue).await == 1
    })
    .await;
    let dead = queue.dead_letter_queue().await.unwrap().unwrap();
    let letter = take(&*dead, 1).await.remove(0);
    assert_eq!(
        (
            letter.body.as_str(),
            letter.key().as_str(),
            depth(queue).await
        ),
        ("poison", "evt_1", 0)
    );
    assert!(dead.dead_letter_queue().await.unwrap().is_none());
}

async fn visibility_can_be_extended_and_given_up(queue: &dyn Queue) {
    send(queue, ["slow".into()]).await;
    let message = take(queue, 1).await.remove(0);
    queue
        .hide(&[&message], Duration::from_secs(300))
        .await
        .unwrap();
    assert!(poll(queue, 7).await.is_empty());
    queue.hide(&[&message], Duration::ZERO).await.unwrap();
    assert_eq!(take(queue, 1).await[0].receive_count, 2);
}

async fn a_long_poll_returns_what_is_sent_during_it(queue: &dyn Queue) {
    let send_later = async {
        assert!(poll(queue, 1).await.is_empty());
        send(queue, ["late".into()]).await;
    };
    assert_eq!(tokio::join!(poll(queue, 20), send_later).0[0].body, "late");
}

async fn receivers_at_once_get_different_messages(queue: &dyn Queue) {
    let sent: BTreeSet<_> = (0..45).map(|number| number.to_string()).collect();
    send(queue, sent.clone()).await;
    let mut received = futures_util::future::join_all((0..4).map(|_| poll(queue, 1)))
        .await
        .concat();
    received.extend(take(queue, 45 - received.len()).await);
    assert_eq!(bodies(&received), sent);
    assert_eq!(
        queue
            .delete(&received.iter().collect::<Vec<_>>())
            .await
            .unwrap(),
        45
    );
}

async fn only_the_bad_messages_of_a_batch_are_refused(queue: &dyn Queue) {
    let messages = [
        "first",
        "a\0b",
        "a\u{ffff}b",
        "",
        &"x".repeat(1024 * 1024 + 1),
        "last",
    ]
    .map(Outgoing::new);
    let refused: Vec<_> = queue
        .send(&messages)
        .await
        .iter()
        .map(|result| matches!(result, Err(SendError::Refused(_))))
        .collect();
    assert_eq!(refused, [false, true, true, true, true, false]);
    assert_eq!(
        bodies(&take(queue, 2).await),
        ["first".into(), "last".into()].into()
    );
}

async fn ten_large_multibyte_bodies_are_all_delivered(queue: &dyn Queue) {
    // Ten of these fit in 1 MiB only if their attributes are forgotten, and easily if characters
    // are counted.
    let body = |number| format!("{number:03}{}", "₹".repeat(34_949));
    assert_eq!(body(0).len(), 104_850);
    let messages: Vec<_> = (0..10)
        .map(|number| Outgoing::new(body(number)).with_event_id(format!("evt_{number}")))
        .collect();
    assert_eq!(queue.send(&messages).await, vec![Ok(()); 10]);
    assert_eq!(bodies(&take(queue, 10).await), (0..10).map(body).collect());
}

async fn a_backlog_gives_as_large_a_batch_as_is_asked_for(queue: &dyn Queue) {
    send(queue, (0..40).map(|number| number.to_string())).await;
    let batch = queue
        .receive(
            25,
            Duration::from_secs(1),
            &tokio_util::sync::CancellationToken::new(),
        )
        .await
        .unwrap();
    assert_eq!(
        (bodies(&batch).len(), queue.status().await.unwrap().waiting),
        (25, 15)
    );
}
