use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::words;

words! {
    /// Why the customer complains. `unauthorized` is accepted too.
    Reason {
        FailedButDebited,
        CreditNotReceived,
        #[serde(alias = "unauthorized")]
        Unauthorised,
        GoodsNotReceived,
        Duplicate,
        AmountMismatch,
    }
}

impl Reason {
    /// The customer says that the payment itself failed.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::FailedButDebited | Self::CreditNotReceived)
    }
}

words! {
    /// `open` and `investigating` are unfinished.
    DisputeStatus { Open, Investigating, Withdrawn, Upheld, Rejected, AutoReversed, ReversedElsewhere }
}

impl DisputeStatus {
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Open | Self::Investigating)
    }

    /// Decided for the customer, with a principal credit of ours.
    pub fn is_granted(self) -> bool {
        matches!(self, Self::Upheld | Self::AutoReversed)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dispute {
    pub dispute_id: String,
    pub txn_id: String,
    pub customer_id: String,
    pub reason_code: Reason,
    pub amount_paise: i64,
    pub description: Option<String>,
    pub status: DisputeStatus,
    pub tat_due_at: DateTime<Utc>,
    pub tat_rule: String,
    pub compensation_per_day_paise: i64,
    pub complained_at: DateTime<Utc>,
    pub created_by: String,
    pub created_at: DateTime<Utc>,
    pub trace_id: Option<String>,
    /// `None` while the clock runs: the dispute is undecided, or its principal has not reached the customer.
    pub settled_at: Option<DateTime<Utc>>,
    pub remind_at: Option<DateTime<Utc>>,
    pub breach_at: Option<DateTime<Utc>>,
    /// Why the worker last declined to reverse it, so that the timeline does not say the same thing twice.
    pub declined_because: Option<String>,
}

impl Dispute {
    pub fn is_overdue(&self, now: DateTime<Utc>) -> bool {
        self.settled_at.is_none() && now >= self.tat_due_at
    }
}

words! {
    /// What a timeline entry records.
    EntryKind {
        Raised, TatStarted, AutoReversed, AutoReversalDeclined, Reminder, Breached, StatusChanged, Note,
        CreditInstructed, CreditClaimed, CreditConfirmed, CreditFailed, CreditCancelled,
    }
}

/// One line of a dispute's timeline.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[schema(as = TimelineEntry)]
pub struct Entry {
    pub dispute_id: String,
    pub kind: EntryKind,
    pub at: DateTime<Utc>,
    /// A key's name, or `events-worker`.
    #[schema(example = "events-worker")]
    pub actor: String,
    pub trace_id: Option<String>,
    /// What goes with the kind, such as `note`, `credit_id` or `why`.
    #[schema(value_type = Object)]
    pub detail: serde_json::Value,
}
