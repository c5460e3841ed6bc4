use chrono::{TimeDelta, Utc};
use nivaran_domain::Role;
use nivaran_domain::time::{ist_date, ist_midnight};
use nivaran_tests::casework::{person, register, reject, txn_ids, withdraw};
use nivaran_tests::desk::{dated, on};
use nivaran_tests::http::{column, text};
use nivaran_tests::until;
use serde_json::{Value, json};

use super::bank::{Bank, NOTHING, ago, describe, of_2027};
use crate::desk::fixtures::{confirm, count_entries, dated_with, reason, upheld};

/// A bank that was installed on 12 November, the day of the usual payment.
async fn installed_in_november() -> Bank {
    let bank = Bank::open().await;
    bank.db
        .run("UPDATE ops.installation SET day = '2026-11-12'")
        .await;
    bank
}

async fn await_automatic_cases(bank: &Bank, count: i64) {
    bank.db
        .await_count("ops.disputes WHERE origin = 'automatic'", count)
        .await;
    bank.wait_until_idle().await;
}

#[tokio::test]
async fn a_failed_payment_is_paid_unasked_from_the_day_of_installation() {
    let bank = installed_in_november().await;
    bank.feed("earlier", json!({ "initiated_at": on("11-11") }))
        .await;
    bank.feed("unheard", json!({})).await;
    let withdrawn = bank.dispute_payment("withdrawn", json!({})).await;
    withdraw(&bank.api, &withdrawn).await.expect(200);
    let rejected = bank
        .dispute_payment("rejected", json!({ "status": "pending" }))
        .await;
    reject(&bank.first, &rejected).await.expect(200);
    bank.feed("rejected", dated("failed_debited", "11-13"))
        .await;

    bank.start_pipeline(&[]).await;
    await_automatic_cases(&bank, 3).await;
    let mut paid = Vec::from_iter(
        bank.claim_postings()
            .await
            .iter()
            .map(|it| format!("{} {}", text(it, "txn_id"), describe(it))),
    );
    paid.sort();
    assert_eq!(
        paid,
        ["rejected", "unheard", "withdrawn"].map(|id| format!("{id} credit principal 2500"))
    );
    assert_eq!(
        txn_ids(&bank.api, "/v1/transactions?unattended=true").await,
        ["earlier"]
    );
}

#[tokio::test]
async fn paying_unasked_begins_today_unless_it_is_turned_off() {
    let bank = Bank::open().await;
    let stored = "SELECT coalesce(worker ->> 'unasked_from', 'off') FROM ops.policies ORDER BY version DESC LIMIT 1";
    bank.start_worker(&["--mode", "trigger"]).await;
    // Midnight may have passed since the database was installed.
    let days = [0, 1].map(|hours| ist_date(Utc::now() - TimeDelta::hours(hours)).to_string());
    let from = bank.db.texts(stored).await.remove(0);
    assert!(days.contains(&from), "{from}");

    bank.db
        .run("UPDATE ops.installation SET day = '2026-11-12'")
        .await;
    bank.feed("T", json!({})).await;
    let worker = bank
        .start_worker(&["--mode", "trigger", "--unasked-from", "off"])
        .await;
    worker.trigger().await;
    assert_eq!(bank.api.items("/v1/disputes").await.len(), 0);
    assert_eq!(
        txn_ids(&bank.api, "/v1/transactions?unattended=true").await,
        ["T"]
    );
}

#[tokio::test]
async fn a_payment_with_no_merchant_that_was_only_ever_reversed_late_gets_its_compensation() {
    let bank = installed_in_november().await;
    let owed = [
        ("card_transfer", 700),
        ("upi_p2p", 700),
        ("imps", 700),
        ("atm", 300),
        ("upi_p2m", 0),
        ("ecom", 0),
    ];
    for (channel, _) in owed {
        let reversal = dated_with("reversed", "11-20", json!({ "channel": channel }));
        bank.feed(channel, reversal).await;
    }
    bank.start_pipeline(&[]).await;
    await_automatic_cases(&bank, 4).await;
    for (channel, rupees) in owed {
        bank.assert_position(channel, "compensation", [rupees, rupees, 0, 0])
            .await;
    }
}

#[tokio::test]
async fn a_poller_of_instructed_credits_sees_every_kind() {
    let bank = Bank::open().await;
    let dispute_id = bank.fraud("T", 40_000, json!({})).await;
    bank.credit_provisionally(&dispute_id).await;
    bank.grant(&dispute_id).await;
    for list in ["credits", "postings"] {
        let items = bank
            .api
            .items(&format!("/v1/{list}?status=instructed"))
            .await;
        assert_eq!(column(&items, "kind"), ["provisional"]);
    }
    assert_eq!(bank.post_all().await, ["credit provisional 40000"]);
    assert!(bank.dispute(&dispute_id).await["settled_at"].is_string());
}

