//! The assessment over HTTP. `libs/domain/tests/money` has the worked figures.

use nivaran_domain::Rules;
use nivaran_tests::casework::{desk_with, register, reject, uphold};
use nivaran_tests::desk::{Desk, merged, on};
use nivaran_tests::http::{Reply, column};
use serde_json::{Value, json};

async fn assess(desk: &Desk, dispute_id: &str, findings: Value) -> Reply {
    let usual =
        json!({ "cause": "third_party", "account_type": "savings", "alerted_at": on("11-13") });
    let path = format!("/v1/disputes/{dispute_id}/assessment");
    desk.api.put(&path, &merged(usual, findings)).await
}

/// Feeds payments of 12 November, and returns the disputes of one complaint about them all.
async fn complain(desk: &Desk, day: &str, payments: &[(&str, i64)]) -> Vec<String> {
    let mut named = Vec::new();
    for (txn_id, rupees) in payments {
        let report = json!({ "status": "succeeded", "amount_paise": rupees * 100 });
        desk.feed(txn_id, report).await;
        named.push(json!({ "txn_id": txn_id }));
    }
    let changes = json!({ "reason_code": "unauthorised", "complained_at": on(day) });
    let complaint = register(&desk.api, json!(named), changes).await.expect(201);
    let disputes = column(complaint["payments"].as_array().unwrap(), "dispute_id");
    disputes.into_iter().map(str::to_owned).collect()
}

/// The rules of 2027, as if they had begun in November 2026.
async fn desk_of_2027() -> Desk {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, Rules::BUILT_IN.replace("2027-01-01", "2026-11-01")).unwrap();
    desk_with(&["--rules-file", file.path().to_str().unwrap()]).await
}

#[tokio::test]
async fn the_cap_is_for_each_payment_and_an_assessment_is_safe_to_repeat() {
    let desk = Desk::api_only().await;
    // The 14th is a second Saturday, so the 19th is the fourth working day after the alert.
    let payments = [("T1", 8_000), ("T2", 15_000), ("T3", 30_000)];
    let disputes = complain(&desk, "11-19", &payments).await;
    let mut borne = 0;
    for id in &disputes {
        let assessment = assess(&desk, id, json!({})).await.expect(200);
        assert_eq!(assess(&desk, id, json!({})).await.expect(200), assessment);
        assert_eq!(desk.dispute(id).await["assessment"], assessment);
        assert_eq!(desk.kinds(id).await, ["raised", "assessed"]);
        borne += assessment["customer_bears_paise"].as_i64().unwrap();
    }
    assert_eq!((borne, desk.db.count("ops.postings").await), (2_800_000, 0));

    // Beside the first complaint, this one would count as reported on the 19th too.
    let desk = Desk::api_only().await;
    let id = complain(&desk, "11-24", &[("LATE", 100)]).await.remove(0);
    let late = assess(&desk, &id, json!({})).await.expect(200);
    assert!(late["customer_bears_paise"].is_null() && late["refund_paise"].is_null());
}

#[tokio::test]
async fn wrong_findings_are_refused_with_their_cause() {
    let desk = Desk::api_only().await;
    let id = complain(&desk, "11-19", &[("T1", 100)]).await.remove(0);
    for (field, value) in [
        ("alerted_at", on("11-11")),
        ("alerted_at", "2999-01-01T00:00:00Z".into()),
        ("reported_at", on("11-20")),
        ("account_type", "gold".into()),
    ] {
        assess(&desk, &id, json!({ field: value }))
            .await
            .invalid(field);
    }
    let no_alert = json!({ "alerted_at": null });
    assess(&desk, &id, no_alert).await.invalid("alerted_at");
    let never = json!({ "alerted_at": null, "never_alerted": true });
    let assessment = assess(&desk, &id, never).await.expect(200);
    assert_eq!(assessment["never_alerted"], true);
    assert_eq!(assessment["refund_paise"], 10_000);

    let other = desk.dispute_payment("T2", json!({})).await;
    assess(&desk, &other, json!({}))
        .await
        .refused(409, "not_unauthorised");
    assess(&desk, "dsp_none", json!({}))
        .await
        .refused(404, "not_found");
    reject(&desk.api, &id).await.expect(200);
    assess(&desk, &id, json!({}))
        .await
        .refused(409, "invalid_transition");
}

#[tokio::test]
async fn small_value_compensation_is_for_a_whole_fraud_and_is_given_once() {
    let desk = desk_of_2027().await;
    let negligent = json!({ "cause": "customer", "cybercrime_reported_at": on("11-14") });
    let refund = async |id: &str| {
        assess(&desk, id, negligent.clone()).await.expect(200)["refund_paise"].take()
    };

    let large = complain(&desk, "11-13", &[("L1", 30_000), ("L2", 20_001)]).await;
    assert_eq!(refund(&large[0]).await, 0);
    let small = complain(&desk, "11-14", &[("S1", 30_000), ("S2", 10_000)]).await;
    assert_eq!(
        [refund(&small[0]).await, refund(&small[1]).await],
        [1_875_000, 625_000]
    );
    assert_eq!(
        uphold(&desk.api, &small[0], None).await.expect(200)["granted_paise"],
        1_875_000
    );
    assert_eq!(refund(&small[1]).await, 625_000);
    assert_eq!(
        refund(&complain(&desk, "11-15", &[("AGAIN", 1_000)]).await[0]).await,
        0
    );
}

#[tokio::test]
async fn of_two_frauds_that_are_assessed_at_once_one_gets_small_value_compensation() {
    let desk = desk_of_2027().await;
    let negligent = json!({ "cause": "customer", "cybercrime_reported_at": on("11-14") });
    let first = complain(&desk, "11-13", &[("T1", 1_000)]).await.remove(0);
    let second = complain(&desk, "11-14", &[("T2", 1_000)]).await.remove(0);
    let held = desk.db.locking_payments().await;
    let (one, other, ()) = tokio::join!(
        assess(&desk, &first, negligent.clone()),
        assess(&desk, &second, negligent),
        desk.db.release_to(2, held)
    );
    let mut refunds = [one, other].map(|reply| reply.expect(200)["refund_paise"].as_i64());
    refunds.sort();
    assert_eq!(refunds, [Some(0), Some(85_000)]);
}

#[tokio::test]
async fn a_credit_card_gets_its_deadline_once_it_is_assessed_and_the_worker_records_the_breach() {
    let desk = desk_of_2027().await;
    desk.start_pipeline(&[]).await;
    let id = complain(&desk, "11-13", &[("T1", 1_000)]).await.remove(0);
    desk.wait_until_idle().await;
    assert!(desk.dispute(&id).await["provisional_due_at"].is_null());
    let abroad = json!({ "account_type": "credit_card", "cross_border": true });
    assess(&desk, &id, abroad).await.expect(200);
    let dispute = desk.dispute(&id).await;
    assert_eq!(
        ["provisional_due_at", "tat_due_at", "tat_rule"].map(|field| dispute[field].clone()),
        [
            "2026-11-18T18:30:00Z",
            "2027-01-12T18:30:00Z",
            "unauthorised-60"
        ]
    );
    desk.db
        .await_count("ops.timeline WHERE kind = 'provisional_breached'", 1)
        .await;

    // It turns out to be a savings account, which has no such deadline.
    assess(&desk, &id, json!({})).await.expect(200);
    assert!(desk.dispute(&id).await["provisional_due_at"].is_null());
}
