//! What the bank owes for returning a failed payment late. It is owed once for the payment, however
//! many disputes and credits that has.

use chrono::{DateTime, Utc};

use super::Case;
use super::draft::Draft;
use super::outcome::Outcome;
use crate::credit::total;
use crate::fact::{NotOwed, Overpayment};
use crate::time::ist_date;
use crate::{Credit, CreditKind, CreditStatus, Dispute, Paise, TransactionStatus};

/// One dispute's share of its payment's compensation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Compensation {
    /// All that the delay has cost so far, paid or not.
    pub owed: Paise,
    pub paid: Paise,
}

/// What a payment's delay costs up to some day, and the dispute that any new credit for it belongs
/// to.
struct Owed<'a> {
    amount: Paise,
    dispute: &'a Dispute,
}

impl Case {
    /// The dispute's own credits, and whatever has accrued and is not instructed yet, if that falls
    /// to this dispute.
    pub fn compensation(&self, dispute: &Dispute, now: DateTime<Utc>) -> Compensation {
        let mut share = Compensation::default();
        for credit in self.credits_of(dispute, CreditKind::Compensation) {
            share.owed += credit.amount_paise;
            if credit.status == CreditStatus::Confirmed {
                share.paid += credit.amount_paise;
            }
        }

        let outcome = self.outcome();
        let is_running = self
            .disputes
            .iter()
            .any(|dispute| dispute.settled_at.is_none());
        if is_running
            && let Some(accrued) = self.owed_until(outcome.whole_at.unwrap_or(now), &outcome)
            && accrued.dispute.dispute_id == dispute.dispute_id
        {
            share.owed += accrued.amount.above(self.compensation_instructed());
        }
        share
    }

    /// What has accrued so far, and is not instructed yet.
    pub(super) fn compensation_to_come(&self, now: DateTime<Utc>) -> Paise {
        let mut owed = Paise::ZERO;
        for dispute in &self.disputes {
            owed += self.compensation(dispute, now).owed;
        }
        owed.above(self.compensation_instructed())
    }

    pub(super) fn compensation_instructed(&self) -> Paise {
        total(self.live_credits(CreditKind::Compensation))
    }

    /// What can be instructed now.
    fn owed_now(&self, outcome: &Outcome) -> Option<Owed<'_>> {
        self.owed_until(outcome.compensation_ends_at()?, outcome)
    }

    pub(super) fn compensation_owed(&self, outcome: &Outcome) -> Paise {
        if self.keeps_release_1_figures() {
            return self.compensation_instructed();
        }
        self.owed_now(outcome)
            .map_or(Paise::ZERO, |owed| owed.amount)
    }

    fn owed_until(&self, end: DateTime<Utc>, outcome: &Outcome) -> Option<Owed<'_>> {
        let earning = || {
            self.disputes
                .iter()
                .filter(|dispute| self.earns_compensation(dispute, outcome))
        };
        let amount = earning().map(|dispute| cost_of_delay(dispute, end)).max()?;
        // It falls to the dispute that waited longest, or else to the oldest.
        let own_wait = |dispute: &&Dispute| {
            let returned_at = self.returned_at(dispute, outcome);
            cost_of_delay(dispute, returned_at.map_or(end, |at| at.min(end)))
        };
        Some(Owed {
            amount,
            dispute: earning().rev().max_by_key(own_wait)?,
        })
    }

    /// The failure is established by the feed, whatever reason the dispute gives, or by granting a
    /// dispute whose own reason earns compensation.
    fn earns_compensation(&self, dispute: &Dispute, outcome: &Outcome) -> bool {
        if outcome.result == TransactionStatus::FailedDebited {
            return dispute.status.stands();
        }
        let is_granted = if dispute.reopened_after_return {
            let is_disproved = outcome.cleared_at().is_some() && !outcome.is_overruled_by(dispute);
            dispute.status.is_granted() && !is_disproved
        } else {
            self.has_principal(dispute) && outcome.voids(dispute).is_none()
        };
        is_granted && dispute.compensation_per_day_paise.is_positive()
    }

    /// The compensation that has left the bank, or is leaving it, and is not owed. The newest
    /// credits bear the excess.
    pub(super) fn overpaid_compensation(&self, outcome: &Outcome) -> Vec<Overpayment> {
        let mut room = self.compensation_owed(outcome);
        let mut overpayments = Vec::new();
        for credit in self
            .live_credits(CreditKind::Compensation)
            .filter(|credit| credit.status.is_claimed_or_paid())
        {
            let owed = credit.amount_paise.min(room);
            room -= owed;
            overpayments.extend(Overpayment::of(credit, owed, NotOwed::CompensationChanged));
        }
        overpayments
    }

    /// Core banking has failed to pay compensation on this dispute, and has not paid it since.
    pub(super) fn has_failed_compensation(&self, dispute: &Dispute) -> bool {
        self.live_credits(CreditKind::Compensation).any(|credit| {
            credit.dispute_id == dispute.dispute_id
                && credit.failures > 0
                && credit.status != CreditStatus::Confirmed
        })
    }
}

/// The compensation under this dispute's terms, if the money comes back at `returned_at`.
fn cost_of_delay(dispute: &Dispute, returned_at: DateTime<Utc>) -> Paise {
    let own_terms = (dispute.tat_due_at, dispute.compensation_per_day_paise);
    let (due_at, per_day) = match dispute.failure_due_at.zip(dispute.failure_per_day_paise) {
        Some(failure_terms) if !dispute.compensation_per_day_paise.is_positive() => failure_terms,
        _ => own_terms,
    };
    cost_of_days_late(due_at, per_day, returned_at)
}

pub(super) fn cost_of_days_late(
    due_at: DateTime<Utc>,
    per_day: Paise,
    returned_at: DateTime<Utc>,
) -> Paise {
    // The deadline is a midnight, so the day that it opens is the first late one.
    let days_late = (ist_date(returned_at) - ist_date(due_at)).num_days() + 1;
    per_day * days_late.max(0)
}

impl Draft<'_> {
    /// Instructs what is owed less what was instructed before.
    pub(super) fn fit_compensation(&mut self, outcome: &Outcome) {
        let credits: Vec<Credit> = self
            .case
            .live_credits(CreditKind::Compensation)
            .cloned()
            .collect();
        let owed = self.case.compensation_owed(outcome);
        let shortfall = self.cancel_down_to(owed, &credits, NotOwed::CompensationChanged);
        if shortfall.is_positive()
            && let Some(Owed { dispute, .. }) = self.case.owed_now(outcome)
        {
            let dispute_id = dispute.dispute_id.clone();
            self.instruct(&dispute_id, CreditKind::Compensation, shortfall);
        }
    }
}
