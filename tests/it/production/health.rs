//! Whether an operator is told that events are stuck, and whether the figures are right.

use std::time::Duration;

use nivaran_outbox::{Upkeep, UpkeepSettings, lag};
use nivaran_tests::backbone::{Backbone, plain};
use nivaran_tests::database::{Database, mark_published};
use nivaran_tests::desk::Desk;
use nivaran_tests::http::column;
use nivaran_tests::process::{binary, command, finish};
use nivaran_tests::{aws, list_cost, sample, total, until};
use nix::sys::signal::Signal;
use serde_json::{Value, json};

async fn health(desk: &Desk) -> Value {
    desk.api.get("/v1/health").await.expect(200)
}

#[tokio::test]
async fn health_leads_with_the_oldest_event_wherever_it_waits_and_needs_no_worker() {
    let desk = Desk::api_only().await;
    assert_eq!(health(&desk).await["lag"]["oldest_event"], Value::Null);
    desk.dispute_payment("T1", json!({})).await;
    desk.db
        .run("UPDATE ops.outbox SET created_at = now() - interval '10 minutes'")
        .await;
    let expect = async |state: &str| {
        let health = health(&desk).await;
        let event = &health["lag"]["oldest_event"];
        assert!(
            event["state"] == state && event["age_seconds"].as_f64() >= Some(600.0),
            "{health}"
        );
        assert!(
            health["concerns"][0]
                .as_str()
                .unwrap()
                .contains("has had no effect"),
            "{health}"
        );
    };
    expect("pending").await;
    desk.start_relay(&[]).await;
    desk.db
        .await_count("ops.outbox WHERE published_at IS NOT NULL", 1)
        .await;
    expect("published").await;
    until("core-api exported it", async || {
        total(
            &desk.api.metrics().await,
            "nivaran_oldest_event_age_seconds",
        ) >= 600.0
    })
    .await;
    let mut status = command(binary("nivaran"));
    status
        .arg("status")
        .env("NIVARAN_URL", &desk.api.url)
        .env("NIVARAN_API_KEY", &desk.api.key);
    assert!(
        finish(&mut status)
            .await
            .fails_with("has had no effect")
            .starts_with("oldest event    6")
    );

    desk.start_worker(&[]).await;
    desk.wait_until_idle().await;
    assert_eq!(
        health(&desk).await["lag"],
        json!({ "oldest_event": null, "consumers": { "events-worker": { "oldest_event": null } } })
    );

    desk.db
        .run("SELECT ops.register_consumer('warehouse', 'its-queue')")
        .await;
    expect("published").await;
    assert!(
        health(&desk).await["concerns"][0]
            .as_str()
            .unwrap()
            .contains("on warehouse")
    );
    until("a metric named it", async || {
        sample(
            &desk.api.metrics().await,
            r#"nivaran_consumer_lag_seconds{consumer="warehouse"}"#,
        ) >= Some(600.0)
    })
    .await;
}

#[tokio::test]
async fn a_consumers_progress_never_skips_an_unprocessed_event_or_an_uncommitted_publication() {
    let it = Backbone::new().await;
    let upkeep = Upkeep::without_consumer(it.pool.clone(), UpkeepSettings::default());
    let oldest = async || {
        upkeep.run_once(Duration::from_secs(60)).await.unwrap();
        lag(&it.pool)
            .await
            .unwrap()
            .oldest_event
            .map(|event| event.event_id)
    };
    let publish = |id: &str| mark_published(&format!("event_id = '{id}'"), "now()");
    let process = async |id: &str| {
        it.db
            .run(&format!("SELECT ops.first_delivery('toys', '{id}')"))
            .await
    };
    it.db
        .run("SELECT ops.register_consumer('toys', 'its-queue')")
        .await;
    let ids = it.enqueue(&plain(3)).await;
    it.db.run(&publish(&ids[0])).await;
    process(&ids[0]).await;
    let slow_relay = it.db.holding(&publish(&ids[1])).await;
    it.db.run(&publish(&ids[2])).await;
    process(&ids[2]).await;

    assert_eq!(oldest().await.as_ref(), Some(&ids[1]));
    slow_relay.commit().await.unwrap();
    for _ in 0..2 {
        assert_eq!(oldest().await.as_ref(), Some(&ids[1]));
    }
    process(&ids[1]).await;
    assert_eq!(oldest().await, None);
    assert_eq!(
        it.db
            .count("ops.sends, ops.consumers WHERE send_id > handled_send")
            .await,
        0
    );
}

