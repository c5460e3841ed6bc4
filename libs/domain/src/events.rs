//! Event payloads. Each names a fact; a handler that moves money reads the current state under a
//! lock.

use chrono::{DateTime, Utc};
use nivaran_envelope::Event;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::fact::{DisputeFact, Fact};
use crate::{DisputeId, Paise, Reason, TransactionStatus, TxnId};

/// A dispute was raised. The aggregate id is the dispute's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct DisputeRaised {
    #[schema(value_type = String)]
    pub txn_id: TxnId,
    pub reason_code: Reason,
    pub tat_due_at: DateTime<Utc>,
    #[schema(value_type = Option<i64>)]
    pub amount_paise: Option<Paise>,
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

/// An event that a decision calls for, with the id of its aggregate.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CaseEvent {
    DisputeRaised(DisputeId, DisputeRaised),
    TransactionStatusChanged(TxnId, TransactionStatusChanged),
}

impl CaseEvent {
    /// The event that announces a fact about the payment `txn_id`. Most facts have none.
    pub(crate) fn of(txn_id: &TxnId, fact: &Fact) -> Option<Self> {
        match *fact {
            Fact::Dispute(
                ref dispute_id,
                DisputeFact::Raised {
                    reason,
                    amount,
                    due_at,
                },
            ) => {
                let payload = DisputeRaised {
                    txn_id: txn_id.clone(),
                    reason_code: reason,
                    tat_due_at: due_at,
                    amount_paise: Some(amount),
                };
                Some(Self::DisputeRaised(dispute_id.clone(), payload))
            }
            Fact::PaymentStatusChanged { status, status_at } => {
                Some(Self::TransactionStatusChanged(
                    txn_id.clone(),
                    TransactionStatusChanged { status, status_at },
                ))
            }
            Fact::Dispute(..) | Fact::Overpaid(_) => None,
        }
    }
}
