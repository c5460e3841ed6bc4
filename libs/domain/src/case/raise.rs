//! A new dispute.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::checks::check_amount;
use crate::fact::DisputeFact;
use crate::{
    ComplaintId, CustomerId, Dispute, DisputeId, DisputeStatus, Origin, Paise, Payment, Reason,
    Refusal, TxnId, time,
};

/// A customer's complaint about a transaction.
#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
// Generated clients know it by this name.
#[schema(as = Complaint)]
pub struct NewDispute {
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

impl NewDispute {
    /// A complaint, made now, about all that remains of the payment.
    pub(super) fn in_full(payment: &Payment, reason_code: Reason) -> Self {
        Self {
            txn_id: payment.txn_id.clone(),
            reason_code,
            amount_paise: None,
            description: None,
            complained_at: None,
        }
    }
}

/// What a registered complaint gives each of its disputes.
#[derive(Debug, Clone)]
pub struct Registration {
    pub complaint_id: ComplaintId,
    pub customer_id: CustomerId,
    pub reason: Reason,
    /// The part of this payment that is disputed, if not all that remains.
    pub amount: Option<Paise>,
    pub description: Option<String>,
    pub complained_at: DateTime<Utc>,
    pub registered_by: String,
    pub registered_by_id: Option<String>,
}

impl Registration {
    /// How long after a complaint its payment may be dated, since the switch's clock differs from
    /// ours. A later payment cannot be the one meant, unless a fraud complaint names it by id: a
    /// fraud may go on after it is reported.
    pub const CLOCK_TOLERANCE: TimeDelta = TimeDelta::minutes(10);
}

impl Draft<'_> {
    /// The author is whoever registered the complaint, or else matched it to this payment.
    pub(super) fn raise_registered(&mut self, registration: &Registration) -> Result<(), Refusal> {
        let payment = &self.case.payment;
        if payment.customer_id != registration.customer_id {
            return Err(Refusal::CustomerMismatch);
        }
        let may_be_meant = registration.reason == Reason::Unauthorised
            || payment.initiated_at <= registration.complained_at + Registration::CLOCK_TOLERANCE;
        let is_later = may_be_meant && payment.initiated_at > registration.complained_at;
        let complaint = NewDispute {
            txn_id: payment.txn_id.clone(),
            reason_code: registration.reason,
            amount_paise: registration.amount,
            description: registration.description.clone(),
            complained_at: Some(if is_later {
                payment.initiated_at
            } else {
                registration.complained_at
            }),
        };
        let dispute_id = self.raise(&complaint, Origin::Complaint)?;

        let registrar_id = registration.registered_by_id.as_deref();
        let is_registrar = self.author.name == registration.registered_by
            && self.author.is(&registration.registered_by, registrar_id);
        let dispute = self.dispute_mut(&dispute_id);
        dispute.complaint_id = Some(registration.complaint_id.clone());
        dispute.complained_earlier_at = is_later.then_some(registration.complained_at);
        if !is_registrar {
            dispute.matched_by = Some(dispute.created_by.clone());
            dispute.matched_by_id = dispute.created_by_id.take();
            dispute.created_by.clone_from(&registration.registered_by);
            dispute.created_by_id = registrar_id.map(str::to_owned);
        }
        Ok(())
    }

    pub(super) fn raise(
        &mut self,
        complaint: &NewDispute,
        origin: Origin,
    ) -> Result<DisputeId, Refusal> {
        let payment = &self.case.payment;
        let reason = complaint.reason_code;
        let asked = complaint.amount_paise.map(check_amount).transpose()?;
        let complained_at = match complaint.complained_at {
            Some(at) => time::since("complained_at", at, payment.initiated_at, self.now)?,
            None => self.now,
        };
        self.case.require_no_unfinished_dispute()?;
        let amount = self.amount_to_dispute(reason, asked)?;

        let rules = self.policy.rules();
        let deadline = rules.deadline(reason, payment, complained_at);
        let if_failed = rules.deadline(Reason::FailedButDebited, payment, complained_at);
        let returned_before_paise = self.case.outcome().returned_by_others;
        let dispute_id = DisputeId::generate();
        self.case.disputes.push(Dispute {
            dispute_id: dispute_id.clone(),
            txn_id: payment.txn_id.clone(),
            customer_id: payment.customer_id.clone(),
            reason_code: reason,
            amount_paise: amount,
            is_amount_typed: asked.is_some(),
            returned_before_paise,
            description: complaint.description.clone(),
            status: DisputeStatus::Open,
            tat_due_at: deadline.due_at,
            tat_rule: deadline.rule_id.to_owned(),
            compensation_per_day_paise: deadline.compensation_per_day,
            failure_due_at: if_failed.due_at,
            failure_per_day_paise: if_failed.compensation_per_day,
            interest_above_repo_bp: if_failed.interest_above_repo,
            complained_at,
            created_by: self.author.name.clone(),
            created_by_id: self.author.person_id.clone(),
            created_at: self.now,
            trace_id: self.author.trace_id.clone(),
            awaits_clock: true,
            origin,
            ..Dispute::default()
        });
        self.record(
            &dispute_id,
            DisputeFact::Raised {
                reason,
                amount,
                due_at: deadline.due_at,
            },
        );
        self.set_fraud_terms(&dispute_id);
        Ok(dispute_id)
    }

    pub(super) fn amount_to_dispute(
        &self,
        reason: Reason,
        asked: Option<Paise>,
    ) -> Result<Paise, Refusal> {
        let remaining = match self.case.returned_without_us() {
            // Money that others returned may have come late, so a failure can still be disputed.
            Some(returned) if reason.is_failure() => returned,
            _ => self.case.require_some(self.case.claimable())?,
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
                format!(
                    "a failed payment is claimed in full, which is {remaining}; leave the amount out, or \
                     choose another reason"
                ),
            ));
        }
        Ok(amount)
    }
}
