//! Sequences of facts that are easy to pay wrongly, through HTTP and the real worker. Unless a test says otherwise
//! the payment is ₹2,500 by `imps`, began on 12 November 2026, and so is late from the 14th.

use std::ops::Deref;

use nivaran_tests::desk::{Desk, dated, merged, on};
use nivaran_tests::http::{Reply, column, text};
use serde_json::{Value, json};

use super::imports::import;

/// A desk with one payment, T1.
struct Payment {
    desk: Desk,
    identity: Value,
}

impl Deref for Payment {
    type Target = Desk;

    fn deref(&self) -> &Desk {
        &self.desk
    }
}

impl Payment {
    async fn new(channel: &str, rupees: i64) -> Self {
        Self {
            desk: Desk::running().await,
            identity: json!({ "channel": channel, "amount_paise": rupees * 100 }),
        }
    }

    async fn usual(status: &str) -> Self {
        let payment = Self::new("imps", 2500).await;
        payment.say(json!({ "status": status })).await;
        payment
    }

    async fn try_say(&self, report: Value) -> Reply {
        self.report("T1", merged(self.identity.clone(), report)).await
    }

    /// Reports the payment, lets the worker catch up, and returns the payment as stored.
    async fn say(&self, report: Value) -> Value {
        let reply = self.try_say(report).await;
        assert!(reply.status < 300, "{}", reply.text);
        self.wait_until_idle().await;
        reply.json
    }

    async fn complain(&self, complaint: Value) -> String {
        let dispute_id = self.raise("T1", complaint).await;
        self.wait_until_idle().await;
        dispute_id
    }

    /// Raises a dispute and upholds it. Returns the dispute's id and its credit's.
    async fn uphold(&self, reason: &str, rupees: i64) -> (String, String) {
        let dispute_id = self.complain(json!({ "reason_code": reason })).await;
        self.transition(&dispute_id, json!({ "status": "upheld", "amount_paise": rupees * 100 }))
            .await
            .expect(200);
        (dispute_id, self.credit_id("T1").await)
    }

    async fn claim(&self, credit_id: &str) -> Value {
        self.act(credit_id, "claim", json!({})).await.expect(200)
    }

    async fn fail(&self, credit_id: &str) {
        self.act(credit_id, "fail", json!({ "reason": "Frozen." })).await.expect(200);
    }

    async fn assert_credits(&self, expected: &[&str]) {
        assert_eq!(self.credits("T1").await, expected);
    }

    /// The notes of the recovery review.
    async fn to_recover(&self) -> Vec<String> {
        let reviews = self.api.items("/v1/reviews?txn_id=T1").await;
        assert!(reviews.len() <= 1 && reviews.iter().all(|review| review["kind"] == "recovery"));
        let steps = reviews.iter().flat_map(|review| review["history"].as_array().unwrap());
        steps.map(|step| text(step, "note").to_owned()).collect()
    }

    async fn fields<const N: usize>(&self, dispute_id: &str, names: [&str; N]) -> Value {
        let dispute = self.dispute(dispute_id).await;
        names.map(|name| dispute[name].clone()).into_iter().collect()
    }
}

#[tokio::test]
async fn a_reversal_that_names_one_of_two_credits_leaves_the_other_payable() {
    let payment = Payment::usual("succeeded").await;
    let (_, first) = payment.uphold("goods_not_received", 1000).await;
    let (second_dispute, second) = payment.uphold("goods_not_received", 1500).await;
    payment.claim(&first).await;

    let stored = payment.say(merged(dated("reversed", "11-15"), json!({ "credit_id": first }))).await;
    assert_eq!(json!([stored["status"], stored["credit_id"]]), json!(["succeeded", null]));
    payment.assert_credits(&["principal 100000 confirmed", "principal 150000 instructed"]).await;
    let figures = ["status", "granted_paise", "paid_paise"];
    assert_eq!(payment.fields(&second_dispute, figures).await, json!(["upheld", 150_000, 0]));

    payment.claim(&second).await;
    let stored = payment.say(merged(dated("reversed", "11-18"), json!({ "credit_id": second }))).await;
    assert_eq!(json!([stored["status"], stored["status_at"]]), json!(["reversed", on("11-18")]));
    assert_eq!(payment.fields(&second_dispute, figures).await, json!(["upheld", 150_000, 150_000]));
    assert_eq!(payment.to_recover().await, [""; 0]);
}

