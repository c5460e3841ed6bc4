use nivaran_tests::database::Database;
use nivaran_tests::desk::{Desk, complaint};
use nivaran_tests::eventually;
use nivaran_tests::http::text;
use nivaran_tests::process::finish;
use serde_json::{Value, json};

use super::up::Home;
use crate::api::operations::{BREAK_CREDITS, MEND_CREDITS};

#[tokio::test]
async fn migrating_twice_at_once_is_safe() {
    let home = Home::new();
    let db = Database::empty().await;
    let migrate = async || {
        finish(home.nivaran(&["migrate"]).env("DATABASE_URL", &db.url))
            .await
            .ok()
    };
    let (one, other, third) = tokio::join!(migrate(), migrate(), migrate());
    assert!(one == other && other == third && one.contains("The bank schema is at version"));
    assert_eq!(db.count("ops.disputes").await, 0);
}

#[tokio::test]
async fn the_demo_leaves_alone_a_desk_that_has_been_set_up() {
    let (home, desk) = (Home::new(), Desk::api_only().await);
    let demo = async || {
        let mut command =
            home.nivaran(&["demo", "--url", &desk.api.url, "--api-key", &desk.api.key]);
        finish(command.env("NIVARAN_INGEST_WORKER_URL", &desk.api.url)).await
    };
    let key = json!({ "name": "support-desk", "roles": ["agent"] });
    let issued = desk.api.post("/v1/keys", &key).await.expect(201);
    demo().await.fails_with("this desk's key support-desk");

    let subscription = json!({ "kind": "postgres", "types": ["CreditInstructed"] });
    desk.api
        .put("/v1/subscriptions/crm", &subscription)
        .await
        .expect(201);
    demo().await.fails_with("fills only an empty one");
    let agent = desk.api.with_key(text(&issued, "key"));
    assert!(agent.items("/v1/transactions").await.is_empty());
}

#[tokio::test]
async fn the_daily_commands_find_a_running_up() {
    let home = Home::new();
    let db = Database::migrated().await;
    let mut spec = nivaran_http::service::events_queue();
    spec.visibility = std::time::Duration::from_secs(1);
    spec.max_receives = 1;
    nivaran_queue::PostgresQueue::provision(db.pool.clone(), &spec)
        .await
        .unwrap();
    let up = home.up(&[], &[("DATABASE_URL", &db.url)]).await;
    // A command line whose arguments have no spaces.
    let run = async |line: &str| home.run(&Vec::from_iter(line.split(' '))).await;

    let printed = run("keys create desk --role agent operator").await.ok();
    let agent = up.http.with_key(printed.strip_suffix('\n').unwrap());
    assert!(run("keys list").await.ok().contains("agent,operator"));
    home.run(&["keys", "create", "a b", "--role", "agent"])
        .await
        .fails_with("a key's name is");

    let file = home.dir().join("day 1.csv");
    let rows = "UTR,customer_id,channel,amount,initiated_at,status\n\
        T1,c,upi_p2p,10,12-Nov-2026,F\n\
        T2,c,upi_p2p,10,12-Nov-2026,F\n\
        T3,c,upi_p2p,ten\x1b,12-Nov-2026,F\n";
    std::fs::write(&file, rows).unwrap();
    let import = async |flags: &[&str]| {
        let mut command = home.nivaran(&["import", file.to_str().unwrap()]);
        command.args(["--map", "UTR=txn_id", "--map", "F=failed_debited"]);
        finish(command.args(flags)).await
    };
    let faults = import(&[]).await.fails_with("Nothing was imported");
    assert!(
        faults.contains(r#"day 1.csv:4: amount: "ten\u{1b}": it is not an amount"#),
        "{faults}"
    );
    let tried = import(&["--skip-invalid", "--dry-run"]).await.ok();
    assert!(tried.contains("2 created, 0 updated, 0 unchanged, 1 skipped. That was a dry run"));
    let done = import(&["--skip-invalid", "--json"]).await.ok();
    let done: Value = serde_json::from_str(&done).unwrap();
    assert_eq!([&done["created"], &done["errors"][0]["line"]], [2, 4]);
    run("import missing.csv")
        .await
        .fails_with("cannot read missing.csv");
    assert!(run("status").await.ok().contains("0 pending, 0 parked"));

    db.run(BREAK_CREDITS).await;
    for txn_id in ["T1", "T2"] {
        agent
            .post("/v1/disputes", &complaint(txn_id))
            .await
            .expect(201);
    }
    let listing = eventually("two were dead, with their cause", async || {
        Some(run("dlq list").await.ok()).filter(|list| {
            list.contains("domain-events: 2 dead")
                && list.contains("2 × permanent: database error 23514")
        })
    })
    .await;
    eventually("status failed", async || {
        Some(run("status").await).filter(|status| !status.success)
    })
    .await
    .fails_with("dead letters from domain-events");

    db.run(MEND_CREDITS).await;
    let id = listing
        .split_whitespace()
        .find(|word| word.starts_with("evt_"))
        .unwrap();
    let discard = format!("dlq discard domain-events {id}");
    assert_eq!(run(&discard).await.ok(), format!("Discarded {id}.\n"));
    run(&discard)
        .await
        .fails_with("not in the dead-letter queue");
    run("dlq redrive orders")
        .await
        .fails_with("name domain-events or ingest-queue");
    let mut redrive = home.nivaran(&["dlq", "redrive", "domain-events"]);
    let as_operator = finish(redrive.env("NIVARAN_API_KEY", &agent.key)).await;
    assert!(as_operator.ok().ends_with(": 1.\n"));
    db.await_count("ops.postings", 1).await;
    let redriver = "SELECT actor FROM ops.audit_log WHERE action = 'dlq.redrive'";
    assert_eq!(db.texts(redriver).await, ["desk"]);

    let revoked = run("keys revoke desk").await.ok();
    assert!(revoked.starts_with("Revoked nvk_"));
    run("keys revoke desk").await.fails_with("no such live key");
}
