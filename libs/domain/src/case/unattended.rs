//! A failed payment that nobody is making good, and the case that the worker opens for it.

use chrono::{DateTime, Utc};

use super::compensation::cost_of_days_late;
use super::draft::Draft;
use super::{Case, NewDispute};
use crate::DisputeStatus::{Rejected, Upheld};
use crate::TransactionStatus::FailedDebited;
use crate::{Author, Dispute, DisputeId, Origin, Paise, Policy, Reason, Refusal, Rules};

/// A payment that has failed and is in nobody's hands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unattended {
    /// What has not come back. Compensation on it is known only once it has.
    pub principal: Paise,
    /// For a payment that has come back late.
    pub compensation: Paise,
    /// It has had no automatic case yet.
    pub may_open: bool,
}

impl Unattended {
    /// Zero if the payment came back in time, and so needs no attention.
    pub fn owed(&self) -> Paise {
        self.principal + self.compensation
    }
}

/// What an automatic case would come to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unasked {
    pub principal: Paise,
    /// If the principal is paid today.
    pub compensation: Paise,
    /// The worker would instruct the principal, with no supervisor.
    pub is_reversed: bool,
}

impl Case {
    /// Opens and judges the payment's automatic case on a copy, whether or not its time has come.
    pub fn try_unasked(
        &self,
        author: &Author,
        policy: &Policy,
        now: DateTime<Utc>,
    ) -> Option<Unasked> {
        let unattended = self.awaiting_automatic_case(&policy.rules)?;
        let mut trial = Draft {
            case: self.clone(),
            facts: Vec::new(),
            author,
            policy,
            now,
        };
        let dispute_id = trial.raise_unasked().ok()?;
        trial.adopt_release_1_disputes(self);
        trial.apply_consequences(self);
        trial.judge();
        let case = &trial.case;
        let in_all = case.compensation_instructed() + case.compensation_to_come(now);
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

    /// Only the amount depends on `rules`, and not whether there is an answer.
    pub fn unattended(&self, rules: &Rules) -> Option<Unattended> {
        let is_attended =
            |dispute: &Dispute| dispute.status.is_unfinished() || self.was_refused(dispute);
        if self.disputes.iter().any(is_attended) {
            return None;
        }
        let principal = match self.transaction.status {
            FailedDebited => self.uncovered(),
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
        let is_of_release_1 = dispute.failure_due_at.is_none();
        (is_adverse && dispute.holds_reversal)
            || (is_of_release_1 && self.was_ruled_against_its_failure(&dispute.dispute_id))
    }

    /// `None` unless others have returned a payment that was reported as pending or failed. A
    /// dispute that stands has brought its compensation already.
    fn compensation_unasked(&self, rules: &Rules) -> Option<Paise> {
        let payment = &self.transaction;
        if self.disputes.iter().any(|dispute| dispute.status.stands()) {
            return None;
        }
        self.returned_without_us()?;
        let outcome = self.outcome();
        let last_counted = outcome.reversed_at.unwrap_or(payment.status_at);
        // Of a payment that was only ever reported as reversed, nothing says that it failed.
        if outcome.result != FailedDebited || !payment.record().has_status_by(last_counted) {
            return None;
        }
        let whole_at = outcome.whole_at?;
        let terms = rules.deadline(Reason::FailedButDebited, payment, whole_at);
        let earned = cost_of_days_late(terms.due_at, terms.compensation_per_day, whole_at);
        Some(earned.above(self.compensation_instructed()))
    }
}

impl Draft<'_> {
    /// The case is an ordinary dispute from here on: its event has the worker start its clock and
    /// judge it.
    pub(super) fn open_unasked(&mut self) -> Result<(), Refusal> {
        let policy = self.policy;
        let payment = &self.case.transaction;
        let is_due = policy
            .due_unasked(self.now)
            .iter()
            .any(|due| due.channel == payment.channel && due.begun.contains(&payment.initiated_at));
        if is_due && self.case.awaiting_automatic_case(&policy.rules).is_some() {
            self.raise_unasked()?;
        }
        Ok(())
    }

    fn raise_unasked(&mut self) -> Result<DisputeId, Refusal> {
        let complaint = NewDispute {
            txn_id: self.case.transaction.txn_id.clone(),
            reason_code: Reason::FailedButDebited,
            amount_paise: None,
            description: None,
            complained_at: None,
        };
        self.raise(&complaint, Origin::Automatic)
    }
}
