use futures_util::future::join_all;
use nivaran_tests::desk::{Desk, on};
use nivaran_tests::http::text;
use serde_json::json;

#[tokio::test]
async fn a_report_is_safe_to_repeat_and_an_omitted_option_keeps_its_value() {
    let desk = Desk::api_only().await;
    let start = "2026-11-12T14:44:03.123456789+05:30";
    let first = json!({ "initiated_at": start, "rrn": "001234", "risk_score": 7 });
    let mut statuses: Vec<_> = join_all((0..6).map(|_| desk.report("a:b.c-1", first.clone())))
        .await
        .iter()
        .map(|reply| reply.status)
        .collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 200, 200, 200, 200, 201]);

    let second = json!({ "initiated_at": start, "account_ref": "A" });
    let stored = desk.report("a:b.c-1", second).await.expect(200);
    let expected = json!({
        "txn_id": "a:b.c-1",
        "customer_id": "cust_1",
        "channel": "upi_p2p",
        "amount_paise": 250_000,
        "status": "failed_debited",
        "initiated_at": "2026-11-12T09:14:03.123456Z",
        "status_at": "2026-11-12T09:14:03.123456Z",
        "rrn": "001234",
        "account_ref": "A",
        "credit_id": null,
        "risk_score": 7,
        "refunded_paise": 0,
        "compensation_paid_paise": 0,
        "overpaid_paise": 0,
    });
    assert_eq!(stored, expected);
    assert_eq!(
        desk.api.items("/v1/transactions?rrn=001234").await,
        [expected]
    );
    assert_eq!(
        desk.db.count("ops.outbox").await,
        0,
        "an undisputed transaction has no events"
    );
}

#[tokio::test]
async fn a_later_status_wins_and_a_contradiction_is_a_conflict() {
    let desk = Desk::api_only().await;
    let steps = [
        ("pending", Some(15), Ok("pending")),
        ("failed_debited", None, Ok("failed_debited")),
        ("succeeded", None, Err("status_conflict")),
        ("pending", Some(20), Ok("failed_debited")),
        ("failed_debited", Some(16), Ok("failed_debited")),
        ("succeeded", Some(14), Ok("failed_debited")),
        ("succeeded", Some(17), Ok("succeeded")),
        ("reversed", None, Err("invalid_field")),
        ("reversed", Some(18), Ok("reversed")),
        ("reversed", Some(19), Ok("reversed")),
        ("failed_debited", Some(13), Ok("reversed")),
        ("succeeded", Some(21), Err("status_conflict")),
        ("failed", Some(21), Err("invalid_field")),
    ];
    for (status, day, expected) in steps {
        let status_at = day.map(|day| on(&format!("11-{day}")));
        let report = json!({ "status": status, "status_at": status_at });
        let reply = desk.report("T1", report).await;
        let outcome = if reply.status < 300 {
            Ok(text(&reply.json, "status"))
        } else {
            Err(text(&reply.json, "code"))
        };
        assert_eq!(outcome, expected, "{status} on {day:?}");
    }
    assert_eq!(
        desk.api.get("/v1/transactions/T1").await.json["status_at"],
        on("11-18")
    );

    let others = json!({
        "amount_paise": 1,
        "customer_id": "c2",
        "channel": "atm",
        "initiated_at": "2026-11-12T09:14:04Z",
    });
    for (field, value) in others.as_object().unwrap() {
        let reply = desk.report("T1", json!({ field: value })).await;
        assert!(text(&reply.refused(409, "transaction_conflict"), "detail").contains(field));
    }
    let wrong = json!({
        "amount_paise": -1,
        "risk_score": 101,
        "customer_id": " ",
        "rrn": "x".repeat(129),
        "credit_id": "crd_1",
        "status_at": "2026-11-01T00:00:00Z",
    });
    for (field, value) in wrong.as_object().unwrap() {
        desk.report("T2", json!({ field: value }))
            .await
            .invalid(field);
    }
    desk.report("-T2", json!({})).await.invalid("txn_id");
    assert_eq!(desk.db.count("ops.transactions").await, 1);
}

#[tokio::test]
async fn an_older_report_fills_gaps_and_overwrites_nothing() {
    let desk = Desk::api_only().await;
    let newer = json!({ "account_ref": "corrected", "status_at": on("11-17") });
    let older = json!({ "account_ref": "old", "rrn": "1", "status_at": on("11-16") });
    desk.feed("T1", newer).await;
    let stored = desk.report("T1", older).await.expect(200);
    assert_eq!(
        [text(&stored, "account_ref"), text(&stored, "rrn")],
        ["corrected", "1"]
    );
}
