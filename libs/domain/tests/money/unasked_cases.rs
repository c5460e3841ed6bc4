//! The worked cases of docs/rules.md for payments that nobody complains of. The payment is ₹2,500,
//! begun on 12 November.

use nivaran_domain::Channel::{Atm, Imps, Neft, UpiP2m, UpiP2p};
use nivaran_domain::DisputeStatus::{AutoReversed, Open, Rejected, ReversedElsewhere, Withdrawn};
use nivaran_domain::PaymentStatus::{FailedDebited, Pending, Reversed, Succeeded};
use nivaran_domain::Reason::FailedButDebited;
use nivaran_domain::{Change, DisputeStatus, Refusal};

use crate::cases::{after, credits, refund};
use crate::desk::Desk;
use crate::fraud_cases::at;
use crate::steps::Step::{Move, OpenUnasked, Raise, Report, RunWorker, Uphold};
use crate::steps::said;

/// Slots of 12, 13 and 17 November.
const SAME_DAY: u8 = 1;
const NEXT_DAY: u8 = 3;
const LATE: u8 = 13;

fn statuses(desk: &Desk) -> Vec<DisputeStatus> {
    desk.case
        .disputes
        .iter()
        .map(|dispute| dispute.status)
        .collect()
}

/// The number of disputes once the worker has looked at that time in India.
fn cases_at(desk: &mut Desk, time: &str) -> usize {
    desk.now = at(&format!("2026-{time}"));
    desk.apply(Change::OpenUnasked).unwrap();
    desk.case.disputes.len()
}

#[test]
fn a_case_opens_when_its_reminder_would_be_due() {
    for (channel, too_soon, due) in [
        (UpiP2p, "11-13T17:59:59", "11-13T18:00:00"),
        (Atm, "11-17T17:59:59", "11-17T18:00:00"),
    ] {
        let mut desk = after(channel, FailedDebited, []);
        assert_eq!(cases_at(&mut desk, too_soon), 0);
        assert_eq!(cases_at(&mut desk, due), 1);
    }
    // Its deadline does not run until there is a case.
    assert_eq!(
        cases_at(&mut after(Neft, FailedDebited, []), "11-12T15:00:00"),
        1
    );
}

#[test]
fn a_refund_that_is_paid_on_the_last_day_earns_no_compensation() {
    let mut desk = after(UpiP2p, FailedDebited, [OpenUnasked]);
    desk.pay_everything(NEXT_DAY);
    assert_eq!(credits(&desk), ["principal 250000 confirmed"]);
}

#[test]
fn a_payment_that_came_back_late_is_compensated_if_it_was_reported_pending_or_failed() {
    for first in [Pending, FailedDebited] {
        let steps = [Report(said(Reversed, LATE)), OpenUnasked, OpenUnasked];
        let desk = after(UpiP2p, first, steps);
        assert_eq!(statuses(&desk), [ReversedElsewhere]);
        assert_eq!(credits(&desk), ["compensation 40000 instructed"]);
    }
    let steps = [refund(FailedDebited, LATE, 4), OpenUnasked];
    let refunded = after(Imps, FailedDebited, steps);
    assert_eq!(credits(&refunded), ["compensation 40000 instructed"]);
}

#[test]
fn no_case_opens_for_what_came_back_in_time_or_never_failed() {
    let reversed = |first, slot| after(UpiP2p, first, [Report(said(Reversed, slot))]);
    for mut desk in [
        reversed(FailedDebited, SAME_DAY),
        reversed(Succeeded, LATE),
        after(UpiP2p, Pending, []),
        Desk::new(UpiP2m, 250_000, &said(Reversed, LATE)),
    ] {
        desk.must(OpenUnasked);
        assert_eq!((statuses(&desk), desk.unattended()), (vec![], 0));
    }
}

#[test]
fn a_payment_from_before_the_date_gets_no_case_and_stays_unattended() {
    for from in [Some("2026-11-13".parse().unwrap()), None] {
        let mut desk = after(UpiP2p, FailedDebited, []);
        desk.policy_mut().worker.unasked_from = from;
        assert_eq!(cases_at(&mut desk, "12-20T12:00:00"), 0);
        assert!(desk.case.unattended(desk.policy.rules()).is_some());
    }
}

#[test]
fn the_channels_for_automatic_reversal_apply() {
    assert_eq!(
        statuses(&after(Atm, FailedDebited, [OpenUnasked, RunWorker])),
        [Open]
    );
    for (channel, status, why) in [
        (Atm, AutoReversed, None),
        (
            UpiP2p,
            Open,
            Some("the channel upi_p2p is not reversed automatically"),
        ),
    ] {
        let mut desk = after(channel, FailedDebited, [OpenUnasked]);
        desk.policy_mut().worker.auto_reverse_channels = vec![Atm, Imps];
        desk.apply(Change::TryAutoReversal).unwrap();
        let dispute = &desk.case.disputes[0];
        assert_eq!(
            (dispute.status, dispute.declined_because.as_deref()),
            (status, why)
        );
    }
}

#[test]
fn an_automatic_case_opens_after_a_withdrawal_but_not_after_a_supervisors_ruling() {
    for (ending, disputes) in [
        (Move(Rejected), 1),
        (Uphold(Some(1)), 1),
        (Move(Withdrawn), 2),
    ] {
        let steps = [Raise(FailedButDebited, None), ending, OpenUnasked];
        let desk = after(Imps, FailedDebited, steps);
        assert_eq!(desk.case.disputes.len(), disputes);
    }
}

#[test]
fn an_automatic_case_cannot_be_withdrawn_and_comes_only_once() {
    let mut desk = after(Imps, FailedDebited, [OpenUnasked]);
    assert_eq!(desk.take(&Move(Withdrawn)), Err(Refusal::AutomaticCase));
    desk.must(Report(said(Succeeded, 1)));
    desk.must(Move(Rejected));
    desk.must(Report(said(FailedDebited, 2)));
    desk.must(OpenUnasked);
    assert_eq!(
        (statuses(&desk), desk.unattended()),
        (vec![Rejected], 250_000)
    );
}
