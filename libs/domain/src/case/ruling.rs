//! A supervisor's decision to uphold or reject, and the approvals that it may have to wait for.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::Case;
use super::draft::Draft;
use crate::DisputeStatus::{Rejected, Upheld};
use crate::TransactionStatus::{FailedDebited, FailedNotDebited, Succeeded};
use crate::credit::total;
use crate::fact::DisputeFact;
use crate::refusal::{check_amount, unless_blank};
use crate::{
    Approver, CreditStatus, Dispute, DisputeId, DisputeStatus, Paise, Proposal, Refusal, Role,
};

#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Approval {
    pub approve: bool,
    /// Required to decline.
    #[schema(max_length = 2000)]
    pub note: Option<String>,
    /// That of the `pending_approval` which you have read. Refuse if another has taken its place.
    pub proposed_at: Option<DateTime<Utc>>,
}

/// A decision that the facts allow.
#[derive(Clone, Copy)]
struct Ruling {
    status: DisputeStatus,
    granted: Paise,
    /// It gives the customer less than they claim and could have.
    is_adverse: bool,
}

impl Case {
    fn check_ruling(
        &self,
        dispute: &Dispute,
        status: DisputeStatus,
        asked: Option<Paise>,
    ) -> Result<Ruling, Refusal> {
        let (granted, is_adverse) = if status == Rejected {
            (Paise::ZERO, true)
        } else if dispute.reopened_after_return && asked.is_none() {
            if self.transaction.status == FailedNotDebited {
                return Err(Refusal::NothingDebited);
            }
            (Paise::ZERO, false)
        } else {
            let remaining = self.remaining()?;
            let in_full = dispute.amount_paise.min(remaining);
            let amount = check_amount(asked.unwrap_or(in_full))?;
            if amount > remaining {
                return Err(Refusal::AmountExceedsRemaining {
                    remaining_paise: remaining,
                });
            }
            if amount > dispute.amount_paise {
                return Err(Refusal::invalid(
                    "amount_paise",
                    "it is more than the dispute claims",
                ));
            }
            (amount, amount < in_full)
        };
        Ok(Ruling {
            status,
            granted,
            is_adverse,
        })
    }

    /// Checks a proposal against today's facts. A new status that speaks against it makes it
    /// outdated, or the approval would overrule a report that the proposer never saw.
    fn check_proposal(&self, dispute: &Dispute, proposal: &Proposal) -> Result<Ruling, Refusal> {
        let asked = Some(proposal.amount_paise).filter(|amount| amount.is_positive());
        let ruling = self.check_ruling(dispute, proposal.status, asked)?;
        let status = self.transaction.status;
        let speaks_against_it = match status {
            Succeeded => ruling.status == Upheld && dispute.reason_code.is_failure(),
            FailedDebited => ruling.is_adverse,
            _ => false,
        };
        if speaks_against_it && status != proposal.payment_status {
            return Err(Refusal::ProposalOutdated(format!(
                "the transaction is now {status}"
            )));
        }
        if ruling.granted != proposal.amount_paise {
            return Err(Refusal::ProposalOutdated(format!(
                "{} is still to be returned",
                ruling.granted
            )));
        }
        Ok(ruling)
    }

    /// All that is instructed or paid, of either kind.
    fn credited(&self) -> Paise {
        let credits = self.credits.iter();
        total(credits.filter(|credit| credit.status != CreditStatus::Cancelled))
    }
}

