//! What a person can do with a case, who may, and which of those things a case allows just now.

use nivaran_wire::endpoint::Roles;

use super::draft::{Context, Draft};
use super::{Approval, Case, Change, NewDispute, ReasonChange, RecoveryRequest, Transition};
use crate::{
    AccountType, Author, Cause, Dispute, DisputeStatus, Findings, Paise, Reason, RecoveryAction,
    Refusal, Role, string_enum,
};

string_enum! {
    /// Something that a person does with a case. `raise` is done on a payment, and the others on a
    /// dispute. `debit`, `write_off` and `record_recovery` deal with what is overpaid.
    Action {
        Raise, Note, AddEvidence, Take, HandBack, Assign, Investigate, Withdraw, Assess,
        CreditProvisionally, Uphold, Reject, Approve, Decline, ChangeReason, Reopen, Debit, WriteOff,
        RecordRecovery,
    }
}

impl Action {
    /// The roles that may do this, besides admin. The rules may add conditions, such as that the
    /// author did not raise the dispute.
    pub fn roles(self) -> &'static [Role] {
        use Action::*;
        match self {
            Raise | Note | AddEvidence | Take | HandBack | Investigate | Withdraw => Role::DESK,
            Approve | Decline => &[Role::Supervisor, Role::Ombudsman],
            Assign | Assess | CreditProvisionally | Uphold | Reject | ChangeReason | Reopen
            | Debit | WriteOff | RecordRecovery => &[Role::Supervisor],
        }
    }

    /// Refuses an author whose roles never allow this action, whatever the state of the case.
    pub fn require_role(self, author: &Author) -> Result<(), Refusal> {
        if author.is_customer {
            self.includes_customers()
                .then_some(())
                .ok_or(Refusal::NotForCustomers)
        } else if self.roles().iter().any(|&role| author.has(role)) {
            Ok(())
        } else {
            Err(Refusal::NeedsOneOf {
                roles: self.roles(),
            })
        }
    }

    /// Sample requests, chosen so that one is accepted if any request for this action would be.
    fn trials(self, case: &Case, dispute: &Dispute, author: &Author) -> Vec<Change> {
        let dispute_id = dispute.dispute_id.clone();
        let note = || "A trial.".to_owned();
        let transition = |status, amount_paise| Change::Transition {
            dispute_id: dispute.dispute_id.clone(),
            transition: Transition {
                status,
                note: Some(note()),
                expected_status: None,
                amount_paise,
            },
        };
        let recover = |action| Change::Recover {
            action,
            request: RecoveryRequest {
                note: note(),
                amount_paise: None,
            },
        };
        vec![match self {
            Self::Raise => return Vec::new(),
            // A case does not hold its files, so the limit on their number is not checked here.
            Self::Note | Self::AddEvidence => Change::Note {
                dispute_id,
                note: note(),
            },
            Self::Take => Change::Take { dispute_id },
            Self::HandBack => Change::Assign {
                dispute_id,
                assignee: None,
            },
            Self::Assign => Change::Assign {
                dispute_id,
                assignee: Some(format!("not {}", author.name)),
            },
            Self::Investigate => transition(DisputeStatus::Investigating, None),
            Self::Withdraw => transition(DisputeStatus::Withdrawn, None),
            Self::Reject => transition(DisputeStatus::Rejected, None),
            Self::Uphold => {
                // If the assessment refunds nothing, an uphold needs an amount, so try one paisa.
                // If payment is due, only the full amount is allowed, so try that too.
                let all = case.available_to(dispute, &case.outcome());
                let amounts = [None, Some(Paise(1)), Some(all)];
                return amounts
                    .map(|it| transition(DisputeStatus::Upheld, it))
                    .into();
            }
            Self::Assess => Change::Assess {
                dispute_id,
                findings: Findings {
                    cause: Cause::Bank,
                    account_type: AccountType::Other,
                    alerted_at: None,
                    never_alerted: false,
                    reported_at: None,
                    cross_border: false,
                    cybercrime_reported_at: None,
                    small_value_claimed_before: false,
                },
            },
            Self::CreditProvisionally => Change::CreditProvisionally {
                dispute_id,
                amount: None,
            },
            Self::Approve | Self::Decline => Change::Approve {
                dispute_id,
                approval: Approval {
                    approve: self == Self::Approve,
                    note: Some(note()),
                    proposed_at: None,
                },
            },
            Self::ChangeReason => {
                let reason_code = match dispute.reason_code {
                    Reason::Duplicate => Reason::AmountMismatch,
                    _ => Reason::Duplicate,
                };
                Change::Reason {
                    dispute_id,
                    change: ReasonChange {
                        reason_code,
                        note: note(),
                    },
                }
            }
            Self::Reopen => Change::Reopen {
                dispute_id,
                note: note(),
            },
            Self::Debit => recover(RecoveryAction::Debit),
            Self::WriteOff => recover(RecoveryAction::WriteOff),
            Self::RecordRecovery => recover(RecoveryAction::Recovered),
        }]
    }
}

