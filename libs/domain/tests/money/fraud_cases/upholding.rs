//! What an uphold grants and releases.

use nivaran_domain::{Paise, Refusal};
use serde_json::json;

use super::{at, negligent};
use crate::bank::{Bank, invalid_field};
use crate::steps::Step;

#[test]
fn from_2027_provisional_credit_is_not_spendable_until_it_is_upheld() {
    for (paid, is_spendable) in [("2026-12-23", true), ("2027-01-04", false)] {
        let mut fraud = Bank::with_fraud(250_000, paid, "2027-01-06");
        fraud.must(Step::CreditProvisionally(None));
        let credit = &fraud.case.postings[0];
        assert_eq!(
            (credit.spendable, credit.value_date),
            (is_spendable, paid.parse().ok())
        );
        fraud.decide(json!({})).unwrap();
        assert!(fraud.case.postings.len() == 1 && fraud.case.postings[0].spendable);
    }
}

#[test]
fn an_uphold_grants_what_was_assessed_and_less_needs_a_note() {
    let assessed = || {
        let mut fraud = Bank::with_fraud(4_000_000, "2026-12-23", "2026-12-30");
        fraud.assess(json!({}));
        fraud
    };
    assert_eq!(assessed().decide(json!({})), Ok(Paise(3_000_000)));
    assert_eq!(
        assessed().decide(json!({ "amount_paise": 4_000_000 })),
        Ok(Paise(4_000_000))
    );
    let less = assessed().decide(json!({ "amount_paise": 1 }));
    assert_eq!(invalid_field(less), "note");
    assert_eq!(
        assessed().decide(json!({ "amount_paise": 1, "note": "Agreed." })),
        Ok(Paise(1))
    );
}

#[test]
fn an_assessment_follows_the_facts_and_an_approval_is_for_one_amount() {
    let assessed = || {
        let mut fraud = Bank::with_fraud(4_000_000, "2027-01-04", "2027-01-06");
        fraud.assess(negligent(json!({})));
        fraud
    };
    let mut proposed = assessed();
    proposed.has_ombudsman = true;
    proposed.decide(json!({})).unwrap();
    proposed.recover(1_500_000);
    let approved = proposed.approve_all();
    assert!(matches!(approved, Err(Refusal::ProposalOutdated(_))));

    let mut reopened = assessed();
    reopened.decide(json!({ "status": "withdrawn" })).unwrap();
    reopened.recover(1_500_000);
    reopened.must(Step::Reopen(0));
    assert_eq!(reopened.decide(json!({})), Ok(Paise(2_125_000)));

    let mut undebited = assessed();
    undebited.report(json!({ "status": "failed_not_debited", "status_at": at("2027-01-05") }));
    undebited.assess(negligent(json!({})));
    undebited.report(json!({ "status": "succeeded", "status_at": at("2027-01-06") }));
    assert_eq!(undebited.decide(json!({})), Ok(Paise(2_500_000)));
}
