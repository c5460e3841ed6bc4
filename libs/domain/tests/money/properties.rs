//! Seeded property tests. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for a longer run, or for
//! another one.

use std::cell::RefCell;
use std::collections::BTreeSet;

use nivaran_domain::CreditKind::{Compensation, Principal, Provisional};
use nivaran_domain::CreditStatus::{Cancelled, Confirmed};
use nivaran_domain::Direction::{Credit, Debit};
use nivaran_domain::{
    Channel, DisputeStatus, Origin, Paise, Payment, PaymentStatus, Reason, Refusal,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner, contextualize_config};

use crate::bank::time;
use crate::desk::Desk;
use crate::steps::{
    SLOTS, Said, Step, amount, approvals, channel, first_report, fraud_life, life, reason, report,
};

pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let usual = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(contextualize_config(usual)).run(&strategy, |value| {
        property(value);
        Ok(())
    });
    if let Err(failure) = outcome {
        panic!("{failure}");
    }
}

/// Some reports, and the same reports shuffled.
fn two_orders() -> impl Strategy<Value = (Vec<Said>, Vec<Said>)> {
    // Whether an undated report is refused depends on what is known by then.
    let dated = |said: Said| Said {
        slot: said.slot.or(Some(0)),
        ..said
    };
    vec(report().prop_map(dated), 2..7)
        .prop_flat_map(|reports| (Just(reports.clone()), Just(reports).prop_shuffle()))
}

/// Whether two reports disagree about one instant: on the status, on the account, or on whether a
/// reversal is ours. Then their order may matter.
fn has_tie(desks: [&Desk; 2], sent: &[Said]) -> bool {
    let stored = desks.iter().flat_map(|desk| &desk.model.reports).map(|it| {
        let status = (it.status.as_str(), it.names.is_some());
        (it.at, status, it.account.as_deref())
    });
    let sent = sent.iter().map(|it| {
        let status = (it.status.as_str(), it.names.is_some());
        (time(it.slot.unwrap_or(0)), status, it.account)
    });
    let all = Vec::from_iter(stored.chain(sent));
    all.iter().any(|(at, status, account)| {
        all.iter().any(|(other_at, other_status, other_account)| {
            let accounts_differ =
                account.is_some() && other_account.is_some() && account != other_account;
            at == other_at && (status != other_status || accounts_differ)
        })
    })
}

/// Sends each report, and returns whether any was refused as a conflict. `None` if one raised the
/// refund of an instant that was on record, and was asked for the refund's own time.
fn send(desk: &mut Desk, reports: &[Said], after_each: fn(&mut Desk)) -> Option<bool> {
    let mut had_conflict = false;
    for said in reports {
        match desk.take(&Step::Report(said.clone())) {
            Err(Refusal::StatusConflict(_)) => had_conflict = true,
            Err(Refusal::Invalid {
                field: "status_at", ..
            }) if said.slot.is_some() => return None,
            _ => {}
        }
        after_each(desk);
    }
    Some(had_conflict)
}