/// ₹10,000 at an ATM on 10 December, which the switch says succeeded. The customer complains that day.
async fn cash_that_never_came(bank: &Bank) -> String {
    let atm = json!({ "channel": "atm", "initiated_at": on("12-10") });
    bank.card("T", 10_000, atm).await;
    bank.raise("T", json!({ "complained_at": on("12-10") }))
        .await
}

#[tokio::test]
async fn money_that_is_returned_under_a_complaint_of_failure_establishes_the_failure() {
    let bank = Bank::open().await;
    cash_that_never_came(&bank).await;
    bank.update("T", dated("reversed", "12-30")).await;
    assert_eq!(bank.post_all().await, ["credit compensation 1500"]);
}

#[tokio::test]
async fn compensation_stays_when_the_feed_reports_our_own_refund_without_naming_it() {
    let bank = Bank::open().await;
    let dispute_id = cash_that_never_came(&bank).await;
    bank.grant(&dispute_id).await;
    bank.pay("T", &on("12-31")).await;
    bank.assert_position("T", "compensation", [1_600, 1_600, 0, 0])
        .await;
    bank.update("T", dated("reversed", "12-31")).await;
    assert_eq!(bank.post_all().await, ["credit compensation 1600"]);
}

async fn claimed_principal(bank: &Bank) -> String {
    upheld(bank, "T").await;
    bank.claim_newest("T").await
}

#[tokio::test]
async fn a_value_date_cannot_pass_for_the_day_of_payment() {
    let bank = Bank::open().await;
    let credit_id = claimed_principal(&bank).await;
    let confirm_at = async |at: &str| confirm(&bank, &credit_id, at).await;
    confirm_at(&on("12-01")).await.invalid("credited_at");

    let now = Utc::now();
    confirm_at(&now.to_rfc3339()).await.expect(200);
    confirm_at(&now.to_rfc3339()).await.expect(200);
    confirm_at(&on("12-01"))
        .await
        .refused(409, "reference_conflict");
    let days_late = (ist_date(now) - ist_date(on("11-13").parse().unwrap())).num_days();
    assert_eq!(
        bank.post_all().await,
        [format!("credit compensation {}", days_late * 100)]
    );
}

#[tokio::test]
async fn after_the_day_of_its_claim_a_confirmation_needs_its_date() {
    let bank = Bank::open().await;
    let credit_id = claimed_principal(&bank).await;
    let that_day = on("11-14");
    bank.db
        .run(&format!(
            "UPDATE ops.postings SET created_at = '{that_day}', claimed_at = '{that_day}'"
        ))
        .await;
    bank.act(&credit_id, "confirm", json!({ "reference": "R" }))
        .await
        .invalid("credited_at");
    confirm(&bank, &credit_id, &that_day).await.expect(200);
    assert_eq!(bank.post_all().await, ["credit compensation 100"]);
}

#[tokio::test]
async fn neft_and_rtgs_earn_interest_at_each_days_repo_rate_and_two_per_cent() {
    let bank = Bank::open().await;
    for (channel, rupees, from, to, interest) in [
        ("neft", 100_000, "11-12", "11-15", "61.64"),
        ("rtgs", 500_000, "10-05", "10-09", "404.11"),
    ] {
        let payment =
            json!({ "channel": channel, "amount_paise": rupees * 100, "initiated_at": on(from) });
        bank.dispute_payment(channel, payment).await;
        bank.update(channel, dated("reversed", to)).await;
        assert_eq!(
            bank.post_all().await,
            [format!("credit compensation {interest}")]
        );
    }
}

#[tokio::test]
async fn past_day_90_a_fraud_can_only_be_upheld_in_full() {
    let bank = Bank::open().await;
    bank.card("T", 40_000, json!({ "initiated_at": on("09-01") }))
        .await;
    let complaint = json!({ "reason_code": "unauthorised", "complained_at": on("09-02") });
    let dispute_id = bank.raise("T", complaint).await;
    assert_eq!(bank.dispute(&dispute_id).await["payment_due"], true);
    reject(&bank.first, &dispute_id)
        .await
        .refused(409, "payment_due");
    bank.uphold(&dispute_id, Some(1))
        .await
        .refused(409, "payment_due");
    withdraw(&person(&bank, "agent", Role::Agent).await, &dispute_id)
        .await
        .refused(403, "forbidden");

    bank.assess(&dispute_id, json!({ "cause": "customer" }))
        .await
        .expect(200);
    bank.grant(&dispute_id).await;
    assert_eq!(bank.post_all().await, ["credit principal 40000"]);
}