#[tokio::test]
async fn a_reversal_wins_over_a_status_with_a_later_date() {
    let payment = Payment::new("upi_p2p", 2500).await;
    payment.say(dated("failed_debited", "11-16")).await;
    payment.say(dated("reversed", "11-15")).await;
    let dispute_id = payment.complain(json!({})).await;
    assert_eq!(payment.dispute(&dispute_id).await["status"], "reversed_elsewhere");
    payment.assert_credits(&["compensation 20000 instructed"]).await;

    assert_eq!(payment.say(dated("failed_debited", "11-16")).await["status"], "reversed", "safe to repeat");
    payment.try_say(dated("failed_debited", "11-17")).await.refused(409, "status_conflict");
}

#[tokio::test]
async fn of_two_reversals_the_earlier_stands() {
    let payment = Payment::new("imps", 2500).await;
    payment.say(dated("reversed", "11-20")).await;
    assert_eq!(payment.say(dated("reversed", "11-15")).await["status_at"], on("11-15"));
    payment.complain(json!({})).await;
    payment.assert_credits(&["compensation 20000 instructed"]).await;
}

#[tokio::test]
async fn a_refund_of_a_payment_that_debited_nothing_earns_no_compensation() {
    let payment = Payment::usual("pending").await;
    let (_, credit_id) = payment.uphold("failed_but_debited", 2500).await;
    payment.claim(&credit_id).await;
    payment.say(dated("failed_not_debited", "11-15")).await;
    payment
        .act(&credit_id, "confirm", json!({ "reference": "R", "credited_at": on("11-20") }))
        .await
        .expect(200);
    payment.assert_credits(&["principal 250000 confirmed"]).await;
    assert_eq!(
        payment.to_recover().await,
        [format!(
            "The principal credit {credit_id} of ₹2,500.00 has been claimed or paid, and ₹2,500.00 of it is not owed: \
             the transaction is failed_not_debited."
        )]
    );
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
    assert_eq!(payment.fields(&first, compensation).await, json!([10_000, 10_000]));
    assert_eq!(payment.fields(&second, compensation).await, json!([280_000, 0]));
}

#[tokio::test]
async fn a_successful_payment_that_was_reversed_later_earns_nothing_in_either_order() {
    let reports = [json!({ "status": "succeeded" }), dated("reversed", "12-20")];
    for order in [[0, 1], [1, 0]] {
        let payment = Payment::new("upi_p2m", 10).await;
        for position in order {
            payment.say(reports[position].clone()).await;
        }
        let dispute_id = payment.complain(json!({})).await;
        let figures = payment.fields(&dispute_id, ["status", "compensation_owed_paise"]).await;
        assert_eq!(figures, json!(["reversed_elsewhere", 0]));
        payment.assert_credits(&[]).await;
    }
}

#[tokio::test]
async fn a_failed_payment_earns_compensation_whatever_reason_was_filed() {
    let payment = Payment::usual("failed_debited").await;
    let (dispute_id, _) = payment.uphold("amount_mismatch", 2500).await;
    payment.pay("T1", &on("11-22")).await;
    payment.assert_credits(&["principal 250000 confirmed", "compensation 90000 instructed"]).await;
    assert_eq!(payment.dispute(&dispute_id).await["tat_rule"], "complaint-30");
}

#[tokio::test]
async fn the_limit_for_automatic_reversal_is_on_the_whole_payment() {
    let payment = Payment::new("upi_p2p", 150_000).await;
    payment.say(json!({})).await;
    payment.uphold("failed_but_debited", 60_000).await;
    let rest = payment.complain(json!({})).await;
    payment.assert_credits(&["principal 6000000 instructed"]).await;
    assert_eq!(
        payment.timeline(&rest).await[2]["detail"]["why"],
        "the amount is above the limit of ₹1,00,000.00"
    );
}

