use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::words;

words! {
    /// The disputed money itself, or what the bank owes for being late.
    CreditKind { Principal, Compensation }
}

words! {
    /// Core banking claims an `instructed` or `failed` credit before it pays, and then confirms or fails it.
    CreditStatus { Instructed, Claimed, Confirmed, Failed, Cancelled }
}

impl CreditStatus {
    /// Nobody is paying it, so it can be claimed or cancelled.
    pub fn is_unclaimed(self) -> bool {
        matches!(self, Self::Instructed | Self::Failed)
    }
}

/// An instruction to core banking.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credit {
    pub credit_id: String,
    pub txn_id: String,
    pub dispute_id: String,
    pub kind: CreditKind,
    pub amount_paise: i64,
    pub status: CreditStatus,
    pub created_at: DateTime<Utc>,
    pub claimed_at: Option<DateTime<Utc>>,
    pub claimed_by: Option<String>,
    pub credited_at: Option<DateTime<Utc>>,
    pub reference: Option<String>,
    pub failures: i32,
    pub failure_reason: Option<String>,
    /// The transaction's status would have cancelled it, had it not been claimed. It implies a review, so it
    /// is never shown.
    pub contested: bool,
}

impl Credit {
    pub fn is_live(&self, kind: CreditKind) -> bool {
        self.kind == kind && self.status != CreditStatus::Cancelled
    }
}