#[tokio::test]
async fn the_bank_bears_what_went_after_the_fraud_was_reported() {
    let bank = Bank::open().await;
    let ten = ist_midnight(ist_date(Utc::now())) - TimeDelta::hours(14);
    let at = |minutes| json!(ten + TimeDelta::minutes(minutes));
    for (txn_id, minutes) in [("before", -30), ("soon", 5), ("later", 20)] {
        bank.card(txn_id, 40_000, json!({ "initiated_at": at(minutes) }))
            .await;
    }
    let reported = json!({ "reason_code": "unauthorised", "complained_at": at(0) });
    let named = json!([{ "txn_id": "before" }, { "txn_id": "later" }]);
    let complaint = register(&bank.api, named, reported).await.expect(201);
    let raised = column(complaint["payments"].as_array().unwrap(), "dispute_id");
    let soon = bank.raise("soon", reason("unauthorised")).await;

    for (dispute_id, refund) in [(raised[0], 0), (&soon, 4_000_000), (raised[1], 4_000_000)] {
        let assessment = bank
            .assess(dispute_id, json!({ "cause": "customer" }))
            .await;
        assert_eq!(assessment.expect(200)["refund_paise"], refund);
    }
    for dispute_id in [&soon, raised[1]] {
        bank.grant(dispute_id).await;
    }
    assert_eq!(bank.post_all().await, ["credit principal 40000"; 2]);
}

#[tokio::test]
async fn a_fraud_complaint_waits_for_a_later_payment_that_it_names_by_its_id() {
    let bank = Bank::open().await;
    let reported =
        json!({ "reason_code": "unauthorised", "complained_at": ago(TimeDelta::hours(2)) });
    register(&bank.api, json!([{ "txn_id": "T" }]), reported)
        .await
        .expect(201);
    let report = json!({ "initiated_at": ago(TimeDelta::hours(1)) });
    bank.card("T", 40_000, report).await;
    assert_eq!(txn_ids(&bank.api, "/v1/disputes").await, ["T"]);
}

#[tokio::test]
async fn a_card_fraud_of_2027_has_the_credit_cards_deadline_until_it_is_assessed() {
    let bank = Bank::open().await;
    let dispute_id = bank.fraud("T", 40_000, of_2027()).await;
    assert_eq!(
        bank.dispute(&dispute_id).await["provisional_due_at"],
        "2027-01-06T18:30:00Z"
    );
    // It is now day 17.
    bank.db
        .run("UPDATE ops.disputes SET provisional_due_at = now() - interval '11 days'")
        .await;
    bank.start_pipeline(&[]).await;
    until("the deadline was breached", async || {
        count_entries(&bank, &dispute_id, "provisional_breached").await > 0
    })
    .await;
    assert_eq!(
        txn_ids(&bank.api, "/v1/disputes?provisional_overdue=true").await,
        ["T"]
    );

    bank.assess(&dispute_id, json!({ "cause": "bank" }))
        .await
        .expect(200);
    assert!(bank.dispute(&dispute_id).await["provisional_due_at"].is_null());
    assert_eq!(bank.post_all().await, NOTHING);
}

#[tokio::test]
async fn christmas_day_is_no_working_day() {
    let bank = Bank::open().await;
    let dispute_id = bank
        .fraud("T", 40_000, json!({ "initiated_at": on("12-23") }))
        .await;
    let findings =
        json!({ "cause": "third_party", "alerted_at": on("12-23"), "reported_at": on("12-29") });
    assert_eq!(
        bank.assess(&dispute_id, findings).await.expect(200)["customer_bears_paise"],
        0
    );
}

#[tokio::test]
async fn a_refund_that_would_end_the_compensation_needs_a_date_of_its_own() {
    let bank = Bank::open().await;
    for (txn_id, status) in [("A", "failed_debited"), ("B", "succeeded")] {
        bank.dispute_payment(txn_id, dated(status, "11-13")).await;
        for status_at in [Value::Null, json!(on("11-13"))] {
            let refunded = json!({ "refunded_paise": 250_000, "status_at": status_at });
            bank.report_again(txn_id, refunded)
                .await
                .invalid("status_at");
        }
        let refunded = json!({ "refunded_paise": 250_000, "status_at": on("11-20") });
        bank.update(txn_id, refunded.clone()).await;
        bank.update(txn_id, refunded).await;
        assert_eq!(bank.post_all().await, ["credit compensation 700"]);
    }
}

#[tokio::test]
async fn an_undated_correction_of_the_account_is_refused_and_not_ignored() {
    let bank = Bank::open().await;
    let account = |name: &str| json!({ "account_ref": name });
    let first = dated_with("failed_debited", "11-13", account("old"));
    bank.feed("T", first).await;
    let undated = bank.report("T", account("new")).await;
    undated.refused(409, "status_conflict");
    assert_eq!(bank.update("T", account("new")).await["account_ref"], "new");
    let replayed = bank.report("T", account("old")).await;
    assert_eq!(replayed.expect(200)["account_ref"], "new");
}
