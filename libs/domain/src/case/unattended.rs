//! Failed payments that no dispute covers, and the dispute that the worker raises for each.

use super::compensation::Terms;
use super::draft::{Context, Draft};
use super::{Case, NewDispute};
use crate::DisputeStatus::{Rejected, Upheld};
use crate::PaymentStatus::FailedDebited;
use crate::{Dispute, DisputeId, Origin, Paise, Reason, Refusal, Rules};

/// What is owed on a failed payment that has no open dispute and that no supervisor has refused.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unattended {
    /// What has not come back. Compensation is not counted until all of it has.
    pub principal: Paise,
    /// For a payment that has come back late.
    pub compensation: Paise,
    /// The payment has had no automatic dispute yet, so the worker may raise one.
    pub may_open: bool,
}

impl Unattended {
    /// Zero if the payment came back in time, and so needs no attention.
    pub fn owed(&self) -> Paise {
        self.principal + self.compensation
    }
}

/// What an automatic dispute on the payment would pay.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unasked {
    pub principal: Paise,
    /// If the principal is paid today.
    pub compensation: Paise,
    /// The worker would instruct the principal, with no supervisor.
    pub is_reversed: bool,
}

impl Case {
    /// Previews the automatic dispute and its reversal on a copy, even if it is not due yet.
    pub fn try_unasked(&self, context: Context<'_>) -> Option<Unasked> {
        let rules = context.policy.rules();
        let unattended = self.awaiting_automatic_case(rules)?;
        let waits_until = self.payment.initiated_at + context.policy.worker.auto_reverse_after;
        let now = context.now.max(waits_until);
        let mut trial = Draft::new(self, Context { now, ..context });
        let dispute_id = trial.raise_unasked().ok()?;
        trial.settle(self);
        trial.try_auto_reversal();
        let case = &trial.case;
        let in_all = case.compensation_instructed() + case.compensation_to_come(rules, context.now);
        Some(Unasked {
            principal: unattended.principal,
            compensation: in_all.above(self.compensation_instructed()),
            is_reversed: case.dispute(&dispute_id)?.status.is_granted(),
        })
    }

    fn awaiting_automatic_case(&self, rules: &Rules) -> Option<Unattended> {
        self.unattended(rules)
            .filter(|unattended| unattended.may_open && unattended.owed().is_positive())
    }

    /// `rules` affects only the amounts, and never whether this is `None`.
    pub fn unattended(&self, rules: &Rules) -> Option<Unattended> {
        let is_attended =
            |dispute: &Dispute| dispute.status.is_unfinished() || self.was_refused(dispute);
        if self.disputes.iter().any(is_attended) {
            return None;
        }
        let principal = match self.payment.status {
            FailedDebited => self.claimable(),
            _ => Paise::ZERO,
        };
        let compensation = if principal.is_positive() {
            Paise::ZERO
        } else {
            self.compensation_unasked(rules)?
        };
        let mut origins = self.disputes.iter().map(|dispute| dispute.origin);
        Some(Unattended {
            principal,
            compensation,
            may_open: !origins.any(|origin| origin == Origin::Automatic),
        })
    }

    /// A supervisor has rejected or cut the dispute, and the payment has had no new status since.
    fn was_refused(&self, dispute: &Dispute) -> bool {
        let is_adverse = dispute.status == Rejected
            || (dispute.status == Upheld && self.granted(dispute) < dispute.amount_paise);
        is_adverse && dispute.holds_reversal
    }

    /// The compensation owed on a failed payment that others have returned. `None` for any other,
    /// or if it has a dispute that was not withdrawn or rejected, which pays the compensation.
    fn compensation_unasked(&self, rules: &Rules) -> Option<Paise> {
        let payment = &self.payment;
        if self.disputes.iter().any(|dispute| dispute.status.stands()) {
            return None;
        }
        self.returned_without_us()?;
        let outcome = self.outcome();
        let last_counted = outcome.reversed_at.unwrap_or(payment.status_at);
        // A payment that was only ever reported as reversed may be a merchant's refund.
        let has_failed =
            payment.channel.has_no_merchant() || payment.record().has_status_by(last_counted);
        if outcome.result != FailedDebited || !has_failed {
            return None;
        }
        let whole_at = outcome.whole_at?;
        let deadline = rules.deadline(Reason::FailedButDebited, payment, whole_at);
        let terms = Terms {
            due_at: deadline.due_at,
            per_day: deadline.compensation_per_day,
            interest_above_repo: deadline.interest_above_repo,
        };
        let earned = self.cost_of_delay(&terms, whole_at, &outcome, rules);
        Some(earned.above(self.compensation_instructed()))
    }
}

impl Draft<'_> {
    /// Raises the automatic dispute, if it is due. The worker then starts its clock and tries to
    /// reverse it, as for any other dispute.
    pub(super) fn open_unasked(&mut self) -> Result<(), Refusal> {
        let policy = self.policy;
        let payment = &self.case.payment;
        let is_due = policy
            .due_unasked(self.now)
            .iter()
            .any(|due| due.channel == payment.channel && due.begun.contains(&payment.initiated_at));
        if is_due && self.case.awaiting_automatic_case(policy.rules()).is_some() {
            self.raise_unasked()?;
        }
        Ok(())
    }

    fn raise_unasked(&mut self) -> Result<DisputeId, Refusal> {
        let complaint = NewDispute::in_full(&self.case.payment, Reason::FailedButDebited);
        self.raise(&complaint, Origin::Automatic)
    }
}
