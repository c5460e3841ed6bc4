//! The laws that hold after every change.

use std::cell::RefCell;
use std::collections::BTreeSet;

use nivaran_domain::CreditStatus::{Cancelled, Confirmed};
use nivaran_domain::Direction::{Credit, Debit, Release};
use nivaran_domain::PaymentStatus::FailedDebited;
use nivaran_domain::{Case, Change, DisputeStatus, Money, Paise, PerMoney, Refusal, Scope};

use super::lives::{any_step, lives};
use super::{holding, is_under_way, sum};
use crate::bank::Bank;
use crate::properties::{check, taken};
use crate::staff::answer;
use crate::steps::{Person, Step};

#[test]
fn an_approval_acts_once() {
    let approved = RefCell::new(BTreeSet::new());
    check(400, lives(40), |life| {
        life.live(|bank| {
            let Some(dispute) = bank.awaiting_approval() else {
                return;
            };
            let proposal = dispute.pending_approval.clone().unwrap();
            let approval = answer(&dispute.dispute_id, true);
            let mut bank = bank.clone();
            let mut approvals = 0;
            for person in [Person::SecondSupervisor, Person::Ombudsman] {
                if bank.apply_as(person, approval.clone()).is_ok() {
                    approvals += 1;
                    assert!(bank.apply_as(person, approval.clone()).is_err());
                }
            }
            let dispute = bank.case.dispute(&dispute.dispute_id).unwrap();
            if approvals == 0 || dispute.pending_approval.is_some() {
                return;
            }
            for person in [Person::SecondSupervisor, Person::Ombudsman, Person::Admin] {
                let again = bank.apply_as(person, approval.clone());
                assert!(matches!(again, Err(Refusal::NothingToApprove { .. })));
            }
            let ruling = serde_json::json!(proposal.ruling)["kind"].to_string();
            approved.borrow_mut().insert(ruling);
        });
    });
    assert_eq!(approved.borrow().len(), 4, "only {approved:?}");
}

#[test]
fn what_the_customer_holds_less_what_is_overpaid_never_exceeds_what_is_owed() {
    let reached = RefCell::new(BTreeSet::new());
    check(600, lives(50), |life| {
        let bank = life.live(|bank| {
            for case in bank.cases() {
                check_holdings(case, bank);
            }
        });
        reached.borrow_mut().extend(turns(&bank));
    });
    assert_eq!(reached.borrow().len(), 8, "only {reached:?}");
}

fn check_holdings(case: &Case, bank: &Bank) {
    let position = case.position(bank.policy.rules());
    let payment = &case.payment;
    for &money in Money::ALL {
        let account = &position[money];
        let to_come = sum(case, money, Credit, is_under_way);
        let dealt_with = sum(case, money, Debit, is_under_way) + account.written_off;
        let held = holding(case, money);
        assert_eq!(account.paid, held);
        assert!(
            held + to_come - dealt_with - account.overpaid <= account.owed,
            "too much {money}"
        );
        // Even if every debit fails, nothing more is offered to a customer who would have enough.
        let is_offered = sum(case, money, Credit, |it| it.is_unclaimed()).is_positive();
        assert!(!is_offered || held + to_come <= account.owed);
        // Nor is anything offered to be taken that they are owed.
        let is_asked_for = sum(case, money, Debit, |it| it.is_unclaimed()).is_positive();
        assert!(!is_asked_for || held + to_come - dealt_with >= account.owed);
    }
    assert!(position.principal.owed + payment.refunded_paise <= payment.amount_paise);
    assert_eq!(payment.overpaid_paise, position.overpaid());

    let mut live = case.postings.iter().filter(|it| it.status != Cancelled);
    let mut keys = BTreeSet::new();
    assert!(
        live.all(|it| it.amount_paise.is_positive() && keys.insert(&it.ledger_key)),
        "the ledger would refuse a posting"
    );
}

/// The rare turns that a life has taken.
fn turns(bank: &Bank) -> Vec<&'static str> {
    let cases = bank.cases();
    let postings = || cases.iter().flat_map(|case| &case.postings);
    let posted = |direction, money| {
        postings()
            .any(|it| (it.direction, it.kind.money(), it.status) == (direction, money, Confirmed))
    };
    let disputes = || cases.iter().flat_map(|case| &case.disputes);
    let recovered = || disputes().map(|it| it.recovered(Money::Principal));
    let assessments = disputes().flat_map(|it| &it.assessment);
    let shares = assessments.filter(|it| it.small_value_paise.is_positive());
    taken([
        ("principal was debited", posted(Debit, Money::Principal)),
        (
            "compensation was debited",
            posted(Debit, Money::Compensation),
        ),
        ("a hold was released", posted(Release, Money::Principal)),
        (
            "a write-off",
            recovered().any(|it| it.written_off.is_positive()),
        ),
        (
            "a recovery by hand",
            recovered().any(|it| it.by_hand.is_positive()),
        ),
        ("two payments shared", shares.count() > 1),
        (
            "a replacement was posted",
            postings().any(|it| it.ledger_key != it.posting_id && it.status == Confirmed),
        ),
        (
            "the worker reversed it",
            disputes().any(|it| it.status == DisputeStatus::AutoReversed),
        ),
    ])
}

