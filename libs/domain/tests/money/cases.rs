//! Rare turns, each with its right figures. The payment is ₹2,500, so a quarter is ₹625. Slot 4
//! falls on 14 November, the first late day, slot 7 on the 15th and slot 20 on the 20th.

use nivaran_domain::Channel::{Imps, UpiP2p};
use nivaran_domain::DisputeStatus::{
    AutoReversed, Investigating, Open, Rejected, ReversedElsewhere, Upheld, Withdrawn,
};
use nivaran_domain::Reason::{
    AmountMismatch, CreditNotReceived, Duplicate, FailedButDebited, Unauthorised,
};
use nivaran_domain::TransactionStatus::{FailedDebited, Pending, Reversed, Succeeded};
use nivaran_domain::{Channel, Refusal, TransactionStatus};

use crate::desk::{Desk, time};
use crate::steps::Step::{Claim, Confirm, Move, Raise, Report, Uphold};
use crate::steps::{Quarters, Said, Slot, Step};

pub fn said(status: TransactionStatus, slot: Slot) -> Said {
    Said {
        status,
        slot: Some(slot),
        refunded: None,
        account: None,
        names: None,
    }
}

pub fn refund(status: TransactionStatus, slot: Slot, quarters: Quarters) -> Step {
    Report(Said {
        refunded: Some(quarters),
        ..said(status, slot)
    })
}

fn naming(credit: usize, slot: Slot) -> Step {
    Report(Said {
        names: Some(credit),
        ..said(Reversed, slot)
    })
}

pub fn after(
    channel: Channel,
    status: TransactionStatus,
    steps: impl IntoIterator<Item = Step>,
) -> Desk {
    let mut desk = Desk::new(channel, 250_000, &said(status, 0));
    steps.into_iter().for_each(|step| desk.must(step));
    desk
}

pub fn credits(desk: &Desk) -> Vec<String> {
    let credits = desk.case.credits.iter();
    credits
        .map(|credit| {
            format!(
                "{} {} {}",
                credit.kind, credit.amount_paise.0, credit.status
            )
        })
        .collect()
}

#[test]
fn a_principal_that_was_cut_is_topped_up_when_the_credit_beside_it_is_cancelled() {
    let both_upheld = [
        Raise(FailedButDebited, None),
        Uphold(Some(1)),
        Raise(Duplicate, None),
        Uphold(None),
    ];
    let mut desk = after(Imps, Pending, both_upheld);
    desk.must(refund(Pending, 1, 1));
    desk.must(Report(said(Succeeded, 2)));
    assert_eq!(
        credits(&desk),
        [
            "principal 62500 cancelled",
            "principal 187500 cancelled",
            "principal 125000 instructed",
            "principal 62500 instructed"
        ]
    );
}

#[test]
fn a_reversal_is_final_even_if_one_of_our_parts_is_then_named_at_its_time() {
    let steps = [
        Raise(Duplicate, Some(1)),
        Uphold(None),
        Claim(0),
        Raise(Duplicate, None),
    ];
    let mut desk = after(Imps, Succeeded, steps.clone());
    desk.must(Report(said(Reversed, 7)));
    desk.must(naming(0, 7));
    assert_eq!(
        (desk.case.transaction.status, desk.case.disputes[1].status),
        (Reversed, ReversedElsewhere)
    );

    // The other way round, the second report only repeats the first.
    let mut desk = after(Imps, Succeeded, steps);
    desk.must(naming(0, 7));
    desk.must(Report(said(Reversed, 7)));
    assert_eq!(
        (desk.case.transaction.status, desk.under_review.len()),
        (Succeeded, 0)
    );
}

#[test]
fn a_success_that_others_reversed_earns_nothing_even_if_our_refund_was_claimed() {
    let steps = [
        Raise(FailedButDebited, None),
        Uphold(None),
        Claim(0),
        Report(said(Reversed, 20)),
    ];
    assert_eq!(
        credits(&after(Imps, Succeeded, steps)),
        ["principal 250000 claimed"]
    );
}

#[test]
fn an_undated_report_cannot_date_a_failed_payments_refund_at_its_start() {
    let mut desk = after(
        Imps,
        Pending,
        [
            Report(said(FailedDebited, 1)),
            Raise(FailedButDebited, None),
        ],
    );
    for status in [Pending, Succeeded, FailedDebited] {
        let refusal = desk.take(&Report(Said {
            slot: None,
            refunded: Some(4),
            ..said(status, 0)
        }));
        assert!(
            matches!(
                refusal,
                Err(Refusal::Invalid {
                    field: "status_at",
                    ..
                })
            ),
            "{status}"
        );
    }
}

#[test]
fn a_file_that_repeats_our_reversal_without_its_credit_opens_no_review() {
    let mut desk = after(
        Imps,
        FailedDebited,
        [
            Raise(FailedButDebited, None),
            Uphold(None),
            Claim(0),
            naming(0, 8),
        ],
    );
    for slot in [7, 8, 20] {
        desk.must(Report(said(Reversed, slot)));
    }
    assert_eq!(
        (desk.case.transaction.status_at, desk.under_review.len()),
        (time(7), 0)
    );

    desk.must(Report(said(Reversed, 4)));
    assert_eq!(
        (desk.case.transaction.status_at, desk.under_review.len()),
        (time(4), 1),
        "a day before ours"
    );
}

