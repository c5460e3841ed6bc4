//! Rare sequences of events, each with the figures that it must give. The payment is ₹2,500, so a
//! quarter is ₹625. Slot 4 falls on 14 November, the first late day, slot 7 on the 15th and slot 20
//! on the 20th.

use nivaran_domain::Channel::{Imps, UpiP2p};
use nivaran_domain::DisputeStatus::{
    AutoReversed, Investigating, Rejected, ReversedElsewhere, Upheld, Withdrawn,
};
use nivaran_domain::PaymentStatus::{FailedDebited, Pending, Reversed, Succeeded};
use nivaran_domain::Reason::{
    AmountMismatch, CreditNotReceived, Duplicate, FailedButDebited, Unauthorised,
};
use nivaran_domain::{Channel, Direction, PaymentStatus, Posting, Refusal};

use crate::bank::{invalid_field, time};
use crate::desk::Desk;
use crate::steps::Step::{Claim, Confirm, Move, Raise, Report, Uphold};
use crate::steps::{Quarters, Said, Slot, Step, said};

pub fn refund(status: PaymentStatus, slot: Slot, quarters: Quarters) -> Step {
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
    status: PaymentStatus,
    steps: impl IntoIterator<Item = Step>,
) -> Desk {
    let mut desk = Desk::new(channel, 250_000, &said(status, 0));
    steps.into_iter().for_each(|step| desk.must(step));
    desk
}

pub fn credits(desk: &Desk) -> Vec<String> {
    let credits = desk.case.postings(Direction::Credit);
    let describe = |it: &Posting| format!("{} {} {}", it.kind, it.amount_paise.0, it.status);
    credits.map(describe).collect()
}

fn status_and_overpaid(desk: &Desk) -> (PaymentStatus, i64) {
    let payment = &desk.case.payment;
    (payment.status, payment.overpaid_paise.0)
}

#[test]
fn a_refund_counts_against_the_newest_claim_first() {
    let both_upheld = [
        Raise(FailedButDebited, None),
        Uphold(Some(1)),
        Raise(Duplicate, None),
        Uphold(None),
    ];
    let mut desk = after(Imps, Pending, both_upheld);
    desk.must(refund(Pending, 1, 1));
    assert_eq!(
        credits(&desk),
        [
            "principal 62500 instructed",
            "principal 187500 cancelled",
            "principal 125000 instructed"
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
        (desk.case.payment.status, desk.case.disputes[1].status),
        (Reversed, ReversedElsewhere)
    );

    // The other way round, the second report only repeats the first.
    let mut desk = after(Imps, Succeeded, steps);
    desk.must(naming(0, 7));
    desk.must(Report(said(Reversed, 7)));
    assert_eq!(status_and_overpaid(&desk), (Succeeded, 0));
}

#[test]
fn a_success_that_others_reverse_under_a_complaint_of_failure_earns_compensation() {
    let steps = [
        Raise(FailedButDebited, None),
        Uphold(None),
        Claim(0),
        Report(said(Reversed, 20)),
    ];
    assert_eq!(
        credits(&after(Imps, Succeeded, steps)),
        ["principal 250000 claimed", "compensation 70000 instructed"]
    );
}

#[test]
fn an_undated_report_cannot_date_a_failed_payments_refund_at_its_start() {
    let steps = [
        Report(said(FailedDebited, 1)),
        Raise(FailedButDebited, None),
    ];
    let mut desk = after(Imps, Pending, steps);
    for status in [Pending, FailedDebited] {
        let refusal = desk.take(&Report(Said {
            slot: None,
            refunded: Some(4),
            ..said(status, 0)
        }));
        assert_eq!(invalid_field(refusal), "status_at", "{status}");
    }
}

#[test]
fn a_file_that_repeats_our_reversal_without_its_credit_shows_no_overpayment() {
    let steps = [
        Raise(FailedButDebited, None),
        Uphold(None),
        Claim(0),
        naming(0, 8),
    ];
    let mut desk = after(Imps, FailedDebited, steps);
    // The last is a day before ours.
    for (slots, reversed_in, overpaid) in [(&[7, 8, 20][..], 7, 0), (&[4], 4, 250_000)] {
        for &slot in slots {
            desk.must(Report(said(Reversed, slot)));
        }
        assert_eq!(desk.case.payment.status_at, time(reversed_in));
        assert_eq!(desk.case.payment.overpaid_paise.0, overpaid);
    }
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
        assert_eq!(status_and_overpaid(&desk), (Reversed, 0));
    }
}

