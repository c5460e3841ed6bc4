use chrono::{TimeDelta, Utc};
use nivaran_tests::casework::withdraw;
use nivaran_tests::desk::Desk;
use serde_json::json;

use super::fixtures::fields;

#[tokio::test]
async fn the_report_gives_ages_breaches_and_compensation_and_keeps_text_as_text() {
    let desk = Desk::running().await;
    let report = json!({ "rrn": "001234", "customer_id": "@cust" });
    desk.feed("631609140322", report).await;
    let complaint = json!({
        "description": "=HYPERLINK(\"x\"),\nपैसे",
        "complained_at": "2026-11-13T10:00:00+05:30",
    });
    let dispute_id = desk.raise("631609140322", complaint).await;
    desk.wait_until_idle().await;
    desk.pay("631609140322", "2026-11-16T11:00:00+05:30").await;

    let report = desk.api.get("/v1/reports/disputes.csv").await;
    assert_eq!(
        report.header("content-type"),
        Some("text/csv; charset=utf-8")
    );
    let rows: Vec<_> = report.text.split("\r\n").collect();
    assert!(rows[0].starts_with("\u{feff}dispute_id,txn_id,") && rows[0].split(',').count() == 22);
    let expected = concat!(
        r#""'631609140322","'001234","'@cust","upi_p2p","failed_but_debited","auto_reversed",2500.00,"2026-11-13 10:00:00","#,
        r#""2026-11-14 00:00:00","failed-t1","2026-11-16 11:00:00",3,"no","yes",2500.00,300.00,0.00,"bootstrap-admin","#,
        "\"'=HYPERLINK(\"\"x\"\"),\nपैसे\"",
        r#","2026-11-13",2500.00"#,
    );
    assert_eq!(
        rows[1..],
        [format!("\"{dispute_id}\",{expected}"), String::new()]
    );

    desk.db
        .run(
            "INSERT INTO ops.disputes
        SELECT (jsonb_populate_record(d, jsonb_build_object('dispute_id', 'dsp_' || n))).*
        FROM ops.disputes d, generate_series(1, 1200) n",
        )
        .await;
    for (query, lines) in [("", 1202), ("?status=open", 1)] {
        let path = format!("/v1/reports/disputes.csv{query}");
        let report = desk.api.get(&path).await;
        assert_eq!(report.text.matches("\r\n").count(), lines);
    }
}

#[tokio::test]
async fn stats_count_by_status_age_and_minute() {
    let desk = Desk::api_only().await;
    for (number, days) in [0, 3, 3, 40].into_iter().enumerate() {
        let txn_id = format!("T{number}");
        let at = Utc::now() - TimeDelta::days(days);
        desk.feed(&txn_id, json!({ "initiated_at": at })).await;
        let dispute_id = desk.raise(&txn_id, json!({ "complained_at": at })).await;
        if number == 1 {
            withdraw(&desk.api, &dispute_id).await.expect(200);
        }
    }
    let stats = desk.api.get("/v1/stats").await.expect(200);
    let numbers = |list: &str, field: &str| {
        stats[list]
            .as_array()
            .unwrap()
            .iter()
            .map(|item| item[field].as_i64().unwrap())
            .collect::<Vec<_>>()
    };
    let by_status = &stats["disputes_by_status"];
    assert_eq!(
        fields(by_status, ["open", "withdrawn", "upheld"]),
        json!([3, 1, 0])
    );
    assert_eq!(stats["overdue"], 2);
    assert_eq!(numbers("disputes_by_age", "disputes"), [1, 1, 0, 0, 1, 0]);
    assert_eq!(numbers("disputes_by_age", "overdue"), [0, 1, 0, 0, 1, 0]);
    let minutes = numbers("events_per_minute", "events");
    assert_eq!((minutes.len(), minutes.iter().sum::<i64>()), (60, 4));
}
