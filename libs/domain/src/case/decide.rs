//! The one way to change a case.

use chrono::{DateTime, Utc};

use super::announce::event_of;
use super::draft::Draft;
use super::{
    Approval, Case, CoreBankingAction, NewDispute, ReasonChange, Registration, Transition,
};
use crate::events::CaseEvent;
use crate::fact::{DisputeFact, Fact, Overpayment};
use crate::{
    Author, CreditId, DebitId, DisputeId, Entry, Evidence, Findings, Origin, Paise, Policy,
    Redaction, Refusal, Report, Surroundings, TxnId,
};

#[derive(Debug, Clone)]
pub enum Change {
    /// The feed reports the payment.
    Report(Report),
    Raise(NewDispute),
    /// Raises a registered complaint on one of its payments.
    RaiseRegistered(Registration),
    Transition {
        dispute_id: DisputeId,
        transition: Transition,
    },
    Note {
        dispute_id: DisputeId,
        note: String,
    },
    /// A second supervisor or an ombudsman answers the dispute's proposal.
    Approve {
        dispute_id: DisputeId,
        approval: Approval,
    },
    Reopen {
        dispute_id: DisputeId,
        note: String,
    },
    Reason {
        dispute_id: DisputeId,
        change: ReasonChange,
    },
    Assign {
        dispute_id: DisputeId,
        assignee: Option<String>,
    },
    /// The author takes the dispute as their next case.
    Take {
        dispute_id: DisputeId,
    },
    Assess {
        dispute_id: DisputeId,
        findings: Findings,
        surroundings: Surroundings,
    },
    /// Without an amount, all that the dispute claims and the customer does not hold yet.
    CreditProvisionally {
        dispute_id: DisputeId,
        amount: Option<Paise>,
    },
    AddEvidence(Evidence),
    Redact {
        redaction: Redaction,
        /// The disputes whose timeline, evidence or reviews it changes, which a case does not hold.
        also_in: Vec<DisputeId>,
    },
    /// The worker meets a new dispute: it starts the clock, and then judges.
    StartClock {
        dispute_id: DisputeId,
    },
    /// The worker reverses the unfinished dispute if it is eligible.
    Judge,
    /// The worker acts on every timer that is due.
    FireTimers,
    /// The worker opens a case, if the payment is unattended and its time has come.
    OpenUnasked,
    Credit {
        credit_id: CreditId,
        action: CoreBankingAction,
    },
    Debit {
        debit_id: DebitId,
        action: CoreBankingAction,
    },
}

impl Change {
    /// A worker needs no rules file for these, so they must not lead to a step that reads
    /// `Policy::rules`.
    fn is_made_without_rules(&self) -> bool {
        match self {
            Self::StartClock { .. } | Self::Judge | Self::FireTimers => true,
            Self::Report(_)
            | Self::Raise(_)
            | Self::Transition { .. }
            | Self::Note { .. }
            | Self::RaiseRegistered(_)
            | Self::Approve { .. }
            | Self::Reopen { .. }
            | Self::Reason { .. }
            | Self::Assign { .. }
            | Self::Take { .. }
            | Self::AddEvidence(_)
            | Self::Redact { .. }
            | Self::Assess { .. }
            | Self::CreditProvisionally { .. }
            | Self::OpenUnasked
            | Self::Debit { .. }
            | Self::Credit { .. } => false,
        }
    }
}

/// The case after a change, and what the change brought about.
#[derive(Debug, Clone)]
pub struct Decision {
    pub case: Case,
    /// In the order in which they happened.
    pub facts: Vec<Fact>,
}

impl Decision {
    pub fn timeline(&self, author: &Author, at: DateTime<Utc>) -> impl Iterator<Item = Entry> {
        self.facts
            .iter()
            .filter_map(move |fact| Entry::of(fact, author, at))
    }

    pub fn events(&self) -> impl Iterator<Item = CaseEvent> {
        self.facts
            .iter()
            .filter_map(|fact| event_of(&self.case, fact))
    }

    /// The dispute that the change raised, if it raised one.
    pub fn raised(&self) -> Option<&DisputeId> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Dispute(dispute_id, DisputeFact::Raised { .. }) => Some(dispute_id),
            _ => None,
        })
    }

    /// Each opens a `recovery` review, or joins the unfinished one.
    pub fn overpayments(&self) -> impl Iterator<Item = &Overpayment> {
        self.facts.iter().filter_map(|fact| match fact {
            Fact::Overpaid(overpayment) => Some(overpayment),
            _ => None,
        })
    }
}

/// Decides one change to the case of `txn_id`, which is `None` if the feed has not reported that
/// payment yet.
pub fn decide(
    txn_id: &TxnId,
    case: Option<&Case>,
    change: &Change,
    author: &Author,
    policy: &Policy,
    now: DateTime<Utc>,
) -> Result<Decision, Refusal> {
    let Some(before) = case else {
        return first_report(txn_id, change, now);
    };
    let mut draft = Draft {
        case: before.clone(),
        facts: Vec::new(),
        author,
        policy,
        now,
    };
    match change {
        Change::Report(report) => draft.report(report)?,
        Change::Raise(complaint) => draft.raise(complaint, Origin::Complaint).map(drop)?,
        Change::RaiseRegistered(registration) => draft.raise_registered(registration)?,
        Change::Transition {
            dispute_id,
            transition,
        } => draft.transition(dispute_id, transition)?,
        Change::Note { dispute_id, note } => draft.note(dispute_id, note)?,
        Change::Approve {
            dispute_id,
            approval,
        } => draft.answer_proposal(dispute_id, approval)?,
        Change::Reopen { dispute_id, note } => draft.reopen(dispute_id, note)?,
        Change::Reason { dispute_id, change } => draft.change_reason(dispute_id, change)?,
        Change::Assign {
            dispute_id,
            assignee,
        } => draft.assign(dispute_id, assignee.as_deref())?,
        Change::Take { dispute_id } => draft.take(dispute_id)?,
        Change::Assess {
            dispute_id,
            findings,
            surroundings,
        } => draft.assess(dispute_id, findings, surroundings)?,
        Change::CreditProvisionally { dispute_id, amount } => {
            draft.credit_provisionally(dispute_id, *amount)?
        }
        Change::AddEvidence(evidence) => draft.add_evidence(evidence)?,
        Change::Redact { redaction, also_in } => draft.redact(redaction, also_in),
        Change::StartClock { dispute_id } => {
            draft.start_clock(dispute_id)?;
            draft.judge();
        }
        Change::Judge => draft.judge(),
        Change::FireTimers => draft.fire_timers(),
        Change::OpenUnasked => draft.open_unasked()?,
        Change::Credit { credit_id, action } => draft.act_on_credit(credit_id, action)?,
        Change::Debit { debit_id, action } => draft.act_on_debit(debit_id, action)?,
    }
    if !change.is_made_without_rules() {
        draft.adopt_release_1_disputes(before);
    }
    draft.apply_consequences(before);
    Ok(Decision {
        case: draft.case,
        facts: draft.facts,
    })
}

fn first_report(txn_id: &TxnId, change: &Change, now: DateTime<Utc>) -> Result<Decision, Refusal> {
    let Change::Report(report) = change else {
        return Err(Refusal::TransactionUnknown);
    };
    let case = Case {
        transaction: report.read(txn_id, now)?,
        disputes: Vec::new(),
        credits: Vec::new(),
        debits: Vec::new(),
    };
    case.check_named_credit(report)?;
    Ok(Decision {
        case,
        facts: Vec::new(),
    })
}
