//! A dispute in people's hands, and the lists that they work from.

use chrono::{TimeDelta, Utc};
use nivaran_domain::Role;
use nivaran_domain::time::ist_date;
use nivaran_tests::casework::{act, raise_as, reject, uphold, withdraw};
use nivaran_tests::desk::Desk;
use nivaran_tests::http::column;
use serde_json::json;

use super::fixtures::reason;

#[tokio::test]
async fn an_agent_investigates_and_only_another_supervisor_decides() {
    let desk = Desk::api_only().await;
    let agent = desk.caller(Role::Agent).await;
    let raiser = desk.caller(Role::Supervisor).await;
    let other = desk.caller(Role::Supervisor).await;
    desk.feed("T1", json!({ "channel": "imps" })).await;
    let id = raise_as(&raiser, "T1", json!({})).await;
    let send = async |who, body| act(who, &id, "transitions", body).await;

    let asked = json!({ "status": "investigating", "note": "Asked NPCI." });
    send(&agent, asked).await.expect(200);
    let again = send(&agent, json!({ "status": "investigating" })).await;
    again.refused(409, "invalid_transition");
    uphold(&agent, &id, None).await.refused(403, "forbidden");
    uphold(&raiser, &id, None).await.refused(403, "own_dispute");
    reject(&raiser, &id).await.refused(403, "own_dispute");
    for (field, body) in [
        ("note", json!({ "status": "rejected", "note": " " })),
        ("status", json!({ "status": "auto_reversed" })),
        (
            "amount_paise",
            json!({ "status": "withdrawn", "amount_paise": 1 }),
        ),
    ] {
        send(&other, body).await.invalid(field);
    }
    let stale = json!({ "status": "upheld", "expected_status": "open" });
    send(&other, stale).await.refused(409, "unexpected_status");
    let too_much = uphold(&other, &id, Some(250_001)).await;
    too_much.refused(422, "amount_exceeds_remaining");
    uphold(&other, &id, Some(100_000)).await.expect(200);
    withdraw(&agent, &id)
        .await
        .refused(409, "invalid_transition");

    assert_eq!(desk.credits("T1").await, ["principal 100000 instructed"]);
    let timeline = desk.timeline(&id).await;
    assert_eq!(
        column(&timeline, "kind"),
        [
            "raised",
            "status_changed",
            "status_changed",
            "credit_instructed"
        ]
    );
    assert_eq!(
        timeline[1]["detail"],
        json!({ "from": "open", "to": "investigating", "note": "Asked NPCI." })
    );
    assert_eq!(
        timeline[1]["actor"],
        agent.get("/v1/identity").await.json["name"]
    );
    desk.try_raise("T1", json!({ "amount_paise": 1 }))
        .await
        .invalid("amount_paise");
}

#[tokio::test]
async fn the_timeline_says_why_a_reversal_was_declined() {
    let desk = Desk::api_only().await;
    desk.start_pipeline(&["--auto-reverse-limit-paise", "250000"])
        .await;
    let cases = [
        (json!({}), "failed_but_debited", None),
        (
            json!({ "amount_paise": 250_001 }),
            "failed_but_debited",
            Some("the amount is above the limit of ₹2,500.00"),
        ),
        (
            json!({ "channel": "atm" }),
            "failed_but_debited",
            Some("the channel is atm, not UPI"),
        ),
        (
            json!({}),
            "credit_not_received",
            Some("the reason is credit_not_received, not failed_but_debited"),
        ),
    ];
    for (number, (payment, code, why)) in cases.into_iter().enumerate() {
        let txn_id = format!("T{number}");
        desk.feed(&txn_id, payment).await;
        let dispute_id = desk.raise(&txn_id, reason(code)).await;
        desk.wait_until_idle().await;
        assert_eq!(
            desk.timeline(&dispute_id).await[2]["detail"]["why"].as_str(),
            why
        );
    }

    let off = Desk::api_only().await;
    off.start_pipeline(&["--auto-reverse-limit-paise", "0"])
        .await;
    let dispute_id = off.dispute_payment("T1", json!({})).await;
    off.wait_until_idle().await;
    assert_eq!(
        off.timeline(&dispute_id).await[2]["detail"]["why"],
        "automatic reversal is turned off"
    );
}

#[tokio::test]
async fn lists_filter_sort_and_page_without_gaps() {
    let first_day = ist_date(Utc::now());
    let desk = Desk::api_only().await;
    let mut ids = Vec::new();
    for (number, days_ago) in [5, 0, 9, 5, 7].into_iter().enumerate() {
        let payment = json!({
            "initiated_at": Utc::now() - TimeDelta::days(days_ago),
            "customer_id": format!("c{}", number % 2),
        });
        ids.push(desk.dispute_payment(&format!("T{number}"), payment).await);
    }
    withdraw(&desk.api, &ids[4]).await.expect(200);
    let six_days_ago = (Utc::now() - TimeDelta::days(6)).format("%FT%TZ");

    let lists = [
        ("disputes?".to_owned(), "T4 T3 T2 T1 T0"),
        ("disputes?sort=due".into(), "T2 T4 T0 T3 T1"),
        ("disputes?overdue=true".into(), "T2 T0 T3"),
        ("disputes?overdue=false".into(), "T4 T1"),
        ("disputes?settled=false".into(), "T2 T0 T3 T1"),
        (
            format!("disputes?due_before={six_days_ago}&status=open"),
            "T2",
        ),
        ("disputes?status=withdrawn".into(), "T4"),
        ("disputes?customer_id=c1".into(), "T3 T1"),
        ("disputes?txn_id=T3".into(), "T3"),
        ("transactions?".into(), "T1 T3 T0 T4 T2"),
        (
            "transactions?customer_id=c0&status=failed_debited".into(),
            "T0 T4 T2",
        ),
    ];
    for (list, expected) in lists {
        let seen = desk.api.all_items(&format!("/v1/{list}&limit=2")).await;
        assert_eq!(column(&seen, "txn_id").join(" "), expected, "{list}");
    }
    // Compensation runs to today, so it is a day's more if midnight has passed meanwhile.
    let owed = desk.dispute(&ids[2]).await["compensation_owed_paise"].take();
    let is_next_day = ist_date(Utc::now()) > first_day;
    assert!(owed == 80_000 || (is_next_day && owed == 90_000), "{owed}");
    assert_eq!(desk.dispute(&ids[4]).await["compensation_owed_paise"], 0);
}
