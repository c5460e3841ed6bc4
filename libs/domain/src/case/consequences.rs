//! What follows from the facts, whichever change brought them about. It runs after every change.

use super::Case;
use super::draft::Draft;
use super::outcome::Outcome;
use crate::DisputeStatus::{Investigating, ReversedElsewhere};
use crate::fact::{Fact, Overpayment};
use crate::{Credit, CreditKind, Dispute, DisputeId, Paise, Reason};

impl Draft<'_> {
    /// `before` is the case as it was before the change.
    pub(super) fn apply_consequences(&mut self, before: &Case) {
        if self.case.disputes.is_empty() {
            return;
        }
        // A decision on provisional credit that a reversal has named can make the customer whole.
        if self
            .case
            .live_credits(CreditKind::Provisional)
            .next()
            .is_some()
        {
            self.update_payment_status();
        }
        // No step below pays anything or adds a report, so the outcome holds for them all.
        let outcome = self.case.outcome();
        self.fit_principal(&outcome);
        self.forget_returns_that_fell_short();
        self.end_lost_grants();
        self.end_disputes_that_others_repaid();
        self.reopen_next_dispute();
        self.fit_debits();
        self.judge_again_if_room_was_made(before);
        self.release_kept_credits();
        self.fit_compensation(&outcome);
        self.update_settled_and_failed(&outcome);
        self.record_new_overpayments(before, &outcome);
        self.case.assert_nothing_payable_is_in_excess(&outcome);
    }

    /// If others returned only a part, and our credit for the rest has been cancelled, a dispute
    /// that was reopened after that return is about principal again.
    fn forget_returns_that_fell_short(&mut self) {
        if self.case.is_repaid_by_others() {
            return;
        }
        for dispute in &mut self.case.disputes {
            dispute.reopened_after_return = false;
        }
    }

    /// A grant ends with its last credit. The dispute needs a new decision, even if the facts
    /// change back while it waits to reopen.
    fn end_lost_grants(&mut self) {
        for position in 0..self.case.disputes.len() {
            if self.case.has_lost_principal(&self.case.disputes[position]) {
                self.case.disputes[position].granted_paise = Some(Paise::ZERO);
            }
        }
    }

    fn end_disputes_that_others_repaid(&mut self) {
        let case = &self.case;
        if !case.is_repaid_by_others() {
            return;
        }
        let is_waiting = |dispute: &&Dispute| {
            (dispute.status.is_unfinished() && !dispute.reopened_after_return)
                || case.has_lost_principal(dispute)
        };
        let waiting: Vec<DisputeId> = case
            .disputes
            .iter()
            .filter(is_waiting)
            .map(|dispute| dispute.dispute_id.clone())
            .collect();
        for dispute_id in waiting {
            self.set_status(&dispute_id, ReversedElsewhere, None);
        }
    }

    /// Only one dispute may be unfinished, so if several have lost their refunds, each reopens when
    /// the one before it has ended.
    fn reopen_next_dispute(&mut self) {
        if self.case.unfinished_dispute().is_some() {
            return;
        }
        let next = self.case.disputes.iter().find_map(|dispute| {
            let why = self.case.why_reopen(dispute)?;
            Some((dispute.dispute_id.clone(), why))
        });
        if let Some((dispute_id, why)) = next {
            self.set_status(&dispute_id, Investigating, Some(why));
            // Only the worker reverses, since only it knows the limit.
            self.dispute_mut(&dispute_id).judge_at = Some(self.now);
        }
    }

    /// The worker may have found nothing to refund, as when the customer still held provisional
    /// credit that is now being debited. No event tells it that this has changed.
    fn judge_again_if_room_was_made(&mut self, before: &Case) {
        let Some(waiting) = before.unfinished_dispute() else {
            return;
        };
        if waiting.reason_code != Reason::FailedButDebited
            || before.uncovered().is_positive()
            || !self.case.uncovered().is_positive()
        {
            return;
        }
        let now = self.now;
        let dispute = self.dispute_mut(&waiting.dispute_id);
        if dispute.status.is_unfinished() && !dispute.awaits_clock {
            dispute.judge_at = Some(now);
        }
    }

    fn update_settled_and_failed(&mut self, outcome: &Outcome) {
        for position in 0..self.case.disputes.len() {
            let dispute = &self.case.disputes[position];
            let awaits_refund =
                dispute.status.is_granted() && self.case.returned_at(dispute, outcome).is_none();
            let is_running = dispute.status.is_unfinished() || awaits_refund;
            let compensation_failed = self.case.has_failed_compensation(dispute);
            let awaits_provisional = is_running && self.case.lacks_provisional_credit(dispute);

            let dispute = &mut self.case.disputes[position];
            dispute.settled_at = if is_running {
                None
            } else {
                dispute.settled_at.or(Some(self.now))
            };
            dispute.compensation_failed = compensation_failed;
            dispute.awaits_provisional = awaits_provisional;
        }
    }

    /// An overpayment is recorded when it arises or grows, so that a repeated report opens no
    /// second review.
    fn record_new_overpayments(&mut self, before: &Case, outcome: &Outcome) {
        let overpayments = self.case.overpayments(outcome);
        if overpayments.is_empty() {
            return;
        }
        let known = before.overpayments(&before.outcome());
        let is_new = |new: &Overpayment| {
            !known
                .iter()
                .any(|old| old.credit_id == new.credit_id && old.excess >= new.excess)
        };
        self.facts
            .extend(overpayments.into_iter().filter(is_new).map(Fact::Overpaid));
    }
}

impl Case {
    fn has_lost_principal(&self, dispute: &Dispute) -> bool {
        dispute.status.is_granted()
            && !dispute.reopened_after_return
            && !self.has_principal(dispute)
    }

    fn why_reopen(&self, dispute: &Dispute) -> Option<&'static str> {
        if self.has_lost_principal(dispute) {
            return Some("Its credit was cancelled.");
        }
        // Others had returned only a part, and the credit of ours that covered the rest has been
        // cancelled.
        let was_not_repaid = dispute.status == ReversedElsewhere && self.unreturned().is_positive();
        was_not_repaid.then_some("Not all of the money has come back.")
    }

    fn overpayments(&self, outcome: &Outcome) -> Vec<Overpayment> {
        [
            self.overpaid_principal(outcome),
            self.overpaid_compensation(outcome),
        ]
        .concat()
    }

    /// The last check before money moves. If it fails, the code is wrong, and the change must not
    /// be stored.
    fn assert_nothing_payable_is_in_excess(&self, outcome: &Outcome) {
        let refundable = self.transaction.amount_paise.above(self.refunded_outside());
        let unclaimed = self
            .credits
            .iter()
            .filter(|credit| credit.status.is_unclaimed());
        for Credit { kind, .. } in unclaimed {
            let (instructed, limit) = match kind {
                CreditKind::Principal | CreditKind::Provisional => {
                    (self.covered_by_us(), refundable)
                }
                CreditKind::Compensation => (
                    self.compensation_instructed(),
                    self.compensation_owed(outcome),
                ),
            };
            assert!(
                instructed <= limit,
                "{instructed} of {kind} is instructed, of {limit} owed"
            );
        }
    }
}
