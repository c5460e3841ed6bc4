//! Disputes and their timelines.

use chrono::{DateTime, Utc};
use nivaran_domain::{
    self as domain, Action, Approver, Case, ComplaintId, Context, CreditKind, CreditStatus,
    CustomerId, Direction, DisputeId, DisputeStatus, EntryKind, Origin, Paise, Reason,
    RecoveryAction, Rules, Ruling, TxnId,
};
use nivaran_wire::Open;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Assessment, Credit, Debit};

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct Dispute {
    #[schema(value_type = String, example = "dsp_01JD3K5Z7M2B8C4D6F8H0J2K4L")]
    pub dispute_id: DisputeId,
    #[schema(value_type = String, example = "UPI-631609140322")]
    pub txn_id: TxnId,
    #[schema(value_type = String, example = "cust_1042")]
    pub customer_id: CustomerId,
    #[schema(value_type = Reason)]
    pub reason_code: Open<Reason>,
    #[schema(value_type = i64, example = 250_000)]
    pub amount_paise: Paise,
    /// What the decision gave, while the dispute is `upheld` or `auto_reversed`; otherwise 0. Less
    /// is paid if others return the money first.
    #[schema(value_type = i64)]
    pub granted_paise: Paise,
    /// What has reached the customer on this dispute and has not been taken back, compensation
    /// aside.
    #[schema(value_type = i64)]
    pub paid_paise: Paise,
    pub description: Option<String>,
    #[schema(value_type = DisputeStatus)]
    pub status: Open<DisputeStatus>,
    /// The first instant at which the bank is late.
    #[schema(example = "2026-11-13T18:30:00Z")]
    pub tat_due_at: DateTime<Utc>,
    /// The id of the rule that set the deadline.
    #[schema(example = "failed-t1")]
    pub tat_rule: String,
    /// Past the deadline, and undecided or not yet paid.
    pub overdue: bool,
    /// When the clock stopped: at the decision, or, if that was to refund, when the refund was
    /// known to be paid.
    pub settled_at: Option<DateTime<Utc>>,
    /// All that the delay has cost so far, paid or not. A payment's disputes share one total.
    #[schema(value_type = i64)]
    pub compensation_owed_paise: Paise,
    #[schema(value_type = i64)]
    pub compensation_paid_paise: Paise,
    /// The trace of the request that raised it.
    pub trace_id: Option<String>,
    pub complained_at: DateTime<Utc>,
    pub created_by: String,
    pub created_at: DateTime<Utc>,
    /// The registered complaint that it came from.
    #[schema(value_type = Option<String>)]
    pub complaint_id: Option<ComplaintId>,
    /// Who has the case, or had it last.
    pub assignee: Option<String>,
    /// A decision that has not taken effect yet.
    pub pending_approval: Option<PendingApproval>,
    #[schema(value_type = Origin)]
    pub origin: Open<Origin>,
    /// Of an unauthorised payment.
    pub assessment: Option<Assessment>,
    /// The first instant at which the bank is late with provisional credit, if it owes any.
    pub provisional_due_at: Option<DateTime<Utc>>,
    /// Provisional credit is past its deadline, and has not reached the customer in full.
    pub provisional_overdue: bool,
    /// It was not decided in time, and the rules then have the bank pay. Nothing is paid until a
    /// supervisor upholds it.
    pub payment_due: bool,
    /// A credit or a debit of it that core banking could not post. Left out if there is none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<PostingFailure>,
    /// What the caller could do with it now. A request can still be refused for what it says, such
    /// as its amount, for the customer's other cases, or for the limit on files. An export has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Vec<Action>>)]
    pub allowed_actions: Option<Vec<Open<Action>>>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct PostingFailure {
    /// Null for a debit.
    #[schema(value_type = Option<CreditKind>)]
    pub kind: Option<Open<CreditKind>>,
    #[schema(value_type = i64)]
    pub amount_paise: Paise,
    pub failure_reason: Option<String>,
}

impl PostingFailure {
    fn of(case: &Case, dispute_id: &DisputeId) -> Option<Self> {
        // A failed release does not keep the dispute open, so it is not shown.
        let mut postings = case
            .postings
            .iter()
            .filter(|it| it.direction != Direction::Release);
        let failed = postings
            .find(|it| it.dispute_id == *dispute_id && it.status == CreditStatus::Failed)?;
        Some(Self {
            kind: (failed.direction != Direction::Debit).then(|| failed.kind.into()),
            amount_paise: failed.amount_paise,
            failure_reason: failed.failure_reason.clone(),
        })
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
pub struct PendingApproval {
    /// It is for a provisional credit, and decides nothing.
    pub provisional: bool,
    /// It is for what is overpaid on the payment, and decides nothing.
    #[schema(value_type = Option<RecoveryAction>)]
    pub recovery: Option<Open<RecoveryAction>>,
    /// The status that the dispute would have: `upheld` or `rejected`; `investigating`, for a
    /// provisional credit; or its present one, for a recovery.
    #[schema(value_type = DisputeStatus)]
    pub status: Open<DisputeStatus>,
    /// What it would grant, credit or recover.
    #[schema(value_type = i64)]
    pub amount_paise: Paise,
    pub note: Option<String>,
    pub proposed_by: String,
    pub proposed_at: DateTime<Utc>,
    #[schema(value_type = Approver)]
    pub awaits: Open<Approver>,
    /// The second supervisor, if one has approved it and it now awaits the ombudsman.
    pub approved_by: Option<String>,
}

impl PendingApproval {
    pub(crate) fn of(dispute: &domain::Dispute) -> Option<Self> {
        let proposal = dispute.pending_approval.clone()?;
        Some(Self {
            provisional: matches!(proposal.ruling, Ruling::CreditProvisionally { .. }),
            recovery: proposal.ruling.recovery().map(Into::into),
            status: proposal.ruling.status_after(dispute.status).into(),
            amount_paise: proposal.amount_paise,
            note: proposal.note,
            proposed_by: proposal.proposed_by,
            proposed_at: proposal.proposed_at,
            awaits: proposal.awaits.into(),
            approved_by: proposal.approved_by,
        })
    }
}

impl Dispute {
    pub fn new(case: &Case, dispute: &domain::Dispute, context: Context<'_>) -> Self {
        let allowed = case.allowed_actions(dispute, context);
        Self {
            allowed_actions: Some(allowed.into_iter().map(Open::from).collect()),
            ..Self::without_actions(case, dispute, context.policy.rules(), context.now)
        }
    }

    /// As an export shows it. That spares trying each action on the case.
    pub fn without_actions(
        case: &Case,
        dispute: &domain::Dispute,
        rules: &Rules,
        now: DateTime<Utc>,
    ) -> Self {
        let compensation = case.compensation(dispute, rules, now);
        Self {
            dispute_id: dispute.dispute_id.clone(),
            txn_id: dispute.txn_id.clone(),
            customer_id: dispute.customer_id.clone(),
            reason_code: dispute.reason_code.into(),
            amount_paise: dispute.amount_paise,
            granted_paise: case.granted(dispute),
            paid_paise: case.paid(dispute),
            description: dispute.description.clone(),
            status: dispute.status.into(),
            tat_due_at: dispute.tat_due_at,
            tat_rule: dispute.tat_rule.clone(),
            overdue: dispute.is_overdue(now),
            settled_at: dispute.settled_at,
            compensation_owed_paise: compensation.owed,
            compensation_paid_paise: compensation.paid,
            trace_id: dispute.trace_id.clone(),
            complained_at: dispute.complained_at,
            created_by: dispute.created_by.clone(),
            created_at: dispute.created_at,
            complaint_id: dispute.complaint_id.clone(),
            assignee: dispute.assignee.clone(),
            pending_approval: PendingApproval::of(dispute),
            origin: dispute.origin.into(),
            assessment: dispute.assessment.as_deref().map(Into::into),
            provisional_due_at: dispute.provisional_due_at,
            provisional_overdue: dispute.is_provisional_overdue(now),
            payment_due: dispute.is_payment_due(now),
            failure: PostingFailure::of(case, &dispute.dispute_id),
            allowed_actions: None,
        }
    }

    pub fn allows(&self, action: Action) -> bool {
        self.allowed_actions
            .iter()
            .flatten()
            .any(|it| *it == action)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewNote {
    #[schema(min_length = 1, max_length = 2000, example = "Called the customer.")]
    pub note: String,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    /// A key's name, or null to hand the case back.
    // Without this, a body that forgot the field would hand the case back.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required = true, example = "support-desk")]
    pub assignee: Option<String>,
}

/// One line of a dispute's timeline.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
pub struct TimelineEntry {
    pub entry_id: i64,
    #[schema(value_type = String)]
    pub dispute_id: DisputeId,
    #[schema(value_type = EntryKind)]
    pub kind: Open<EntryKind>,
    pub at: DateTime<Utc>,
    /// A key's name, or `events-worker`.
    #[schema(example = "events-worker")]
    pub actor: String,
    pub trace_id: Option<String>,
    /// What goes with the kind, such as `note`, `credit_id` or `why`.
    #[schema(value_type = Object)]
    pub detail: serde_json::Value,
}

impl TimelineEntry {
    pub fn new(entry_id: i64, entry: domain::Entry) -> Self {
        Self {
            entry_id,
            dispute_id: entry.dispute_id,
            kind: entry.kind.into(),
            at: entry.at,
            actor: entry.actor,
            trace_id: entry.trace_id,
            detail: entry.detail,
        }
    }
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct DisputeInFull {
    #[serde(flatten)]
    pub dispute: Dispute,
    /// Oldest first.
    pub timeline: Vec<TimelineEntry>,
    pub credits: Vec<Credit>,
    pub debits: Vec<Debit>,
}

/// What came of asking for a provisional credit.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ProvisionalOutcome {
    Instructed(Box<Credit>),
    /// It waits in the dispute's `pending_approval`. Or no new credit is needed, since the customer
    /// still holds an earlier one.
    Proposed(Box<Dispute>),
}
