//! Failed payments that nobody complains of. Unless a test says otherwise the payment is ₹2,500 by
//! `upi_p2p`, failed on 12 November 2026, and so is late.

use chrono::Utc;
use futures_util::future::join_all;
use nivaran_domain::Rules;
use nivaran_domain::time::ist_date;
use nivaran_tests::casework::{reject, txn_ids, withdraw};
use nivaran_tests::database::Database;
use nivaran_tests::desk::{Desk, dated, merged, on};
use nivaran_tests::http::{Http, column, text};
use nivaran_tests::process::{binary, command, finish};
use nivaran_tests::{aws, eventually, sample, until};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use super::waiting::metrics_with;
use crate::desk::fixtures::reason;

const FROM: [&str; 2] = ["--unasked-from", "2026-11-12"];
const AUTOMATIC: &str = "ops.disputes WHERE origin = 'automatic'";

/// A worker that works only when it is told to.
async fn triggered_worker(desk: &Desk, flags: &[&str]) -> Http {
    desk.start_worker(&[&["--mode", "trigger"], flags].concat())
        .await
}

async fn unattended(desk: &Desk) -> Value {
    desk.api.get("/v1/stats").await.expect(200)["unattended"].take()
}

/// Each is named for what becomes of it.
async fn feed_one_of_each(desk: &Desk) {
    desk.feed("FAILED", json!({})).await;
    desk.feed("ATM", json!({ "channel": "atm" })).await;
    desk.feed("BEFORE", json!({ "initiated_at": "2026-11-11T18:29:59Z" }))
        .await;
    desk.feed("FRESH", json!({ "initiated_at": Utc::now() }))
        .await;
    for (txn_id, first, reversed_on) in [
        ("LATE", "pending", "11-17"),
        ("IN-TIME", "failed_debited", "11-13"),
        ("REFUND", "succeeded", "11-17"),
    ] {
        desk.feed(txn_id, json!({ "status": first })).await;
        desk.feed(txn_id, dated("reversed", reversed_on)).await;
    }
    let by_a_merchant = merged(dated("reversed", "11-27"), json!({ "channel": "upi_p2m" }));
    desk.feed("ONLY-REVERSED", by_a_merchant).await;
}

/// With twice the usual compensation, saved as Notepad would.
fn generous_rules() -> NamedTempFile {
    let rules = Rules::BUILT_IN.replace("per_day_paise = 10000", "per_day_paise = 20000");
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("\u{feff}{rules}").replace('\n', "\r\n")).unwrap();
    file
}

/// A desk whose only core-api has that rules file.
async fn desk_with_rules(file: &NamedTempFile) -> Desk {
    let mut desk = Desk::on(Database::migrated().await, aws::new_queue(30, 5).await);
    desk.api = desk
        .start_api(&["--rules-file", file.path().to_str().unwrap()])
        .await;
    desk
}

#[tokio::test]
async fn undisputed_failures_are_counted_and_listed_but_not_paid_while_the_setting_is_off() {
    let desk = Desk::api_only().await;
    feed_one_of_each(&desk).await;
    triggered_worker(&desk, &["--unasked-from", "off"])
        .await
        .trigger()
        .await;
    assert_eq!(desk.db.count("ops.disputes").await, 0);
    assert_eq!(
        unattended(&desk).await,
        json!({ "count": 5, "paise": 1_040_000, "late": 4 })
    );

    for (query, expected) in [
        (
            "unattended=true",
            &["FRESH", "LATE", "FAILED", "ATM", "BEFORE"][..],
        ),
        ("unattended=true&status=reversed", &["LATE"]),
        ("unattended=true&to=2026-11-11", &["BEFORE"]),
        (
            "unattended=true&customer_id=cust_1&status=reversed",
            &["LATE"],
        ),
        ("unattended=false", &["REFUND", "ONLY-REVERSED", "IN-TIME"]),
    ] {
        assert_eq!(
            txn_ids(&desk.api, &format!("/v1/transactions?{query}")).await,
            expected,
            "{query}"
        );
    }
    let metrics = metrics_with(&desk, "nivaran_unattended_payments{").await;
    assert_eq!(
        sample(&metrics, "nivaran_unattended_payments{state=\"late\"}"),
        Some(4.0)
    );
    assert_eq!(
        sample(&metrics, "nivaran_unattended_paise"),
        Some(1_040_000.0)
    );
}

