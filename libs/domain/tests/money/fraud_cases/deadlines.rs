//! The deadlines, and what happens when they pass.

use nivaran_domain::DisputeStatus::Withdrawn;
use nivaran_domain::fact::{DisputeFact, Fact};
use nivaran_domain::{Paise, Refusal};
use serde_json::json;

use super::at;
use crate::bank::{Bank, invalid_field};
use crate::steps::{Person, Step};

#[test]
fn each_regime_has_its_own_deadlines() {
    let days = |provisional: Option<&str>, decision: &str| {
        (provisional.map(str::to_owned), decision.to_owned())
    };
    let mut old = Bank::with_fraud(250_000, "2026-12-23", "2026-12-24");
    assert_eq!(old.last_days(), days(Some("2027-01-07"), "2027-03-24"));
    old.assess(json!({ "cross_border": true }));
    assert_eq!(old.last_days(), days(Some("2027-01-07"), "2027-03-24"));

    let mut new = Bank::with_fraud(250_000, "2027-01-04", "2027-01-06");
    assert_eq!(new.last_days(), days(Some("2027-01-11"), "2027-02-20"));
    new.assess(json!({ "account_type": "credit_card" }));
    assert_eq!(new.last_days(), days(Some("2027-01-11"), "2027-02-20"));
    new.assess(json!({ "account_type": "small_credit_card", "cross_border": true }));
    assert_eq!(new.last_days(), days(Some("2027-01-11"), "2027-03-07"));
    new.assess(json!({}));
    assert_eq!(new.last_days(), days(None, "2027-02-20"));
    assert_eq!(new.dispute().tat_rule, "unauthorised-45");
}

#[test]
fn a_deadline_in_a_year_without_holidays_says_so() {
    let warns = |complained| {
        let fraud = Bank::with_fraud(250_000, "2026-12-23", complained);
        let mut facts = fraud.facts.iter();
        facts.any(|fact| matches!(fact, Fact::Dispute(_, DisputeFact::CalendarIncomplete(why)) if why.contains("2028")))
    };
    assert_eq!([warns("2027-12-18"), warns("2027-12-20")], [false, true]);
}

#[test]
fn provisional_credit_has_its_own_reminder_and_breach() {
    let mut fraud = Bank::with_fraud(250_000, "2027-01-04", "2027-01-06");
    fraud.assess(json!({ "account_type": "credit_card" }));
    let due_at = at("2027-01-12T00:00:00");
    assert!(
        fraud
            .timers_at("2027-01-11T17:59:59")
            .iter()
            .all(|fact| matches!(fact, DisputeFact::ReversalDeclined(_)))
    );
    assert_eq!(
        fraud.timers_at("2027-01-11T18:00:00"),
        [DisputeFact::ProvisionalDueSoon { due_at }]
    );
    assert_eq!(
        fraud.timers_at("2027-01-12T00:00:00"),
        [DisputeFact::ProvisionalBreached { due_at }]
    );
    assert_eq!(fraud.timers_at("2027-01-13"), []);
    assert!(fraud.case.postings.is_empty() && fraud.dispute().is_provisional_overdue(fraud.now));
}

#[test]
fn after_90_days_payment_is_due_and_nothing_is_paid_until_a_supervisor_says_so() {
    let breach = |bank: &Bank, is_payment_due| DisputeFact::Breached {
        due_at: bank.dispute().tat_due_at,
        is_payment_due,
    };
    let mut fraud = Bank::with_fraud(4_000_000, "2026-12-23", "2026-12-30");
    fraud.assess(json!({ "cause": "customer" }));
    assert_eq!(invalid_field(fraud.decide(json!({}))), "amount_paise");
    let fired = fraud.timers_at("2027-03-31T00:00:00");
    assert_eq!(fired[1..], [breach(&fraud, true)]);
    assert!(fraud.case.postings.is_empty());
    let rejection = json!({ "status": "rejected", "note": "Their own fault." });
    assert_eq!(fraud.decide(rejection), Err(Refusal::PaymentDue));
    let part = json!({ "amount_paise": 100, "note": "A gesture." });
    assert_eq!(fraud.decide(part), Err(Refusal::PaymentDue));
    let (_, withdrawal) = fraud.change_for(&Step::Move(Withdrawn)).unwrap();
    let refusal = fraud.apply_as(Person::Agent, withdrawal);
    assert_eq!(refusal, Err(Refusal::WithdrawalOpposed));
    assert_eq!(fraud.decide(json!({})), Ok(Paise(4_000_000)));

    let mut newer = Bank::with_fraud(4_000_000, "2027-01-04", "2027-01-06");
    newer.assess(json!({}));
    assert_eq!(newer.timers_at("2027-06-01"), [breach(&newer, false)]);
}
