//! Cases that release 1 stored. Its disputes are those that lack the terms of a failed payment.
//!
//! Release 1 worked compensation out differently. A payment that it had settled keeps those figures
//! until something new happens to it, so that an upgrade, a note or a replayed event pays nothing
//! and takes nothing back.

use super::Case;
use super::draft::Draft;
use crate::time::ist_date;
use crate::{CreditKind, DisputeId, DisputeStatus, Paise, Reason, TransactionStatus};

impl Case {
    pub(super) fn keeps_release_1_figures(&self) -> bool {
        self.disputes
            .iter()
            .all(|dispute| dispute.failure_due_at.is_none() && dispute.settled_at.is_some())
    }

    /// A supervisor rejected or cut the dispute when the payment had already failed. Release 1 did
    /// not record that, so this goes by the times.
    pub(super) fn was_ruled_against_its_failure(&self, dispute_id: &DisputeId) -> bool {
        let payment = &self.transaction;
        self.dispute(dispute_id).is_some_and(|dispute| {
            let ruled_at = match dispute.status {
                DisputeStatus::Rejected => dispute.settled_at,
                DisputeStatus::Upheld if self.granted(dispute) < dispute.amount_paise => {
                    let mut credits = self.credits_of(dispute, CreditKind::Principal);
                    credits.next().map(|credit| credit.created_at)
                }
                _ => None,
            };
            payment.status == TransactionStatus::FailedDebited
                && ruled_at.is_some_and(|at| at >= payment.status_at)
        })
    }

    /// Whether the payment has a new status since `before`, or its compensation runs to another
    /// day.
    fn has_news_since(&self, before: &Case) -> bool {
        let news = |case: &Case| {
            let outcome = case.outcome();
            (
                case.transaction.status,
                outcome.compensation_ends_at().map(ist_date),
            )
        };
        news(self) != news(before)
    }
}

impl Draft<'_> {
    /// Gives release 1's disputes the fields that they lack, unless the case still keeps its
    /// figures. It needs the bank's rules, so the worker must not call it.
    pub(super) fn adopt_release_1_disputes(&mut self, before: &Case) {
        if self.case.keeps_release_1_figures() && !self.case.has_news_since(before) {
            return;
        }
        // Release 1 kept no status from before a reversal. A dispute that does not claim a failure
        // is no reason to assume one.
        let is_failure_unknown = before.transaction.status == TransactionStatus::Reversed
            && self
                .case
                .transaction
                .record()
                .definite_statuses()
                .next()
                .is_none();
        for position in 0..self.case.disputes.len() {
            let dispute = &self.case.disputes[position];
            if dispute.failure_due_at.is_some() {
                continue;
            }
            let granted = dispute
                .status
                .is_granted()
                .then(|| self.case.granted(dispute));
            // A dispute that was raised as a failure keeps the terms under which it was raised.
            let (due_at, per_day) = if dispute.reason_code == Reason::FailedButDebited {
                (dispute.tat_due_at, dispute.compensation_per_day_paise)
            } else {
                let payment = &self.case.transaction;
                let terms = self.policy.rules.deadline(
                    Reason::FailedButDebited,
                    payment,
                    dispute.complained_at,
                );
                (
                    terms.due_at,
                    if is_failure_unknown {
                        Paise::ZERO
                    } else {
                        terms.compensation_per_day
                    },
                )
            };

            let holds_reversal = self.case.transaction.status == before.transaction.status
                && before.was_ruled_against_its_failure(&dispute.dispute_id);

            let regime = self.regime_of(dispute);

            let dispute = &mut self.case.disputes[position];
            dispute.bank_pays_when_late = regime.is_some_and(|regime| regime.bank_pays_when_late);
            dispute.holds_reversal |= holds_reversal;
            dispute.granted_paise = granted;
            dispute.failure_due_at = Some(due_at);
            dispute.failure_per_day_paise = Some(per_day);
        }
    }
}
