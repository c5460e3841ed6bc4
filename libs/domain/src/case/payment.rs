//! What core banking does with a credit.

use chrono::{DateTime, Utc};

use super::Draft;
use crate::CreditStatus::{Claimed, Confirmed, Failed};
use crate::refusal::{filled, identifier};
use crate::{Refusal, time};

#[derive(Debug, Clone)]
pub enum CreditAction {
    Claim,
    Confirm { reference: String, credited_at: Option<DateTime<Utc>> },
    Fail { reason: String },
}

impl Draft<'_> {
    pub(super) fn act_on_credit(&mut self, credit_id: &str, action: &CreditAction) -> Result<(), Refusal> {
        let position = self
            .case
            .credits
            .iter()
            .position(|credit| credit.credit_id == credit_id)
            .ok_or(Refusal::NotFound("credit"))?;
        match action {
            CreditAction::Claim => self.claim(position),
            CreditAction::Confirm { reference, credited_at } => {
                self.confirm(position, reference, *credited_at)
            }
            CreditAction::Fail { reason } => self.fail(position, reason),
        }
    }

    fn claim(&mut self, position: usize) -> Result<(), Refusal> {
        let credit = &mut self.case.credits[position];
        if !credit.status.is_unclaimed() {
            return Err(Refusal::CreditIs(credit.status));
        }
        (credit.claimed_at, credit.claimed_by) = (Some(self.now), Some(self.author.name.clone()));
        self.set_credit_status(position, Claimed, None);
        Ok(())
    }

    fn confirm(
        &mut self,
        position: usize,
        reference: &str,
        credited_at: Option<DateTime<Utc>>,
    ) -> Result<(), Refusal> {
        identifier("reference", reference)?;
        let initiated_at = self.case.transaction.initiated_at;
        let credited_at =
            credited_at.map(|at| time::since("credited_at", at, initiated_at, self.now)).transpose()?;
        let credit = &mut self.case.credits[position];
        match credit.status {
            Claimed => {
                (credit.reference, credit.credited_at) =
                    (Some(reference.to_owned()), Some(credited_at.unwrap_or(self.now)));
                self.set_credit_status(position, Confirmed, None);
                Ok(())
            }
            // The feed confirmed it first, and whoever paid it knows better when.
            Confirmed if credit.reference.is_none() => {
                (credit.reference, credit.credited_at) =
                    (Some(reference.to_owned()), credited_at.or(credit.credited_at));
                Ok(())
            }
            Confirmed if credit.reference.as_deref() == Some(reference) => Ok(()),
            Confirmed => Err(Refusal::ReferenceConflict),
            status => Err(Refusal::CreditIs(status)),
        }
    }

    fn fail(&mut self, position: usize, reason: &str) -> Result<(), Refusal> {
        filled("reason", reason)?;
        let credit = &mut self.case.credits[position];
        match credit.status {
            // A late report from an earlier claim would free a credit that someone else is paying.
            Claimed if credit.claimed_by.as_ref() != Some(&self.author.name) && !self.author.is_admin => {
                Err(Refusal::CreditIs(Claimed))
            }
            Claimed => {
                credit.failures += 1;
                credit.failure_reason = Some(reason.to_owned());
                let contested = credit.contested;
                self.set_credit_status(position, Failed, Some(reason));
                // Only the claim kept it alive. Left as failed, it could be claimed and paid after all.
                if contested {
                    self.cancel_for_status(position);
                }
                Ok(())
            }
            Failed => Ok(()),
            status => Err(Refusal::CreditIs(status)),
        }
    }
}