#[test]
fn a_success_that_a_supervisor_overruled_ends_the_refund_only_if_it_follows_a_newer_failure() {
    let steps = [
        Raise(CreditNotReceived, None),
        Uphold(None),
        Report(said(Succeeded, 9)),
    ];
    let mut desk = after(Imps, Succeeded, steps);
    assert_eq!(desk.case.disputes[0].status, Upheld);
    desk.must(Report(said(FailedDebited, 7)));
    assert_eq!(
        (desk.case.disputes[0].status, credits(&desk)),
        (Investigating, vec!["principal 250000 cancelled".into()])
    );
}

#[test]
fn a_cancelled_credit_that_was_paid_all_the_same_is_overpaid_and_not_paid_again() {
    let mut desk = after(UpiP2p, FailedDebited, [Raise(FailedButDebited, None)]);
    desk.run_worker();
    desk.must(Report(said(Succeeded, 2)));
    desk.must(naming(0, 3));
    assert_eq!(status_and_overpaid(&desk), (Reversed, 250_000));
    assert_eq!(credits(&desk), ["principal 250000 confirmed"]);
}

#[test]
fn a_failed_payment_that_others_refunded_late_earns_compensation_while_a_dispute_stands() {
    let steps = [Raise(FailedButDebited, None), refund(FailedDebited, 7, 1)];
    let mut desk = after(Imps, FailedDebited, steps);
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
fn a_voided_dispute_reopens_when_another_ends_unless_its_refund_is_owed_again_by_then() {
    let steps = [
        Raise(FailedButDebited, None),
        Uphold(Some(1)),
        Raise(Duplicate, None),
        Report(said(Succeeded, 1)),
    ];
    let fails_after_all = Report(said(FailedDebited, 2));
    let mut desk = after(UpiP2p, Pending, steps.clone());
    desk.must(Move(Withdrawn));
    assert_eq!(desk.case.disputes[0].status, Investigating);
    desk.must(fails_after_all.clone());
    desk.run_worker();
    assert_eq!(
        credits(&desk),
        ["principal 62500 cancelled", "principal 250000 instructed"]
    );

    let mut desk = after(UpiP2p, Pending, steps);
    desk.must(fails_after_all);
    desk.must(Move(Withdrawn));
    assert_eq!(desk.case.disputes[0].status, Upheld);
    assert_eq!(
        credits(&desk),
        ["principal 62500 cancelled", "principal 62500 instructed"]
    );
}

#[test]
fn provisional_credit_is_free_again_only_once_its_debit_is_confirmed() {
    let rejected_after_provisional_credit = [
        Raise(Unauthorised, None),
        Step::CreditProvisionally(None),
        Claim(0),
        Confirm(0, 1),
        Move(Rejected),
        Step::ClaimDebit(0),
        Report(said(FailedDebited, 2)),
    ];
    let mut desk = after(UpiP2p, Succeeded, rejected_after_provisional_credit);
    desk.must(Raise(FailedButDebited, None));
    desk.must(Step::RunWorker);
    assert_eq!(desk.case.disputes[1].status, AutoReversed);
    let mut debited = desk.clone();

    desk.must(Step::FailDebit(0));
    assert_eq!(credits(&desk), ["provisional 250000 confirmed"]);
    debited.must(Step::ConfirmDebit(0));
    assert_eq!(
        credits(&debited),
        [
            "provisional 250000 confirmed",
            "principal 250000 instructed"
        ]
    );
    for desk in [desk, debited] {
        assert_eq!(desk.position().principal.instructed.0, 250_000);
    }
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
        Uphold(Some(1)),
        naming(1, 1),
        naming(0, 7),
    ];
    let desk = after(Imps, Succeeded, first_paid.into_iter().chain(second_named));
    assert_eq!(
        (desk.case.payment.status, desk.case.payment.status_at),
        (Reversed, time(1))
    );
}

/// ₹2,500 is instructed, and then replaced by ₹1,875 under the same ledger key.
fn with_a_replaced_credit() -> Desk {
    let steps = [
        Raise(Duplicate, None),
        Uphold(None),
        refund(Succeeded, 1, 1),
    ];
    after(Imps, Succeeded, steps)
}

#[test]
fn a_reversal_that_names_a_paid_credit_by_its_ledger_key_is_no_second_payment() {
    let mut desk = with_a_replaced_credit();
    for step in [Claim(0), Confirm(0, 2), naming(0, 2)] {
        desk.must(step);
    }
    assert_eq!(
        credits(&desk),
        ["principal 250000 cancelled", "principal 187500 confirmed"]
    );
}

#[test]
fn a_cancelled_credit_that_was_paid_has_spent_the_key_of_its_replacement() {
    let mut desk = with_a_replaced_credit();
    desk.must(naming(0, 2));
    assert_eq!(
        credits(&desk),
        ["principal 250000 confirmed", "principal 187500 cancelled"]
    );
    assert_eq!(desk.case.payment.overpaid_paise.0, 62_500);
}
