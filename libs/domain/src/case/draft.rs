//! A decision in the making. Each method here changes the case and records the fact together, so
//! that the two cannot disagree.

use chrono::{DateTime, Utc};

use super::Case;
use crate::credit::total;
use crate::fact::{CreditFact, CreditStep, DisputeFact, Fact, NotOwed};
use crate::time::ist_date;
use crate::{
    Author, Credit, CreditId, CreditKind, CreditStatus, Dispute, DisputeId, DisputeStatus, Paise,
    Policy, Reason,
};

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub case: Case,
    pub facts: Vec<Fact>,
    pub author: &'a Author,
    pub policy: &'a Policy,
    pub now: DateTime<Utc>,
}

impl Draft<'_> {
    /// An id from a request must first be looked up with [`Case::dispute`].
    pub fn dispute_mut(&mut self, dispute_id: &DisputeId) -> &mut Dispute {
        let found = self
            .case
            .disputes
            .iter_mut()
            .find(|dispute| dispute.dispute_id == *dispute_id);
        found.expect("the id was taken from this case")
    }

    /// An id from a request must first be looked up with [`Case::credit`].
    pub fn credit_mut(&mut self, credit_id: &CreditId) -> &mut Credit {
        let found = self
            .case
            .credits
            .iter_mut()
            .find(|credit| credit.credit_id == *credit_id);
        found.expect("the id was taken from this case")
    }

    pub fn record(&mut self, dispute_id: &DisputeId, fact: DisputeFact) {
        self.facts.push(Fact::Dispute(dispute_id.clone(), fact));
    }

    /// For a fact about the payment that each of its disputes should show.
    pub fn record_on_every_dispute(&mut self, fact: &DisputeFact) {
        for dispute in &self.case.disputes {
            self.facts
                .push(Fact::Dispute(dispute.dispute_id.clone(), fact.clone()));
        }
    }

    pub fn set_status(&mut self, dispute_id: &DisputeId, to: DisputeStatus, note: Option<&str>) {
        let dispute = self.dispute_mut(dispute_id);
        let from = std::mem::replace(&mut dispute.status, to);
        dispute.granted_paise = None;
        dispute.may_debit = false;
        if !to.is_unfinished() {
            dispute.judge_at = None;
            dispute.pending_approval = None;
        }
        if let Some(assessment) = &mut dispute.assessment {
            let ends_without_grant = !to.is_unfinished() && !to.is_granted();
            assessment.has_lapsed |=
                ends_without_grant && assessment.small_value_paise.is_positive();
        }
        dispute.reopened_after_return &= to == DisputeStatus::Upheld;
        self.record(
            dispute_id,
            DisputeFact::StatusChanged {
                from,
                to,
                note: note.map(str::to_owned),
            },
        );
    }

    /// Decides a dispute for the customer. `apply_consequences` then instructs the credit.
    pub fn grant(
        &mut self,
        dispute_id: &DisputeId,
        to: DisputeStatus,
        amount: Paise,
        note: Option<&str>,
    ) {
        self.set_status(dispute_id, to, note);
        self.dispute_mut(dispute_id).granted_paise = Some(amount);
    }

    /// Cancels unclaimed credits, newest first, while they add up to more than `owed`. Returns what
    /// is then owed less what is instructed. `credits` are live, and oldest first.
    #[must_use]
    pub fn cancel_down_to(&mut self, owed: Paise, credits: &[Credit], cause: NotOwed) -> Paise {
        let mut instructed = total(credits);
        for credit in credits
            .iter()
            .rev()
            .filter(|credit| credit.status.is_unclaimed())
        {
            if instructed > owed {
                self.move_credit(&credit.credit_id, CreditStep::Cancelled(cause));
                instructed -= credit.amount_paise;
            }
        }
        owed.above(instructed)
    }

    pub fn instruct(&mut self, dispute_id: &DisputeId, kind: CreditKind, amount: Paise) {
        assert!(
            amount.is_positive(),
            "a credit of {amount} was about to be instructed"
        );
        let payment = &self.case.transaction;
        let dispute = self.case.dispute(dispute_id);
        let returns_a_fraud = kind != CreditKind::Compensation
            && dispute.is_some_and(|dispute| dispute.reason_code == Reason::Unauthorised);
        let credit_id = CreditId::generate();
        self.case.credits.push(Credit {
            credit_id: credit_id.clone(),
            txn_id: self.case.transaction.txn_id.clone(),
            dispute_id: dispute_id.clone(),
            kind,
            amount_paise: amount,
            status: CreditStatus::Instructed,
            created_at: self.now,
            claimed_at: None,
            claimed_by: None,
            credited_at: None,
            reference: None,
            failures: 0,
            failure_reason: None,
            claimed_account_ref: None,
            value_date: returns_a_fraud.then(|| ist_date(payment.initiated_at)),
            spendable: kind != CreditKind::Provisional
                || (self.policy.rules.regime(payment.initiated_at)).provisional_spendable,
        });
        self.move_credit(&credit_id, CreditStep::Instructed);
    }

    pub fn move_credit(&mut self, credit_id: &CreditId, step: CreditStep) {
        let account_ref = self.case.transaction.account_ref.clone();
        let credit = self.credit_mut(credit_id);
        if step.status().is_claimed_or_paid() && !credit.status.is_claimed_or_paid() {
            credit.claimed_account_ref = account_ref;
        }
        credit.status = step.status();

        let dispute_id = credit.dispute_id.clone();
        let fact = CreditFact {
            credit_id: credit_id.clone(),
            kind: credit.kind,
            amount: credit.amount_paise,
            step,
        };
        self.record(&dispute_id, DisputeFact::Credit(fact));
    }
}