#[tokio::test]
async fn relays_on_different_queues_are_a_concern_and_two_urls_are_refused() {
    let desk = Desk::running().await;
    desk.start_relay(&[]).await;
    until("all was well", async || {
        health(&desk).await["status"] == "ok"
    })
    .await;
    let other = aws::new_queue(30, 5).await;
    desk.start_relay(&["--events-queue", other.url()]).await;
    until("health named both", async || {
        let concerns = health(&desk).await["concerns"].to_string();
        concerns.contains(other.url()) && concerns.contains(desk.queue.url())
    })
    .await;

    for separator in [",", " ", ";"] {
        let mut relay = command(binary("outbox-relay"));
        relay.env("DATABASE_URL", &desk.db.url).env(
            "NIVARAN_EVENTS_QUEUE",
            [desk.queue.url(), other.url()].join(separator),
        );
        let refused = finish(&mut relay).await;
        assert!(
            !refused.success && refused.stderr.contains("one queue"),
            "{}",
            refused.stderr
        );
    }
}

#[tokio::test]
async fn the_quick_counts_and_lists_agree_with_reading_every_row() {
    let mut desk = Desk::on(Database::migrated().await, aws::new_queue(30, 5).await);
    list_cost::fill(&desk.db, 3000).await;
    desk.api = desk.start_api(&[]).await;
    desk.dispute_payment("NEW", json!({})).await;
    for id in ["dsp_00001300", "dsp_00002990"] {
        desk.transition(id, json!({ "status": "investigating" }))
            .await
            .expect(200);
    }
    desk.db
        .run(
            "UPDATE ops.disputes SET status = 'rejected', settled_at = now() WHERE status = \
        'open' AND dispute_id LIKE '%7'",
        )
        .await;
    for _ in 0..2 {
        let stats = desk.api.get("/v1/stats").await.expect(200);
        for (status, count) in stats["disputes_by_status"].as_object().unwrap() {
            assert_eq!(
                *count,
                desk.db
                    .count(&format!("ops.disputes WHERE status = '{status}'"))
                    .await
            );
        }
        let overdue = desk
            .db
            .count("ops.disputes WHERE settled_at IS NULL AND tat_due_at <= now()")
            .await;
        assert_eq!(stats["overdue"], overdue);
        let minutes = stats["events_per_minute"].as_array().unwrap();
        assert_eq!(
            minutes
                .iter()
                .filter_map(|minute| minute["events"].as_i64())
                .sum::<i64>(),
            3001
        );
        nivaran_desk::reports::stats::fold_counts(&desk.db.pool)
            .await
            .unwrap();
        nivaran_outbox::prune(&desk.db.pool, Duration::from_secs(86_400))
            .await
            .unwrap();
    }

    let agrees = async |path: &str, field: &str, sql: &str| {
        let items = desk.api.all_items(&format!("{path}&limit=190")).await;
        let listed = column(&items, field);
        assert!(!listed.is_empty(), "{path}");
        assert_eq!(
            listed,
            desk.db.texts(&format!("SELECT {field} FROM {sql}")).await,
            "{path}"
        );
    };
    let not_overdue = "ops.disputes WHERE (settled_at IS NOT NULL OR tat_due_at > now())";
    for (query, rest) in [
        ("", "ORDER BY 1 DESC"),
        ("&sort=due", "ORDER BY tat_due_at, 1"),
        ("&status=open", "AND status = 'open' ORDER BY 1 DESC"),
        (
            "&status=rejected",
            "AND status = 'rejected' ORDER BY 1 DESC",
        ),
        (
            "&settled=false",
            "AND settled_at IS NULL ORDER BY tat_due_at, 1",
        ),
        (
            "&customer_id=rare",
            "AND customer_id = 'rare' ORDER BY 1 DESC",
        ),
    ] {
        agrees(
            &format!("/v1/disputes?overdue=false{query}"),
            "dispute_id",
            &format!("{not_overdue} {rest}"),
        )
        .await;
    }
    let published = "ops.event_states WHERE state = 'published' ORDER BY position DESC";
    agrees("/v1/events?state=published", "event_id", published).await;
    desk.db
        .run("SELECT ops.register_consumer('stalled', 'its-queue')")
        .await;
    agrees("/v1/events?state=published", "event_id", published).await;
}

#[tokio::test]
async fn a_service_that_has_crashed_no_longer_counts_as_running() {
    let desk = Desk::api_only().await;
    let relays = async || health(&desk).await["services"]["outbox-relay"]["instances"].clone();
    for _crash in 0..3 {
        let mut relay = desk.spawn("outbox-relay", &[]).await;
        until("it counted, and no earlier one", async || {
            relays().await == 1
        })
        .await;
        relay.end(Signal::SIGKILL).await;
        until("it no longer counted", async || relays().await == 0).await;
    }
    let recent =
        "ops.heartbeats WHERE service = 'outbox-relay' AND seen_at > now() - interval '20 s'";
    assert!(desk.db.count(recent).await > 0);
}
