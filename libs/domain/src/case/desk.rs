//! What people do: raise a dispute, add a note, and move it on.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::DisputeStatus::{Investigating, Open, Rejected, Upheld, Withdrawn};
use crate::fact::DisputeFact;
use crate::refusal::{check_amount, require_not_blank};
use crate::{
    Dispute, DisputeId, DisputeStatus, Paise, Reason, Refusal, TransactionStatus, TxnId, time,
};

/// A customer's complaint about a transaction.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Complaint {
    #[schema(
        value_type = String,
        example = "UPI-631609140322",
        pattern = "^[A-Za-z0-9][A-Za-z0-9_.:-]{0,63}$",
    )]
    pub txn_id: TxnId,
    pub reason_code: Reason,
    /// Left out, all that remains. A failure reason always claims all that remains.
    #[schema(value_type = Option<i64>, minimum = 1)]
    pub amount_paise: Option<Paise>,
    #[schema(max_length = 2000, example = "Debited, but the shop was not paid")]
    pub description: Option<String>,
    /// Left out, now.
    pub complained_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = DisputeTransition)]
pub struct Transition {
    /// `investigating`, `withdrawn`, `upheld` or `rejected`.
    pub status: DisputeStatus,
    /// Required to reject.
    #[schema(max_length = 2000)]
    pub note: Option<String>,
    /// Refuse unless the dispute still has this status.
    pub expected_status: Option<DisputeStatus>,
    /// To uphold in part.
    #[schema(value_type = Option<i64>, minimum = 1)]
    pub amount_paise: Option<Paise>,
}

impl Transition {
    /// A blank note counts as none.
    fn note(&self) -> Option<&str> {
        self.note.as_deref().filter(|note| !note.trim().is_empty())
    }

    /// The checks that do not depend on the dispute.
    fn check(&self) -> Result<(), Refusal> {
        if !matches!(self.status, Investigating | Withdrawn | Upheld | Rejected) {
            return Err(Refusal::invalid(
                "status",
                "it must be investigating, withdrawn, upheld or rejected",
            ));
        }
        if self.status == Rejected && self.note().is_none() {
            return Err(Refusal::invalid("note", "a rejection needs one"));
        }
        if self.status != Upheld && self.amount_paise.is_some() {
            return Err(Refusal::invalid(
                "amount_paise",
                "it goes only with the status upheld",
            ));
        }
        Ok(())
    }
}

impl Draft<'_> {
    pub(super) fn raise(&mut self, complaint: &Complaint) -> Result<(), Refusal> {
        let payment = &self.case.transaction;
        let reason = complaint.reason_code;
        let asked = complaint.amount_paise.map(check_amount).transpose()?;
        let complained_at = match complaint.complained_at {
            Some(at) => time::since("complained_at", at, payment.initiated_at, self.now)?,
            None => self.now,
        };
        if let Some(open) = self.case.unfinished_dispute() {
            return Err(Refusal::DisputeAlreadyOpen {
                dispute_id: open.dispute_id.clone(),
            });
        }
        let amount = self.amount_to_dispute(reason, asked)?;

        let deadline = self.policy.rules.deadline(reason, payment, complained_at);
        let if_failed =
            self.policy
                .rules
                .deadline(Reason::FailedButDebited, payment, complained_at);
        let dispute_id = DisputeId::generate();
        self.case.disputes.push(Dispute {
            dispute_id: dispute_id.clone(),
            txn_id: payment.txn_id.clone(),
            customer_id: payment.customer_id.clone(),
            reason_code: reason,
            amount_paise: amount,
            granted_paise: None,
            description: complaint.description.clone(),
            status: Open,
            tat_due_at: deadline.due_at,
            tat_rule: deadline.rule_id.to_owned(),
            compensation_per_day_paise: deadline.compensation_per_day,
            failure_due_at: Some(if_failed.due_at),
            failure_per_day_paise: Some(if_failed.compensation_per_day),
            complained_at,
            created_by: self.author.name.clone(),
            created_at: self.now,
            trace_id: self.author.trace_id.clone(),
            upheld_over_success_at: None,
            settled_at: None,
            compensation_failed: false,
            remind_at: None,
            breach_at: None,
            judge_at: None,
            declined_because: None,
        });
        self.record(
            &dispute_id,
            DisputeFact::Raised {
                reason,
                amount,
                due_at: deadline.due_at,
            },
        );
        Ok(())
    }

    fn amount_to_dispute(&self, reason: Reason, asked: Option<Paise>) -> Result<Paise, Refusal> {
        let remaining = match self.case.returned_without_us() {
            // Money that came back by another way may still have come late, so that complaint is
            // heard.
            Some(returned) if reason.is_failure() => returned,
            _ => self.case.remaining()?,
        };
        let amount = asked.unwrap_or(remaining);
        if amount > remaining {
            return Err(Refusal::AmountExceedsRemaining {
                remaining_paise: remaining,
            });
        }
        if amount < remaining && reason.is_failure() {
            return Err(Refusal::invalid(
                "amount_paise",
                format!("{reason} claims all that remains, which is {}", remaining.0),
            ));
        }
        Ok(amount)
    }

    pub(super) fn note(&mut self, dispute_id: &DisputeId, note: &str) -> Result<(), Refusal> {
        require_not_blank("note", note)?;
        self.case
            .dispute(dispute_id)
            .ok_or(Refusal::NotFound("dispute"))?;
        self.record(dispute_id, DisputeFact::Noted(note.to_owned()));
        Ok(())
    }

    pub(super) fn transition(
        &mut self,
        dispute_id: &DisputeId,
        transition: &Transition,
    ) -> Result<(), Refusal> {
        let dispute = self
            .case
            .dispute(dispute_id)
            .ok_or(Refusal::NotFound("dispute"))?;
        transition.check()?;
        let to = transition.status;
        if transition
            .expected_status
            .is_some_and(|expected| expected != dispute.status)
        {
            return Err(Refusal::UnexpectedStatus(dispute.status));
        }
        if !dispute.status.is_unfinished() || dispute.status == to {
            return Err(Refusal::InvalidTransition {
                from: dispute.status.as_str(),
                to: to.as_str(),
            });
        }
        let is_own = dispute.created_by == self.author.name && !self.author.is_admin;
        if matches!(to, Upheld | Rejected) && is_own {
            return Err(Refusal::OwnDispute);
        }

        if to == Upheld {
            let amount = self.amount_to_uphold(dispute, transition.amount_paise)?;
            self.uphold(dispute_id, amount, transition.note());
        } else {
            self.set_status(dispute_id, to, transition.note());
        }
        Ok(())
    }

    fn amount_to_uphold(&self, dispute: &Dispute, asked: Option<Paise>) -> Result<Paise, Refusal> {
        let remaining = self.case.remaining()?;
        let amount = check_amount(asked.unwrap_or(dispute.amount_paise.min(remaining)))?;
        if amount > remaining {
            return Err(Refusal::AmountExceedsRemaining {
                remaining_paise: remaining,
            });
        }
        if amount > dispute.amount_paise {
            return Err(Refusal::invalid(
                "amount_paise",
                "it is more than the dispute claims",
            ));
        }
        Ok(amount)
    }

    fn uphold(&mut self, dispute_id: &DisputeId, amount: Paise, note: Option<&str>) {
        let payment = &self.case.transaction;
        let succeeded_at =
            (payment.status == TransactionStatus::Succeeded).then_some(payment.status_at);
        self.dispute_mut(dispute_id).upheld_over_success_at = succeeded_at;
        self.grant(dispute_id, Upheld, amount, note);
    }
}