#[test]
fn a_payment_that_is_owed_money_or_overpaid_is_on_a_work_list() {
    check(400, lives(50), |life| {
        life.live(|bank| {
            for case in bank.cases() {
                check_work_lists(case, bank);
            }
        });
    });
}

fn check_work_lists(case: &Case, bank: &Bank) {
    let rules = bank.policy.rules();
    let position = case.position(rules);
    let payment = &case.payment;
    let is_with_core_banking =
        |money, direction| sum(case, money, direction, is_under_way).is_positive();
    for &money in Money::ALL {
        let account = &position[money];
        let held = holding(case, money);
        if held < account.owed {
            assert!(
                is_with_core_banking(money, Credit),
                "{money} is not instructed"
            );
        }
        if held > account.owed + account.written_off {
            let is_listed =
                payment.overpaid_paise.is_positive() || is_with_core_banking(money, Debit);
            assert!(is_listed, "{money} is overpaid, and on no list");
        }
    }
    let has_running_clock = case.disputes.iter().any(|it| it.settled_at.is_none());
    let held = holding(case, Money::Principal);
    // What a debit has taken above what was paid is given back, and starts no clock.
    let took_too_much = case.disputes.iter().any(|it| case.paid(it) < Paise::ZERO);
    assert!(
        held >= position.principal.owed || has_running_clock || took_too_much,
        "the clock has stopped"
    );
    assert_eq!(
        payment.overpaid_paise.is_positive(),
        position.cause_of_overpayment().is_some() && case.dispute_to_recover_on(rules).is_some(),
        "a supervisor can see why it is overpaid, and act"
    );

    // A failed payment is owed whether or not anyone has decided so, unless a supervisor refuses.
    if payment.status == FailedDebited && held + payment.refunded_paise < payment.amount_paise {
        let is_refused = case.disputes.iter().any(|it| it.holds_reversal);
        let is_unattended = case
            .unattended(rules)
            .is_some_and(|it| it.owed().is_positive());
        let is_being_paid = is_with_core_banking(Money::Principal, Credit);
        assert!(
            has_running_clock || is_unattended || is_being_paid || is_refused,
            "a failed payment is on no list"
        );
    }
}

#[test]
fn settling_again_changes_nothing_even_with_the_customers_other_payments_at_hand() {
    check(300, lives(40), |life| {
        life.live(|bank| {
            bank.on_each_payment(|bank| {
                let Some(dispute_id) = bank.pick_dispute(0) else {
                    return;
                };
                let note = "Looked at.".into();
                let change = Change::Note { dispute_id, note };
                for scope in [Scope::Payment, Scope::Customer] {
                    let again = bank.ask(Person::Agent, &change, scope).unwrap();
                    assert_eq!(again.facts[1..], [], "{scope:?}");
                    assert_eq!(again.case, bank.case, "{scope:?}");
                }
            });
        });
    });
}

#[test]
fn a_customer_is_never_owed_more_than_one_frauds_small_value_compensation() {
    check(300, lives(40), |life| {
        life.live(|bank| {
            let disputes = bank.cases().into_iter().flat_map(|case| &case.disputes);
            let sharing = disputes.filter(|it| it.small_value_terms().is_some());
            let shares = sharing.map(|it| {
                (
                    it.fraud_day(),
                    it.assessment.as_ref().unwrap().small_value_paise,
                )
            });
            let shares = Vec::from_iter(shares.filter(|(_, share)| share.is_positive()));
            assert!(shares.iter().all(|(day, _)| *day == shares[0].0));
            let in_all: Paise = shares.iter().map(|(_, share)| *share).sum();
            assert!(in_all <= Paise(2_500_000));
        });
    });
}

/// The earlier release is taken to have paid no compensation, and to have owed none.
#[test]
fn figures_that_a_migration_has_kept_move_no_money_and_break_no_law() {
    let later_steps = proptest::collection::vec(any_step(), 0..15);
    check(300, (lives(10), later_steps), |(life, later_steps)| {
        let mut bank = life.live(|_| {});
        let case = &mut bank.case;
        case.postings
            .retain(|it| it.kind.money() == Money::Principal);
        let is_settled = case
            .disputes
            .iter()
            .all(|it| it.settled_at.is_some() && it.recoveries.is_none());
        if !is_settled || case.postings.iter().any(|it| is_under_way(it.status)) {
            return;
        }
        for place in 0..case.disputes.len() {
            case.disputes[place].kept_figures = Some(PerMoney {
                principal: case.paid(&case.disputes[place]),
                compensation: Paise::ZERO,
            });
        }
        let postings = bank.postings();
        bank.must(Step::FireTimers);
        assert_eq!(bank.postings(), postings);
        for step in &later_steps {
            let _ = bank.take(step);
            let mut disputes = bank.case.disputes.iter();
            if disputes.all(|it| it.kept_figures.is_none()) {
                check_holdings(&bank.case, &bank);
                check_work_lists(&bank.case, &bank);
            }
        }
    });
}
