//! What people do: raise a dispute, and move it on.

use chrono::{DateTime, Utc};
use nivaran_envelope::new_id;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Draft;
use crate::events::{Announcement, DisputeRaised};
use crate::money::check_amount;
use crate::{CreditKind, Dispute, DisputeStatus, EntryKind, Reason, Refusal, TransactionStatus, time};

/// A customer's complaint about a transaction.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Complaint {
    #[schema(example = "UPI-631609140322", pattern = "^[A-Za-z0-9][A-Za-z0-9_.:-]{0,63}$")]
    pub txn_id: String,
    pub reason_code: Reason,
    /// Left out, all that remains. A failure reason always claims all that remains.
    #[schema(minimum = 1)]
    pub amount_paise: Option<i64>,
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
    #[schema(minimum = 1)]
    pub amount_paise: Option<i64>,
}

impl Draft<'_> {
    pub(super) fn raise(&mut self, complaint: &Complaint) -> Result<(), Refusal> {
        let transaction = &self.case.transaction;
        let reason = complaint.reason_code;
        let asked = complaint.amount_paise.map(check_amount).transpose()?;
        let complained_at = match complaint.complained_at {
            Some(at) => time::since("complained_at", at, transaction.initiated_at, self.now)?,
            None => self.now,
        };
        if let Some(open) = self.case.unfinished() {
            return Err(Refusal::DisputeAlreadyOpen {
                dispute_id: self.case.disputes[open].dispute_id.clone(),
            });
        }
        // Money that came back by another way may still have come late, so that complaint is heard.
        let returned_elsewhere = transaction.status == TransactionStatus::Reversed
            && reason.is_failure()
            && self.case.uncredited() > 0;
        let remaining = if returned_elsewhere { self.case.uncredited() } else { self.case.remaining()? };
        let amount_paise = asked.unwrap_or(remaining);
        if amount_paise > remaining {
            return Err(Refusal::AmountExceedsRemaining { remaining_paise: remaining });
        }
        if amount_paise < remaining && reason.is_failure() {
            return Err(Refusal::invalid(
                "amount_paise",
                format!("{reason} claims all that remains, which is {remaining}"),
            ));
        }

        let (rule, tat_due_at) = self.policy.rules.deadline(reason, transaction, complained_at);
        let dispute = Dispute {
            dispute_id: new_id("dsp"),
            txn_id: transaction.txn_id.clone(),
            customer_id: transaction.customer_id.clone(),
            reason_code: reason,
            amount_paise,
            description: complaint.description.clone(),
            status: DisputeStatus::Open,
            tat_due_at,
            tat_rule: rule.id.clone(),
            compensation_per_day_paise: rule.compensation_per_day_paise.into(),
            complained_at,
            created_by: self.author.name.clone(),
            created_at: self.now,
            trace_id: self.author.trace_id.clone(),
            settled_at: None,
            remind_at: None,
            breach_at: None,
            declined_because: None,
        };
        let event = DisputeRaised {
            txn_id: dispute.txn_id.clone(),
            reason_code: reason,
            tat_due_at,
            amount_paise: Some(amount_paise),
        };
        self.events.push(Announcement::DisputeRaised(dispute.dispute_id.clone(), event));
        self.log_for(
            dispute.dispute_id.clone(),
            EntryKind::Raised,
            json!({ "reason_code": reason, "amount_paise": amount_paise }),
        );
        self.case.disputes.push(dispute);
        Ok(())
    }

    pub(super) fn transition(&mut self, position: usize, transition: &Transition) -> Result<(), Refusal> {
        use DisputeStatus::{Investigating, Rejected, Upheld, Withdrawn};
        let (dispute, to) = (&self.case.disputes[position], transition.status);
        let note = transition.note.as_deref().filter(|note| !note.trim().is_empty());
        if !matches!(to, Investigating | Withdrawn | Upheld | Rejected) {
            return Err(Refusal::invalid(
                "status",
                "it must be investigating, withdrawn, upheld or rejected",
            ));
        }
        if to == Rejected && note.is_none() {
            return Err(Refusal::invalid("note", "a rejection needs one"));
        }
        if to != Upheld && transition.amount_paise.is_some() {
            return Err(Refusal::invalid("amount_paise", "it goes only with the status upheld"));
        }
        if transition.expected_status.is_some_and(|expected| expected != dispute.status) {
            return Err(Refusal::UnexpectedStatus(dispute.status));
        }
        if !dispute.status.is_unfinished() || dispute.status == to {
            return Err(Refusal::InvalidTransition { from: dispute.status.as_str(), to: to.as_str() });
        }
        if matches!(to, Upheld | Rejected) && dispute.created_by == self.author.name && !self.author.is_admin
        {
            return Err(Refusal::OwnDispute);
        }

        let principal =
            if to == Upheld { Some(self.amount_to_uphold(dispute, transition.amount_paise)?) } else { None };
        self.set_status(position, to, note);
        if let Some(amount) = principal {
            self.instruct(position, CreditKind::Principal, amount);
        }
        Ok(())
    }

    fn amount_to_uphold(&self, dispute: &Dispute, asked: Option<i64>) -> Result<i64, Refusal> {
        let remaining_paise = self.case.remaining()?;
        match check_amount(asked.unwrap_or(dispute.amount_paise.min(remaining_paise)))? {
            amount if amount > remaining_paise => Err(Refusal::AmountExceedsRemaining { remaining_paise }),
            amount if amount > dispute.amount_paise => {
                Err(Refusal::invalid("amount_paise", "it is more than the dispute claims"))
            }
            amount => Ok(amount),
        }
    }
}