/// The names of the rare turns that a life has taken.
pub fn taken<const N: usize>(turns: [(&'static str, bool); N]) -> Vec<&'static str> {
    let taken = turns.into_iter().filter(|(_, happened)| *happened);
    taken.map(|(name, _)| name).collect()
}

/// Takes each life through the desk and the model, pays everything, and checks that nobody is
/// short. Returns all the turns that the lives took, as seen after each step and at the end.
fn live_and_pay(
    lives: impl Strategy<Value = Vec<Step>>,
    turns_of_step: fn(&Desk) -> Vec<&'static str>,
    turns_of_life: fn(&Desk) -> Vec<&'static str>,
) -> BTreeSet<&'static str> {
    let reached = RefCell::new(BTreeSet::new());
    let strategy = (
        channel(),
        amount(),
        first_report(),
        approvals(),
        lives,
        0..SLOTS,
    );
    check(
        1500,
        strategy,
        |(channel, amount, first, (above, ombudsman), steps, paid_at)| {
            let mut desk = Desk::new(channel, amount, &first);
            desk.set_approvals(above, ombudsman);
            for step in &steps {
                // A refusal changes nothing, and many steps are refused.
                let _ = desk.take(step);
                reached.borrow_mut().extend(turns_of_step(&desk));
            }
            desk.pay_everything(paid_at);
            desk.check_nobody_is_short();
            reached.borrow_mut().extend(turns_of_life(&desk));
        },
    );
    reached.into_inner()
}

#[test]
fn nobody_gets_more_than_is_owed_and_once_all_is_paid_nobody_has_less() {
    let approvals = |desk: &Desk| {
        let proposal = desk
            .unfinished()
            .and_then(|it| it.pending_approval.as_ref());
        let is_half_way = proposal.is_some_and(|it| it.approved_by.is_some());
        taken([("both approvals were needed", is_half_way)])
    };
    let reached = live_and_pay(life(50), approvals, corners);
    let expected = Channel::ALL.len() + Reason::ALL.len() + 7 + 10;
    assert_eq!(reached.len(), expected, "only {reached:?}");
}

/// What a finished life has exercised: its channel, the reasons that were paid, the seven statuses,
/// and nine rare turns.
fn corners(desk: &Desk) -> Vec<&'static str> {
    let case = &desk.case;
    let paid = |kind| {
        case.postings(Credit)
            .filter(move |credit| credit.kind == kind && credit.status == Confirmed)
    };
    let is_paid_unasked = |kind| {
        paid(kind).any(|credit| {
            case.dispute(&credit.dispute_id)
                .is_some_and(|it| it.origin == Origin::Automatic)
        })
    };
    let rare = [
        ("a refund was paid unasked", is_paid_unasked(Principal)),
        (
            "compensation was paid unasked",
            is_paid_unasked(Compensation),
        ),
        (
            "a delay alone was compensated",
            paid(Compensation).count() > 0
                && (desk.model.disputes.iter()).any(|dispute| dispute.is_upheld_for_the_delay),
        ),
        (
            "a reversal was held",
            case.disputes.iter().any(|dispute| {
                (dispute.declined_because.as_ref()).is_some_and(|why| why.contains("supervisor"))
            }),
        ),
        ("compensation was topped up", paid(Compensation).count() > 1),
        (
            "a cut principal was paid",
            case.disputes
                .iter()
                .any(|dispute| case.paid(dispute) < case.granted(dispute)),
        ),
        ("it was overpaid", case.payment.overpaid_paise.is_positive()),
        (
            "our credits reversed it",
            case.payment.credit_id.is_some() && paid(Principal).count() > 1,
        ),
        (
            "a failed credit was paid",
            paid(Principal).any(|credit| credit.failures > 0),
        ),
    ];
    let mut corners = vec![case.payment.channel.as_str()];
    for dispute in &case.disputes {
        corners.push(dispute.status.as_str());
        corners.extend(
            case.paid(dispute)
                .is_positive()
                .then(|| dispute.reason_code.as_str()),
        );
    }
    corners.extend(taken(rare));
    corners
}

#[test]
fn provisional_credit_is_kept_as_far_as_it_is_granted_and_the_rest_is_taken_back() {
    let reached = live_and_pay(fraud_life(50), |_| Vec::new(), provisional_turns);
    assert_eq!(reached.len(), 7, "only {reached:?}");
}

fn provisional_turns(desk: &Desk) -> Vec<&'static str> {
    let case = &desk.case;
    let first = &case.disputes[0];
    let debited = desk.debits_on(first, |status| status == Confirmed);
    let kept = desk.model.disputes[0].kept();
    let paid = |kind| desk.sum(kind, &[Confirmed]) > 0;
    let is_rejected = first.status == DisputeStatus::Rejected;
    let failed = || case.postings(Debit).filter(|debit| debit.failures > 0);
    taken([
        (
            "a part was kept and a part debited",
            kept > 0 && debited > 0,
        ),
        (
            "it was debited and then refunded",
            debited > 0 && desk.credits_on(first, Principal, |status| status == Confirmed) > 0,
        ),
        (
            "a late rejection left it",
            is_rejected && desk.held_on(first) > 0,
        ),
        (
            "a failed debit was cancelled",
            failed().any(|debit| debit.status == Cancelled),
        ),
        (
            "it earned compensation",
            kept > 0 && paid(Compensation) && !paid(Principal),
        ),
        (
            "it reversed the payment",
            kept > 0 && case.payment.credit_id.is_some(),
        ),
        (
            "others returned the money too",
            paid(Provisional) && first.status == DisputeStatus::ReversedElsewhere,
        ),
    ])
}

