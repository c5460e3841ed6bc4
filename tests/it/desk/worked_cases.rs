//! The cases of docs/rules.md, through HTTP and the real worker. Unless a test says otherwise the
//! payment is `upi_p2p`, ₹2,500, `failed_debited`, and began on Thursday 12 November 2026.

use chrono::{TimeDelta, Utc};
use nivaran_tests::casework::uphold;
use nivaran_tests::desk::{Desk, dated};
use nivaran_tests::http::{column, text};
use serde_json::{Value, json};

use super::fixtures::{confirm, reason, status_of};
use super::imports::import;

const NOV_15: &str = "2026-11-15T12:00:00+05:30";
const NOV_20: &str = "2026-11-20T12:00:00+05:30";
pub const INSTRUCTED: &str = "principal 250000 instructed";

/// A desk on which T1 has been disputed and the worker has handled that.
pub async fn disputed(payment: Value) -> (Desk, String) {
    let desk = Desk::running().await;
    let dispute_id = desk.dispute_payment("T1", payment).await;
    desk.wait_until_idle().await;
    (desk, dispute_id)
}

pub fn later(status: &str) -> Value {
    json!({ "status": status, "status_at": NOV_15 })
}

#[tokio::test]
async fn compensation_runs_from_the_transaction_to_the_day_of_the_credit() {
    let desk = Desk::running().await;
    let that_evening = "2026-11-12T18:00:00+05:30";
    // The channel, the amount, the complaint's time, the credit's time in India, and what is owed.
    let cases = [
        ("upi_p2p", 250_000, that_evening, "11-13T20:00", 0),
        ("upi_p2p", 250_000, that_evening, "11-14T00:10", 10_000),
        ("upi_p2p", 250_000, that_evening, "11-16T11:00", 30_000),
        ("upi_p2m", 250_000, that_evening, "11-16T11:00", 0),
        ("upi_p2p", 250_000, NOV_20, "11-20T12:00", 70_000),
        ("upi_p2p", 1000, NOV_20, "12-13T11:00", 300_000),
    ];
    for (number, (channel, amount, complained_at, credited_at, owed)) in
        cases.into_iter().enumerate()
    {
        let txn_id = format!("T{number}");
        let credited_at = &format!("2026-{credited_at}:00+05:30");
        let report = json!({ "channel": channel, "amount_paise": amount });
        desk.feed(&txn_id, report).await;
        let raised = desk
            .try_raise(&txn_id, json!({ "complained_at": complained_at }))
            .await
            .expect(201);
        let rule = if channel == "upi_p2p" {
            ["2026-11-13T18:30:00Z", "failed-t1"]
        } else {
            ["2026-11-17T18:30:00Z", "failed-t5"]
        };
        assert_eq!(
            [text(&raised, "tat_due_at"), text(&raised, "tat_rule")],
            rule
        );
        desk.wait_until_idle().await;
        desk.pay(&txn_id, credited_at).await;

        let mut expected = vec![format!("principal {amount} confirmed")];
        expected.extend((owed > 0).then(|| format!("compensation {owed} instructed")));
        assert_eq!(desk.credits(&txn_id).await, expected, "{credited_at}");
        let figures = async || {
            let dispute = desk.dispute(text(&raised, "dispute_id")).await;
            json!([
                dispute["compensation_owed_paise"],
                dispute["compensation_paid_paise"],
                dispute["overdue"]
            ])
        };
        assert_eq!(figures().await, json!([owed, 0, false]));
        if owed > 0 {
            desk.pay(&txn_id, credited_at).await;
            assert_eq!(figures().await, json!([owed, owed, false]));
        }
    }
}

#[tokio::test]
async fn a_credit_cannot_be_dated_in_the_future_or_before_the_transaction() {
    let (desk, _) = disputed(json!({})).await;
    let credit_id = desk.claim_newest("T1").await;
    let in_an_hour = (Utc::now() + TimeDelta::hours(1)).to_rfc3339();
    for credited_at in [in_an_hour.as_str(), "2026-11-12T09:14:02Z"] {
        let reply = confirm(&desk, &credit_id, credited_at).await;
        reply.invalid("credited_at");
    }
    assert_eq!(desk.credits("T1").await, ["principal 250000 claimed"]);
}

#[tokio::test]
async fn a_pending_payment_is_reversed_once_its_failure_is_confirmed() {
    let (desk, dispute_id) = disputed(json!({ "status": "pending" })).await;
    assert_eq!(
        desk.timeline(&dispute_id).await[2]["detail"]["why"],
        "the transaction is pending, not failed_debited"
    );
    assert!(desk.credits("T1").await.is_empty());
    let dispute = desk.dispute(&dispute_id).await;
    assert_eq!(dispute["compensation_owed_paise"], 0);
    desk.feed("T1", json!({})).await;
    desk.wait_until_idle().await;
    assert_eq!(desk.credits("T1").await, [INSTRUCTED]);
    assert_eq!(desk.dispute(&dispute_id).await["status"], "auto_reversed");
}

#[tokio::test]
async fn a_payment_that_debited_nothing_cannot_be_disputed() {
    let desk = Desk::api_only().await;
    desk.feed("T1", json!({ "status": "failed_not_debited" }))
        .await;
    desk.try_raise("T1", json!({}))
        .await
        .refused(409, "nothing_debited");
}

