//! Checks a ruling against the case and works out its amount, then applies it to the dispute.
//!
//! A ruling makes no posting. It changes what the dispute is owed, and `settle` does the rest.

use super::draft::Draft;
use super::fraud::require_unauthorised;
use super::outcome::Outcome;
use crate::DisputeStatus::{Rejected, ReversedElsewhere, Upheld};
use crate::Money::Principal;
use crate::PaymentStatus::FailedNotDebited;
use crate::checks::check_amount;
use crate::refusal::in_words;
use crate::{Dispute, DisputeId, Paise, Refusal, Ruling};

/// A ruling that has passed `check_ruling`.
#[derive(Clone, Copy)]
pub(super) struct CheckedRuling {
    pub ruling: Ruling,
    pub amount: Paise,
    /// It gives the customer less than they claim and could have.
    pub is_adverse: bool,
}

impl Draft<'_> {
    /// Runs when the ruling is proposed, and again at each approval.
    pub(super) fn check_ruling(
        &self,
        dispute: &Dispute,
        ruling: Ruling,
        has_note: bool,
    ) -> Result<CheckedRuling, Refusal> {
        let outcome = self.case.outcome();
        let (amount, is_adverse) = match ruling {
            Ruling::Uphold { amount_paise } => {
                self.check_uphold(dispute, amount_paise, has_note, &outcome)?
            }
            Ruling::Reject => (Paise::ZERO, true),
            Ruling::CreditProvisionally { amount_paise } => {
                let remaining = self.provisional_left(dispute)?;
                (check_within(amount_paise, remaining)?, false)
            }
            Ruling::Recover {
                action,
                amount_paise,
            } => (self.check_recovery(action, amount_paise)?, false),
        };
        let is_still_lost = self.case.available_to(dispute, &outcome).is_positive()
            && outcome.voids(dispute).is_none();
        if is_adverse && is_still_lost && dispute.is_payment_due(self.now) {
            return Err(Refusal::PaymentDue);
        }
        Ok(CheckedRuling {
            ruling,
            amount,
            is_adverse,
        })
    }

    /// Returns the amount granted, and whether that is less than the full claim.
    fn check_uphold(
        &self,
        dispute: &Dispute,
        typed: Option<Paise>,
        has_note: bool,
        outcome: &Outcome,
    ) -> Result<(Paise, bool), Refusal> {
        let case = &self.case;
        let is_for_the_delay = dispute.reopened_after_return && typed.is_none();
        if is_for_the_delay && case.payment.status != FailedNotDebited {
            return Ok((Paise::ZERO, false));
        }
        let in_full = case.require_some(case.available_to(dispute, outcome))?;
        let assessment = dispute.assessment.as_ref();
        let assessed = assessment
            .and_then(|assessment| assessment.refund())
            .filter(|_| !dispute.is_payment_due(self.now))
            .map(|refund| refund.min(in_full));
        let amount = match typed {
            Some(amount) => {
                if amount > dispute.amount_paise && amount <= case.room_for(dispute, outcome) {
                    let fault = format!(
                        "it may be at most {in_full}, which is all that remains of the claim"
                    );
                    return Err(Refusal::invalid("amount_paise", fault));
                }
                check_within(amount, in_full)?;
                if let Some(due) = assessed.filter(|&due| amount < due && !has_note) {
                    let fault =
                        format!("granting less than the {due} that the rules give needs a note");
                    return Err(Refusal::invalid("note", fault));
                }
                amount
            }
            None => {
                self.require_first_of_its_reason(dispute)?;
                if assessed == Some(Paise::ZERO) {
                    let fault =
                        "the assessment refunds nothing, so give an amount or reject the dispute";
                    return Err(Refusal::invalid("amount_paise", fault));
                }
                if dispute.small_value_terms().is_some() {
                    self.require_whole_fraud_assessed(dispute)?;
                }
                assessed.unwrap_or(in_full)
            }
        };
        Ok((amount, amount < in_full))
    }

    /// A repeat complaint under a reason that was already refunded needs an explicit amount. The
    /// default, all the rest of the payment, is seldom what is owed.
    fn require_first_of_its_reason(&self, dispute: &Dispute) -> Result<(), Refusal> {
        if dispute.is_amount_typed || dispute.reason_code.is_failure() {
            return Ok(());
        }
        let mut others = self.case.disputes.iter();
        let made_good = others.find(|other| {
            other.reason_code == dispute.reason_code
                && matches!(other.status, Upheld | ReversedElsewhere)
        });
        made_good.map_or(Ok(()), |earlier| {
            let (id, reason) = (&earlier.dispute_id, in_words(earlier.reason_code));
            let fault =
                format!("{id} has made good a claim of {reason} already, so give an amount");
            Err(Refusal::invalid("amount_paise", fault))
        })
    }

    pub(super) fn credit_provisionally(
        &mut self,
        dispute_id: &DisputeId,
        amount: Option<Paise>,
    ) -> Result<(), Refusal> {
        let dispute = self.case.require_undecided(dispute_id)?;
        self.require_not_own(dispute)?;
        // The proposal names its amount, so that an approver is asked for just that much. An amount
        // that was given is checked by `check_ruling`.
        let amount_paise = amount.map_or_else(|| self.provisional_left(dispute), Ok)?;
        let ruling = Ruling::CreditProvisionally { amount_paise };
        self.propose(dispute_id, ruling, None)
    }

    /// How much more provisional credit the dispute can get.
    fn provisional_left(&self, dispute: &Dispute) -> Result<Paise, Refusal> {
        require_unauthorised(dispute)?;
        let case = &self.case;
        let in_full = case.require_some(case.available_to(dispute, &case.outcome()))?;
        let held = case.posted(dispute, Principal).held();
        let left = in_full.above(held.max(dispute.provisional_paise));
        if !left.is_positive() {
            let dispute_id = dispute.dispute_id.clone();
            return Err(Refusal::CoveredByProvisional { dispute_id });
        }
        Ok(left)
    }

    pub(super) fn enact(
        &mut self,
        dispute_id: &DisputeId,
        checked: CheckedRuling,
        note: Option<&str>,
    ) {
        match checked.ruling {
            Ruling::Uphold { amount_paise } => {
                let outcome = self.case.outcome();
                let within = self.case.available_to(self.dispute(dispute_id), &outcome);
                self.grant(dispute_id, Upheld, checked.amount, note);
                let dispute = self.dispute_mut(dispute_id);
                dispute.upheld_paise = amount_paise;
                dispute.upheld_within_paise = Some(within);
                dispute.upheld_over_success_at = outcome.cleared_at();
                self.take_back_provisional_credit(dispute_id);
            }
            Ruling::Reject => {
                self.set_status(dispute_id, Rejected, note);
                self.take_back_provisional_credit(dispute_id);
            }
            Ruling::CreditProvisionally { amount_paise } => {
                let posted = self.case.posted(self.dispute(dispute_id), Principal);
                let staying = posted.held() - posted.debits.claimed;
                let dispute = self.dispute_mut(dispute_id);
                dispute.provisional_paise = dispute.provisional_paise.max(staying) + amount_paise;
            }
            Ruling::Recover {
                action,
                amount_paise,
            } => self.enact_recovery(action, amount_paise, note),
        }
    }
}

fn check_within(amount: Paise, remaining_paise: Paise) -> Result<Paise, Refusal> {
    if check_amount(amount)? > remaining_paise {
        return Err(Refusal::AmountExceedsRemaining { remaining_paise });
    }
    Ok(amount)
}
