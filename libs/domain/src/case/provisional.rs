//! What a customer holds ahead of a decision, and the debits that take it back.

use std::collections::BTreeMap;

use super::Case;
use super::draft::Draft;
use crate::CreditKind::{Principal, Provisional};
use crate::CreditStatus::{Cancelled, Confirmed, Instructed};
use crate::credit::total;
use crate::fact::{CreditStep, DebitFact, DisputeFact, NotOwed};
use crate::{CreditKind, CreditStatus, Debit, DebitId, Dispute, DisputeId, DisputeStatus, Paise};

impl Case {
    /// The sum of the dispute's credits of one kind whose status `counts`.
    pub(super) fn credited_on(
        &self,
        dispute: &Dispute,
        kind: CreditKind,
        counts: fn(CreditStatus) -> bool,
    ) -> Paise {
        total(
            self.credits_of(dispute, kind)
                .filter(|credit| counts(credit.status)),
        )
    }

    /// The same for its debits.
    pub(super) fn debited_on(&self, dispute: &Dispute, counts: fn(CreditStatus) -> bool) -> Paise {
        let debits = self.debits_of(dispute).filter(|debit| counts(debit.status));
        debits.map(|debit| debit.amount_paise).sum()
    }

    /// The dispute's debits that are not cancelled.
    fn debits_of(&self, dispute: &Dispute) -> impl DoubleEndedIterator<Item = &Debit> {
        (self.debits.iter())
            .filter(|debit| debit.dispute_id == dispute.dispute_id && debit.status != Cancelled)
    }

    pub(super) fn has_provisional_credit(&self, dispute: &Dispute) -> bool {
        self.credits_of(dispute, Provisional).next().is_some()
    }

    /// The provisional credit that the customer holds or is to get. A debit lowers it from its
    /// claim on, since until then it may be cancelled or may find the account empty.
    pub(super) fn advanced(&self, dispute: &Dispute) -> Paise {
        self.advanced_for_good(dispute)
            + self.credited_on(dispute, Provisional, CreditStatus::is_unclaimed)
    }

    /// The part of that which can no longer be cancelled.
    pub(super) fn advanced_for_good(&self, dispute: &Dispute) -> Paise {
        self.credited_on(dispute, Provisional, CreditStatus::is_claimed_or_paid)
            - self.debited_on(dispute, CreditStatus::is_claimed_or_paid)
    }

    /// The same for each account, since a payment's account may be corrected between two credits.
    fn advanced_by_account(&self, dispute: &Dispute) -> BTreeMap<Option<String>, Paise> {
        let mut accounts = BTreeMap::<_, Paise>::new();
        for credit in self
            .credits_of(dispute, Provisional)
            .filter(|credit| credit.status.is_claimed_or_paid())
        {
            *accounts
                .entry(credit.claimed_account_ref.clone())
                .or_default() += credit.amount_paise;
        }
        for debit in self
            .debits_of(dispute)
            .filter(|debit| debit.status.is_claimed_or_paid())
        {
            *accounts.entry(debit.account_ref.clone()).or_default() -= debit.amount_paise;
        }
        accounts
    }

    /// The part of the dispute's grant for which no principal has left the bank.
    pub(super) fn grant_left(&self, dispute: &Dispute) -> Paise {
        let sent = self.credited_on(dispute, Principal, CreditStatus::is_claimed_or_paid);
        self.granted(dispute).above(sent)
    }

    /// The provisional credit that an uphold has made the customer's own. Only this counts as the
    /// payment's return, since the rest may be taken back.
    pub(super) fn kept(&self, dispute: &Dispute) -> Paise {
        self.advanced(dispute).min(self.grant_left(dispute))
    }

    /// The part of that which has reached the customer.
    pub(super) fn kept_and_paid(&self, dispute: &Dispute) -> Paise {
        let paid = self.credited_on(dispute, Provisional, |status| status == Confirmed);
        let debited = self.debited_on(dispute, CreditStatus::is_claimed_or_paid);
        (paid - debited).min(self.grant_left(dispute))
    }
}

impl Draft<'_> {
    /// Instructs what each decision takes back, less what was instructed before.
    pub(super) fn fit_debits(&mut self) {
        for position in 0..self.case.disputes.len() {
            let dispute = &self.case.disputes[position];
            let owed = if dispute.may_debit {
                let held = self.case.advanced_for_good(dispute);
                held.above(self.case.grant_left(dispute))
            } else {
                Paise::ZERO
            };
            let cause = if dispute.status.is_unfinished() {
                NotOwed::Reopened
            } else {
                NotOwed::NotToBeTaken
            };
            if owed == self.case.debited_on(dispute, CreditStatus::is_unclaimed) {
                continue;
            }

            let dispute_id = dispute.dispute_id.clone();
            let accounts = self.case.advanced_by_account(dispute);
            let unclaimed = self
                .case
                .debits_of(dispute)
                .filter(|debit| debit.status.is_unclaimed());
            for debit_id in Vec::from_iter(unclaimed.map(|debit| debit.debit_id.clone())) {
                self.move_debit(&debit_id, CreditStep::Cancelled(cause));
            }
            let mut left = owed;
            for (account_ref, held) in accounts {
                let amount = held.min(left);
                left -= amount;
                if amount.is_positive() {
                    self.instruct_debit(&dispute_id, account_ref, amount);
                }
            }
        }
    }

    fn instruct_debit(
        &mut self,
        dispute_id: &DisputeId,
        account_ref: Option<String>,
        amount: Paise,
    ) {
        let debit_id = DebitId::generate();
        let debit = Debit {
            debit_id: debit_id.clone(),
            txn_id: self.case.transaction.txn_id.clone(),
            dispute_id: dispute_id.clone(),
            amount_paise: amount,
            account_ref,
            status: Instructed,
            created_at: self.now,
            claimed_at: None,
            claimed_by: None,
            debited_at: None,
            reference: None,
            failures: 0,
            failure_reason: None,
        };
        self.case.debits.push(debit);
        self.move_debit(&debit_id, CreditStep::Instructed);
    }

    /// An id from a request must first be looked up with [`Case::debit`].
    pub(super) fn debit_mut(&mut self, debit_id: &DebitId) -> &mut Debit {
        let found = (self.case.debits.iter_mut()).find(|debit| debit.debit_id == *debit_id);
        found.expect("the id was taken from this case")
    }

    pub(super) fn move_debit(&mut self, debit_id: &DebitId, step: CreditStep) {
        let debit = self.debit_mut(debit_id);
        debit.status = step.status();
        let dispute_id = debit.dispute_id.clone();
        let fact = DebitFact {
            debit_id: debit_id.clone(),
            amount: debit.amount_paise,
            step,
        };
        self.record(&dispute_id, DisputeFact::Debit(fact));
    }

    /// An uphold lets the customer spend the provisional credit that it leaves them.
    pub(super) fn release_kept_credits(&mut self) {
        let case = &self.case;
        let upheld = (case.disputes.iter()).filter(|dispute| {
            dispute.status == DisputeStatus::Upheld && case.kept(dispute).is_positive()
        });
        let blocked: Vec<_> = upheld
            .flat_map(|dispute| case.credits_of(dispute, Provisional))
            .filter(|credit| !credit.spendable)
            .cloned()
            .collect();
        for credit in blocked {
            self.credit_mut(&credit.credit_id).spendable = true;
            let fact = DisputeFact::CreditReleased {
                credit_id: credit.credit_id,
                amount: credit.amount_paise,
            };
            self.record(&credit.dispute_id, fact);
        }
    }
}