#[tokio::test]
async fn a_payment_already_reversed_late_earns_its_compensation_once() {
    let desk = Desk::running().await;
    desk.feed("T1", later("reversed")).await;
    for owed in [20_000, 0] {
        let dispute_id = desk.raise("T1", json!({ "complained_at": NOV_20 })).await;
        desk.wait_until_idle().await;
        let dispute = desk.dispute(&dispute_id).await;
        assert_eq!(dispute["status"], "reversed_elsewhere");
        assert_eq!(dispute["compensation_owed_paise"], owed);
        assert_eq!(desk.credits("T1").await, ["compensation 20000 instructed"]);
    }
    desk.try_raise("T1", reason("duplicate"))
        .await
        .refused(409, "already_refunded");
}

#[tokio::test]
async fn an_old_undated_file_does_not_undo_a_newer_status() {
    let desk = Desk::api_only().await;
    let monday = "txn_id,customer_id,channel,amount,initiated_at,status\n\
        T1,cust_1,upi_p2p,2500,12-Nov-2026 14:44:03,failed_debited\n";
    import(&desk, "", monday).await.expect(200);
    desk.raise("T1", json!({})).await;
    desk.feed("T1", dated("succeeded", "11-17")).await;
    assert_eq!(import(&desk, "", monday).await.expect(200)["unchanged"], 1);
    desk.start_pipeline(&[]).await;
    desk.wait_until_idle().await;
    assert!(desk.credits("T1").await.is_empty());
    let stored = desk.api.get("/v1/transactions/T1").await.json;
    assert_eq!(stored["status"], "succeeded");
}

#[tokio::test]
async fn a_reversal_cancels_our_instructed_credit_which_can_then_not_be_claimed() {
    let (desk, dispute_id) = disputed(json!({})).await;
    let principal = desk.credit_id("T1").await;
    desk.feed("T1", later("reversed")).await;
    assert_eq!(
        desk.credits("T1").await,
        [
            "principal 250000 cancelled",
            "compensation 20000 instructed"
        ]
    );
    assert_eq!(status_of(&desk, &dispute_id).await, "reversed_elsewhere");
    desk.act(&principal, "claim", json!({}))
        .await
        .refused(409, "credit_cancelled");
    uphold(&desk.api, &dispute_id, None)
        .await
        .refused(409, "invalid_transition");
}

#[tokio::test]
async fn success_cancels_our_instructed_credit_and_reopens_the_dispute() {
    let (desk, dispute_id) = disputed(json!({})).await;
    desk.feed("T1", later("succeeded")).await;
    desk.wait_until_idle().await;
    assert_eq!(desk.credits("T1").await, ["principal 250000 cancelled"]);
    assert_eq!(desk.dispute(&dispute_id).await["status"], "investigating");
}

#[tokio::test]
async fn a_status_that_comes_after_the_claim_makes_a_recovery_and_debits_nothing() {
    for status in ["succeeded", "reversed", "failed_not_debited"] {
        let (desk, _) = disputed(json!({})).await;
        desk.claim_newest("T1").await;
        assert_eq!(
            desk.report("T1", later(status)).await.expect(200)["status"],
            status
        );
        desk.feed("T1", later(status)).await;
        desk.wait_until_idle().await;

        let recoveries = desk.api.items("/v1/recoveries").await;
        assert_eq!(column(&recoveries, "txn_id"), ["T1"]);
        assert_eq!(recoveries[0]["amount_paise"], 250_000);
        assert_eq!(desk.credits("T1").await[0], "principal 250000 claimed");
        assert!(desk.api.items("/v1/debits").await.is_empty());
    }
}

#[tokio::test]
async fn a_second_dispute_can_claim_only_what_remains() {
    let desk = Desk::running().await;
    desk.feed("T1", json!({ "status": "succeeded" })).await;
    let partly = json!({ "reason_code": "goods_not_received", "amount_paise": 150_000 });
    let first = desk.raise("T1", partly.clone()).await;
    uphold(&desk.api, &first, None).await.expect(200);
    let too_much = desk.try_raise("T1", partly).await;
    let problem = too_much.refused(422, "amount_exceeds_remaining");
    assert_eq!(problem["remaining_paise"], 100_000);
    let rest = desk.try_raise("T1", reason("duplicate")).await;
    assert_eq!(rest.expect(201)["amount_paise"], 100_000);
}

#[tokio::test]
async fn a_flag_is_escalated_at_the_threshold_and_a_second_one_only_upwards() {
    let desk = Desk::running().await;
    let cases: [(_, &[_], _); 6] = [
        (None, &[Some(79)], "queued"),
        (None, &[Some(80)], "escalated_to_aml"),
        (None, &[None], "queued"),
        (Some(85), &[Some(10)], "escalated_to_aml"),
        (None, &[Some(40), Some(90)], "escalated_to_aml"),
        (None, &[Some(90), Some(40)], "escalated_to_aml"),
    ];
    for (number, (own_score, flags, status)) in cases.into_iter().enumerate() {
        let txn_id = format!("T{number}");
        desk.feed(&txn_id, json!({ "risk_score": own_score })).await;
        for score in flags {
            let flag = json!({ "txn_id": txn_id, "reason": "odd", "risk_score": score });
            desk.api.post("/v1/flags", &flag).await.expect(201);
            desk.wait_until_idle().await;
        }
        let reviews = desk
            .api
            .items(&format!("/v1/reviews?txn_id={txn_id}"))
            .await;
        assert_eq!(column(&reviews, "status"), [status], "{flags:?}");
        assert_eq!(
            reviews[0]["risk_score"],
            json!(flags.iter().chain([&own_score]).max())
        );
        assert_eq!(reviews[0]["escalated_at"].is_null(), status == "queued");
        assert_eq!(reviews[0]["history"].as_array().unwrap().len(), flags.len());
    }
}
