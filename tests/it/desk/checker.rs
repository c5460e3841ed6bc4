//! The checker of `scripts/chaos` must be able to fail.

use nivaran_tests::aws;
use nivaran_tests::casework::uphold;
use nivaran_tests::desk::{Desk, payment};
use nivaran_tests::history::{History, Payment, Recovery, Request, Taking};
use nivaran_tests::http::text;
use serde_json::{Value, json};

use super::fixtures::dated_with;

const WRONG_OVERPAID: &str = "an overpaid_paise that the model does not give";

/// Reports T1, and notes that in the history.
async fn feed(desk: &Desk, history: &mut History, changes: Value) {
    desk.feed("T1", changes.clone()).await;
    history.reported("T1", payment(changes));
}

/// Disputes T1, and notes that in the history under `tag`.
async fn raise(desk: &Desk, history: &mut History, tag: &str, reason_code: &str) -> String {
    let complaint = json!({ "reason_code": reason_code, "description": tag });
    let dispute_id = desk.raise("T1", complaint).await;
    history.requests.push(Request {
        tag: tag.into(),
        acknowledged: Some(dispute_id.clone()),
    });
    dispute_id
}

async fn one_request(desk: &Desk) -> History {
    let mut history = History::default();
    desk.feed("T1", json!({})).await;
    raise(desk, &mut history, "first", "failed_but_debited").await;
    history
}

async fn broken_rules(history: &History, desk: &Desk) -> Vec<String> {
    history
        .check(&desk.db.pool)
        .await
        .iter()
        .map(|violation| violation.rsplit_once(": ").unwrap().0.to_owned())
        .collect()
}

#[tokio::test]
async fn the_checker_finds_a_lost_event() {
    let desk = Desk::api_only().await;
    let history = one_request(&desk).await;
    desk.start_relay(&[]).await;
    desk.db
        .await_count("ops.outbox WHERE published_at IS NOT NULL", 1)
        .await;
    aws::purge(&desk.queue).await;
    assert_eq!(
        broken_rules(&history, &desk).await,
        [
            "lost: no effect",
            "an event that is not processed",
            "a confirmed failure left unreversed"
        ]
    );
    desk.db.run("DELETE FROM ops.outbox").await;
    assert_eq!(
        broken_rules(&history, &desk).await[..2],
        ["not exactly one event", "lost: no effect"]
    );
}

#[tokio::test]
async fn the_checker_finds_a_doubled_effect() {
    let desk = Desk::running().await;
    let history = one_request(&desk).await;
    desk.wait_until_idle().await;
    assert_eq!(broken_rules(&history, &desk).await, [""; 0]);
    // With its dedupe row gone, the real worker applies the event again.
    desk.db
        .run(
            "DELETE FROM ops.processed_events;
             SELECT ops.resend_deliveries(0, array(SELECT position FROM ops.outbox), false)",
        )
        .await;
    desk.wait_until_idle().await;
    assert_eq!(broken_rules(&history, &desk).await[0], "repeated effect");
}

#[tokio::test]
async fn the_checker_finds_a_false_answer_and_a_double_payment() {
    let desk = Desk::running().await;
    let mut history = one_request(&desk).await;
    desk.wait_until_idle().await;
    desk.pay("T1", "2026-11-13T00:00:00Z").await;
    history.reported("T1", payment(json!({})));
    history.requests[0].acknowledged = None;
    history.requests.push(Request {
        tag: "second".into(),
        acknowledged: Some("dsp_none".into()),
    });
    history.payments = vec![payment_of_newest_credit(&desk, "2026-11-13T00:00:00Z").await; 2];
    assert_eq!(
        broken_rules(&history, &desk).await,
        [
            "acknowledged, and not stored",
            "stored, and not acknowledged",
            "a credit paid twice",
            WRONG_OVERPAID
        ]
    );
}

#[tokio::test]
async fn the_checker_finds_a_wrong_amount_of_either_kind_and_a_report_that_was_not_heeded() {
    const NOV_20: &str = "2026-11-20T00:00:00Z";
    let desk = Desk::running().await;
    let mut history = one_request(&desk).await;
    history.reported("T1", payment(json!({})));
    desk.wait_until_idle().await;
    history
        .payments
        .push(payment_of_newest_credit(&desk, NOV_20).await);
    desk.pay("T1", NOV_20).await;
    assert_eq!(broken_rules(&history, &desk).await, [""; 0]);

    // Had core banking paid on another day, the ₹700 that is instructed would be wrong.
    for (day, rule) in [
        (21, "too little compensation"),
        (19, "too much compensation payable"),
    ] {
        history.payments[0].credited_at = format!("2026-11-{day}T00:00:00Z").parse().unwrap();
        assert_eq!(broken_rules(&history, &desk).await, [rule]);
    }
    history.payments[0].credited_at = NOV_20.parse().unwrap();
    history.payments[0].amount_paise -= 1;
    let listed = "INSERT INTO ops.unattended SELECT initiated_at, txn_id, channel, 1, false FROM ops.transactions";
    desk.db.run(listed).await;
    assert_eq!(
        broken_rules(&history, &desk).await,
        [
            "too little principal",
            "wrongly counted as unattended, or not"
        ]
    );
    desk.db.run("DELETE FROM ops.unattended").await;

    history.reported(
        "T1",
        payment(json!({ "status": "reversed", "status_at": NOV_20 })),
    );
    assert_eq!(
        broken_rules(&history, &desk).await,
        ["a status that the reports do not give", WRONG_OVERPAID]
    );
}

