//! Transactions, disputes, credits, flags and reviews.

use chrono::{DateTime, Utc};
use nivaran_domain as domain;
use nivaran_domain::review::{ReviewStatus, Step};
use nivaran_domain::{Case, Channel, CreditKind, CreditStatus, DisputeStatus, Reason, TransactionStatus};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Transaction {
    #[schema(example = "UPI-631609140322")]
    pub txn_id: String,
    #[schema(example = "cust_1042")]
    pub customer_id: String,
    pub channel: Channel,
    #[schema(example = 250_000)]
    pub amount_paise: i64,
    pub initiated_at: DateTime<Utc>,
    pub status: TransactionStatus,
    pub status_at: DateTime<Utc>,
    pub rrn: Option<String>,
    pub account_ref: Option<String>,
    pub credit_id: Option<String>,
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
    #[schema(example = "dsp_01JD3K5Z7M2B8C4D6F8H0J2K4L")]
    pub dispute_id: String,
    #[schema(example = "UPI-631609140322")]
    pub txn_id: String,
    #[schema(example = "cust_1042")]
    pub customer_id: String,
    pub reason_code: Reason,
    #[schema(example = 250_000)]
    pub amount_paise: i64,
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
    /// All that the delay has cost so far, paid or not.
    pub compensation_owed_paise: i64,
    pub compensation_paid_paise: i64,
    /// The trace of the request that raised it.
    pub trace_id: Option<String>,
    pub complained_at: DateTime<Utc>,
    pub created_by: String,
    pub created_at: DateTime<Utc>,
}

impl Dispute {
    pub fn new(case: &Case, dispute: &domain::Dispute, now: DateTime<Utc>) -> Self {
        let (compensation, overdue) = (case.compensation(dispute, now), dispute.is_overdue(now));
        let dispute = dispute.clone();
        Self {
            dispute_id: dispute.dispute_id,
            txn_id: dispute.txn_id,
            customer_id: dispute.customer_id,
            reason_code: dispute.reason_code,
            amount_paise: dispute.amount_paise,
            description: dispute.description,
            status: dispute.status,
            tat_due_at: dispute.tat_due_at,
            tat_rule: dispute.tat_rule,
            overdue,
            settled_at: dispute.settled_at,
            compensation_owed_paise: compensation.owed_paise,
            compensation_paid_paise: compensation.paid_paise,
            trace_id: dispute.trace_id,
            complained_at: dispute.complained_at,
            created_by: dispute.created_by,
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
    #[schema(example = "crd_01JD3K60A1B2C3D4E5F6G7H8J9")]
    pub credit_id: String,
    pub txn_id: String,
    pub dispute_id: String,
    pub customer_id: String,
    pub account_ref: Option<String>,
    pub kind: CreditKind,
    #[schema(example = 250_000)]
    pub amount_paise: i64,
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
            credit_id: credit.credit_id,
            txn_id: credit.txn_id,
            dispute_id: credit.dispute_id,
            customer_id: transaction.customer_id.clone(),
            account_ref: transaction.account_ref.clone(),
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
    #[schema(example = "UPI-631609140322")]
    pub txn_id: String,
    #[schema(min_length = 1, max_length = 2000, example = "The customer was coached on a call.")]
    pub reason: String,
    #[schema(minimum = 0, maximum = 100)]
    pub risk_score: Option<i16>,
}

/// A flag's receipt. It is the same whatever becomes of the flag.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct Flag {
    #[schema(example = "flg_01JD3K60A1B2C3D4E5F6G7H8J9")]
    pub flag_id: String,
    pub txn_id: String,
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