#[tokio::test]
async fn a_payment_is_unattended_only_while_it_is_owed_money_that_no_dispute_covers() {
    let desk = Desk::api_only().await;
    let paise = async || unattended(&desk).await["paise"].as_i64().unwrap();
    let first = desk.dispute_payment("T1", json!({})).await;
    assert_eq!(paise().await, 0);
    withdraw(&desk.api, &first).await.expect(200);
    assert_eq!(paise().await, 250_000);
    let report = json!({ "status_at": on("11-13"), "refunded_paise": 50_000 });
    desk.feed("T1", report).await;
    assert_eq!(paise().await, 200_000);
    reject(&desk.api, &desk.raise("T1", json!({})).await)
        .await
        .expect(200);
    assert_eq!(paise().await, 0);
    desk.feed("T1", dated("reversed", "11-15")).await;
    assert_eq!(paise().await, 20_000);
    desk.feed("T1", dated("succeeded", "11-14")).await;
    assert_eq!(paise().await, 0);
}

#[tokio::test]
async fn the_worker_opens_a_case_for_each_overdue_failure_since_the_configured_date() {
    let desk = Desk::api_only().await;
    feed_one_of_each(&desk).await;
    desk.start_pipeline(&FROM).await;
    desk.db.await_count(AUTOMATIC, 3).await;
    desk.wait_until_idle().await;

    assert_eq!(
        desk.credits("FAILED").await,
        ["principal 250000 instructed"]
    );
    assert_eq!(
        desk.credits("LATE").await,
        ["compensation 40000 instructed"]
    );
    assert!(desk.credits("ATM").await.is_empty());
    assert_eq!(
        txn_ids(&desk.api, "/v1/transactions?unattended=true").await,
        ["FRESH", "BEFORE"]
    );

    let waiting = desk.api.items("/v1/disputes?txn_id=ATM").await.remove(0);
    assert_eq!(
        ["status", "origin", "created_by"].map(|field| text(&waiting, field)),
        ["open", "automatic", "events-worker"]
    );
    withdraw(&desk.api, text(&waiting, "dispute_id"))
        .await
        .refused(409, "cannot_withdraw");
    let raised = "SELECT payload ->> 'origin' FROM ops.outbox WHERE event_type = 'DisputeRaised'";
    assert_eq!(desk.db.texts(raised).await, ["automatic"; 3]);
}

#[tokio::test]
async fn a_channel_that_is_named_is_reversed_without_a_supervisor() {
    let desk = Desk::api_only().await;
    desk.start_pipeline(&["--auto-reverse-channels", "atm, imps"])
        .await;
    for (channel, credits) in [("atm", 1), ("imps", 1), ("upi_p2p", 0)] {
        desk.dispute_payment(channel, json!({ "channel": channel }))
            .await;
        desk.wait_until_idle().await;
        assert_eq!(desk.credits(channel).await.len(), credits, "{channel}");
    }
}

#[tokio::test]
async fn several_workers_and_complaints_at_once_make_one_dispute_for_each_payment() {
    let desk = Desk::api_only().await;
    let txn_ids: Vec<_> = (0..150).map(|number| format!("T{number}")).collect();
    for some in txn_ids.chunks(50) {
        join_all(some.iter().map(|txn_id| desk.feed(txn_id, json!({})))).await;
    }
    let workers = join_all((0..3).map(|_| triggered_worker(&desk, &FROM))).await;
    // The workers have their payments locked, and cannot commit, when the complaints come.
    let blocked = desk.db.blocking_new_events().await;
    let (_, complaints) = tokio::join!(join_all(workers.iter().map(Http::trigger)), async {
        let waiting =
            "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
        until("both batches were locked", async || {
            let on_events = format!("{waiting} AND query LIKE '%INSERT INTO ops.outbox%'");
            desk.db.count(&on_events).await == 2
        })
        .await;
        let complaints = txn_ids
            .iter()
            .step_by(50)
            .map(|txn_id| desk.try_raise(txn_id, json!({})));
        let release = async {
            until("a complaint waited for its payment", async || {
                let on_a_row = format!("{waiting} AND wait_event = 'transactionid'");
                desk.db.count(&on_a_row).await > 0
            })
            .await;
            blocked.commit().await.unwrap();
        };
        tokio::join!(join_all(complaints), release).0
    });
    for complaint in complaints {
        complaint.refused(409, "dispute_already_open");
    }
    assert_eq!(desk.db.count("ops.disputes").await, 150);
    assert_eq!(desk.db.count(AUTOMATIC).await, 150);
}

