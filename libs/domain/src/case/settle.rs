//! What follows from the facts, whichever change brought them about. It runs after every change, so the
//! order in which the facts arrive does not matter.

use chrono::{DateTime, Utc};

use super::{Case, Draft};
use crate::time::ist_date;
use crate::{CreditKind, CreditStatus, Dispute, DisputeStatus, TransactionStatus};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Compensation {
    /// All that the delay has cost so far, paid or not.
    pub owed_paise: i64,
    pub paid_paise: i64,
}

impl Case {
    pub fn compensation(&self, dispute: &Dispute, now: DateTime<Utc>) -> Compensation {
        match self.credits.iter().find(|credit| credit.is_live(CreditKind::Compensation)) {
            Some(credit) if credit.dispute_id == dispute.dispute_id => {
                let paid = credit.status == CreditStatus::Confirmed;
                Compensation {
                    owed_paise: credit.amount_paise,
                    paid_paise: if paid { credit.amount_paise } else { 0 },
                }
            }
            None if self
                .bearer(now)
                .is_some_and(|bearer| self.disputes[bearer].dispute_id == dispute.dispute_id) =>
            {
                Compensation {
                    owed_paise: lateness(dispute, self.returned_at(dispute).unwrap_or(now)),
                    paid_paise: 0,
                }
            }
            _ => Compensation::default(),
        }
    }

    /// When the matter ended for the customer: with the money's return, or with a decision not to refund.
    pub fn resolved_at(&self, dispute: &Dispute) -> Option<DateTime<Utc>> {
        match dispute.status {
            DisputeStatus::Withdrawn | DisputeStatus::Rejected => dispute.settled_at,
            _ => dispute.settled_at.and(self.returned_at(dispute)),
        }
    }

    /// A transaction is compensated once. Of its standing disputes whose failure is confirmed, the one that waited
    /// longest bears it, or else the oldest: a small part refunded on time does not excuse the rest.
    fn bearer(&self, now: DateTime<Utc>) -> Option<usize> {
        let failed =
            matches!(self.transaction.status, TransactionStatus::FailedDebited | TransactionStatus::Reversed);
        let eligible = self.disputes.iter().enumerate().filter(|(_, dispute)| {
            let stands = !matches!(dispute.status, DisputeStatus::Withdrawn | DisputeStatus::Rejected);
            let upheld = dispute.status == DisputeStatus::Upheld && self.principal_of(dispute).is_some();
            dispute.compensation_per_day_paise > 0 && stands && (failed || upheld)
        });
        let longest = eligible
            .rev()
            .max_by_key(|(_, dispute)| lateness(dispute, self.returned_at(dispute).unwrap_or(now)));
        longest.map(|(position, _)| position)
    }

    /// When the customer first had the money back.
    fn returned_at(&self, dispute: &Dispute) -> Option<DateTime<Utc>> {
        let reversed_at =
            (self.transaction.status == TransactionStatus::Reversed).then_some(self.transaction.status_at);
        self.principal_of(dispute).and_then(|credit| credit.credited_at).into_iter().chain(reversed_at).min()
    }
}

fn lateness(dispute: &Dispute, returned_at: DateTime<Utc>) -> i64 {
    // The deadline is a midnight, so the day that it opens is the first late one.
    let days = (ist_date(returned_at) - ist_date(dispute.tat_due_at)).num_days() + 1;
    days.max(0) * dispute.compensation_per_day_paise
}

impl Draft<'_> {
    pub(super) fn settle(&mut self) {
        for position in 0..self.case.disputes.len() {
            self.follow_the_money(position);
        }
        self.compensate();
        for position in 0..self.case.disputes.len() {
            let dispute = &self.case.disputes[position];
            let running = dispute.status.is_unfinished()
                || (dispute.status.is_granted() && self.case.returned_at(dispute).is_none());
            self.case.disputes[position].settled_at =
                if running { None } else { dispute.settled_at.or(Some(self.now)) };
        }
    }

    fn follow_the_money(&mut self, position: usize) {
        let dispute = &self.case.disputes[position];
        let lost_principal = dispute.status.is_granted() && self.case.principal_of(dispute).is_none();
        if self.case.transaction.status == TransactionStatus::Reversed {
            if lost_principal || dispute.status.is_unfinished() {
                self.set_status(position, DisputeStatus::ReversedElsewhere, None);
            }
        } else if lost_principal && self.case.unfinished().is_none() {
            // Only one dispute may be unfinished, so a second one reopens when the first has ended.
            self.set_status(position, DisputeStatus::Investigating, Some("Its credit was cancelled."));
        }
    }

    /// Instructs compensation once the day of the refund is known, and corrects it until it is claimed.
    fn compensate(&mut self) {
        let due = self.case.bearer(self.now).and_then(|position| {
            let dispute = &self.case.disputes[position];
            Some((position, lateness(dispute, self.case.returned_at(dispute)?)))
                .filter(|(_, amount)| *amount > 0)
        });
        if let Some(position) =
            self.case.credits.iter().position(|credit| credit.is_live(CreditKind::Compensation))
        {
            let credit = &self.case.credits[position];
            if !credit.status.is_unclaimed() || due.is_some_and(|(_, amount)| amount == credit.amount_paise) {
                return;
            }
            self.set_credit_status(
                position,
                CreditStatus::Cancelled,
                Some("the compensation owed has changed"),
            );
        }
        if let Some((position, amount)) = due {
            self.instruct(position, CreditKind::Compensation, amount);
        }
    }
}
