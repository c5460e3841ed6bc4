//! Sequences of facts that are easy to pay wrongly, through HTTP and the real worker.

use nivaran_tests::casework::withdraw;
use nivaran_tests::desk::{dated, on};
use nivaran_tests::http::column;
use serde_json::json;

use super::fixtures::{dated_with, reason, status_of};
use super::imports::import;
use super::one_payment::Payment;

#[tokio::test]
async fn a_reversal_that_names_one_of_two_credits_leaves_the_other_payable() {
    let payment = Payment::usual("succeeded").await;
    let (_, first) = payment.uphold("goods_not_received", 1000).await;
    let (second_dispute, second) = payment.uphold("goods_not_received", 1500).await;
    payment.claim_credit(&first).await;

    let naming = |id, day| dated_with("reversed", day, json!({ "credit_id": id }));
    let stored = payment.update(naming(&first, "11-15")).await;
    assert_eq!(
        json!([stored["status"], stored["credit_id"]]),
        json!(["succeeded", null])
    );
    payment
        .assert_credits(&["principal 100000 confirmed", "principal 150000 instructed"])
        .await;
    let figures = ["status", "granted_paise", "paid_paise"];
    assert_eq!(
        payment.fields(&second_dispute, figures).await,
        json!(["upheld", 150_000, 0])
    );

    payment.claim_credit(&second).await;
    let stored = payment.update(naming(&second, "11-18")).await;
    assert_eq!(
        json!([stored["status"], stored["status_at"]]),
        json!(["reversed", on("11-18")])
    );
    assert_eq!(
        payment.fields(&second_dispute, figures).await,
        json!(["upheld", 150_000, 150_000])
    );
    assert_eq!(payment.to_recover().await, [""; 0]);
}

#[tokio::test]
async fn a_reversal_wins_over_a_status_with_a_later_date() {
    let payment = Payment::new("upi_p2p", 2500).await;
    payment.update(dated("failed_debited", "11-16")).await;
    payment.update(dated("reversed", "11-15")).await;
    let dispute_id = payment.complain(json!({})).await;
    assert_eq!(status_of(&payment, &dispute_id).await, "reversed_elsewhere");
    payment
        .assert_credits(&["compensation 20000 instructed"])
        .await;

    assert_eq!(
        payment.update(dated("failed_debited", "11-16")).await["status"],
        "reversed",
        "safe to repeat"
    );
    payment
        .try_update(dated("failed_debited", "11-17"))
        .await
        .refused(409, "status_conflict");
}

#[tokio::test]
async fn compensation_is_topped_up_when_the_rest_comes_back_later() {
    let payment = Payment::usual("failed_debited").await;
    let (first, _) = payment.uphold("failed_but_debited", 1).await;
    payment.pay("T1", &on("11-14")).await;
    payment.pay("T1", &on("11-14")).await;
    let (second, _) = payment.uphold("failed_but_debited", 2499).await;
    payment.pay("T1", &on("12-12")).await;
    payment
        .assert_credits(&[
            "principal 100 confirmed",
            "compensation 10000 confirmed",
            "principal 249900 confirmed",
            "compensation 280000 instructed",
        ])
        .await;
    let compensation = ["compensation_owed_paise", "compensation_paid_paise"];
    assert_eq!(
        payment.fields(&first, compensation).await,
        json!([10_000, 10_000])
    );
    assert_eq!(
        payment.fields(&second, compensation).await,
        json!([280_000, 0])
    );
}

#[tokio::test]
async fn a_successful_payment_that_was_reversed_later_earns_nothing_in_either_order() {
    let reports = [json!({ "status": "succeeded" }), dated("reversed", "12-20")];
    for order in [[0, 1], [1, 0]] {
        let payment = Payment::new("upi_p2m", 10).await;
        for position in order {
            payment.update(reports[position].clone()).await;
        }
        let dispute_id = payment.complain(json!({})).await;
        let figures = payment
            .fields(&dispute_id, ["status", "compensation_owed_paise"])
            .await;
        assert_eq!(figures, json!(["reversed_elsewhere", 0]));
        payment.assert_credits(&[]).await;
    }
}

#[tokio::test]
async fn the_limit_for_automatic_reversal_is_on_the_whole_payment() {
    let payment = Payment::new("upi_p2p", 150_000).await;
    payment.update(json!({})).await;
    payment.uphold("failed_but_debited", 60_000).await;
    let rest = payment.complain(json!({})).await;
    payment
        .assert_credits(&["principal 6000000 instructed"])
        .await;
    assert_eq!(
        payment.timeline(&rest).await[2]["detail"]["why"],
        "the amount is above the limit of ₹1,00,000.00"
    );
}

