//! The worked cases of docs/rules.md for unauthorised payments. Times are in India, and 25 December
//! 2026 is a holiday.

use chrono::{DateTime, TimeDelta, Utc};
use nivaran_domain::fact::{DisputeFact, Fact};
use nivaran_domain::time::ist_date;
use nivaran_domain::{
    Approval, Assessment, Case, Change, Dispute, DisputeId, Loss, Paise, Policy, Refusal, Rules,
    Surroundings, decide,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::steps::Person;

/// `2026-12-23` is noon on that day.
fn at(text: &str) -> DateTime<Utc> {
    let time = if text.len() == 10 { "T12:00:00" } else { "" };
    format!("{text}{time}+05:30").parse().unwrap()
}

fn typed<T: DeserializeOwned>(mut usual: Value, changes: Value) -> T {
    let members = usual.as_object_mut().unwrap();
    members.extend(changes.as_object().unwrap().clone());
    serde_json::from_value(usual).unwrap()
}

struct Fraud {
    case: Case,
    policy: Policy,
    now: DateTime<Utc>,
    facts: Vec<Fact>,
}

impl Fraud {
    fn reported(paise: i64, paid_on: &str, complained_on: &str) -> Self {
        let text = Rules::BUILT_IN.replace("holidays = [", "holidays = [2026-12-25,");
        let policy = Policy {
            rules: Rules::parse(&text).unwrap(),
            ..Policy::default()
        };
        let now = at(complained_on);
        let report = json!({
            "customer_id": "C1", "channel": "ecom", "amount_paise": paise,
            "initiated_at": at(paid_on), "status": "succeeded",
        });
        let report = Change::Report(typed(report, json!({})));
        let first = decide(
            &"T1".into(),
            None,
            &report,
            &Person::Admin.author(),
            &policy,
            now,
        );
        let mut fraud = Self {
            case: first.unwrap().case,
            policy,
            now,
            facts: Vec::new(),
        };
        let complaint = json!({ "txn_id": "T1", "reason_code": "unauthorised" });
        fraud
            .apply(Change::Raise(typed(complaint, json!({}))))
            .unwrap();
        fraud
            .apply(Change::StartClock {
                dispute_id: fraud.id(),
            })
            .unwrap();
        fraud
    }

    fn apply(&mut self, change: Change) -> Result<(), Refusal> {
        let author = Person::Admin.author();
        let decision = decide(
            &"T1".into(),
            Some(&self.case),
            &change,
            &author,
            &self.policy,
            self.now,
        )?;
        self.case = decision.case;
        self.facts.extend(decision.facts);
        Ok(())
    }

    fn dispute(&self) -> &Dispute {
        &self.case.disputes[0]
    }

    fn id(&self) -> DisputeId {
        self.dispute().dispute_id.clone()
    }

    fn report(&mut self, changes: Value) {
        let mut report = json!(self.case.transaction);
        let members = report.as_object_mut().unwrap();
        members.retain(|name, _| name != "txn_id" && name != "feed_record");
        let report = typed(report, changes);
        self.apply(Change::Report(report)).unwrap();
    }

    fn recover(&mut self, paise: i64) {
        self.report(json!({ "refunded_paise": paise }));
    }

    /// Unless `findings` say otherwise, a third party's fault on a savings account, with an alert
    /// at once.
    fn assess_among(&mut self, surroundings: Surroundings, findings: Value) -> Assessment {
        let usual = json!({
            "cause": "third_party", "account_type": "savings",
            "alerted_at": self.case.transaction.initiated_at,
        });
        let change = Change::Assess {
            dispute_id: self.id(),
            findings: typed(usual, findings),
            surroundings,
        };
        self.apply(change).unwrap();
        *self.dispute().assessment.clone().unwrap()
    }

    fn assess(&mut self, findings: Value) -> Assessment {
        self.assess_among(Surroundings::default(), findings)
    }

    fn bears(&mut self, findings: Value) -> Option<i64> {
        self.assess(findings).customer_bears().map(|paise| paise.0)
    }

    fn decide(&mut self, transition: Value) -> Result<Paise, Refusal> {
        let transition = typed(json!({ "status": "upheld" }), transition);
        self.apply(Change::Transition {
            dispute_id: self.id(),
            transition,
        })?;
        Ok(self.case.granted(self.dispute()))
    }

    /// The last day for provisional credit, and the last for the decision.
    fn last_days(&self) -> (Option<String>, String) {
        let last_day = |due_at| ist_date(due_at - TimeDelta::seconds(1)).to_string();
        let dispute = self.dispute();
        (
            dispute.provisional_due_at.map(last_day),
            last_day(dispute.tat_due_at),
        )
    }

    fn timers_at(&mut self, time: &str) -> Vec<DisputeFact> {
        self.now = at(time);
        self.facts.clear();
        self.apply(Change::FireTimers).unwrap();
        let facts = self.facts.iter().filter_map(|fact| match fact {
            Fact::Dispute(_, fact) => Some(fact.clone()),
            _ => None,
        });
        facts.collect()
    }
}

fn negligent(changes: Value) -> Value {
    typed(
        json!({ "cause": "customer", "cybercrime_reported_at": at("2027-01-05") }),
        changes,
    )
}

#[test]
fn until_2026_a_third_partys_fraud_costs_by_the_working_days_since_the_alert() {
    for (reported, rupees, account, bears) in [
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
        let mut fraud = Fraud::reported(rupees * 100, "2026-12-23", reported);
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
    let mut fraud = Fraud::reported(4_000_000, "2026-12-23", "2026-12-30");
    assert_eq!(
        fraud.assess(json!({})).reasoning,
        "The fault was a third party's, and the customer reported it 4 working days after the \
         alert. That is past 3 working days and within 7 working days, so the customer bears at \
         most ₹10,000.00, the cap for the account type savings. Source: Responsible Business \
         Conduct Directions 2025, paragraphs 67 to 73."
    );
}

#[test]
fn from_2027_it_is_free_for_five_calendar_days_from_the_payment() {
    let last_of_2026 = "2026-12-31T23:59:59";
    for (paid, reported, rule, bears) in [
        (
            "2027-01-04",
            "2027-01-09T23:59:59",
            "liability-2027",
            Some(0),
        ),
        ("2027-01-04", "2027-01-10T00:00:00", "liability-2027", None),
        (
            "2027-01-01T00:00:00",
            "2027-01-06",
            "liability-2027",
            Some(0),
        ),
        (
            last_of_2026,
            "2027-01-06",
            "liability-2025",
            Some(1_000_000),
        ),
    ] {
        let assessment = Fraud::reported(4_000_000, paid, reported).assess(json!({}));
        assert_eq!(
            (&*assessment.rule, assessment.customer_bears()),
            (rule, bears.map(Paise))
        );
    }
}

#[test]
fn in_both_regimes_the_customer_bears_only_their_own_fault_before_their_report() {
    for paid in ["2026-12-23", "2027-01-04"] {
        let mut fraud = Fraud::reported(4_000_000, paid, "2027-02-01");
        let earlier = at("2026-12-22");
        for (findings, bears) in [
            (json!({ "cause": "bank" }), 0),
            (json!({ "alerted_at": null }), 0),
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
fn each_regime_has_its_own_deadlines() {
    let days = |provisional: Option<&str>, decision: &str| {
        (provisional.map(str::to_owned), decision.to_owned())
    };
    let mut old = Fraud::reported(250_000, "2026-12-23", "2026-12-24");
    assert_eq!(old.last_days(), days(Some("2027-01-07"), "2027-03-24"));
    old.assess(json!({ "cross_border": true }));
    assert_eq!(old.last_days(), days(Some("2027-01-07"), "2027-03-24"));

    let mut new = Fraud::reported(250_000, "2027-01-04", "2027-01-06");
    assert_eq!(new.last_days(), days(None, "2027-02-20"));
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
        let fraud = Fraud::reported(250_000, "2026-12-23", complained);
        let mut facts = fraud.facts.iter();
        facts.any(|fact| matches!(fact, Fact::Dispute(_, DisputeFact::CalendarIncomplete(why)) if why.contains("2028")))
    };
    assert_eq!([warns("2027-12-18"), warns("2027-12-20")], [false, true]);
}

#[test]
fn provisional_credit_has_its_own_reminder_and_breach() {
    let mut fraud = Fraud::reported(250_000, "2027-01-04", "2027-01-06");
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
    assert!(fraud.case.credits.is_empty() && fraud.dispute().is_provisional_overdue(fraud.now));
}

#[test]
fn from_2027_provisional_credit_is_not_spendable_until_it_is_upheld() {
    for (paid, is_spendable) in [("2026-12-23", true), ("2027-01-04", false)] {
        let mut fraud = Fraud::reported(250_000, paid, "2027-01-06");
        let dispute_id = fraud.id();
        fraud
            .apply(Change::CreditProvisionally {
                dispute_id,
                amount: None,
            })
            .unwrap();
        let credit = &fraud.case.credits[0];
        assert_eq!(
            (credit.spendable, credit.value_date),
            (is_spendable, paid.parse().ok())
        );
        fraud.decide(json!({})).unwrap();
        assert!(fraud.case.credits.len() == 1 && fraud.case.credits[0].spendable);
    }
}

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
        let mut fraud = Fraud::reported(lost, "2027-01-04", "2027-01-06");
        fraud.recover(recovered);
        let assessment = fraud.assess(negligent(json!({})));
        assert_eq!(
            assessment.refund_paise,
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
    let portal = |day: &str| json!({ "cybercrime_reported_at": at(day) });
    for (paid, reported, findings, why) in [
        (
            "2027-01-04",
            "2027-01-10",
            portal("2027-01-05"),
            "reported to the bank within 5 days",
        ),
        (
            "2027-01-04",
            "2027-01-06",
            json!({ "cybercrime_reported_at": null }),
            "portal",
        ),
        (
            "2027-01-04",
            "2027-01-09",
            portal("2027-01-10"),
            "portal within 5 days",
        ),
        (
            "2027-01-04",
            "2027-01-06",
            json!({ "small_value_claimed_before": true }),
            "before",
        ),
        (
            "2028-01-01",
            "2028-01-02",
            portal("2028-01-02"),
            "does not cover the day",
        ),
        (
            "2026-12-31",
            "2027-01-02",
            portal("2027-01-02"),
            "bears what went before",
        ),
    ] {
        let mut fraud = Fraud::reported(1_000_000, paid, reported);
        fraud.now += TimeDelta::days(5);
        let assessment = fraud.assess(negligent(findings));
        assert_eq!(assessment.refund_paise, Some(Paise::ZERO), "{why}");
        assert!(
            assessment.reasoning.contains(why),
            "{}",
            assessment.reasoning
        );
    }
}

#[test]
fn a_complaints_payments_share_the_compensation_to_the_paisa() {
    let shares = |amounts: [i64; 3]| {
        [0, 1, 2].map(|own: usize| {
            // The payment that is assessed is always T1, so the others are named around it.
            let other = |position: usize| Loss {
                txn_id: format!("{}{position}", if position < own { "A" } else { "Z" }).into(),
                initiated_at: at("2027-01-04"),
                gross: Paise(amounts[position]),
                net: Paise(amounts[position]),
                is_not_the_customers: false,
                small_value_taken: Paise::ZERO,
            };
            let surroundings = Surroundings {
                other_losses: (0..3)
                    .filter(|&position| position != own)
                    .map(other)
                    .collect(),
                ..Surroundings::default()
            };
            let mut fraud = Fraud::reported(amounts[own], "2027-01-04", "2027-01-06");
            fraud
                .assess_among(surroundings, negligent(json!({})))
                .small_value_paise
                .0
        })
    };
    assert_eq!(shares([1_000_000; 3]), [833_333, 833_333, 833_334]);
    assert_eq!(
        shares([500_000, 1_500_000, 3_000_000]),
        [250_000, 750_000, 1_500_000]
    );
    assert_eq!(shares([500_000, 1_500_000, 3_000_001]), [0; 3]);
}

#[test]
fn an_uphold_grants_what_was_assessed_and_less_needs_a_note() {
    let assessed = || {
        let mut fraud = Fraud::reported(4_000_000, "2026-12-23", "2026-12-30");
        fraud.assess(json!({}));
        fraud
    };
    assert_eq!(assessed().decide(json!({})), Ok(Paise(3_000_000)));
    assert_eq!(
        assessed().decide(json!({ "amount_paise": 4_000_000 })),
        Ok(Paise(4_000_000))
    );
    let less = assessed().decide(json!({ "amount_paise": 1 }));
    assert!(matches!(less, Err(Refusal::Invalid { field: "note", .. })));
    assert_eq!(
        assessed().decide(json!({ "amount_paise": 1, "note": "Agreed." })),
        Ok(Paise(1))
    );

    let mut recovered = assessed();
    recovered.recover(500_000);
    assert_eq!(
        recovered.decide(json!({})),
        Err(Refusal::AssessmentOutdated(
            "the loss is now ₹35,000.00".into()
        ))
    );
    recovered.assess(json!({}));
    assert_eq!(recovered.decide(json!({})), Ok(Paise(2_500_000)));
}

#[test]
fn after_90_days_payment_is_due_and_nothing_is_paid_until_a_supervisor_says_so() {
    let mut fraud = Fraud::reported(4_000_000, "2026-12-23", "2026-12-30");
    fraud.assess(json!({ "cause": "customer" }));
    assert!(matches!(
        fraud.decide(json!({})),
        Err(Refusal::Invalid {
            field: "amount_paise",
            ..
        })
    ));
    let fired = fraud.timers_at("2027-03-31T00:00:00");
    assert!(matches!(
        fired[..],
        [
            _,
            DisputeFact::Breached {
                is_payment_due: true,
                ..
            }
        ]
    ));
    assert!(fraud.case.credits.is_empty());
    assert_eq!(fraud.decide(json!({})), Ok(Paise(4_000_000)));

    let mut newer = Fraud::reported(4_000_000, "2027-01-04", "2027-01-06");
    assert!(matches!(
        newer.timers_at("2027-06-01")[..],
        [DisputeFact::Breached {
            is_payment_due: false,
            ..
        }]
    ));
}

#[test]
fn a_share_allows_for_what_the_complaints_other_payments_have_or_cannot_have() {
    for (is_not_the_customers, taken, share) in [
        (false, 0, 1_250_000),
        (false, 2_000_000, 500_000),
        (true, 0, 2_125_000),
    ] {
        let other = Loss {
            txn_id: "T2".into(),
            initiated_at: at("2027-01-04"),
            gross: Paise(2_500_000),
            net: Paise(2_500_000),
            is_not_the_customers,
            small_value_taken: Paise(taken),
        };
        let surroundings = Surroundings {
            other_losses: vec![other],
            ..Surroundings::default()
        };
        let mut fraud = Fraud::reported(2_500_000, "2027-01-04", "2027-01-06");
        let assessment = fraud.assess_among(surroundings, negligent(json!({})));
        assert_eq!(assessment.refund_paise, Some(Paise(share)));
    }
}

#[test]
fn an_assessment_does_not_outlive_its_facts() {
    let assessed = || {
        let mut fraud = Fraud::reported(4_000_000, "2027-01-04", "2027-01-06");
        fraud.assess(negligent(json!({})));
        fraud
    };
    let mut proposed = assessed();
    proposed.policy.ombudsman_review = true;
    proposed.decide(json!({})).unwrap();
    proposed.recover(1_500_000);
    let approval = Approval {
        approve: true,
        note: None,
        proposed_at: None,
    };
    let change = Change::Approve {
        dispute_id: proposed.id(),
        approval,
    };
    let ombudsman = Person::Ombudsman.author();
    let approved = decide(
        &"T1".into(),
        Some(&proposed.case),
        &change,
        &ombudsman,
        &proposed.policy,
        proposed.now,
    );
    assert!(matches!(approved, Err(Refusal::ProposalOutdated(_))));

    let mut reopened = assessed();
    reopened.decide(json!({ "status": "withdrawn" })).unwrap();
    let dispute_id = reopened.id();
    let note = "A mistake.".into();
    reopened.apply(Change::Reopen { dispute_id, note }).unwrap();
    assert!(matches!(
        reopened.decide(json!({})),
        Err(Refusal::AssessmentOutdated(_))
    ));
    reopened.assess(negligent(json!({})));
    assert_eq!(reopened.decide(json!({})), Ok(Paise(2_500_000)));

    let mut undebited = assessed();
    undebited.report(json!({ "status": "failed_not_debited", "status_at": at("2027-01-05") }));
    undebited.assess(negligent(json!({})));
    undebited.report(json!({ "status": "succeeded", "status_at": at("2027-01-06") }));
    assert!(matches!(
        undebited.decide(json!({})),
        Err(Refusal::AssessmentOutdated(_))
    ));
}
