//! What a decision has brought about. The timeline and the events are derived from these, and from
//! nothing else.

use chrono::{DateTime, Utc};

use crate::time::IST;
use crate::{
    Approver, Assessment, Channel, CreditKind, CreditStatus, Direction, DisputeId, DisputeStatus,
    Evidence, Paise, PaymentStatus, PostingId, Proposal, Reason, RecoveryAction, RedactionTarget,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fact {
    Dispute(DisputeId, DisputeFact),
    /// A payment that has a dispute has a new status.
    PaymentStatusChanged {
        status: PaymentStatus,
        status_at: DateTime<Utc>,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DisputeFact {
    Raised {
        reason: Reason,
        amount: Paise,
        due_at: DateTime<Utc>,
    },
    ClockStarted {
        due_at: DateTime<Utc>,
        rule_id: String,
    },
    DueSoon {
        due_at: DateTime<Utc>,
    },
    Breached {
        due_at: DateTime<Utc>,
        is_payment_due: bool,
    },
    ProvisionalDueSoon {
        due_at: DateTime<Utc>,
    },
    ProvisionalBreached {
        due_at: DateTime<Utc>,
    },
    /// A deadline was counted in a year for which the rules file has no holidays.
    CalendarIncomplete(String),
    Assessed {
        assessment: Box<Assessment>,
        due_at: DateTime<Utc>,
    },
    /// Another payment of the fraud, or a refund, has changed its small-value compensation.
    ShareChanged {
        share: Paise,
        why: String,
    },
    StatusChanged {
        from: DisputeStatus,
        to: DisputeStatus,
        note: Option<String>,
    },
    ReversalDeclined(Decline),
    Noted(String),
    Posting(PostingFact),
    /// `amount` of a provisional credit has become spendable.
    CreditReleased {
        credit_id: PostingId,
        amount: Paise,
    },
    /// A supervisor has dealt with money that was overpaid.
    Recovery {
        action: RecoveryAction,
        amount: Paise,
        note: Option<String>,
    },
    /// The payment's account was corrected, or given for the first time.
    AccountChanged {
        from: Option<String>,
        to: String,
    },
    /// Others have returned more of the payment: `total` in all.
    RefundedElsewhere {
        total: Paise,
    },
    Assigned {
        from: Option<String>,
        to: Option<String>,
    },
    ReasonChanged {
        from: Reason,
        to: Reason,
        amount: Paise,
        due_at: DateTime<Utc>,
        note: String,
    },
    ApprovalRequested {
        proposal: Proposal,
        /// The status that the dispute would have.
        status: DisputeStatus,
    },
    /// A proposal was approved, or else declined.
    ApprovalAnswered {
        approver: Approver,
        is_approved: bool,
        note: Option<String>,
    },
    EvidenceAdded(Evidence),
    Redacted {
        target: RedactionTarget,
        reason: String,
    },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PostingFact {
    pub posting_id: PostingId,
    pub direction: Direction,
    pub kind: CreditKind,
    pub amount: Paise,
    pub step: PostingStep,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PostingStep {
    Instructed,
    Claimed,
    Confirmed {
        reference: String,
    },
    /// A reversal named it, which proves that it was paid.
    ConfirmedByFeed,
    Failed {
        reason: String,
    },
    Cancelled(NotOwed),
}

impl PostingStep {
    pub fn status(&self) -> CreditStatus {
        match self {
            Self::Instructed => CreditStatus::Instructed,
            Self::Claimed => CreditStatus::Claimed,
            Self::Confirmed { .. } | Self::ConfirmedByFeed => CreditStatus::Confirmed,
            Self::Failed { .. } => CreditStatus::Failed,
            Self::Cancelled(_) => CreditStatus::Cancelled,
        }
    }
}

/// Why all or part of a credit is no longer owed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum NotOwed {
    #[strum(to_string = "the transaction is {0}")]
    PaymentIs(PaymentStatus),
    #[strum(to_string = "money has come back by another way")]
    ReturnedByOthers,
    #[strum(to_string = "the compensation owed has changed")]
    CompensationChanged,
    #[strum(to_string = "the dispute has been reopened")]
    Reopened,
    #[strum(to_string = "the decision does not call for it")]
    NotGranted,
    #[strum(to_string = "the small-value compensation has changed")]
    ShareChanged,
    /// For a credit: the customer already has that much from an overpayment.
    #[strum(to_string = "the customer holds that money already")]
    AlreadyHeld,
    /// For a debit.
    #[strum(to_string = "that much is no longer to be taken back")]
    NotToBeTaken,
}

/// Why the worker did not reverse a dispute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Decline {
    #[error("the reason is {0}, not failed_but_debited")]
    Reason(Reason),
    /// Replaces `Channel` when the policy reverses only the UPI channels.
    #[error("the channel is {0}, not UPI")]
    NotUpi(Channel),
    #[error("the channel {0} is not reversed automatically")]
    Channel(Channel),
    #[error("the transaction is {0}, not failed_debited")]
    Status(PaymentStatus),
    #[error("nothing remains to be refunded")]
    NothingRemains,
    #[error("automatic reversal is turned off")]
    TurnedOff,
    #[error("the amount is above the limit of {0}")]
    AboveLimit(Paise),
    #[error("a supervisor has ruled on the transaction since its last status")]
    HeldBySupervisor,
    #[error(
        "the switch may still reverse it, so it waits until {}",
        .0.with_timezone(&IST).format("%-d %b %Y, %H:%M IST")
    )]
    WaitsUntil(DateTime<Utc>),
}