/// What is overpaid depends on decisions too.
fn as_reported(payment: &Payment) -> Payment {
    Payment {
        overpaid_paise: Paise::ZERO,
        ..payment.clone()
    }
}

#[test]
fn any_order_of_the_same_reports_gives_the_same_payment() {
    let strategy = (channel(), amount(), first_report(), life(12), two_orders());
    check(
        1500,
        strategy,
        |(channel, amount, first, steps, (one_order, another))| {
            let mut one = Desk::new(channel, amount, &first);
            for step in &steps {
                let _ = one.take(step);
            }
            // A report can add a credit, so a pick must be fixed beforehand to mean the same one in
            // both orders.
            // Only one of those that share a ledger key can have been paid.
            let principals = (one.case.postings(Credit).filter(|it| it.kind == Principal))
                .take_while(|credit| credit.posting_id == credit.ledger_key)
                .count();
            let fixed = |reports: Vec<Said>| -> Vec<Said> {
                let fix = |said: Said| Said {
                    names: said.names.and_then(|pick| pick.checked_rem(principals)),
                    ..said
                };
                reports.into_iter().map(fix).collect()
            };
            let one_order = fixed(one_order);
            let another = fixed(another);
            let mut other = one.clone();
            let conflicts =
                send(&mut one, &one_order, |_| {}).zip(send(&mut other, &another, |_| {}));
            let Some(had_conflict) = conflicts.map(|(one, other)| one | other) else {
                return;
            };
            if has_tie([&one, &other], &one_order) {
                return;
            }

            let first = &one.case.payment;
            let second = &other.case.payment;
            if had_conflict {
                // A status dated after the reversal is refused if it comes second, and its details
                // with it.
                assert_eq!(
                    (first.status, first.status_at),
                    (second.status, second.status_at)
                );
                assert_eq!(first.status, PaymentStatus::Reversed);
            } else {
                assert_eq!(as_reported(first), as_reported(second));
            }

            let before = one.case.clone();
            send(&mut one, &another, |_| {});
            assert!(
                had_conflict || one.case == before,
                "repeating the reports changed something"
            );
        },
    );
}

#[test]
fn any_order_of_the_same_reports_pays_the_same_money() {
    let strategy = (
        channel(),
        amount(),
        first_report(),
        reason(),
        two_orders(),
        0..SLOTS,
    );
    check(
        1500,
        strategy,
        |(channel, amount, first, reason, (one_order, another), paid_at)| {
            let live = |reports: &[Said]| {
                let mut desk = Desk::new(channel, amount, &first);
                desk.must(Step::Raise(reason, None));
                let unnamed: Vec<_> = reports
                    .iter()
                    .map(|said| Said {
                        names: None,
                        // A status that follows the reversal is refused, and this with it.
                        compensated: said
                            .compensated
                            .filter(|_| said.status == PaymentStatus::Reversed),
                        ..said.clone()
                    })
                    .collect();
                send(&mut desk, &unnamed, Desk::run_worker)?;
                // Refused only if nothing was debited.
                let _ = desk.take(&Step::Uphold(None));
                desk.pay_everything(paid_at);
                desk.check_nobody_is_short();
                Some(desk)
            };
            let Some((one, other)) = live(&one_order).zip(live(&another)) else {
                return;
            };
            let paid =
                |desk: &Desk| [Principal, Compensation].map(|kind| desk.sum(kind, &[Confirmed]));
            assert!(has_tie([&one, &other], &one_order) || paid(&one) == paid(&other));
        },
    );
}
