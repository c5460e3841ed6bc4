//! Transactions, disputes, credits, flags and reviews.

use chrono::{DateTime, Utc};
use nivaran_domain as domain;
use nivaran_domain::review::{ReviewStatus, Step};
use nivaran_domain::{
    Case, Channel, CreditId, CreditKind, CreditStatus, CustomerId, DisputeId, DisputeStatus, FlagId, Paise,
    Reason, TransactionStatus, TxnId,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Transaction {
    #[schema(value_type = String, example = "UPI-631609140322")]
    pub txn_id: TxnId,
    #[schema(value_type = String, example = "cust_1042")]
    pub customer_id: CustomerId,
    pub channel: Channel,
    #[schema(value_type = i64, example = 250_000)]
    pub amount_paise: Paise,
    pub initiated_at: DateTime<Utc>,
    pub status: TransactionStatus,
    pub status_at: DateTime<Utc>,
    pub rrn: Option<String>,
    pub account_ref: Option<String>,
    #[schema(value_type = Option<String>)]
    pub credit_id: Option<CreditId>,
    /// All that others, such as a merchant, have returned.
    #[serde(default)]
    #[schema(value_type = i64)]
    pub refunded_paise: Paise,
    /// Only for analysts and admins, and only if the feed gave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub risk_score: Option<i16>,
}

impl Transaction {
    pub fn new(stored: domain::Transaction, with_risk: bool) -> Self {
        Self {
            txn_id: stored.txn_id,
            customer_id: stored.customer_id,
            channel: stored.channel,
            amount_paise: stored.amount_paise,
            initiated_at: stored.initiated_at,
            status: stored.status,
            status_at: stored.status_at,
            rrn: stored.rrn,
            account_ref: stored.account_ref,
            credit_id: stored.credit_id,
            refunded_paise: stored.refunded_paise,
            risk_score: stored.risk_score.filter(|_| with_risk),
        }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct Imported {
    pub created: u64,
    pub updated: u64,
    pub unchanged: u64,
    /// Lines left out under `skip_invalid`.
    pub skipped: u64,
    /// Why, for the first 100 of them.
    pub errors: Vec<crate::LineError>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Dispute {
    #[schema(value_type = String, example = "dsp_01JD3K5Z7M2B8C4D6F8H0J2K4L")]
    pub dispute_id: DisputeId,
    #[schema(value_type = String, example = "UPI-631609140322")]
    pub txn_id: TxnId,
    #[schema(value_type = String, example = "cust_1042")]
    pub customer_id: CustomerId,
    pub reason_code: Reason,
    #[schema(value_type = i64, example = 250_000)]
    pub amount_paise: Paise,
    // Both have a default, since an answer that release 1 saved under an idempotency key lacks them.
    /// What the decision gave, while the dispute is `upheld` or `auto_reversed`; otherwise 0. Less is paid if
    /// others return the money first.
    #[serde(default)]
    #[schema(value_type = i64)]
    pub granted_paise: Paise,
    /// What has reached the customer on this dispute, compensation aside.
    #[serde(default)]
    #[schema(value_type = i64)]
    pub paid_paise: Paise,
    pub description: Option<String>,
    pub status: DisputeStatus,
    /// The first instant at which the bank is late.
    #[schema(example = "2026-11-13T18:30:00Z")]
    pub tat_due_at: DateTime<Utc>,
    /// The id of the rule that set the deadline.
    #[schema(example = "failed-t1")]
    pub tat_rule: String,
    /// Past the deadline, and undecided or not yet paid.
    pub overdue: bool,
    /// When the clock stopped: at the decision, or, if that was to refund, when the refund was known to be paid.
    pub settled_at: Option<DateTime<Utc>>,
    /// All that the delay has cost so far, paid or not. A payment's disputes share one total.
    #[schema(value_type = i64)]
    pub compensation_owed_paise: Paise,
    #[schema(value_type = i64)]
    pub compensation_paid_paise: Paise,
    /// The trace of the request that raised it.
    pub trace_id: Option<String>,
    pub complained_at: DateTime<Utc>,
    pub created_by: String,
    pub created_at: DateTime<Utc>,
}

impl Dispute {
    pub fn new(case: &Case, dispute: &domain::Dispute, now: DateTime<Utc>) -> Self {
        let compensation = case.compensation(dispute, now);
        Self {
            dispute_id: dispute.dispute_id.clone(),
            txn_id: dispute.txn_id.clone(),
            customer_id: dispute.customer_id.clone(),
            reason_code: dispute.reason_code,
            amount_paise: dispute.amount_paise,
            granted_paise: case.granted(dispute),
            paid_paise: case.paid(dispute),
            description: dispute.description.clone(),
            status: dispute.status,
            tat_due_at: dispute.tat_due_at,
            tat_rule: dispute.tat_rule.clone(),
            overdue: dispute.is_overdue(now),
            settled_at: dispute.settled_at,
            compensation_owed_paise: compensation.owed,
            compensation_paid_paise: compensation.paid,
            trace_id: dispute.trace_id.clone(),
            complained_at: dispute.complained_at,
            created_by: dispute.created_by.clone(),
            created_at: dispute.created_at,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewNote {
    #[schema(min_length = 1, max_length = 2000, example = "Called the customer.")]
    pub note: String,
}

/// An instruction to core banking. Claim it before paying it.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Credit {
    #[schema(value_type = String, example = "crd_01JD3K60A1B2C3D4E5F6G7H8J9")]
    pub credit_id: CreditId,
    #[schema(value_type = String)]
    pub txn_id: TxnId,
    #[schema(value_type = String)]
    pub dispute_id: DisputeId,
    #[schema(value_type = String)]
    pub customer_id: CustomerId,
    /// The transaction's account. From the claim on, it is the account that the claim's answer gave.
    pub account_ref: Option<String>,
    pub kind: CreditKind,
    #[schema(value_type = i64, example = 250_000)]
    pub amount_paise: Paise,
    pub status: CreditStatus,
    pub created_at: DateTime<Utc>,
    /// Of the latest claim.
    pub claimed_at: Option<DateTime<Utc>>,
    pub claimed_by: Option<String>,
    pub credited_at: Option<DateTime<Utc>>,
    pub reference: Option<String>,
    /// How many claims have ended in a failure.
    pub failures: i32,
    /// Of the latest failure.
    pub failure_reason: Option<String>,
}

impl Credit {
    pub fn new(credit: domain::Credit, transaction: &domain::Transaction) -> Self {
        Self {
            account_ref: credit.account_ref(transaction).map(str::to_owned),
            credit_id: credit.credit_id,
            txn_id: credit.txn_id,
            dispute_id: credit.dispute_id,
            customer_id: transaction.customer_id.clone(),
            kind: credit.kind,
            amount_paise: credit.amount_paise,
            status: credit.status,
            created_at: credit.created_at,
            claimed_at: credit.claimed_at,
            claimed_by: credit.claimed_by,
            credited_at: credit.credited_at,
            reference: credit.reference,
            failures: credit.failures,
            failure_reason: credit.failure_reason,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CreditConfirmation {
    /// Core banking's own id for the posting.
    #[schema(min_length = 1, max_length = 128, example = "CBS-20261113-004417")]
    pub reference: String,
    /// Left out, now. Compensation runs to this day.
    pub credited_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CreditFailure {
    #[schema(min_length = 1, max_length = 2000, example = "The account is frozen.")]
    pub reason: String,
}

/// The body of a request that takes none: nothing, or `{}`.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewFlag {
    #[schema(value_type = String, example = "UPI-631609140322")]
    pub txn_id: TxnId,
    #[schema(min_length = 1, max_length = 2000, example = "The customer was coached on a call.")]
    pub reason: String,
    #[schema(minimum = 0, maximum = 100)]
    pub risk_score: Option<i16>,
}

/// A flag's receipt. It is the same whatever becomes of the flag.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Flag {
    #[schema(value_type = String, example = "flg_01JD3K60A1B2C3D4E5F6G7H8J9")]
    pub flag_id: FlagId,
    #[schema(value_type = String)]
    pub txn_id: TxnId,
    pub reason: String,
    pub created_by: String,
    pub created_at: DateTime<Utc>,
    pub trace_id: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Review {
    #[serde(flatten)]
    pub review: domain::review::Review,
    /// Oldest first.
    pub history: Vec<Step>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewTransition {
    /// `in_review`, `escalated_to_aml`, `cleared` or `confirmed`.
    pub status: ReviewStatus,
    #[schema(max_length = 2000)]
    pub note: Option<String>,
}