#[tokio::test]
async fn the_checker_finds_a_hidden_overpayment_and_a_ruling_that_did_not_act_once() {
    const NOV_13: &str = "2026-11-13T00:00:00Z";
    let desk = Desk::running().await;
    let mut history = one_request(&desk).await;
    history.reported("T1", payment(json!({})));
    desk.wait_until_idle().await;
    history.payments = vec![payment_of_newest_credit(&desk, NOV_13).await];
    desk.pay("T1", NOV_13).await;
    let refund = json!({ "status_at": NOV_13, "refunded_paise": 100_000 });
    feed(&desk, &mut history, refund).await;
    desk.wait_until_idle().await;
    assert_eq!(broken_rules(&history, &desk).await, [""; 0]);

    let ruling = json!({ "note": "Refunded twice.", "amount_paise": 30_000 });
    for action in ["write-off", "debit"] {
        let path = format!("/v1/recoveries/T1/{action}");
        desk.api.post(&path, &ruling).await.expect(200);
    }
    let debit = &desk.claim_postings().await[0];
    let result =
        json!({ "posting_id": debit["posting_id"], "outcome": "posted", "reference": "R" });
    desk.send_results(json!([result])).await;
    history.takings.push(Taking::of(debit));
    assert_eq!(
        broken_rules(&history, &desk).await,
        [
            "a debit that nobody ruled",
            "a recovery that is not as it was ruled"
        ]
    );
    history
        .recoveries
        .extend(["write-off", "debit"].map(|action| Recovery {
            txn_id: "T1".into(),
            action,
            amount_paise: 30_000,
        }));
    assert_eq!(broken_rules(&history, &desk).await, [""; 0]);

    desk.db
        .run("UPDATE ops.transactions SET overpaid_paise = 0")
        .await;
    history
        .approvals
        .push(history.payments[0].dispute_id.clone());
    assert_eq!(
        broken_rules(&history, &desk).await,
        [
            "an approval that did not act just as often as it was acknowledged",
            WRONG_OVERPAID
        ]
    );
}

async fn payment_of_newest_credit(desk: &Desk, credited_at: &str) -> Payment {
    Payment::of(
        desk.api.items("/v1/credits").await.last().unwrap(),
        credited_at.parse().unwrap(),
    )
}

#[tokio::test]
async fn the_checker_knows_that_a_cancelled_grant_is_owed_again_once_the_payment_has_failed_after_all()
 {
    let desk = Desk::running().await;
    let mut history = History::default();
    let imps = |status, day| dated_with(status, day, json!({ "channel": "imps" }));
    feed(&desk, &mut history, imps("pending", "11-13")).await;
    let first = raise(&desk, &mut history, "first", "failed_but_debited").await;
    uphold(&desk.api, &first, Some(1000)).await.expect(200);
    history.upheld_for.insert(first, 1000);
    raise(&desk, &mut history, "second", "failed_but_debited").await;
    feed(&desk, &mut history, imps("succeeded", "11-14")).await;
    feed(&desk, &mut history, imps("failed_debited", "11-15")).await;
    desk.wait_until_idle().await;
    assert_eq!(broken_rules(&history, &desk).await, [""; 0]);
}

/// Posts all that is on offer, and notes it as core banking would.
async fn post_all(desk: &Desk, history: &mut History) {
    // A claim passes over a payment that the worker has locked.
    desk.wait_until_idle().await;
    for posting in &desk.claim_postings().await {
        let now = nivaran_desk::now();
        let result = json!({
            "posting_id": posting["posting_id"], "outcome": "posted", "reference": "R",
            "posted_at": now,
        });
        assert_eq!(desk.send_results(json!([result])).await[0]["status"], 200);
        match text(posting, "direction") {
            "credit" => history.payments.push(Payment::of(posting, now)),
            "debit" => history.takings.push(Taking::of(posting)),
            _ => {}
        }
    }
}

#[tokio::test]
async fn the_checker_lets_refused_provisional_credit_pay_what_a_later_dispute_is_owed_and_no_more()
{
    let desk = Desk::api_only().await;
    desk.start_pipeline(&["--unasked-from", "2026-11-12"]).await;
    let mut history = History::default();
    feed(&desk, &mut history, json!({ "status": "succeeded" })).await;
    let fraud = raise(&desk, &mut history, "fraud", "unauthorised").await;
    let path = format!("/v1/disputes/{fraud}/provisional-credit");
    let advance = json!({ "amount_paise": 120_000 });
    desk.api.post(&path, &advance).await.expect(201);
    history.advanced.insert(fraud.clone(), 120_000);
    post_all(&desk, &mut history).await;
    let rejection = json!({ "status": "rejected", "note": "It was the customer." });
    desk.transition(&fraud, rejection).await.expect(200);

    // Before the debit is claimed, the payment turns out to have failed, and ₹500 of it is still out.
    let refunded = json!({ "refunded_paise": 200_000 });
    let failure = dated_with("failed_debited", "11-13", refunded);
    feed(&desk, &mut history, failure).await;
    let reversed = "ops.disputes WHERE status = 'auto_reversed'";
    desk.db.await_count(reversed, 1).await;
    post_all(&desk, &mut history).await;
    assert_eq!(history.takings[0].amount_paise, 70_000);
    assert_eq!(broken_rules(&history, &desk).await, [""; 0]);

    history.takings[0].amount_paise -= 1;
    let broken = broken_rules(&history, &desk).await;
    assert!(
        broken.contains(&"provisional credit that was refused is not taken back".into()),
        "{broken:?}"
    );
}
