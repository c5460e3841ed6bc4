//! What the customer bears.

use nivaran_domain::{Change, ComplaintId, Paise, Reason, Registration};
use serde_json::json;

use super::{at, payment};
use crate::bank::Bank;

#[test]
fn until_2026_a_third_partys_fraud_costs_by_the_working_days_since_the_alert() {
    for (reported, rupees, account, bears) in [
        // The third working day, since Christmas Day is none.
        ("2026-12-29", 40_000, "savings", Some(0)),
        ("2026-12-30", 40_000, "savings", Some(10_000)),
        ("2026-12-30", 3_200, "basic", Some(3_200)),
        ("2026-12-30", 8_000, "savings", Some(8_000)),
        ("2026-12-30", 15_000, "savings", Some(10_000)),
        ("2026-12-30", 30_000, "savings", Some(10_000)),
        ("2026-12-30", 40_000, "basic", Some(5_000)),
        ("2026-12-30", 40_000, "ppi", Some(10_000)),
        ("2026-12-30", 40_000, "small_current", Some(10_000)),
        ("2026-12-30", 40_000, "small_credit_card", Some(10_000)),
        ("2026-12-30", 40_000, "other", Some(25_000)),
        ("2027-01-02", 40_000, "credit_card", Some(25_000)),
        ("2027-01-03", 40_000, "credit_card", Some(25_000)),
        ("2027-01-04", 40_000, "credit_card", None),
    ] {
        let mut fraud = Bank::with_fraud(rupees * 100, "2026-12-23", reported);
        let found = fraud.bears(json!({ "account_type": account }));
        assert_eq!(
            found,
            bears.map(|rupees| rupees * 100),
            "{reported} {rupees} {account}"
        );
    }
}

#[test]
fn the_reasoning_gives_the_count_the_rule_and_the_source() {
    let mut fraud = Bank::with_fraud(4_000_000, "2026-12-23", "2026-12-30");
    assert_eq!(
        fraud.assess(json!({})).reasoning(),
        "The fault was a third party's, and the customer reported it 4 working days after the \
         alert. That is past 3 working days and within 7 working days, so the customer bears at \
         most ₹10,000.00, the cap for the account type savings. Source: Responsible Business \
         Conduct Directions 2025, paragraphs 67 to 73."
    );
}

#[test]
fn from_2027_it_is_free_for_five_calendar_days_from_the_payment() {
    let (old, new) = ("liability-2025", "liability-2027");
    for (paid, reported, rule, bears) in [
        ("2027-01-04", "2027-01-09T23:59:59", new, Some(0)),
        ("2027-01-04", "2027-01-10T00:00:00", new, None),
        ("2027-01-01T00:00:00", "2027-01-06", new, Some(0)),
        ("2026-12-31T23:59:59", "2027-01-06", old, Some(1_000_000)),
    ] {
        let assessment = Bank::with_fraud(4_000_000, paid, reported).assess(json!({}));
        assert_eq!(
            (&*assessment.rule, assessment.customer_bears()),
            (rule, bears.map(Paise))
        );
    }
}

#[test]
fn in_both_regimes_the_customer_bears_only_their_own_fault_before_their_report() {
    for paid in ["2026-12-23", "2027-01-04"] {
        let mut fraud = Bank::with_fraud(4_000_000, paid, "2027-02-01");
        let earlier = at("2026-12-22");
        for (findings, bears) in [
            (json!({ "cause": "bank" }), 0),
            (json!({ "alerted_at": null, "never_alerted": true }), 0),
            (json!({ "cause": "customer" }), 4_000_000),
            (json!({ "cause": "customer", "reported_at": earlier }), 0),
        ] {
            assert_eq!(
                fraud.bears(findings.clone()),
                Some(bears),
                "{paid} {findings}"
            );
        }
    }
}

#[test]
fn a_complaint_of_fraud_may_name_a_later_payment_and_a_part_of_it() {
    let mut bank = Bank::new(payment(4_000_000, "2026-12-23T10:20:00"), at("2026-12-24"));
    let registration = Registration {
        complaint_id: ComplaintId::generate(),
        customer_id: "C1".into(),
        reason: Reason::Unauthorised,
        amount: Some(Paise(3_000_000)),
        description: None,
        complained_at: at("2026-12-23T10:00:00"),
        registered_by: "agent".into(),
        registered_by_id: None,
    };
    bank.apply(Change::RaiseRegistered(registration)).unwrap();
    assert_eq!(bank.bears(json!({ "cause": "customer" })), Some(0));
    assert_eq!(bank.decide(json!({})), Ok(Paise(3_000_000)));
}