#[tokio::test]
async fn what_a_merchant_has_refunded_cannot_be_claimed() {
    let payment = Payment::new("ecom", 5000).await;
    payment.say(json!({ "status": "succeeded", "refunded_paise": 200_000 })).await;
    let stored = payment.say(json!({ "status": "succeeded", "refunded_paise": 100_000 })).await;
    assert_eq!(stored["refunded_paise"], 200_000, "the highest value stands");

    let too_much =
        payment.try_raise("T1", json!({ "reason_code": "duplicate", "amount_paise": 300_001 })).await;
    assert_eq!(too_much.refused(422, "amount_exceeds_remaining")["remaining_paise"], 300_000);
    payment.uphold("goods_not_received", 3000).await;
    for reason in ["goods_not_received", "failed_but_debited"] {
        payment.try_raise("T1", json!({ "reason_code": reason })).await.refused(409, "already_refunded");
    }
}

#[tokio::test]
async fn an_account_that_was_corrected_does_not_come_back_with_an_old_file() {
    let payment = Payment::new("imps", 2500).await;
    let file = "txn_id,customer_id,channel,amount,initiated_at,status,account_ref
                T1,cust_1,imps,2500,12/11/2026 14:44:03,failed_debited,A";
    import(&payment, "", file).await.expect(200);
    let (dispute_id, _) = payment.uphold("failed_but_debited", 2500).await;
    payment.say(json!({ "account_ref": "B" })).await;
    payment.pay("T1", &on("11-15")).await;
    assert_eq!(import(&payment, "", file).await.expect(200)["unchanged"], 1);
    assert_eq!(column(&payment.api.items("/v1/credits").await, "account_ref"), ["B", "B"]);

    // With a later date it does come back, but not on the credit that was paid to B.
    payment.say(merged(dated("failed_debited", "11-16"), json!({ "account_ref": "A" }))).await;
    assert_eq!(column(&payment.api.items("/v1/credits").await, "account_ref"), ["B", "A"]);
    let mut changes = payment.timeline(&dispute_id).await;
    changes.retain(|entry| entry["kind"] == "account_changed");
    let details: Vec<_> = changes.iter().map(|entry| &entry["detail"]).collect();
    assert_eq!(json!(details), json!([{ "from": "A", "to": "B" }, { "from": "B", "to": "A" }]));
}

#[tokio::test]
async fn a_dispute_that_reopens_when_another_ends_is_judged_again() {
    let payment = Payment::new("upi_p2p", 2500).await;
    payment.say(json!({ "status": "pending" })).await;
    let (first, _) = payment.uphold("failed_but_debited", 1000).await;
    let second = payment.complain(json!({ "reason_code": "duplicate" })).await;
    payment.say(dated("succeeded", "11-13")).await;

    // The failure is confirmed while the first dispute still waits its turn to reopen.
    payment.say(dated("failed_debited", "11-14")).await;
    payment.assert_credits(&["principal 100000 cancelled"]).await;
    payment.transition(&second, json!({ "status": "withdrawn" })).await.expect(200);
    payment.wait_until_idle().await;
    assert_eq!(payment.dispute(&first).await["status"], "auto_reversed");
    payment.assert_credits(&["principal 100000 cancelled", "principal 250000 instructed"]).await;
}

#[tokio::test]
async fn a_dispute_whose_compensation_has_failed_is_in_the_work_list_until_that_is_paid() {
    let payment = Payment::usual("failed_debited").await;
    let (dispute_id, _) = payment.uphold("failed_but_debited", 2500).await;
    payment.pay("T1", &on("11-20")).await;
    let before = payment.fields(&dispute_id, ["settled_at", "overdue"]).await;
    let lists = async || {
        let to_do = payment.api.items("/v1/disputes?settled=false").await;
        [to_do.len(), payment.api.items("/v1/disputes?settled=true").await.len()]
    };
    assert_eq!(lists().await, [0, 1]);

    let compensation = payment.credit_id("T1").await;
    payment.claim(&compensation).await;
    payment.fail(&compensation).await;
    assert_eq!(lists().await, [1, 0]);
    assert!(before[0].is_string() && payment.fields(&dispute_id, ["settled_at", "overdue"]).await == before);
    payment.pay("T1", &on("11-21")).await;
    assert_eq!(lists().await, [0, 1]);
}

