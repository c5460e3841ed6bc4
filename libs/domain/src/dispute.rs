use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use crate::row::row;
use crate::{
    Assessment, Author, ComplaintId, CustomerId, DisputeId, Paise, Role, TransactionStatus, TxnId,
    string_enum,
};

string_enum! {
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

string_enum! {
    /// Whether a customer complained, or the desk found the failed payment by itself.
    Origin { Complaint, Automatic }
}

string_enum! {
    /// `open` and `investigating` are unfinished.
    DisputeStatus {
        Open, Investigating, Withdrawn, Upheld, Rejected, AutoReversed, ReversedElsewhere,
    }
}

impl DisputeStatus {
    pub fn is_unfinished(self) -> bool {
        matches!(self, Self::Open | Self::Investigating)
    }

    /// Decided for the customer, with a principal credit of ours.
    pub fn is_granted(self) -> bool {
        matches!(self, Self::Upheld | Self::AutoReversed)
    }

    /// The complaint has been neither taken back nor turned down.
    pub fn stands(self) -> bool {
        !matches!(self, Self::Withdrawn | Self::Rejected)
    }
}

string_enum! {
    /// Whose approval a decision waits for: a second supervisor's, or an ombudsman's.
    Approver { Supervisor, Ombudsman }
}

impl Approver {
    pub fn role(self) -> Role {
        match self {
            Self::Supervisor => Role::Supervisor,
            Self::Ombudsman => Role::Ombudsman,
        }
    }
}

/// A supervisor's decision that has not taken effect yet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    /// `upheld` or `rejected`; or `investigating`, for a provisional credit.
    pub status: DisputeStatus,
    /// What it would grant.
    pub amount_paise: Paise,
    pub note: Option<String>,
    pub proposed_by: String,
    pub proposed_by_id: Option<String>,
    pub proposed_at: DateTime<Utc>,
    /// The payment's status as the proposer saw it.
    pub payment_status: TransactionStatus,
    /// The loss as the proposer saw it, if an assessment has the customer bear a part of it.
    pub shared_loss_paise: Option<Paise>,
    pub awaits: Approver,
    /// The second supervisor, if one has approved it and it now awaits the ombudsman.
    pub approved_by: Option<String>,
    pub approved_by_id: Option<String>,
}

impl Proposal {
    pub fn was_made_by(&self, author: &Author) -> bool {
        author.is(&self.proposed_by, self.proposed_by_id.as_deref())
    }

    pub fn was_approved_by(&self, author: &Author) -> bool {
        let name = self.approved_by.as_deref();
        name.is_some_and(|name| author.is(name, self.approved_by_id.as_deref()))
    }

    pub fn is_for_provisional_credit(&self) -> bool {
        self.status.is_unfinished()
    }
}

row! {
    /// A row of `ops.disputes`.
    pub struct Dispute {
        pub dispute_id: DisputeId,
        pub txn_id: TxnId,
        pub customer_id: CustomerId,
        pub reason_code: Reason,
        /// What the customer claims.
        pub amount_paise: Paise,
        /// What the decision gave, while the dispute is `upheld` or `auto_reversed`. Release 1 did
        /// not store it.
        pub granted_paise: Option<Paise>,
        pub description: Option<String>,
        pub status: DisputeStatus,
        /// The deadline, rule and daily compensation of the dispute's own reason, as the rules
        /// stood when it was given that reason.
        pub tat_due_at: DateTime<Utc>,
        pub tat_rule: String,
        pub compensation_per_day_paise: Paise,
        /// The deadline and daily compensation of a failed payment. They apply if the payment did
        /// fail, and the dispute's own reason earns no compensation. Release 1 stored neither.
        pub failure_due_at: Option<DateTime<Utc>>,
        pub failure_per_day_paise: Option<Paise>,
        pub complained_at: DateTime<Utc>,
        pub created_by: String,
        /// That person's id. Release 1 did not store it.
        pub created_by_id: Option<String>,
        pub created_at: DateTime<Utc>,
        pub trace_id: Option<String>,
        /// The payment's `status_at`, if a supervisor upheld the dispute although the payment had
        /// `succeeded`. For an uphold without principal, the time of the status that it overruled.
        pub upheld_over_success_at: Option<DateTime<Utc>>,
        /// `None` while the clock runs: the dispute is undecided, or its principal has not reached
        /// the customer.
        pub settled_at: Option<DateTime<Utc>>,
        /// Core banking failed to pay its compensation, and has not paid it since.
        pub compensation_failed: bool,
        /// The timers. Each is `None` before it is set and after it has fired.
        pub remind_at: Option<DateTime<Utc>>,
        pub breach_at: Option<DateTime<Utc>>,
        /// Set so that the worker judges the dispute again: when it reopens by itself, has a new
        /// reason, or has something to refund once more.
        pub judge_at: Option<DateTime<Utc>>,
        /// Why the worker last declined to reverse it, so that the timeline does not say the same
        /// thing twice.
        pub declined_because: Option<String>,
        /// The worker has not started its clock yet.
        pub awaits_clock: bool,
        /// The registered complaint that it came from. Whoever registered that is `created_by`.
        pub complaint_id: Option<ComplaintId>,
        /// Who named its payment, if the complaint had to wait for a person to do that.
        pub matched_by: Option<String>,
        pub matched_by_id: Option<String>,
        pub assignee: Option<String>,
        pub pending_approval: Option<Proposal>,
        /// A supervisor's decision on this dispute keeps the worker from reversing anything on the
        /// payment, until that has a new status.
        pub holds_reversal: bool,
        /// A supervisor reopened it when others had already returned the money. It waits for a
        /// decision all the same, and an uphold grants no principal.
        pub reopened_after_return: bool,
        pub origin: Origin,
        /// The rest is for unauthorised payments.
        pub assessment: Option<Box<Assessment>>,
        /// The first instant at which the bank is late with provisional credit, and its two timers.
        pub provisional_due_at: Option<DateTime<Utc>>,
        pub provisional_remind_at: Option<DateTime<Utc>>,
        pub provisional_breach_at: Option<DateTime<Utc>>,
        /// It has that deadline, its clock runs, and the money has not reached the customer in
        /// full.
        pub awaits_provisional: bool,
        /// From `tat_due_at` on, the bank bears the loss whatever it finds.
        pub bank_pays_when_late: bool,
        /// A supervisor has decided it in time, so provisional credit above the grant is taken
        /// back.
        pub may_debit: bool,
    }
}

impl Dispute {
    /// Whoever registered or matched its complaint counts too.
    pub fn was_raised_by(&self, author: &Author) -> bool {
        let matcher = self.matched_by.as_deref();
        author.is(&self.created_by, self.created_by_id.as_deref())
            || matcher.is_some_and(|name| author.is(name, self.matched_by_id.as_deref()))
    }

    /// It was not decided in time, and the rules then have the bank pay.
    pub fn is_payment_due(&self, now: DateTime<Utc>) -> bool {
        self.bank_pays_when_late && self.status.is_unfinished() && now >= self.tat_due_at
    }

    pub fn is_provisional_overdue(&self, now: DateTime<Utc>) -> bool {
        self.awaits_provisional && self.provisional_due_at.is_some_and(|at| now >= at)
    }

    pub fn is_overdue(&self, now: DateTime<Utc>) -> bool {
        self.settled_at.is_none() && now >= self.tat_due_at
    }
}