impl Draft<'_> {
    /// Only an admin may decide or reopen a dispute that they raised.
    pub(super) fn require_not_own(&self, dispute: &Dispute) -> Result<(), Refusal> {
        if dispute.was_raised_by(&self.author.name) && !self.author.has(Role::Admin) {
            return Err(Refusal::OwnDispute);
        }
        Ok(())
    }

    /// Upholds or rejects an unfinished dispute, or proposes to if that needs approval.
    pub(super) fn rule(
        &mut self,
        dispute_id: &DisputeId,
        status: DisputeStatus,
        asked: Option<Paise>,
        note: Option<&str>,
    ) -> Result<(), Refusal> {
        let dispute = self.case.require_dispute(dispute_id)?;
        self.require_not_own(dispute)?;
        if dispute.pending_approval.is_some() {
            return Err(Refusal::ApprovalPending);
        }
        let ruling = self.case.check_ruling(dispute, status, asked)?;
        let awaits = if self.needs_second_supervisor(dispute_id, ruling) {
            Approver::Supervisor
        } else if self.needs_ombudsman(ruling) {
            Approver::Ombudsman
        } else {
            self.enact(dispute_id, ruling, note);
            return Ok(());
        };
        let proposal = Proposal {
            status,
            amount_paise: ruling.granted,
            note: note.map(str::to_owned),
            proposed_by: self.author.name.clone(),
            proposed_at: self.now,
            payment_status: self.case.transaction.status,
            awaits,
            approved_by: None,
        };
        // At once, or withdrawing the dispute would get round the supervisor while they wait.
        self.hold_reversal_if_adverse(dispute_id, ruling);
        self.request_approval(dispute_id, proposal);
        Ok(())
    }

    pub(super) fn answer_proposal(
        &mut self,
        dispute_id: &DisputeId,
        approval: &Approval,
    ) -> Result<(), Refusal> {
        let note = unless_blank(approval.note.as_deref());
        if !approval.approve && note.is_none() {
            return Err(Refusal::invalid("note", "declining needs one"));
        }
        let dispute = self.case.require_dispute(dispute_id)?;
        let mut proposal = dispute
            .pending_approval
            .clone()
            .ok_or(Refusal::NothingToApprove(dispute.status))?;
        if (approval.proposed_at).is_some_and(|read| read != proposal.proposed_at) {
            return Err(Refusal::ProposalReplaced);
        }
        let answered = DisputeFact::ApprovalAnswered {
            approver: proposal.awaits,
            is_approved: approval.approve,
            note: note.map(str::to_owned),
        };
        if !approval.approve {
            // A proposer may always think again.
            if proposal.proposed_by != self.author.name {
                self.require_approver(dispute, &proposal)?;
            }
            self.dispute_mut(dispute_id).pending_approval = None;
            self.record(dispute_id, answered);
            return Ok(());
        }

        self.require_approver(dispute, &proposal)?;
        let ruling = self.case.check_proposal(dispute, &proposal)?;
        let had_one_supervisor =
            proposal.awaits == Approver::Ombudsman && proposal.approved_by.is_none();
        if had_one_supervisor && self.needs_second_supervisor(dispute_id, ruling) {
            let news = "it now needs a second supervisor".into();
            return Err(Refusal::ProposalOutdated(news));
        }
        self.record(dispute_id, answered);
        if proposal.awaits == Approver::Supervisor && self.needs_ombudsman(ruling) {
            proposal.awaits = Approver::Ombudsman;
            proposal.approved_by = Some(self.author.name.clone());
            self.request_approval(dispute_id, proposal);
        } else {
            self.enact(dispute_id, ruling, proposal.note.as_deref());
        }
        Ok(())
    }

    /// Each step needs another person, even if that is an admin.
    fn require_approver(&self, dispute: &Dispute, proposal: &Proposal) -> Result<(), Refusal> {
        let name = &self.author.name;
        if !self.author.has(proposal.awaits.role()) {
            Err(Refusal::NeedsRole(proposal.awaits.role()))
        } else if proposal.proposed_by == *name || proposal.approved_by.as_ref() == Some(name) {
            Err(Refusal::OwnProposal)
        } else if dispute.was_raised_by(name) {
            Err(Refusal::OwnDispute)
        } else {
            Ok(())
        }
    }

    /// The limit is on all of the payment's credits, so that a refund cannot be split to pass under
    /// it. A trial shows what they would be. Compensation that is owed only because of this uphold
    /// counts too, though it is not instructed until the principal has been paid.
    fn needs_second_supervisor(&self, dispute_id: &DisputeId, ruling: Ruling) -> bool {
        let Some(limit) = self.policy.second_approval_above else {
            return false;
        };
        let mut trial = self.clone();
        trial.enact(dispute_id, ruling, None);
        trial.apply_consequences(&self.case);
        let accrued = trial.case.compensation_to_come(self.now);
        let credited =
            trial.case.credited() + accrued.above(self.case.compensation_to_come(self.now));
        let pays_more = ruling.granted.is_positive() || credited > self.case.credited();
        pays_more && credited > limit
    }

    fn needs_ombudsman(&self, ruling: Ruling) -> bool {
        self.policy.ombudsman_review && ruling.is_adverse
    }

    fn request_approval(&mut self, dispute_id: &DisputeId, proposal: Proposal) {
        self.dispute_mut(dispute_id).pending_approval = Some(proposal.clone());
        self.record(dispute_id, DisputeFact::ApprovalRequested(proposal));
    }

    fn hold_reversal_if_adverse(&mut self, dispute_id: &DisputeId, ruling: Ruling) {
        if ruling.is_adverse && self.case.transaction.status == FailedDebited {
            self.dispute_mut(dispute_id).holds_reversal = true;
        }
    }

    fn enact(&mut self, dispute_id: &DisputeId, ruling: Ruling, note: Option<&str>) {
        let payment = &self.case.transaction;
        let overruled_at = if ruling.granted.is_positive() {
            (payment.status == Succeeded).then_some(payment.status_at)
        } else {
            self.case.outcome().cleared_at()
        };

        self.hold_reversal_if_adverse(dispute_id, ruling);
        if ruling.status == Upheld {
            self.dispute_mut(dispute_id).upheld_over_success_at = overruled_at;
            self.grant(dispute_id, Upheld, ruling.granted, note);
        } else {
            self.set_status(dispute_id, Rejected, note);
        }
    }
}
