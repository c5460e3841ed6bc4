//! What core banking does with a credit or a debit.

use chrono::{DateTime, Utc};

use super::draft::Draft;
use crate::CreditStatus::{Claimed, Confirmed, Failed};
use crate::fact::CreditStep;
use crate::refusal::{check_identifier, require_not_blank};
use crate::{Author, CreditId, CreditKind, Debit, DebitId, Refusal, Role, time};

#[derive(Debug, Clone)]
pub enum CoreBankingAction {
    Claim,
    Confirm {
        reference: String,
        /// When the money moved. `None` is now.
        at: Option<DateTime<Utc>>,
    },
    Fail {
        reason: String,
    },
}

impl Draft<'_> {
    pub(super) fn act_on_credit(
        &mut self,
        credit_id: &CreditId,
        action: &CoreBankingAction,
    ) -> Result<(), Refusal> {
        self.case
            .credit(credit_id)
            .ok_or(Refusal::NotFound("credit"))?;
        match action {
            CoreBankingAction::Claim => self.claim(credit_id),
            CoreBankingAction::Confirm { reference, at } => self.confirm(credit_id, reference, *at),
            CoreBankingAction::Fail { reason } => self.fail(credit_id, reason),
        }
    }

    fn claim(&mut self, credit_id: &CreditId) -> Result<(), Refusal> {
        let author = self.author;
        let now = self.now;
        let credit = self.credit_mut(credit_id);
        if !credit.status.is_unclaimed() {
            return Err(Refusal::CreditIs(credit.status));
        }
        credit.claimed_at = Some(now);
        credit.claimed_by = Some(author.name.clone());
        self.move_credit(credit_id, CreditStep::Claimed);
        Ok(())
    }

    fn confirm(
        &mut self,
        credit_id: &CreditId,
        reference: &str,
        credited_at: Option<DateTime<Utc>>,
    ) -> Result<(), Refusal> {
        check_identifier("reference", reference)?;
        let initiated_at = self.case.transaction.initiated_at;
        let now = self.now;
        let credited_at = credited_at
            .map(|at| time::since("credited_at", at, initiated_at, now))
            .transpose()?;
        let credit = self.credit_mut(credit_id);
        if !credit.status.is_claimed_or_paid() {
            return Err(Refusal::CreditIs(credit.status));
        }
        if let Some(known) = &credit.reference {
            return if known == reference {
                Ok(())
            } else {
                Err(Refusal::ReferenceConflict("credit"))
            };
        }

        credit.reference = Some(reference.to_owned());
        // The feed may have confirmed it first, but whoever paid it knows better when.
        credit.credited_at = credited_at.or(credit.credited_at).or(Some(now));
        if credit.status != Confirmed {
            self.move_credit(
                credit_id,
                CreditStep::Confirmed {
                    reference: reference.to_owned(),
                },
            );
        }
        self.update_payment_status();
        Ok(())
    }

    /// The credit can then be claimed again, or is cancelled by `apply_consequences` if it is no
    /// longer owed.
    fn fail(&mut self, credit_id: &CreditId, reason: &str) -> Result<(), Refusal> {
        require_not_blank("reason", reason)?;
        let author = self.author;
        let credit = self.credit_mut(credit_id);
        if credit.status == Failed {
            return Ok(());
        }
        if credit.status != Claimed || !may_fail(author, credit.claimed_by.as_deref()) {
            return Err(Refusal::CreditIs(credit.status));
        }
        credit.failures += 1;
        credit.failure_reason = Some(reason.to_owned());
        self.move_credit(
            credit_id,
            CreditStep::Failed {
                reason: reason.to_owned(),
            },
        );
        Ok(())
    }

    pub(super) fn act_on_debit(
        &mut self,
        debit_id: &DebitId,
        action: &CoreBankingAction,
    ) -> Result<(), Refusal> {
        let debit = self
            .case
            .debit(debit_id)
            .ok_or(Refusal::NotFound("debit"))?;
        let mut debit = debit.clone();
        let step = match action {
            CoreBankingAction::Claim => Some(self.claim_debit(&mut debit)?),
            CoreBankingAction::Confirm { reference, at } => {
                self.confirm_debit(&mut debit, reference, *at)?
            }
            CoreBankingAction::Fail { reason } => self.fail_debit(&mut debit, reason)?,
        };
        // A repeat has no step.
        if let Some(step) = step {
            *self.debit_mut(debit_id) = debit;
            self.move_debit(debit_id, step);
        }
        Ok(())
    }

    fn claim_debit(&self, debit: &mut Debit) -> Result<CreditStep, Refusal> {
        if !debit.status.is_unclaimed() {
            return Err(Refusal::DebitIs(debit.status));
        }
        let mut credits = self.case.live_credits(CreditKind::Provisional);
        if credits.any(|credit| credit.dispute_id == debit.dispute_id && credit.status == Claimed) {
            return Err(Refusal::DebitWaits);
        }
        debit.claimed_at = Some(self.now);
        debit.claimed_by = Some(self.author.name.clone());
        Ok(CreditStep::Claimed)
    }

    fn confirm_debit(
        &self,
        debit: &mut Debit,
        reference: &str,
        at: Option<DateTime<Utc>>,
    ) -> Result<Option<CreditStep>, Refusal> {
        check_identifier("reference", reference)?;
        let initiated_at = self.case.transaction.initiated_at;
        let at = time::since("debited_at", at.unwrap_or(self.now), initiated_at, self.now)?;
        match debit.status {
            Claimed => {}
            Confirmed if debit.reference.as_deref() == Some(reference) => return Ok(None),
            Confirmed => return Err(Refusal::ReferenceConflict("debit")),
            other => return Err(Refusal::DebitIs(other)),
        }
        let reference = reference.to_owned();
        debit.reference = Some(reference.clone());
        debit.debited_at = Some(at);
        Ok(Some(CreditStep::Confirmed { reference }))
    }

    fn fail_debit(&self, debit: &mut Debit, reason: &str) -> Result<Option<CreditStep>, Refusal> {
        require_not_blank("reason", reason)?;
        if debit.status == Failed {
            return Ok(None);
        }
        if debit.status != Claimed || !may_fail(self.author, debit.claimed_by.as_deref()) {
            return Err(Refusal::DebitIs(debit.status));
        }
        let reason = reason.to_owned();
        debit.failures += 1;
        debit.failure_reason = Some(reason.clone());
        Ok(Some(CreditStep::Failed { reason }))
    }
}

/// A late report from an earlier claim would free what someone else is posting.
fn may_fail(author: &Author, claimed_by: Option<&str>) -> bool {
    claimed_by == Some(&author.name) || author.has(Role::Admin)
}
