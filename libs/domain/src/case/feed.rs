//! What a transaction's later status does to our credits, in the status change's own commit.

use super::Draft;
use crate::events::{Announcement, TransactionStatusChanged};
use crate::money::rupees;
use crate::{Credit, CreditKind, CreditStatus, Refusal, Report, TransactionStatus};

impl Draft<'_> {
    pub(super) fn report(&mut self, report: &Report) -> Result<(), Refusal> {
        let merged = self.case.transaction.merge(report, self.now)?;
        let ours = |credit_id: &String| {
            self.case.credit(credit_id).is_some_and(|credit| credit.kind == CreditKind::Principal)
        };
        if !report.credit_id.as_ref().is_none_or(ours) {
            return Err(Refusal::invalid("credit_id", "it is no principal credit of this transaction"));
        }
        let before = std::mem::replace(&mut self.case.transaction, merged).status;
        let (status, status_at) = (self.case.transaction.status, self.case.transaction.status_at);

        let by_our_credit = self.confirm_reported_credit();
        if status != before && !self.case.disputes.is_empty() {
            self.withdraw_needless_credits(by_our_credit);
            let event = TransactionStatusChanged { status, status_at };
            self.events
                .push(Announcement::TransactionStatusChanged(self.case.transaction.txn_id.clone(), event));
        }
        Ok(())
    }

    /// A reversal that names our credit proves that the credit was paid, whether or not core banking said so.
    fn confirm_reported_credit(&mut self) -> bool {
        let reported = |credit: &Credit| {
            Some(&credit.credit_id) == self.case.transaction.credit_id.as_ref()
                && credit.is_live(CreditKind::Principal)
        };
        let Some(position) = self.case.credits.iter().position(reported) else { return false };
        if self.case.credits[position].status != CreditStatus::Confirmed {
            self.case.credits[position].credited_at = Some(self.case.transaction.status_at);
            self.set_credit_status(position, CreditStatus::Confirmed, Some("the feed reported it paid"));
        }
        true
    }

    fn withdraw_needless_credits(&mut self, by_our_credit: bool) {
        let status = self.case.transaction.status;
        for position in 0..self.case.credits.len() {
            let credit = &self.case.credits[position];
            if !credit.is_live(CreditKind::Principal) {
                continue;
            }
            let needless = match status {
                TransactionStatus::Reversed | TransactionStatus::FailedNotDebited => true,
                TransactionStatus::Succeeded => self
                    .case
                    .dispute(&credit.dispute_id)
                    .is_some_and(|dispute| dispute.reason_code.is_failure()),
                TransactionStatus::Pending | TransactionStatus::FailedDebited => false,
            };
            if needless && credit.status.is_unclaimed() {
                self.cancel_for_status(position);
                continue;
            }
            // Nivaran never debits a customer: whether to take the money back is a person's decision.
            if needless && !by_our_credit {
                let (id, amount) = (&credit.credit_id, rupees(credit.amount_paise));
                self.recoveries.push(format!(
                    "The transaction became {status} after the credit {id} of {amount} was {}.",
                    credit.status
                ));
            }
            self.case.credits[position].contested = needless;
        }
    }

    pub(super) fn cancel_for_status(&mut self, credit: usize) {
        let why = format!("the transaction is {}", self.case.transaction.status);
        self.set_credit_status(credit, CreditStatus::Cancelled, Some(&why));
    }
}
