//! Small-value compensation.

use chrono::TimeDelta;
use nivaran_domain::{DisputeStatus, Paise};
use serde_json::json;

use super::{at, negligent};
use crate::bank::Bank;
use crate::steps::Step;

#[test]
fn small_value_compensation_is_85_percent_of_what_is_still_lost_up_to_25000_rupees() {
    for (lost, recovered, refund) in [
        (4_000_000, 0, 2_500_000),
        (4_000_000, 1_500_000, 2_125_000),
        (1_234_567, 0, 1_049_382),
        (10, 0, 9),
        (5_000_000, 0, 2_500_000),
        (5_000_001, 0, 0),
        (6_000_000, 2_000_000, 0),
    ] {
        let mut fraud = Bank::with_fraud(lost, "2027-01-04", "2027-01-06");
        fraud.recover(recovered);
        let assessment = fraud.assess(negligent(json!({})));
        assert_eq!(
            assessment.refund(),
            Some(Paise(refund)),
            "{lost} {recovered}"
        );
        assert_eq!(
            assessment.customer_bears(),
            Some(Paise(lost - recovered - refund))
        );
    }
}

#[test]
fn small_value_compensation_needs_each_of_its_conditions() {
    let assert_none = |paid, reported, findings, why: &str| {
        let mut fraud = Bank::with_fraud(1_000_000, paid, reported);
        fraud.now += TimeDelta::days(5);
        let assessment = fraud.assess(negligent(findings));
        let reasoning = assessment.reasoning();
        assert!(reasoning.contains(why), "{reasoning}");
        assert_eq!(assessment.refund(), Some(Paise::ZERO), "{why}");
    };
    // The days of the payment, of the report to the bank, and of the report to the portal.
    for ([paid, reported, portal], why) in [
        (
            ["2027-01-04", "2027-01-10", "2027-01-05"],
            "reported to the bank within 5 days",
        ),
        (
            ["2027-01-04", "2027-01-09", "2027-01-10"],
            "portal within 5 days",
        ),
        (
            ["2028-01-01", "2028-01-02", "2028-01-02"],
            "does not cover the day",
        ),
        (
            ["2026-12-31", "2027-01-02", "2027-01-02"],
            "bears what went before",
        ),
    ] {
        let findings = json!({ "cybercrime_reported_at": at(portal) });
        assert_none(paid, reported, findings, why);
    }
    for (findings, why) in [
        (json!({ "cybercrime_reported_at": null }), "portal"),
        (json!({ "small_value_claimed_before": true }), "before"),
    ] {
        assert_none("2027-01-04", "2027-01-06", findings, why);
    }
}

/// Payments of 4 January, each complained of on the 6th.
fn fraud_of(amounts: &[i64]) -> Bank {
    let mut bank = Bank::with_fraud(amounts[0], "2027-01-04", "2027-01-06");
    for &paise in &amounts[1..] {
        bank.add_fraud(paise, "2027-01-04");
    }
    bank
}

fn refunds(bank: &Bank) -> Vec<i64> {
    let assessments = (bank.cases().into_iter()).flat_map(|case| &case.disputes[0].assessment);
    assessments.map(|it| it.refund().unwrap().0).collect()
}

#[test]
fn the_payments_of_a_fraud_share_the_compensation_to_the_paisa() {
    for (amounts, shares) in [
        (vec![1_000_000; 3], vec![833_333, 833_333, 833_334]),
        (
            vec![500_000, 1_500_000, 3_000_000],
            vec![250_000, 750_000, 1_500_000],
        ),
        (vec![500_000, 1_500_000, 3_000_001], vec![0; 3]),
        (vec![1_000_000; 2], vec![850_000; 2]),
        (vec![3_000_000; 2], vec![0; 2]),
    ] {
        let mut bank = fraud_of(&amounts);
        bank.on_each_payment(|bank| drop(bank.assess(negligent(json!({})))));
        assert_eq!(refunds(&bank), shares);
    }
}

#[test]
fn a_reopened_dispute_has_the_share_that_the_facts_now_give() {
    let mut bank = fraud_of(&[2_000_000]);
    bank.assess(negligent(json!({})));
    bank.must(Step::Move(DisputeStatus::Rejected));
    bank.add_fraud(4_000_000, "2027-01-04");
    bank.turn_to("T1");
    bank.must(Step::Reopen(0));
    assert_eq!(refunds(&bank), [0]);
}
