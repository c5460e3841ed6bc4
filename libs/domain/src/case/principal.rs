//! The disputed money itself: how much of it remains, and which of our credits are still owed.

use chrono::{DateTime, Utc};

use super::Case;
use super::draft::Draft;
use super::outcome::{Outcome, earliest};
use crate::CreditKind::Principal;
use crate::TransactionStatus::{FailedDebited, FailedNotDebited, Reversed};
use crate::credit::total;
use crate::fact::{NotOwed, Overpayment};
use crate::{Credit, CreditStatus, Dispute, Paise, Refusal};

impl Case {
    /// What the dispute's decision gave the customer. Less is paid if others return the money
    /// first.
    pub fn granted(&self, dispute: &Dispute) -> Paise {
        dispute
            .granted_paise
            .unwrap_or_else(|| total(self.principals_of(dispute)))
    }

    /// What has reached the customer on this dispute, compensation aside.
    pub fn paid(&self, dispute: &Dispute) -> Paise {
        total(
            self.principals_of(dispute)
                .filter(|credit| credit.status == CreditStatus::Confirmed),
        )
    }

    /// When the matter ended for the customer: with the money's return, or with a decision not to
    /// refund.
    pub fn resolved_at(&self, dispute: &Dispute) -> Option<DateTime<Utc>> {
        let settled_at = dispute.settled_at?;
        if !dispute.status.stands() {
            return Some(settled_at);
        }
        let outcome = self.outcome();
        self.returned_at(dispute, &outcome)
            .or(outcome.latest_part_at)
    }

    /// When the customer had all of this dispute's refund, or else had the whole payment back.
    pub(super) fn returned_at(
        &self,
        dispute: &Dispute,
        outcome: &Outcome,
    ) -> Option<DateTime<Utc>> {
        let dates: Option<Vec<_>> = self
            .principals_of(dispute)
            .map(|credit| credit.credited_at)
            .collect();
        let credited_at = dates.and_then(|dates| dates.into_iter().max());
        if self.keeps_release_1_figures() {
            return earliest(credited_at, outcome.reversed_at);
        }
        earliest(credited_at, outcome.whole_at).or(outcome.reversed_at)
    }

    /// The dispute's principal credits that are not cancelled.
    pub(super) fn principals_of(&self, dispute: &Dispute) -> impl Iterator<Item = &Credit> {
        self.live_credits(Principal)
            .filter(|credit| credit.dispute_id == dispute.dispute_id)
    }

    pub(super) fn has_principal(&self, dispute: &Dispute) -> bool {
        self.principals_of(dispute).next().is_some()
    }

    /// The parts that have come back outside our live credits, a reversal of the whole payment
    /// aside.
    pub(super) fn refunded_outside(&self) -> Paise {
        let stray = self
            .credits
            .iter()
            .filter(|credit| self.is_paid_though_cancelled(credit));
        self.transaction.refunded_paise + total(stray)
    }

    /// The part of the amount that nobody has returned and no credit of ours covers.
    pub(super) fn uncovered(&self) -> Paise {
        if self.transaction.status == Reversed {
            return Paise::ZERO;
        }
        self.transaction
            .amount_paise
            .above(self.refunded_outside() + total(self.live_credits(Principal)))
    }

    /// Others have returned all that no credit of ours covers.
    pub(super) fn is_repaid_by_others(&self) -> bool {
        let by_others =
            self.transaction.status == Reversed || self.refunded_outside().is_positive();
        by_others && !self.uncovered().is_positive()
    }

    /// What can still be refunded, which is above zero.
    pub(super) fn remaining(&self) -> Result<Paise, Refusal> {
        if self.transaction.status == FailedNotDebited {
            return Err(Refusal::NothingDebited);
        }
        let uncovered = self.uncovered();
        if uncovered.is_positive() {
            return Ok(uncovered);
        }
        let unpaid = self
            .live_credits(Principal)
            .find(|credit| credit.status != CreditStatus::Confirmed);
        match unpaid {
            Some(credit) if self.outcome().whole_at.is_none() => Err(Refusal::RefundNotYetPaid {
                dispute_id: credit.dispute_id.clone(),
            }),
            _ => Err(Refusal::AlreadyRefunded),
        }
    }

    /// The part that none of our credits covers, if the payment was reversed, or failed and was
    /// refunded in full.
    pub(super) fn returned_without_us(&self) -> Option<Paise> {
        let payment = &self.transaction;
        let not_ours = payment
            .amount_paise
            .above(total(self.live_credits(Principal)));
        let by_reversal = payment.status == Reversed && not_ours > payment.refunded_paise;
        let by_refunds = payment.refunded_paise == payment.amount_paise
            && self.outcome().result == FailedDebited;
        (not_ours.is_positive() && (by_reversal || by_refunds)).then_some(not_ours)
    }

    /// The principal that has left the bank, or is leaving it, and is not owed. The newest credits
    /// bear the excess.
    pub(super) fn overpaid_principal(&self, outcome: &Outcome) -> Vec<Overpayment> {
        let mut room = self.transaction.amount_paise - self.transaction.refunded_paise;
        let mut overpayments = Vec::new();
        for credit in self
            .credits
            .iter()
            .filter(|credit| credit.kind == Principal)
        {
            if !credit.status.is_claimed_or_paid() && !self.is_paid_though_cancelled(credit) {
                continue;
            }
            let void_because = self
                .dispute(&credit.dispute_id)
                .and_then(|dispute| outcome.voids(dispute));
            let owed = if void_because.is_some() {
                Paise::ZERO
            } else {
                credit.amount_paise.min(room)
            };
            room -= owed;
            overpayments.extend(Overpayment::of(
                credit,
                owed,
                void_because.unwrap_or(NotOwed::ReturnedByOthers),
            ));
        }
        overpayments
    }
}

impl Draft<'_> {
    /// Instructs, for each dispute, what is owed less what was instructed before. A dispute is owed
    /// what it was granted, as far as that fits into what others have not returned. The oldest is
    /// served first.
    pub(super) fn fit_principal(&mut self, outcome: &Outcome) {
        let is_claimed_or_paid = |credit: &&Credit| credit.status.is_claimed_or_paid();
        let gone = self.case.refunded_outside()
            + total(self.case.live_credits(Principal).filter(is_claimed_or_paid));
        let mut room = self.case.transaction.amount_paise.above(gone);

        let mut shortfalls = Vec::new();
        for position in 0..self.case.disputes.len() {
            let dispute = &self.case.disputes[position];
            let dispute_id = dispute.dispute_id.clone();
            let credits: Vec<Credit> = self.case.principals_of(dispute).cloned().collect();
            let committed = total(credits.iter().filter(is_claimed_or_paid));
            let void_because = match self.case.transaction.status {
                Reversed => Some(NotOwed::PaymentIs(Reversed)),
                _ => outcome.voids(dispute),
            };
            let still_to_pay = match void_because {
                Some(_) => Paise::ZERO,
                None => self.case.granted(dispute).above(committed).min(room),
            };
            room -= still_to_pay;
            let cause = void_because.unwrap_or(NotOwed::ReturnedByOthers);
            shortfalls.push((
                dispute_id,
                self.cancel_down_to(committed + still_to_pay, &credits, cause),
            ));
        }
        for (dispute_id, shortfall) in shortfalls
            .into_iter()
            .filter(|(_, shortfall)| shortfall.is_positive())
        {
            self.instruct(&dispute_id, Principal, shortfall);
        }
    }
}
