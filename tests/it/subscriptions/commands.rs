//! The command line, against the relay alone.

use nivaran_tests::database::Database;
use nivaran_tests::process::{Finished, Process, binary, command, finish};
use nivaran_tests::subscriber::{Answer, Subscriber};

use super::insert;

/// `arguments` are separated by spaces.
async fn nivaran(settings: &[(&str, &str)], arguments: &str) -> Finished {
    finish(
        command(binary("nivaran"))
            .args(arguments.split(' '))
            .envs(settings.iter().copied()),
    )
    .await
}

#[tokio::test]
async fn the_outbox_is_installed_and_operated_without_the_bank() {
    let db = Database::empty().await;
    let database = [("DATABASE_URL", db.url.as_str())];
    assert!(
        !nivaran(&database, "migrate --only outbox")
            .await
            .ok()
            .contains("bank")
    );
    assert_eq!(db.count("pg_tables WHERE tablename = 'disputes'").await, 0);
    let key = nivaran(&database, "keys create on-call --role admin")
        .await
        .ok();
    let relay = Process::service(
        "outbox-relay",
        &[
            database[0],
            ("NIVARAN_EVENTS_QUEUE", "postgres"),
            ("NIVARAN_WEBHOOK_ALLOW", "127.0.0.1"),
        ],
    )
    .await;
    let settings = [
        ("NIVARAN_URL", relay.http.url.as_str()),
        ("NIVARAN_API_KEY", key.trim()),
    ];
    let run = async |arguments: &str| nivaran(&settings, arguments).await;
    let prints = async |arguments: &str, part: &str| {
        let printed = run(arguments).await.ok();
        assert!(printed.contains(part), "{arguments}: {printed}");
    };

    let subscriber = Subscriber::start().await;
    prints("subscriptions list", "There are no subscriptions.").await;
    prints(
        &format!(
            "subscriptions put crm --webhook {} --types Toy,Other --retries 1ms",
            subscriber.url
        ),
        "shown only this once: whsec_",
    )
    .await;
    prints("subscriptions test crm", "delivered").await;
    subscriber.answer(|_| Answer::Status(503));
    run("subscriptions test crm")
        .await
        .fails_with("it answered 503");
    db.run(&insert(&["a1", "b1"])).await;
    db.await_count("ops.deliveries WHERE state = 'failed'", 2)
        .await;
    prints("subscriptions list", "0 pending, 0 delayed, 2 failed").await;
    prints(
        "subscriptions deliveries crm --state failed --limit 1",
        "b1  failed     Toy b: it answered 503\nThere are more",
    )
    .await;

    subscriber.accept_all();
    prints("subscriptions pause crm", "crm: paused").await;
    run("subscriptions discard crm a1 nope")
        .await
        .fails_with("crm has no delivery of nope");
    prints("subscriptions retry crm", "sent again: 1.").await;
    prints("subscriptions resume crm", "crm: active").await;
    prints(
        "subscriptions rotate-secret crm --json",
        r#""secret": "whsec_"#,
    )
    .await;
    prints("subscriptions delete crm", "Deleted crm.").await;
    run("subscriptions show crm")
        .await
        .fails_with("no such subscription");

    prints("events discard a1 --reason mistake", "discarded").await;
    prints("events list --state discarded", "Toy a").await;
    assert!(
        run("events replay nope a1")
            .await
            .fails_with("nope: ")
            .contains("pending")
    );

    // The bank's tables can follow later.
    nivaran(&database, "migrate").await.ok();
    assert_eq!(db.count("ops.disputes").await, 0);
}