#[tokio::test]
async fn raising_again_before_the_refund_is_paid_names_the_dispute_and_says_so() {
    let payment = Payment::usual("failed_debited").await;
    let (dispute_id, credit_id) = payment.uphold("failed_but_debited", 2500).await;
    let refusal = async || {
        let problem = payment.try_raise("T1", json!({})).await.refused(409, "already_refunded");
        json!([problem["dispute_id"], problem["detail"]])
    };
    let not_yet = format!(
        "Nothing remains to be claimed: the refund granted on the dispute {dispute_id} is not yet paid."
    );
    assert_eq!(refusal().await, json!([dispute_id, not_yet]));
    payment.claim(&credit_id).await;
    payment.fail(&credit_id).await;
    assert_eq!(refusal().await, json!([dispute_id, not_yet]));
    payment.pay("T1", &on("11-13")).await;
    assert_eq!(refusal().await, json!([null, "The transaction has been refunded in full."]));
}

#[tokio::test]
async fn a_refund_by_others_cuts_an_unclaimed_principal_and_sends_a_claimed_one_to_review() {
    let payment = Payment::usual("succeeded").await;
    let (dispute_id, _) = payment.uphold("goods_not_received", 2500).await;
    payment.say(json!({ "status": "succeeded", "refunded_paise": 100_000 })).await;
    payment.assert_credits(&["principal 250000 cancelled", "principal 150000 instructed"]).await;

    let credit_id = payment.credit_id("T1").await;
    payment.claim(&credit_id).await;
    for _ in 0..2 {
        payment.say(json!({ "status": "succeeded", "refunded_paise": 120_000 })).await;
    }
    let notes = payment.to_recover().await;
    assert!(notes.len() == 1 && notes[0].contains("₹200.00 of it is not owed"), "{notes:?}");

    payment.fail(&credit_id).await;
    payment.pay("T1", &on("11-20")).await;
    assert_eq!(
        payment.credits("T1").await[1..],
        ["principal 150000 cancelled", "principal 130000 confirmed"]
    );
    assert_eq!(payment.fields(&dispute_id, ["granted_paise", "paid_paise"]).await, json!([250_000, 130_000]));
    assert_eq!(
        payment.kinds(&dispute_id).await.iter().filter(|kind| *kind == "refunded_elsewhere").count(),
        2
    );
}

#[tokio::test]
async fn a_refund_is_dated_by_the_earliest_report_of_it_and_a_failed_payment_needs_that_date() {
    let payment = Payment::usual("failed_debited").await;
    let dispute_id = payment.complain(json!({})).await;
    payment.try_say(json!({ "refunded_paise": 250_000 })).await.invalid("status_at");
    for paise in [-1, 250_001] {
        payment.try_say(json!({ "refunded_paise": paise })).await.invalid("refunded_paise");
    }
    for day in ["11-20", "11-15", "11-25"] {
        payment.say(merged(dated("failed_debited", day), json!({ "refunded_paise": 250_000 }))).await;
    }
    payment.assert_credits(&["compensation 70000 cancelled", "compensation 20000 instructed"]).await;
    assert_eq!(payment.dispute(&dispute_id).await["status"], "reversed_elsewhere");
}

#[tokio::test]
async fn a_later_success_sends_the_compensation_that_was_paid_to_the_recovery_review_too() {
    let payment = Payment::usual("failed_debited").await;
    payment.uphold("failed_but_debited", 2500).await;
    payment.pay("T1", &on("11-15")).await;
    payment.pay("T1", &on("11-15")).await;
    payment.say(dated("succeeded", "11-16")).await;
    let notes = payment.to_recover().await;
    assert!(notes.len() == 2 && notes[1].starts_with("The compensation credit"), "{notes:?}");
}
