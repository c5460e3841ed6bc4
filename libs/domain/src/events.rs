//! Event payloads. Each names a fact; a handler that moves money reads the current state under a lock.

use chrono::{DateTime, Utc};
use nivaran_envelope::Event;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Reason, TransactionStatus};

/// A dispute was raised. The aggregate id is the dispute's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DisputeRaised {
    pub txn_id: String,
    pub reason_code: Reason,
    pub tat_due_at: DateTime<Utc>,
    pub amount_paise: Option<i64>,
}

impl Event for DisputeRaised {
    const TYPE: &str = "DisputeRaised";
    const AGGREGATE: &str = "dispute";
}

/// A transaction was flagged. The aggregate id is the flag's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TransactionFlagged {
    pub txn_id: String,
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

/// An event that a decision calls for, with its aggregate's id.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Announcement {
    DisputeRaised(String, DisputeRaised),
    TransactionStatusChanged(String, TransactionStatusChanged),
}
