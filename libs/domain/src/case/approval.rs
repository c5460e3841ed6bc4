//! Approval of rulings. Every ruling starts as a proposal, which may need a second supervisor, an
//! ombudsman, both or neither. It is removed from the dispute once it takes effect.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::Case;
use super::draft::Draft;
use super::position::Posted;
use super::ruling::CheckedRuling;
use crate::DisputeStatus::AutoReversed;
use crate::Money::Principal;
use crate::PaymentStatus::{FailedDebited, Succeeded};
use crate::checks::unless_blank;
use crate::fact::DisputeFact;
use crate::posting::total;
use crate::refusal::in_words;
use crate::{
    Approver, Direction, Dispute, DisputeId, OmbudsmanReview, Paise, Proposal, Refusal, Role,
    Ruling,
};

/// For how long a customer's upholds and provisional credits count towards the second approval.
pub const SECOND_APPROVAL_WINDOW: TimeDelta = TimeDelta::hours(24);

#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Approval {
    pub approve: bool,
    /// Required to decline.
    #[schema(max_length = 2000)]
    pub note: Option<String>,
    /// The `proposed_at` of the proposal that you read. Refused if another has replaced it.
    pub proposed_at: Option<DateTime<Utc>>,
}

impl Draft<'_> {
    /// Only an admin may rule on, or reopen, a dispute that they raised.
    pub(super) fn require_not_own(&self, dispute: &Dispute) -> Result<(), Refusal> {
        if dispute.was_raised_by(self.author) && !self.author.has(Role::Admin) {
            return Err(Refusal::OwnDispute);
        }
        Ok(())
    }

    pub(super) fn propose(
        &mut self,
        dispute_id: &DisputeId,
        ruling: Ruling,
        note: Option<&str>,
    ) -> Result<(), Refusal> {
        self.update_assessments();
        let dispute = self.case.require_dispute(dispute_id)?;
        self.require_not_own(dispute)?;
        if dispute.pending_approval.is_some() {
            return Err(Refusal::ApprovalPending);
        }
        let checked = self.check_ruling(dispute, ruling, note.is_some())?;
        // Recorded before approval, or withdrawing the dispute would bypass the waiting ruling.
        if checked.is_adverse {
            let has_failed = self.case.payment.status == FailedDebited;
            let dispute = self.dispute_mut(dispute_id);
            dispute.was_opposed = true;
            dispute.holds_reversal |= has_failed;
        }
        let proposal = Proposal {
            ruling,
            amount_paise: checked.amount,
            note: note.map(str::to_owned),
            proposed_by: self.author.name.clone(),
            proposed_by_id: self.author.person_id.clone(),
            proposed_at: self.now,
            payment_status: self.case.payment.status,
            awaits: Approver::Supervisor,
            approved_by: None,
            approved_by_id: None,
        };
        let needs_second = self.needs_second_supervisor(dispute_id, checked);
        let awaits = needs_second.then_some(Approver::Supervisor);
        let awaits = awaits.or(self.ombudsman_for(checked));
        self.pass_on(dispute_id, proposal, checked, awaits);
        Ok(())
    }

    pub(super) fn answer_proposal(
        &mut self,
        dispute_id: &DisputeId,
        approval: &Approval,
    ) -> Result<(), Refusal> {
        let note = unless_blank(approval.note.as_deref());
        if !approval.approve && note.is_none() {
            return Err(Refusal::invalid("note", "declining needs a note"));
        }
        let status = self.case.require_dispute(dispute_id)?.status;
        // The proposal is removed here, so a repeated approval cannot apply it twice.
        let proposal = self.dispute_mut(dispute_id).pending_approval.take();
        let mut proposal = proposal.ok_or(Refusal::NothingToApprove { status })?;
        if (approval.proposed_at).is_some_and(|read| read != proposal.proposed_at) {
            return Err(Refusal::ProposalReplaced);
        }
        // A proposer may always decline their own proposal.
        if approval.approve || !proposal.was_made_by(self.author) {
            self.require_approver(self.dispute(dispute_id), &proposal)?;
        }
        let answered = DisputeFact::ApprovalAnswered {
            approver: proposal.awaits,
            is_approved: approval.approve,
            note: note.map(str::to_owned),
        };
        self.record(dispute_id, answered);
        if !approval.approve {
            return Ok(());
        }

        self.update_assessments();
        let checked = self.check_again(self.dispute(dispute_id), &proposal)?;
        let awaits = match proposal.awaits {
            Approver::Supervisor => {
                proposal.approved_by = Some(self.author.name.clone());
                proposal.approved_by_id.clone_from(&self.author.person_id);
                self.ombudsman_for(checked)
            }
            Approver::Ombudsman => None,
        };
        if proposal.approved_by.is_none() && self.needs_second_supervisor(dispute_id, checked) {
            let news = "it now needs a second supervisor".into();
            return Err(Refusal::ProposalOutdated(news));
        }
        self.pass_on(dispute_id, proposal, checked, awaits);
        Ok(())
    }

    /// Leaves the proposal for its next approver, or if there is none, puts it into effect.
    fn pass_on(
        &mut self,
        dispute_id: &DisputeId,
        proposal: Proposal,
        checked: CheckedRuling,
        awaits: Option<Approver>,
    ) {
        let Some(awaits) = awaits else {
            self.enact(dispute_id, checked, proposal.note.as_deref());
            return;
        };
        let proposal = Proposal { awaits, ..proposal };
        let dispute = self.dispute_mut(dispute_id);
        let status = proposal.ruling.status_after(dispute.status);
        dispute.pending_approval = Some(proposal.clone());
        self.record(
            dispute_id,
            DisputeFact::ApprovalRequested { proposal, status },
        );
    }

    /// Checks a proposal again at approval. It is outdated if its amount has changed, or if the
    /// payment has a new status that contradicts it and that the proposer never saw.
    fn check_again(
        &self,
        dispute: &Dispute,
        proposal: &Proposal,
    ) -> Result<CheckedRuling, Refusal> {
        let outdated = |news| Err(Refusal::ProposalOutdated(news));
        let checked = self.check_ruling(dispute, proposal.ruling, true)?;
        let status = self.case.payment.status;
        let is_uphold = matches!(proposal.ruling, Ruling::Uphold { .. });
        let speaks_against_it = match status {
            Succeeded => is_uphold && dispute.reason_code.is_failure(),
            FailedDebited => checked.is_adverse,
            _ => false,
        };
        if speaks_against_it && status != proposal.payment_status {
            return outdated(format!("the payment is now {}", in_words(status)));
        }
        if checked.amount != proposal.amount_paise {
            return outdated(format!("it would now come to {}", checked.amount));
        }
        Ok(checked)
    }

    /// The proposer and each approver must be different people, even if they are admins.
    fn require_approver(&self, dispute: &Dispute, proposal: &Proposal) -> Result<(), Refusal> {
        if !self.author.has(proposal.awaits.role()) {
            Err(Refusal::NeedsRole(proposal.awaits.role()))
        } else if proposal.was_made_by(self.author) || proposal.was_approved_by(self.author) {
            Err(Refusal::OwnProposal)
        } else if dispute.was_raised_by(self.author) {
            Err(Refusal::OwnDispute)
        } else {
            Ok(())
        }
    }

    fn ombudsman_for(&self, checked: CheckedRuling) -> Option<Approver> {
        let is_on = match self.policy.desk.ombudsman_review {
            OmbudsmanReview::Auto => self.customer_cases.is_some_and(|it| it.has_ombudsman),
            setting => setting == OmbudsmanReview::On,
        };
        (is_on && checked.is_adverse).then_some(Approver::Ombudsman)
    }

    /// The limit applies to the payment's total and to the customer's recent total, so that a
    /// ruling cannot be split to pass under it. The totals come from enacting it on a copy.
    fn needs_second_supervisor(&self, dispute_id: &DisputeId, checked: CheckedRuling) -> bool {
        // A trial asks only whether the ruling is allowed, so it skips this costly check.
        let Some(limit) = self
            .policy
            .desk
            .second_approval_paise
            .filter(|_| !self.is_trial)
        else {
            return false;
        };
        let rules = self.policy.rules();
        if checked.ruling.recovery().is_some() {
            return self.case.overpaid_in_all(rules) > limit;
        }
        let mut copy = self.clone();
        copy.enact(dispute_id, checked, None);
        copy.settle(&self.case);
        // Compensation that is owed only because of this uphold counts too, though it is not
        // instructed until the principal has been paid.
        let accrued = copy.case.compensation_to_come(rules, self.now);
        let accrued = accrued.above(self.case.compensation_to_come(rules, self.now));
        let of_payment = copy.case.instructed() + accrued;
        let of_customer: Paise = (self.other_cases().chain([&copy.case]))
            .map(|case| case.ruled_since(self.now - SECOND_APPROVAL_WINDOW))
            .sum();
        let pays_more = checked.amount.is_positive() || of_payment > self.case.instructed();
        pays_more && of_payment.max(of_customer) > limit
    }
}

impl Case {
    /// Principal plus compensation.
    fn instructed(&self) -> Paise {
        self.posted_in_all(Principal, Posted::instructed) + self.compensation_instructed()
    }

    /// The principal upheld or credited after `since`. Automatic reversals do not count.
    fn ruled_since(&self, since: DateTime<Utc>) -> Paise {
        let of_dispute = |dispute: &Dispute| {
            let postings = self.postings_of(dispute, Principal);
            let credited =
                total(postings.filter(|it| it.is_live(Direction::Credit) && it.created_at > since));
            let upheld = dispute
                .granted_paise
                .filter(|_| dispute.decided_at > Some(since));
            credited.max(upheld.unwrap_or_default())
        };
        let ruled = self.disputes.iter().filter(|it| it.status != AutoReversed);
        ruled.map(of_dispute).sum()
    }
}
