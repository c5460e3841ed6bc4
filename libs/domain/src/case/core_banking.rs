//! What core banking does with a credit.

use chrono::{DateTime, Utc};

use super::draft::Draft;
use crate::CreditStatus::{Claimed, Confirmed, Failed};
use crate::fact::CreditStep;
use crate::refusal::{check_identifier, require_not_blank};
use crate::{CreditId, Refusal, Role, time};

#[derive(Debug, Clone)]
pub enum CreditAction {
    Claim,
    Confirm {
        reference: String,
        credited_at: Option<DateTime<Utc>>,
    },
    Fail {
        reason: String,
    },
}

impl Draft<'_> {
    pub(super) fn act_on_credit(
        &mut self,
        credit_id: &CreditId,
        action: &CreditAction,
    ) -> Result<(), Refusal> {
        self.case
            .credit(credit_id)
            .ok_or(Refusal::NotFound("credit"))?;
        match action {
            CreditAction::Claim => self.claim(credit_id),
            CreditAction::Confirm {
                reference,
                credited_at,
            } => self.confirm(credit_id, reference, *credited_at),
            CreditAction::Fail { reason } => self.fail(credit_id, reason),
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
                Err(Refusal::ReferenceConflict)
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
        // A late report from an earlier claim would free a credit that someone else is paying.
        let may_fail = credit.claimed_by.as_ref() == Some(&author.name) || author.has(Role::Admin);
        if credit.status != Claimed || !may_fail {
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
}
