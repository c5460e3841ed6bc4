//! What staff do with a dispute: take it, add to it, and move it on.

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::DisputeStatus::{Investigating, Rejected, Upheld, Withdrawn};
use crate::checks::{require_not_blank, unless_blank};
use crate::fact::DisputeFact;
use crate::{
    Dispute, DisputeId, DisputeStatus, Evidence, Origin, Paise, Redaction, Refusal, Role, Ruling,
};

#[derive(Debug, Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = DisputeTransition)]
pub struct Transition {
    /// `investigating`, `withdrawn`, `upheld` or `rejected`.
    pub status: DisputeStatus,
    /// Required to reject, to grant less than the assessment gives, or to withdraw a dispute on
    /// which payment is due, or a rejection or a partial uphold has been proposed.
    #[schema(max_length = 2000)]
    pub note: Option<String>,
    /// Refuse unless the dispute still has this status.
    pub expected_status: Option<DisputeStatus>,
    /// To uphold in part. Left out, it is what the assessment gives, or else all, and it follows
    /// whatever is recovered later.
    #[schema(value_type = Option<i64>, minimum = 1)]
    pub amount_paise: Option<Paise>,
}

impl Transition {
    fn note(&self) -> Option<&str> {
        unless_blank(self.note.as_deref())
    }

    /// The checks that do not depend on the dispute.
    fn check(&self) -> Result<(), Refusal> {
        if !matches!(self.status, Investigating | Withdrawn | Upheld | Rejected) {
            return Err(Refusal::invalid(
                "status",
                "it must be investigating, withdrawn, upheld or rejected",
            ));
        }
        if self.status == Rejected && self.note().is_none() {
            return Err(Refusal::invalid("note", "a rejection needs a note"));
        }
        if self.status != Upheld && self.amount_paise.is_some() {
            return Err(Refusal::invalid(
                "amount_paise",
                "it goes only with the status upheld",
            ));
        }
        Ok(())
    }
}

impl Draft<'_> {
    pub(super) fn note(&mut self, dispute_id: &DisputeId, note: &str) -> Result<(), Refusal> {
        require_not_blank("note", note)?;
        self.case.require_dispute(dispute_id)?;
        self.record(dispute_id, DisputeFact::Noted(note.to_owned()));
        Ok(())
    }

    pub(super) fn add_evidence(&mut self, evidence: &Evidence) -> Result<(), Refusal> {
        self.case.require_dispute(&evidence.dispute_id)?;
        self.record(
            &evidence.dispute_id,
            DisputeFact::EvidenceAdded(evidence.clone()),
        );
        Ok(())
    }

    /// An agent may take an unassigned dispute, or hand back their own. A supervisor may give any
    /// dispute to anyone.
    pub(super) fn assign(
        &mut self,
        dispute_id: &DisputeId,
        to: Option<&str>,
    ) -> Result<(), Refusal> {
        let from = self.case.require_dispute(dispute_id)?.assignee.clone();
        let holder = from
            .clone()
            .filter(|name| !name.eq_ignore_ascii_case(&self.author.name));
        if let Some(assignee) = holder.filter(|_| !self.author.has(Role::Supervisor)) {
            return Err(Refusal::AlreadyAssigned { assignee });
        }
        let to = to.map(str::to_owned);
        if from != to {
            self.dispute_mut(dispute_id).assignee.clone_from(&to);
            self.record(dispute_id, DisputeFact::Assigned { from, to });
        }
        Ok(())
    }

    /// Assigns the dispute to the author, if it is still unassigned and unfinished. Unlike in
    /// `assign`, a supervisor cannot take it from someone else.
    pub(super) fn take(&mut self, dispute_id: &DisputeId) -> Result<(), Refusal> {
        let dispute = self.case.require_dispute(dispute_id)?;
        if let Some(assignee) = dispute.assignee.clone() {
            return Err(Refusal::AlreadyAssigned { assignee });
        }
        dispute.status.require_unfinished()?;
        self.assign(dispute_id, Some(&self.author.name))
    }

    /// Redacts the case's own texts, and adds a timeline entry to each dispute that changed or is
    /// in `also_in`. If there is none, the newest dispute gets the entry, so that the timeline does
    /// not reveal whether a confidential review held the text.
    pub(super) fn redact(&mut self, redaction: &Redaction, also_in: &[DisputeId]) {
        let redactor = &redaction.redactor;
        self.case.payment.mask_rrn();
        let mut touched = also_in.to_vec();
        for posting in &mut self.case.postings {
            if redactor.clean_optional(&mut posting.failure_reason) {
                touched.push(posting.dispute_id.clone());
            }
        }
        let mut to_record = Vec::new();
        for dispute in &mut self.case.disputes {
            let mut has_changed = redactor.clean_optional(&mut dispute.description);
            if let Some(proposal) = &mut dispute.pending_approval {
                has_changed |= redactor.clean_optional(&mut proposal.note);
            }
            if has_changed || touched.contains(&dispute.dispute_id) {
                to_record.push(dispute.dispute_id.clone());
            }
        }
        if to_record.is_empty() {
            let newest = self.case.disputes.last();
            to_record.extend(newest.map(|dispute| dispute.dispute_id.clone()));
        }
        for dispute_id in to_record {
            let fact = DisputeFact::Redacted {
                target: redaction.target.clone(),
                reason: redaction.reason.clone(),
            };
            self.record(&dispute_id, fact);
        }
    }

    pub(super) fn transition(
        &mut self,
        dispute_id: &DisputeId,
        transition: &Transition,
    ) -> Result<(), Refusal> {
        let dispute = self.case.require_dispute(dispute_id)?;
        transition.check()?;
        let to = transition.status;
        if transition
            .expected_status
            .is_some_and(|expected| expected != dispute.status)
        {
            return Err(Refusal::UnexpectedStatus {
                thing: "dispute",
                status: dispute.status.as_str(),
            });
        }
        if !dispute.status.is_unfinished() || dispute.status == to {
            return Err(Refusal::InvalidTransition {
                from: dispute.status.as_str(),
                to: to.as_str(),
            });
        }
        let (amount_paise, note) = (transition.amount_paise, transition.note());
        match to {
            Upheld => return self.propose(dispute_id, Ruling::Uphold { amount_paise }, note),
            Rejected => return self.propose(dispute_id, Ruling::Reject, note),
            Withdrawn => self.check_withdrawal(dispute, note)?,
            _ => {}
        }
        self.set_status(dispute_id, to, note);
        Ok(())
    }

    fn check_withdrawal(&self, dispute: &Dispute, note: Option<&str>) -> Result<(), Refusal> {
        if dispute.origin == Origin::Automatic {
            return Err(Refusal::AutomaticCase);
        }
        if self.case.has_provisional_credit(dispute) {
            return Err(Refusal::HasProvisionalCredit);
        }
        // Otherwise staff could end a dispute against the customer without the ombudsman's review,
        // or one that the bank must pay.
        let is_contested = dispute.was_opposed || dispute.is_payment_due(self.now);
        if is_contested && !self.author.is_customer {
            if !self.author.has(Role::Supervisor) {
                return Err(Refusal::WithdrawalOpposed);
            }
            let fault = "withdrawing needs a note, since payment is due or a ruling against it was proposed";
            note.ok_or_else(|| Refusal::invalid("note", fault))?;
        }
        Ok(())
    }
}
