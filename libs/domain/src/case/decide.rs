//! [`decide`], through which every change to a case goes, and the changes that it accepts.

use chrono::{DateTime, Utc};

use super::announce::event_of;
use super::draft::{Context, CustomerCases, Draft};
use super::{
    Approval, Case, CoreBankingAction, NewDispute, ReasonChange, RecoveryRequest, Registration,
    Transition,
};
use crate::events::BankEvent;
use crate::fact::{DisputeFact, Fact};
use crate::{
    Author, DisputeId, DisputeStatus, Entry, Evidence, Findings, Origin, Paise, PaymentUpdate,
    PostingId, Reason, RecoveryAction, Redaction, Refusal, TxnId,
};

#[derive(Debug, Clone)]
pub enum Change {
    /// The feed reports the payment.
    UpdatePayment(PaymentUpdate),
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
    },
    /// Without an amount, all that the dispute claims and the customer does not hold yet.
    CreditProvisionally {
        dispute_id: DisputeId,
        amount: Option<Paise>,
    },
    /// A supervisor deals with what is overpaid on the payment.
    Recover {
        action: RecoveryAction,
        request: RecoveryRequest,
    },
    AddEvidence(Evidence),
    Redact {
        redaction: Redaction,
        /// Disputes with a copy outside the case: in their timeline, evidence or reviews.
        also_in: Vec<DisputeId>,
    },
    /// The worker starts a new dispute's clock, and then tries an automatic reversal.
    StartClock {
        dispute_id: DisputeId,
    },
    /// The worker reverses the unfinished dispute if it is eligible.
    TryAutoReversal,
    /// The worker acts on every timer that is due.
    FireTimers,
    /// The worker raises a dispute on a failed payment that has none and is near its deadline.
    OpenUnasked,
    Post {
        posting_id: PostingId,
        action: CoreBankingAction,
    },
}

/// Which other cases a change can read or affect, and so what its caller must lock.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Payment,
    /// It may change how small-value compensation is shared. The customer's cases that [share
    /// it](Case::shares_small_value) must be locked, and if there are any, the change needs
    /// [`CustomerCases`].
    Fraud,
    /// It reads the customer's other cases, so it always needs [`CustomerCases`], and only one such
    /// change may run for a customer at a time.
    Customer,
}

impl Change {
    pub fn dispute_id(&self) -> Option<&DisputeId> {
        match self {
            Self::Transition { dispute_id, .. }
            | Self::Note { dispute_id, .. }
            | Self::Approve { dispute_id, .. }
            | Self::Reopen { dispute_id, .. }
            | Self::Reason { dispute_id, .. }
            | Self::Assign { dispute_id, .. }
            | Self::Take { dispute_id }
            | Self::Assess { dispute_id, .. }
            | Self::CreditProvisionally { dispute_id, .. }
            | Self::AddEvidence(Evidence { dispute_id, .. })
            | Self::StartClock { dispute_id } => Some(dispute_id),
            Self::UpdatePayment(_)
            | Self::Raise(_)
            | Self::RaiseRegistered(_)
            | Self::Recover { .. }
            | Self::Redact { .. }
            | Self::TryAutoReversal
            | Self::FireTimers
            | Self::OpenUnasked
            | Self::Post { .. } => None,
        }
    }

    pub fn scope(&self) -> Scope {
        let of_raising = |reason| match reason {
            Reason::Unauthorised => Scope::Fraud,
            _ => Scope::Payment,
        };
        match self {
            Self::Transition { transition, .. } => match transition.status {
                DisputeStatus::Upheld | DisputeStatus::Rejected => Scope::Customer,
                _ => Scope::Fraud,
            },
            Self::Approve { .. }
            | Self::Assess { .. }
            | Self::CreditProvisionally { .. }
            | Self::Reopen { .. } => Scope::Customer,
            Self::UpdatePayment(_) | Self::Reason { .. } => Scope::Fraud,
            Self::Raise(new) => of_raising(new.reason_code),
            Self::RaiseRegistered(registration) => of_raising(registration.reason),
            Self::Note { .. }
            | Self::Assign { .. }
            | Self::Take { .. }
            | Self::Recover { .. }
            | Self::AddEvidence(_)
            | Self::Redact { .. }
            | Self::StartClock { .. }
            | Self::TryAutoReversal
            | Self::FireTimers
            | Self::OpenUnasked
            | Self::Post { .. } => Scope::Payment,
        }
    }
}

/// The case after a change, and what the change brought about.
#[derive(Debug, Clone)]
pub struct Decision {
    pub case: Case,
    /// In the order in which they happened.
    pub facts: Vec<Fact>,
    /// Decisions on the customer's other cases, whose small-value compensation this has changed.
    pub knock_on: Vec<Decision>,
}