impl Roles for Action {
    fn names(&self) -> Vec<&str> {
        self.roles().iter().map(|role| role.as_str()).collect()
    }

    fn includes_customers(&self) -> bool {
        matches!(
            self,
            Self::Raise | Self::Note | Self::AddEvidence | Self::Withdraw
        )
    }
}

impl From<RecoveryAction> for Action {
    fn from(action: RecoveryAction) -> Self {
        match action {
            RecoveryAction::Debit => Self::Debit,
            RecoveryAction::WriteOff => Self::WriteOff,
            RecoveryAction::Recovered => Self::RecordRecovery,
        }
    }
}

impl Change {
    /// The action whose roles this change needs. `None` for changes by core banking or the worker,
    /// redactions, and the raising of a complaint that is already registered.
    pub fn action(&self, author: &Author) -> Option<Action> {
        Some(match self {
            Self::Raise(_) => Action::Raise,
            Self::Note { .. } => Action::Note,
            Self::AddEvidence(_) => Action::AddEvidence,
            Self::Take { .. } => Action::Take,
            Self::Assign { assignee, .. } => match assignee {
                None => Action::HandBack,
                Some(name) if name.eq_ignore_ascii_case(&author.name) => Action::Take,
                Some(_) => Action::Assign,
            },
            Self::Transition { transition, .. } => match transition.status {
                DisputeStatus::Withdrawn => Action::Withdraw,
                DisputeStatus::Upheld => Action::Uphold,
                DisputeStatus::Rejected => Action::Reject,
                _ => Action::Investigate,
            },
            Self::Assess { .. } => Action::Assess,
            Self::CreditProvisionally { .. } => Action::CreditProvisionally,
            Self::Approve { approval, .. } if approval.approve => Action::Approve,
            Self::Approve { .. } => Action::Decline,
            Self::Reason { .. } => Action::ChangeReason,
            Self::Reopen { .. } => Action::Reopen,
            Self::Recover { action, .. } => (*action).into(),
            Self::UpdatePayment(_)
            | Self::RaiseRegistered(_)
            | Self::Redact { .. }
            | Self::StartClock { .. }
            | Self::TryAutoReversal
            | Self::FireTimers
            | Self::OpenUnasked
            | Self::Post { .. } => return None,
        })
    }
}

impl Case {
    /// What the author could do with the dispute now. It tries each action on a copy, through the
    /// code that refuses the real request. It does not see the customer's other cases.
    pub fn allowed_actions(&self, dispute: &Dispute, context: Context<'_>) -> Vec<Action> {
        self.allowed_among(Action::ALL, dispute, context)
    }

    /// As [`Self::allowed_actions`], for a caller that needs to know of only some.
    pub fn allowed_among(
        &self,
        actions: &[Action],
        dispute: &Dispute,
        context: Context<'_>,
    ) -> Vec<Action> {
        let mut would_change = self.trial(context);
        let is_allowed = |action: &Action| {
            action.require_role(context.author).is_ok()
                && (action.trials(self, dispute, context.author).into_iter()).any(&mut would_change)
        };
        actions.iter().copied().filter(is_allowed).collect()
    }

    /// Whether the author could raise a dispute on the payment now, under any reason code.
    pub fn allows_raising(&self, context: Context<'_>) -> bool {
        let raise = |&reason| Change::Raise(NewDispute::in_full(&self.payment, reason));
        Reason::ALL.iter().map(raise).any(self.trial(context))
    }

    /// Returns a test of whether a change would be accepted and have an effect. All its calls share
    /// one copy of the case, of which each puts back only the part that it changed.
    fn trial(&self, context: Context<'_>) -> impl FnMut(Change) -> bool {
        let mut draft = Draft::new(self, context);
        draft.is_trial = true;
        move |change| {
            let is_accepted = draft.apply(&change).is_ok();
            let has_facts = !std::mem::take(&mut draft.facts).is_empty();
            let Case {
                payment,
                disputes,
                postings,
            } = &mut draft.case;
            let was_changed = restore(payment, &self.payment)
                | restore(disputes, &self.disputes)
                | restore(postings, &self.postings);
            is_accepted && (was_changed || has_facts)
        }
    }
}

/// Returns whether the copy was different.
fn restore<T: Clone + PartialEq>(copy: &mut T, original: &T) -> bool {
    let is_different = copy != original;
    if is_different {
        copy.clone_from(original);
    }
    is_different
}