#[tokio::test]
async fn an_account_that_was_corrected_does_not_come_back_with_an_old_file() {
    let payment = Payment::new("imps", 2500).await;
    let file = "txn_id,customer_id,channel,amount,initiated_at,status,account_ref
                T1,cust_1,imps,2500,12-Nov-2026 14:44:03,failed_debited,A";
    import(&payment, "", file).await.expect(200);
    let (dispute_id, _) = payment.uphold("failed_but_debited", 2500).await;
    payment.update(json!({ "account_ref": "B" })).await;
    payment.pay("T1", &on("11-15")).await;
    assert_eq!(import(&payment, "", file).await.expect(200)["unchanged"], 1);
    let credits = async || payment.api.items("/v1/credits").await;
    assert_eq!(column(&credits().await, "account_ref"), ["B", "B"]);

    // With a later date it does come back, but not on the credit that was paid to B.
    let back_to_a = dated_with("failed_debited", "11-16", json!({ "account_ref": "A" }));
    payment.update(back_to_a).await;
    assert_eq!(column(&credits().await, "account_ref"), ["B", "A"]);
    let mut changes = payment.timeline(&dispute_id).await;
    changes.retain(|entry| entry["kind"] == "account_changed");
    let details: Vec<_> = changes.iter().map(|entry| &entry["detail"]).collect();
    assert_eq!(
        json!(details),
        json!([{ "from": "A", "to": "B" }, { "from": "B", "to": "A" }])
    );
}

#[tokio::test]
async fn a_dispute_that_reopens_when_another_ends_is_judged_again() {
    let payment = Payment::new("upi_p2p", 2500).await;
    payment.update(json!({ "status": "pending" })).await;
    let (first, _) = payment.uphold("failed_but_debited", 1000).await;
    let second = payment.complain(reason("duplicate")).await;
    // The first loses its credit, and cannot reopen while the second is unfinished.
    payment.update(dated("succeeded", "11-13")).await;
    payment
        .assert_credits(&["principal 100000 cancelled"])
        .await;

    withdraw(&payment.api, &second).await.expect(200);
    payment.wait_until_idle().await;
    assert_eq!(
        payment.timeline(&first).await.last().unwrap()["detail"]["why"],
        "the transaction is succeeded, not failed_debited"
    );
    payment.update(dated("failed_debited", "11-14")).await;
    assert_eq!(payment.dispute(&first).await["status"], "auto_reversed");
    payment
        .assert_credits(&["principal 100000 cancelled", "principal 250000 instructed"])
        .await;
}

#[tokio::test]
async fn a_dispute_whose_compensation_has_failed_is_in_the_work_list_until_that_is_paid() {
    let payment = Payment::usual("failed_debited").await;
    let (dispute_id, _) = payment.uphold("failed_but_debited", 2500).await;
    payment.pay("T1", &on("11-20")).await;
    let before = payment.fields(&dispute_id, ["settled_at", "overdue"]).await;
    let lists = async || {
        let to_do = payment.api.items("/v1/disputes?settled=false").await;
        [
            to_do.len(),
            payment.api.items("/v1/disputes?settled=true").await.len(),
        ]
    };
    assert_eq!(lists().await, [0, 1]);

    let compensation = payment.credit_id("T1").await;
    payment.claim_credit(&compensation).await;
    payment.fail_credit(&compensation).await;
    assert_eq!(lists().await, [1, 0]);
    assert!(
        before[0].is_string()
            && payment.fields(&dispute_id, ["settled_at", "overdue"]).await == before
    );
    payment.pay("T1", &on("11-21")).await;
    assert_eq!(lists().await, [0, 1]);
}

#[tokio::test]
async fn a_second_dispute_of_a_refunded_payment_is_refused_and_told_if_the_refund_is_unpaid() {
    let payment = Payment::usual("failed_debited").await;
    let (dispute_id, credit_id) = payment.uphold("failed_but_debited", 2500).await;
    let refusal = async || {
        let problem = payment
            .try_raise("T1", json!({}))
            .await
            .refused(409, "already_refunded");
        json!([problem["dispute_id"], problem["detail"]])
    };
    let not_yet = format!(
        "Nothing remains to be claimed: the refund granted on the dispute {dispute_id} is not yet \
         paid."
    );
    assert_eq!(refusal().await, json!([dispute_id, not_yet]));
    payment.claim_credit(&credit_id).await;
    payment.fail_credit(&credit_id).await;
    assert_eq!(refusal().await, json!([dispute_id, not_yet]));
    payment.pay("T1", &on("11-13")).await;
    assert_eq!(
        refusal().await,
        json!([null, "The payment has been refunded in full."])
    );
}
