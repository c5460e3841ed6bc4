use nivaran_tests::casework::{desk_with, register, reject, uphold};
use nivaran_tests::desk::{Desk, on};
use nivaran_tests::{sample, until};
use serde_json::json;

use super::approvals::LIMIT;

/// The metrics of a new replica, once it has measured the desk and so has this gauge.
pub async fn metrics_with(desk: &Desk, gauge: &str) -> String {
    let replica = desk.start_api(&[]).await;
    let has_it = async || replica.metrics().await.contains(gauge);
    until("the desk was measured", has_it).await;
    replica.metrics().await
}

#[tokio::test]
async fn stats_and_metrics_say_how_much_waits_and_for_how_long() {
    let desk = desk_with(&[LIMIT[0], LIMIT[1], "--ombudsman-review"]).await;
    let idle = desk.api.get("/v1/stats").await.expect(200);
    assert_eq!(
        idle["waiting"]["complaints"],
        json!({ "count": 0, "oldest_age_seconds": null })
    );

    for day in ["11-13", "11-20"] {
        let complained = json!({ "complained_at": on(day) });
        let complaint = register(&desk.api, json!([{ "rrn": "1" }]), complained).await;
        complaint.expect(201);
    }
    let large = desk.dispute_payment("LARGE", json!({})).await;
    uphold(&desk.api, &large, None).await.expect(202);
    let adverse = desk.dispute_payment("ADVERSE", json!({})).await;
    reject(&desk.api, &adverse).await.expect(202);
    for txn_id in ["CLAIMED", "FAILED"] {
        let small = json!({ "amount_paise": 100 });
        let id = desk.dispute_payment(txn_id, small).await;
        uphold(&desk.api, &id, None).await.expect(200);
        desk.claim_newest(txn_id).await;
    }
    desk.fail_credit(&desk.credit_id("FAILED").await).await;

    let stats = desk.api.get("/v1/stats").await.expect(200);
    let metrics = metrics_with(&desk, "oldest_age_seconds{kind=\"claimed_credits").await;
    assert_eq!(sample(&metrics, "nivaran_disputes_overdue"), Some(4.0));
    for (kind, count) in [
        ("complaints", 2),
        ("second_approvals", 1),
        ("ombudsman_reviews", 1),
        ("failed_credits", 1),
        ("claimed_credits", 1),
    ] {
        let gauge = |name| sample(&metrics, &format!("nivaran_desk_{name}{{kind=\"{kind}\"}}"));
        assert_eq!(stats["waiting"][kind]["count"], count, "{kind}");
        assert_eq!(gauge("waiting"), Some(f64::from(count)), "{kind}");
        let is_weeks_old = gauge("waiting_oldest_age_seconds").unwrap() > 30.0 * 86_400.0;
        assert_eq!(is_weeks_old, kind == "complaints", "{kind}");
    }
}
