//! What a decision has brought about. The timeline, the events and the recovery reviews are each
//! derived from these, and from nothing else.

use std::fmt;

use chrono::{DateTime, Utc};

use crate::{
    Approver, Assessment, Channel, Credit, CreditId, CreditKind, CreditStatus, DebitId, DisputeId,
    DisputeStatus, Evidence, Paise, Proposal, Reason, RedactionTarget, TransactionStatus,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fact {
    Dispute(DisputeId, DisputeFact),
    /// A payment that has a dispute has a new status.
    PaymentStatusChanged {
        status: TransactionStatus,
        status_at: DateTime<Utc>,
    },
    /// It leads to a review, so it must reach no timeline and no event.
    Overpaid(Overpayment),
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
    StatusChanged {
        from: DisputeStatus,
        to: DisputeStatus,
        note: Option<String>,
    },
    ReversalDeclined(Decline),
    Noted(String),
    Credit(CreditFact),
    /// A provisional credit has become spendable.
    CreditReleased {
        credit_id: CreditId,
        amount: Paise,
    },
    Debit(DebitFact),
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
    ApprovalRequested(Proposal),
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
pub struct CreditFact {
    pub credit_id: CreditId,
    pub kind: CreditKind,
    pub amount: Paise,
    pub step: CreditStep,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DebitFact {
    pub debit_id: DebitId,
    pub amount: Paise,
    pub step: CreditStep,
}

/// What happened to a credit, or to a debit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CreditStep {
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

impl CreditStep {
    /// The credit's status after this step.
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
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NotOwed {
    PaymentIs(TransactionStatus),
    ReturnedByOthers,
    CompensationChanged,
    Reopened,
    NotGranted,
    /// Of a debit.
    NotToBeTaken,
}

impl fmt::Display for NotOwed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PaymentIs(status) => write!(formatter, "the transaction is {status}"),
            Self::ReturnedByOthers => formatter.write_str("money has come back by another way"),
            Self::CompensationChanged => formatter.write_str("the compensation owed has changed"),
            Self::Reopened => formatter.write_str("the dispute has been reopened"),
            Self::NotGranted => formatter.write_str("the decision does not call for it"),
            Self::NotToBeTaken => formatter.write_str("that much is no longer to be taken back"),
        }
    }
}

/// Why the worker did not reverse a dispute.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Decline {
    Reason(Reason),
    /// Where only UPI is reversed.
    NotUpi(Channel),
    Channel(Channel),
    Status(TransactionStatus),
    NothingRemains,
    TurnedOff,
    AboveLimit(Paise),
    HeldBySupervisor,
}

impl fmt::Display for Decline {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reason(reason) => {
                write!(formatter, "the reason is {reason}, not failed_but_debited")
            }
            Self::NotUpi(channel) => write!(formatter, "the channel is {channel}, not UPI"),
            Self::Channel(channel) => {
                write!(
                    formatter,
                    "the channel {channel} is not reversed automatically"
                )
            }
            Self::Status(status) => {
                write!(formatter, "the transaction is {status}, not failed_debited")
            }
            Self::NothingRemains => formatter.write_str("nothing remains to be refunded"),
            Self::HeldBySupervisor => formatter
                .write_str("a supervisor has ruled on the transaction since its last status"),
            Self::TurnedOff => formatter.write_str("automatic reversal is turned off"),
            Self::AboveLimit(limit) => {
                write!(formatter, "the amount is above the limit of {limit}")
            }
        }
    }
}

/// Money that is paid, or being paid, and has turned out not to be owed. It displays as the note of
/// a `recovery` review: whether to take it back is a person's decision.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Overpayment {
    pub credit_id: CreditId,
    pub kind: CreditKind,
    pub amount: Paise,
    /// The part of `amount` that is not owed.
    pub excess: Paise,
    pub cause: NotOwed,
}

impl Overpayment {
    /// `None` if all of the credit is owed.
    pub(crate) fn of(credit: &Credit, owed: Paise, cause: NotOwed) -> Option<Self> {
        (owed < credit.amount_paise).then(|| Self {
            credit_id: credit.credit_id.clone(),
            kind: credit.kind,
            amount: credit.amount_paise,
            excess: credit.amount_paise - owed,
            cause,
        })
    }
}

impl fmt::Display for Overpayment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            credit_id,
            kind,
            amount,
            excess,
            cause,
        } = self;
        write!(
            formatter,
            "The {kind} credit {credit_id} of {amount} has been claimed or paid, and {excess} of \
             it is not owed: {cause}."
        )
    }
}