#[tokio::test]
async fn a_complaint_that_has_the_lock_first_leaves_the_worker_nothing_to_open() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({})).await;
    let worker = triggered_worker(&desk, &FROM).await;
    let held = desk.db.locking_payments().await;
    tokio::join!(desk.raise("T1", json!({})), async {
        desk.db.await_lock_waiters(1).await;
        worker.trigger().await;
        held.commit().await.unwrap();
    });
    worker.trigger().await;
    assert_eq!(
        column(&desk.api.items("/v1/disputes").await, "origin"),
        ["complaint"]
    );
}

#[tokio::test]
async fn the_worker_opens_a_case_by_the_rules_that_core_api_has_stored() {
    let desk = desk_with_rules(&generous_rules()).await;
    desk.feed("T1", json!({ "status": "pending" })).await;
    desk.feed("T1", dated("reversed", "11-17")).await;
    triggered_worker(&desk, &FROM).await.trigger().await;
    assert_eq!(desk.credits("T1").await, ["compensation 80000 instructed"]);
}

#[tokio::test]
async fn a_payment_that_was_late_only_under_earlier_rules_is_unlisted_without_a_case() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({})).await;
    desk.feed("T1", dated("reversed", "11-13")).await;
    desk.db.run("INSERT INTO ops.unattended SELECT initiated_at, txn_id, channel, 10000, true FROM ops.transactions").await;
    triggered_worker(&desk, &FROM).await.trigger().await;
    assert_eq!(desk.db.count("ops.disputes").await, 0);
    assert_eq!(desk.db.count("ops.unattended").await, 0);
}

#[tokio::test]
async fn the_forecast_changes_nothing_and_is_what_then_gets_paid() {
    let desk = Desk::api_only().await;
    feed_one_of_each(&desk).await;
    desk.raise("FRESH", reason("duplicate")).await;
    let run = async |flags: &[&str]| {
        let mut nivaran = command(binary("nivaran"));
        finish(
            nivaran
                .arg("unasked")
                .args(flags)
                .env("DATABASE_URL", &desk.db.url),
        )
        .await
    };
    let refused = run(&["--from", "12-11-26"]).await;
    assert!(!refused.success && refused.stderr.contains("a date such as 2026-12-25"));
    let shown = run(&["--from", "2026-11-12"]).await.ok();
    assert!(shown.starts_with("Unattended payments begun from 2026-11-12: 3."));
    assert_eq!(shown.split("\n\n").count(), 3, "{shown}");
    // Compensation grows at midnight, so the refund below is dated on the forecast's own day.
    let (today, forecast) = eventually("a forecast ran within one day", async || {
        let begun = Utc::now();
        let printed = run(&["--from", "2026-11-12", "--json"]).await.ok();
        (ist_date(begun) == ist_date(Utc::now())).then_some((begun, printed))
    })
    .await;
    let forecast: Value = serde_json::from_str(&forecast).unwrap();
    assert_eq!(desk.db.count(AUTOMATIC).await, 0);
    assert_eq!(
        forecast["returned_late"],
        json!({ "count": 1, "principal_paise": 0, "compensation_paise": 40_000 })
    );
    assert_eq!(forecast["for_a_supervisor"]["principal_paise"], 250_000);
    let other = generous_rules();
    let path = other.path().to_str().unwrap();
    let flags = ["--from", "2026-11-12", "--json", "--rules-file", path];
    let by_other: Value = serde_json::from_str(&run(&flags).await.ok()).unwrap();
    assert_eq!(by_other["returned_late"]["compensation_paise"], 80_000);

    desk.start_pipeline(&FROM).await;
    desk.db.await_count(AUTOMATIC, 3).await;
    desk.wait_until_idle().await;
    let automatic = &forecast["reversed_automatically"];
    desk.pay("FAILED", &today.to_rfc3339()).await;
    assert_eq!(
        desk.credits("FAILED").await,
        [
            format!("principal {} confirmed", automatic["principal_paise"]),
            format!(
                "compensation {} instructed",
                automatic["compensation_paise"]
            ),
        ]
    );
}
