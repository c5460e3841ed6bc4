//! The order in which facts arrive does not change what is owed.

use std::cell::Cell;

use nivaran_domain::fact::{DisputeFact, Fact};
use nivaran_domain::{Cause, CreditKind, DisputeStatus, Money, Paise, PaymentStatus};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::lives::{lives, part};
use crate::bank::Bank;
use crate::properties::check;
use crate::steps::{SLOTS, Said, Step, report, said};

/// Of each kind of money on each payment: what is owed.
fn owed(bank: &Bank) -> Vec<[Paise; 2]> {
    let positions = (bank.cases().into_iter()).map(|case| case.position(bank.policy.rules()));
    Vec::from_iter(
        positions.map(|it| [Money::Principal, Money::Compensation].map(|money| it[money].owed)),
    )
}

/// Sends the reports, and returns whether their order may matter all the same: one was refused, or
/// has taken a whole refund away, so that its dispute needs a new decision.
fn send(bank: &mut Bank, reports: &[Said]) -> bool {
    // If others have repaid it, that matters only to a report that the refund was paid too.
    let names_a_credit = reports.iter().any(|said| said.names.is_some());
    let undoes_a_decision = |fact: &Fact| {
        matches!(fact, Fact::Dispute(_, DisputeFact::StatusChanged { from, to, .. })
            if from.is_granted() && (to.is_unfinished() || names_a_credit))
    };
    let mut may_matter = false;
    for said in reports {
        may_matter |= bank.take(&Step::Report(said.clone())).is_err();
        may_matter |= bank.facts.iter().any(undoes_a_decision);
    }
    may_matter
}

#[test]
fn reports_commute_with_each_other() {
    let two_orders = vec(report(), 2..5).prop_flat_map(|mut reports| {
        // No two are of one instant, and none names a credit that another may bring about.
        for (place, said) in (0..).zip(&mut reports) {
            said.slot = Some(said.slot.unwrap_or(0) / 5 * 5 + place);
            said.names = said.names.map(|_| 0);
        }
        (Just(reports.clone()), Just(reports).prop_shuffle())
    });
    let compared = Cell::new(0);
    check(
        800,
        (lives(20), two_orders),
        |(life, (one_order, another))| {
            let mut one = life.live(|_| {});
            one.now = one
                .now
                .max(one.case.payment.initiated_at + chrono::TimeDelta::days(15));
            let names_nothing = |said: &Said| one.report_of(said).is_none();
            if one_order.iter().any(names_nothing) {
                return;
            }
            let mut other = one.clone();
            if send(&mut one, &one_order) | send(&mut other, &another) {
                return;
            }
            compared.set(compared.get() + 1);
            let story = |bank: &Bank| {
                let payment = &bank.case.payment;
                (payment.status, payment.status_at, payment.refunded_paise)
            };
            assert_eq!((story(&one), owed(&one)), (story(&other), owed(&other)));
        },
    );
    assert!(compared.get() > 100, "only {compared:?}");
}

#[test]
fn a_refund_by_others_commutes_with_a_decision() {
    let decision = prop_oneof![
        3 => part().prop_map(|part| vec![Step::Uphold(part)]),
        3 => select(Cause::ALL).prop_map(|cause| vec![Step::Assess(cause), Step::Uphold(None)]),
        1 => Just(vec![Step::Move(DisputeStatus::Rejected)]),
        1 => Just(vec![Step::CreditProvisionally(None)]),
    ];
    let refund = (0..SLOTS, 0..=4_u8, prop::option::of(Just(20_000)));
    let compared = Cell::new(0);
    check(
        1200,
        (lives(15), decision, refund),
        |(life, decision, (slot, part, compensated))| {
            let mut decided_first = life.live(|_| {});
            let unfinished = |bank: &Bank| bank.unfinished().map(|it| it.dispute_id.clone());
            let to_decide = unfinished(&decided_first);
            if to_decide.is_none() || decided_first.awaiting_approval().is_some() {
                return;
            }
            let refund = Step::Report(Said {
                refunded: Some(part),
                compensated,
                // Any other status beats it, so it says nothing but the refund.
                ..said(PaymentStatus::Pending, slot)
            });
            let decide = |bank: &mut Bank| {
                let mut steps = decision.iter().chain([&Step::ApproveAll]);
                steps.all(|step| bank.take(step).is_ok())
            };
            let mut refunded_first = decided_first.clone();
            if !decide(&mut decided_first) {
                return;
            }
            // A refund that takes the time of a stored report is asked for its own.
            if decided_first.take(&refund).is_err() | refunded_first.take(&refund).is_err() {
                return;
            }
            // A refund may end the dispute, and leave nothing to decide. Whoever typed an amount that
            // no longer fits is told so, and thinks again.
            let has_ended = unfinished(&refunded_first) != to_decide;
            let is_rejection = matches!(decision[..], [Step::Move(_)]);
            // A dispute that the refund has ended still stands, as a rejected one does not.
            if (has_ended && is_rejection) || (!has_ended && !decide(&mut refunded_first)) {
                return;
            }
            compared.set(compared.get() + 1);
            let (one, other) = (decided_first.position(), refunded_first.position());
            assert_eq!(one.principal.owed, other.principal.owed);
            // Provisional credit stops the count of late days only if it is upheld.
            let mut postings = decided_first.case.postings.iter();
            if !has_ended || postings.all(|it| it.kind != CreditKind::Provisional) {
                assert_eq!(owed(&decided_first), owed(&refunded_first));
            }
        },
    );
    assert!(compared.get() > 100, "only {compared:?}");
}
