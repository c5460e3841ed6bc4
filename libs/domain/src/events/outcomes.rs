//! What became of a complaint, a dispute or a credit. These go to subscriptions only. They leave
//! the bank's desk, so none has free text or anything of a review.

use chrono::{DateTime, Utc};
use nivaran_envelope::Event;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::details::{CreditSummary, DisputeIds};
use super::provisional::*;
use crate::{ComplaintId, CustomerId, DisputeStatus, Paise};

/// A dispute has a new status. The aggregate id is the dispute's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DisputeStatusChanged {
    #[serde(flatten)]
    #[schema(inline)]
    pub ids: DisputeIds,
    pub from: DisputeStatus,
    pub to: DisputeStatus,
    /// What the decision gave the customer. It is 0 unless `to` is `upheld` or `auto_reversed`.
    #[schema(value_type = i64)]
    pub granted_paise: Paise,
}

impl Event for DisputeStatusChanged {
    const TYPE: &str = "DisputeStatusChanged";
    const AGGREGATE: &str = "dispute";
}

/// A dispute's deadline is near, and its clock still runs. The aggregate id is the dispute's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DisputeDueSoon {
    #[serde(flatten)]
    #[schema(inline)]
    pub ids: DisputeIds,
    pub tat_due_at: DateTime<Utc>,
}

impl Event for DisputeDueSoon {
    const TYPE: &str = "DisputeDueSoon";
    const AGGREGATE: &str = "dispute";
}

/// A dispute's deadline has passed, and its clock still runs. The aggregate id is the dispute's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DisputeBreached {
    #[serde(flatten)]
    #[schema(inline)]
    pub ids: DisputeIds,
    pub tat_due_at: DateTime<Utc>,
}

impl Event for DisputeBreached {
    const TYPE: &str = "DisputeBreached";
    const AGGREGATE: &str = "dispute";
}

/// Core banking is to pay the customer. Nothing is paid yet. The aggregate id is the credit's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CreditInstructed {
    #[serde(flatten)]
    #[schema(inline)]
    pub credit: CreditSummary,
}

impl Event for CreditInstructed {
    const TYPE: &str = "CreditInstructed";
    const AGGREGATE: &str = "credit";
}

/// The customer has the money. The aggregate id is the credit's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CreditConfirmed {
    #[serde(flatten)]
    #[schema(inline)]
    pub credit: CreditSummary,
    pub credited_at: DateTime<Utc>,
}

impl Event for CreditConfirmed {
    const TYPE: &str = "CreditConfirmed";
    const AGGREGATE: &str = "credit";
}

/// Core banking could not pay, and may try again. The aggregate id is the credit's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CreditFailed {
    #[serde(flatten)]
    #[schema(inline)]
    pub credit: CreditSummary,
}

impl Event for CreditFailed {
    const TYPE: &str = "CreditFailed";
    const AGGREGATE: &str = "credit";
}

/// The credit is no longer owed, and will not be paid. The aggregate id is the credit's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct CreditCancelled {
    #[serde(flatten)]
    #[schema(inline)]
    pub credit: CreditSummary,
}

impl Event for CreditCancelled {
    const TYPE: &str = "CreditCancelled";
    const AGGREGATE: &str = "credit";
}

/// A complaint was registered. The aggregate id is the complaint's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct ComplaintReceived {
    #[schema(value_type = String)]
    pub complaint_id: ComplaintId,
    #[schema(value_type = String)]
    pub customer_id: CustomerId,
}

impl Event for ComplaintReceived {
    const TYPE: &str = "ComplaintReceived";
    const AGGREGATE: &str = "complaint";
}

/// Any one of those that are about a case.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum OutcomeEvent {
    DisputeStatusChanged(DisputeStatusChanged),
    DisputeDueSoon(DisputeDueSoon),
    DisputeBreached(DisputeBreached),
    CreditInstructed(CreditInstructed),
    CreditConfirmed(CreditConfirmed),
    CreditFailed(CreditFailed),
    CreditCancelled(CreditCancelled),
    ProvisionalCreditDueSoon(ProvisionalCreditDueSoon),
    ProvisionalCreditBreached(ProvisionalCreditBreached),
    CreditReleased(CreditReleased),
    DebitInstructed(DebitInstructed),
    DebitConfirmed(DebitConfirmed),
    DebitFailed(DebitFailed),
    DebitCancelled(DebitCancelled),
}
