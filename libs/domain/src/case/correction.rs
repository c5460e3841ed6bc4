//! A supervisor's corrections: reopening a dispute, and giving it another reason.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::CreditKind::{Principal, Provisional};
use crate::DisputeStatus::Investigating;
use crate::fact::{CreditStep, DisputeFact, NotOwed};
use crate::refusal::require_not_blank;
use crate::{Credit, CreditStatus, DisputeId, Reason, Refusal};

#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReasonChange {
    pub reason_code: Reason,
    #[schema(min_length = 1, max_length = 2000, example = "It was filed wrongly.")]
    pub note: String,
}

impl Draft<'_> {
    /// It cancels the dispute's unclaimed principal and provisional credit. `apply_consequences`
    /// then cancels its unclaimed debit, and whatever compensation is no longer owed.
    pub(super) fn reopen(&mut self, dispute_id: &DisputeId, note: &str) -> Result<(), Refusal> {
        require_not_blank("note", note)?;
        let dispute = self.case.require_dispute(dispute_id)?;
        if dispute.status.is_unfinished() {
            return Err(Refusal::InvalidTransition {
                from: dispute.status.as_str(),
                to: "reopened",
            });
        }
        self.require_not_own(dispute)?;
        let case = &self.case;
        let is_gone = |credit: &&Credit| credit.status.is_claimed_or_paid();
        if let Some(gone) = case.credits_of(dispute, Principal).find(is_gone) {
            return Err(Refusal::RefundUnderWay(gone.status));
        }
        // The payment is `reversed` by this very credit, and that is final.
        if case.transaction.credit_id.is_some() && case.kept_and_paid(dispute).is_positive() {
            return Err(Refusal::RefundUnderWay(CreditStatus::Confirmed));
        }
        let unclaimed: Vec<Credit> = (case.credits_of(dispute, Principal))
            .chain(case.credits_of(dispute, Provisional))
            .filter(|credit| credit.status.is_unclaimed())
            .cloned()
            .collect();
        self.case.require_no_unfinished_dispute()?;

        self.set_status(dispute_id, Investigating, Some(note));
        for credit in unclaimed {
            self.move_credit(&credit.credit_id, CreditStep::Cancelled(NotOwed::Reopened));
        }
        let is_repaid = self.case.is_repaid_by_others();
        let dispute = self.dispute_mut(dispute_id);
        dispute.reopened_after_return = is_repaid;
        dispute.holds_reversal = true;
        // Its clock runs from here on, so a case of release 1 stops keeping its figures.
        dispute.settled_at = None;
        Ok(())
    }

    /// The new reason brings its own deadline, counted as if it had been given at first.
    pub(super) fn change_reason(
        &mut self,
        dispute_id: &DisputeId,
        change: &ReasonChange,
    ) -> Result<(), Refusal> {
        require_not_blank("note", &change.note)?;
        let dispute = self.case.require_undecided(dispute_id)?;
        let from = dispute.reason_code;
        let to = change.reason_code;
        if self.case.has_provisional_credit(dispute) {
            return Err(Refusal::ReasonIsFixed);
        }
        if from == to {
            return Err(Refusal::invalid(
                "reason_code",
                format!("it is {to} already"),
            ));
        }
        // A failure reason claims all that remains.
        let amount = match self.amount_to_dispute(to, None) {
            Ok(remaining) if to.is_failure() => remaining,
            _ => dispute.amount_paise,
        };
        let policy = self.policy;
        let deadline = policy
            .rules
            .deadline(to, &self.case.transaction, dispute.complained_at);
        let due_at = deadline.due_at;

        self.move_deadline(dispute_id, due_at);
        let dispute = self.dispute_mut(dispute_id);
        dispute.reason_code = to;
        dispute.amount_paise = amount;
        dispute.tat_rule = deadline.rule_id.to_owned();
        dispute.compensation_per_day_paise = deadline.compensation_per_day;
        dispute.assessment = None;
        let note = change.note.clone();
        self.record(
            dispute_id,
            DisputeFact::ReasonChanged {
                from,
                to,
                amount,
                due_at,
                note,
            },
        );
        self.set_fraud_terms(dispute_id);
        Ok(())
    }
}