#[test]
fn a_reversal_that_names_our_credit_takes_no_compensation_away() {
    let upheld_over_success = [
        Raise(CreditNotReceived, None),
        Uphold(None),
        Claim(0),
        Confirm(0, 20),
    ];
    let failed_after_we_paid = [
        Raise(AmountMismatch, None),
        Uphold(None),
        Claim(0),
        Confirm(0, 20),
        Report(said(FailedDebited, 25)),
    ];
    for mut desk in [
        after(Imps, Succeeded, upheld_over_success),
        after(Imps, Succeeded, failed_after_we_paid),
    ] {
        desk.must(naming(0, 7));
        assert_eq!(
            credits(&desk),
            [
                "principal 250000 confirmed",
                "compensation 70000 instructed"
            ]
        );
        assert_eq!(
            (desk.case.transaction.status, desk.under_review.len()),
            (Reversed, 0)
        );
    }
}

#[test]
fn a_success_that_a_supervisor_overruled_ends_the_refund_only_if_it_follows_a_newer_failure() {
    let mut desk = after(
        Imps,
        Succeeded,
        [
            Raise(CreditNotReceived, None),
            Uphold(None),
            Report(said(Succeeded, 9)),
        ],
    );
    assert_eq!(desk.case.disputes[0].status, Upheld);
    desk.must(Report(said(FailedDebited, 7)));
    assert_eq!(
        (desk.case.disputes[0].status, credits(&desk)),
        (Investigating, vec!["principal 250000 cancelled".into()])
    );
}

#[test]
fn a_cancelled_credit_that_was_paid_all_the_same_is_not_paid_again() {
    let mut desk = after(UpiP2p, FailedDebited, [Raise(FailedButDebited, None)]);
    desk.run_worker();
    desk.must(Report(said(Succeeded, 2)));
    desk.must(naming(0, 3));
    assert_eq!(
        (desk.case.transaction.status, desk.case.disputes[0].status),
        (Reversed, ReversedElsewhere)
    );
    assert_eq!(
        (credits(&desk), desk.under_review.len()),
        (vec!["principal 250000 cancelled".into()], 1)
    );
}

#[test]
fn a_failed_payment_that_others_refunded_late_earns_compensation_while_a_dispute_stands() {
    let mut desk = after(
        Imps,
        FailedDebited,
        [Raise(FailedButDebited, None), refund(FailedDebited, 7, 1)],
    );
    assert_eq!(credits(&desk), ["compensation 20000 instructed"]);
    desk.must(Move(Withdrawn));
    assert_eq!(credits(&desk), ["compensation 20000 cancelled"]);

    desk.must(refund(FailedDebited, 20, 4));
    assert_eq!(
        desk.take(&Raise(Duplicate, None)),
        Err(Refusal::AlreadyRefunded)
    );
    desk.must(Raise(FailedButDebited, None));
    assert_eq!(
        (desk.case.disputes[1].status, &credits(&desk)[1]),
        (ReversedElsewhere, &"compensation 70000 instructed".into())
    );
}

#[test]
fn a_dispute_that_reopens_when_another_ends_is_reversed_by_the_worker_and_by_nobody_else() {
    let steps = [
        Raise(FailedButDebited, None),
        Uphold(Some(1)),
        Raise(Duplicate, None),
        Report(said(Succeeded, 1)),
        Report(said(FailedDebited, 2)),
        Step::RunWorker,
        Move(Withdrawn),
    ];
    let mut desk = after(UpiP2p, Pending, steps);
    assert_eq!(desk.case.disputes[0].status, Investigating);
    desk.must(Step::FireTimers);
    assert_eq!(desk.case.disputes[0].status, AutoReversed);
    assert_eq!(
        credits(&desk),
        ["principal 62500 cancelled", "principal 250000 instructed"]
    );
}

#[test]
fn a_dispute_that_found_nothing_to_refund_is_reversed_once_a_debit_has_made_room() {
    let rejected_after_provisional_credit = [
        Raise(Unauthorised, None),
        Step::CreditProvisionally(None),
        Claim(0),
        Confirm(0, 1),
        Move(Rejected),
        Report(said(FailedDebited, 2)),
    ];
    let mut desk = after(UpiP2p, Succeeded, rejected_after_provisional_credit);
    desk.must(Step::ClaimDebit(0));
    desk.must(Raise(FailedButDebited, None));
    // So the customer holds the provisional credit again when the worker judges.
    desk.must(Step::FailDebit(0));
    desk.run_worker();
    assert_eq!(desk.case.disputes[1].status, Open);

    desk.must(Step::ClaimDebit(0));
    desk.run_worker();
    assert_eq!(desk.case.disputes[1].status, AutoReversed);
    assert_eq!(
        credits(&desk),
        [
            "provisional 250000 confirmed",
            "principal 250000 instructed"
        ]
    );
}

#[test]
fn naming_a_credit_that_was_paid_long_before_does_not_move_the_reversal_later() {
    let first_paid = [
        Raise(Duplicate, Some(3)),
        Uphold(None),
        Claim(0),
        Confirm(0, 0),
    ];
    let second_named = [
        Raise(Duplicate, None),
        Uphold(None),
        naming(1, 1),
        naming(0, 7),
    ];
    let desk = after(Imps, Succeeded, first_paid.into_iter().chain(second_named));
    assert_eq!(
        (
            desk.case.transaction.status,
            desk.case.transaction.status_at
        ),
        (Reversed, time(1))
    );
}
