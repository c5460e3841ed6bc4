//! Event payloads. Those in this file go to the worker. Each names a fact; a handler that moves
//! money reads the current state under a lock.

mod details;
mod outcomes;
mod provisional;

use chrono::{DateTime, Utc};
use nivaran_envelope::Event;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::details::*;
pub use self::outcomes::*;
pub use self::provisional::*;
use crate::{CustomerId, DisputeId, Origin, Paise, Reason, TransactionStatus, TxnId};

/// A dispute was raised. The aggregate id is the dispute's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DisputeRaised {
    #[schema(value_type = String)]
    pub txn_id: TxnId,
    pub reason_code: Reason,
    pub tat_due_at: DateTime<Utc>,
    #[schema(value_type = Option<i64>)]
    pub amount_paise: Option<Paise>,
    #[schema(value_type = Option<String>)]
    pub customer_id: Option<CustomerId>,
    pub origin: Option<Origin>,
}

impl Event for DisputeRaised {
    const TYPE: &str = "DisputeRaised";
    const AGGREGATE: &str = "dispute";
}

/// A transaction was flagged. The aggregate id is the flag's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TransactionFlagged {
    #[schema(value_type = String)]
    pub txn_id: TxnId,
}

impl Event for TransactionFlagged {
    const TYPE: &str = "TransactionFlagged";
    const AGGREGATE: &str = "flag";
}

/// A disputed transaction has a new status. The aggregate id is the transaction's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TransactionStatusChanged {
    pub status: TransactionStatus,
    pub status_at: DateTime<Utc>,
}

impl Event for TransactionStatusChanged {
    const TYPE: &str = "TransactionStatusChanged";
    const AGGREGATE: &str = "transaction";
}

/// A document was stored or replaced. The aggregate id is its `document_id`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DocumentIngested {
    pub doc_code: String,
    pub version: String,
    pub chunks: i32,
}

impl Event for DocumentIngested {
    const TYPE: &str = "DocumentIngested";
    const AGGREGATE: &str = "document";
}

/// An event that a decision calls for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CaseEvent {
    DisputeRaised(DisputeId, DisputeRaised),
    TransactionStatusChanged(TxnId, TransactionStatusChanged),
    /// It goes to subscriptions, and not to the worker.
    Outcome(OutcomeEvent),
}

impl CaseEvent {
    pub fn is_for_the_worker(&self) -> bool {
        !matches!(self, Self::Outcome(_))
    }
}
