//! The steps of an unauthorised payment, and what must hold of provisional credit and debits.

use std::collections::BTreeMap;

use nivaran_domain::CreditKind::{Principal, Provisional};
use nivaran_domain::CreditStatus::{Cancelled, Claimed, Confirmed};
use nivaran_domain::DisputeStatus::{Rejected, Upheld};
use nivaran_domain::{
    AccountType, Cause, Change, CoreBankingAction, CreditKind, CreditStatus, Dispute, Findings,
    Refusal, Surroundings,
};

use crate::desk::{Desk, time};
use crate::steps::{Quarters, Step};

impl Desk {
    pub fn assess(&mut self, cause: Cause) -> Result<(), Refusal> {
        let Some((_, dispute_id)) = self.find_unfinished() else {
            return Ok(());
        };
        let findings = Findings {
            cause,
            account_type: AccountType::Basic,
            // Four working days before the complaint, so that the cap applies.
            alerted_at: Some(time(30)),
            reported_at: None,
            cross_border: false,
            cybercrime_reported_at: None,
            small_value_claimed_before: false,
        };
        let before = (self.case.credits.clone(), self.case.debits.clone());
        self.apply(Change::Assess {
            dispute_id,
            findings,
            surroundings: Surroundings::default(),
        })?;
        assert_eq!(
            (&self.case.credits, &self.case.debits),
            (&before.0, &before.1),
            "an assessment moved money"
        );
        Ok(())
    }

    pub fn credit_provisionally(&mut self, part: Option<Quarters>) -> Result<(), Refusal> {
        let Some((_, dispute_id)) = self.find_unfinished() else {
            return Ok(());
        };
        let amount = part.map(|part| self.quarters(part));
        self.apply(Change::CreditProvisionally { dispute_id, amount })
    }

    pub fn act_on_debit(&mut self, step: &Step) -> Result<(), Refusal> {
        let (pick, action) = match *step {
            Step::ClaimDebit(pick) => (pick, CoreBankingAction::Claim),
            Step::ConfirmDebit(pick) => (
                pick,
                CoreBankingAction::Confirm {
                    reference: "R".into(),
                    at: None,
                },
            ),
            Step::FailDebit(pick) => (
                pick,
                CoreBankingAction::Fail {
                    reason: "Empty.".into(),
                },
            ),
            _ => unreachable!("{step:?} is not about a debit"),
        };
        let fits = |status: CreditStatus| match action {
            CoreBankingAction::Claim => status.is_unclaimed(),
            _ => status == Claimed,
        };
        let candidates = Vec::from_iter(self.case.debits.iter().filter(|debit| fits(debit.status)));
        let Some(position) = pick.checked_rem(candidates.len()) else {
            return Ok(());
        };
        let debit_id = candidates[position].debit_id.clone();
        self.apply(Change::Debit { debit_id, action })
    }

    pub fn has_debit(&self, is: fn(CreditStatus) -> bool) -> bool {
        self.case.debits.iter().any(|debit| is(debit.status))
    }

    pub fn credits_on(
        &self,
        dispute: &Dispute,
        kind: CreditKind,
        is: fn(CreditStatus) -> bool,
    ) -> i64 {
        let own = self
            .case
            .credits
            .iter()
            .filter(|credit| credit.dispute_id == dispute.dispute_id);
        let counted = own.filter(|credit| credit.kind == kind && is(credit.status));
        counted.map(|credit| credit.amount_paise.0).sum()
    }

    pub fn debits_on(&self, dispute: &Dispute, is: fn(CreditStatus) -> bool) -> i64 {
        let own = self
            .case
            .debits
            .iter()
            .filter(|debit| debit.dispute_id == dispute.dispute_id);
        own.filter(|debit| is(debit.status))
            .map(|debit| debit.amount_paise.0)
            .sum()
    }

    /// The provisional credit that is not cancelled, less the debits that core banking has taken up.
    pub fn advanced(&self, dispute: &Dispute) -> i64 {
        self.credits_on(dispute, Provisional, |status| status != Cancelled)
            - self.debits_on(dispute, CreditStatus::is_claimed_or_paid)
    }

    /// The model needs no credit's id to know how far core banking has got.
    pub fn tell_model_of_postings(&mut self) {
        for position in 0..self.case.disputes.len() {
            let dispute = &self.case.disputes[position];
            let principal_sent =
                self.credits_on(dispute, Principal, CreditStatus::is_claimed_or_paid);
            let debited = self.debits_on(dispute, CreditStatus::is_claimed_or_paid);
            let modelled = &mut self.model.disputes[position];
            modelled.principal_sent = principal_sent;
            modelled.debited = debited;
        }
    }

    /// Nobody is debited more than they were given, or without a supervisor's timely decision.
    pub fn check_debits(&self, before: &Self, step: &Step) {
        let is_live = |status| status != Cancelled;
        let mut balances = BTreeMap::<_, i64>::new();
        for credit in self
            .case
            .credits
            .iter()
            .filter(|credit| credit.kind == Provisional)
        {
            if credit.status.is_claimed_or_paid() {
                *balances.entry(&credit.claimed_account_ref).or_default() += credit.amount_paise.0;
            }
            let is_named = self
                .model
                .refunds
                .iter()
                .any(|it| it.credit_id == credit.credit_id.as_str());
            assert!(
                !is_named || self.under_review.contains(&credit.credit_id),
                "cancelled provisional credit was paid, and has no review"
            );
        }
        for debit in self
            .case
            .debits
            .iter()
            .filter(|debit| is_live(debit.status))
        {
            let balance = balances.entry(&debit.account_ref).or_default();
            *balance -= debit.amount_paise.0;
            assert!(
                *balance >= 0,
                "an account is debited more than it was given"
            );
        }
        for (old, new) in before.case.disputes.iter().zip(&self.case.disputes) {
            assert!(
                self.debits_on(new, is_live)
                    <= self.credits_on(new, Provisional, CreditStatus::is_claimed_or_paid),
                "a debit is above the provisional credit"
            );
            assert!(
                self.debits_on(new, CreditStatus::is_claimed_or_paid)
                    <= self.credits_on(new, Provisional, |status| status == Confirmed),
                "a debit was claimed before the credit was paid"
            );
            if self.debits_on(new, CreditStatus::is_unclaimed) > 0 {
                assert!(
                    matches!(new.status, Upheld | Rejected),
                    "an undecided dispute has a debit"
                );
            }
            if self.debits_on(new, is_live) > before.debits_on(old, is_live) {
                assert!(old.status.is_unfinished(), "{step:?} made a debit");
                assert!(self.now < new.tat_due_at, "a late decision made a debit");
            }
        }
    }

    /// Call it once everything is posted.
    pub fn check_nobody_keeps_what_was_refused(&self) {
        for dispute in &self.case.disputes {
            let was_in_time = self.now < dispute.tat_due_at;
            if matches!(dispute.status, Upheld | Rejected) && was_in_time {
                assert!(
                    self.case.paid(dispute) <= self.case.granted(dispute),
                    "the customer keeps more than was granted"
                );
            }
        }
    }
}