impl Decision {
    pub fn timeline(&self, author: &Author, at: DateTime<Utc>) -> impl Iterator<Item = Entry> {
        self.facts
            .iter()
            .filter_map(move |fact| Entry::of(fact, author, at))
    }

    pub fn events(&self) -> impl Iterator<Item = BankEvent> {
        self.facts
            .iter()
            .filter_map(|fact| event_of(&self.case, fact))
    }

    pub fn raised(&self) -> Option<&DisputeId> {
        self.facts.iter().find_map(|fact| match fact {
            Fact::Dispute(dispute_id, DisputeFact::Raised { .. }) => Some(dispute_id),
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
    context: Context<'_>,
) -> Result<Decision, Refusal> {
    let Some(before) = case else {
        return first_report(txn_id, change, context.now);
    };
    let mut draft = Draft::new(before, context);
    draft.apply(change)?;
    let mut decision = draft.into_decision(before);
    if let Some(customer_cases) = context.customer_cases
        && decision.case.part_in_frauds() != before.part_in_frauds()
    {
        decision.knock_on = share_again(&decision.case, customer_cases.clone(), context);
    }
    Ok(decision)
}

/// Settles each other case of the customer that shares small-value compensation, now that `changed`
/// has changed.
fn share_again(
    changed: &Case,
    mut customer_cases: CustomerCases,
    context: Context<'_>,
) -> Vec<Decision> {
    let cases = &mut customer_cases.cases;
    cases.retain(|case| case.payment.txn_id != changed.payment.txn_id);
    // Cases that have the compensation go first, so that they release it before others claim it.
    cases.sort_by_key(|case| !case.small_value().is_positive());
    let others = cases.len();
    cases.push(changed.clone());

    let mut decisions = Vec::new();
    for place in 0..others {
        let before = &customer_cases.cases[place];
        if !before.shares_small_value() {
            continue;
        }
        let context = Context {
            customer_cases: Some(&customer_cases),
            ..context
        };
        let mut draft = Draft::new(before, context);
        draft.drop_kept_figures_on_a_new_share();
        let decision = draft.into_decision(before);
        if decision.case != *before {
            customer_cases.cases[place] = decision.case.clone();
            decisions.push(decision);
        }
    }
    decisions
}

impl Draft<'_> {
    pub(super) fn apply(&mut self, change: &Change) -> Result<(), Refusal> {
        if let Some(action) = change.action(self.author) {
            action.require_role(self.author)?;
        }
        match change {
            Change::UpdatePayment(report) => self.report(report)?,
            Change::Raise(complaint) => self.raise(complaint, Origin::Complaint).map(drop)?,
            Change::RaiseRegistered(registration) => self.raise_registered(registration)?,
            Change::Transition {
                dispute_id,
                transition,
            } => self.transition(dispute_id, transition)?,
            Change::Note { dispute_id, note } => self.note(dispute_id, note)?,
            Change::Approve {
                dispute_id,
                approval,
            } => self.answer_proposal(dispute_id, approval)?,
            Change::Reopen { dispute_id, note } => self.reopen(dispute_id, note)?,
            Change::Reason { dispute_id, change } => self.change_reason(dispute_id, change)?,
            Change::Assign {
                dispute_id,
                assignee,
            } => self.assign(dispute_id, assignee.as_deref())?,
            Change::Take { dispute_id } => self.take(dispute_id)?,
            Change::Assess {
                dispute_id,
                findings,
            } => self.assess(dispute_id, findings)?,
            Change::CreditProvisionally { dispute_id, amount } => {
                self.credit_provisionally(dispute_id, *amount)?;
            }
            Change::Recover { action, request } => self.recover(*action, request)?,
            Change::AddEvidence(evidence) => self.add_evidence(evidence)?,
            Change::Redact { redaction, also_in } => self.redact(redaction, also_in),
            Change::StartClock { dispute_id } => {
                self.start_clock(dispute_id)?;
                self.try_auto_reversal();
            }
            Change::TryAutoReversal => self.try_auto_reversal(),
            Change::FireTimers => self.fire_timers(),
            Change::OpenUnasked => self.open_unasked()?,
            Change::Post { posting_id, action } => self.act_on_posting(posting_id, action)?,
        }
        Ok(())
    }

    fn into_decision(mut self, before: &Case) -> Decision {
        self.settle(before);
        Decision {
            case: self.case,
            facts: self.facts,
            knock_on: Vec::new(),
        }
    }
}

fn first_report(txn_id: &TxnId, change: &Change, now: DateTime<Utc>) -> Result<Decision, Refusal> {
    let Change::UpdatePayment(report) = change else {
        return Err(Refusal::PaymentUnknown);
    };
    let case = Case {
        payment: report.read(txn_id, now)?,
        disputes: Vec::new(),
        postings: Vec::new(),
    };
    case.check_named_credit(report)?;
    Ok(Decision {
        case,
        facts: Vec::new(),
        knock_on: Vec::new(),
    })
}
