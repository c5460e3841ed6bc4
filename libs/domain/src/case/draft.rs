//! The working copy of a case while a change is decided. Methods that change a status also record
//! the fact, so that the two cannot disagree.

use chrono::{DateTime, Utc};

use super::Case;
use crate::fact::{DisputeFact, Fact, PostingFact, PostingStep};
use crate::{
    Author, Direction, Dispute, DisputeId, DisputeStatus, Paise, Policy, Posting, PostingId,
};

/// Who makes a change, under which policy, and when.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub author: &'a Author,
    pub policy: &'a Policy,
    pub now: DateTime<Utc>,
    /// [`Scope`](super::Scope) says when a change needs these. If `None`, shares of small-value
    /// compensation are left as they are.
    pub customer_cases: Option<&'a CustomerCases>,
}

/// What a decision may depend on, beyond its own payment.
#[derive(Debug, Clone, Default)]
pub struct CustomerCases {
    /// The customer's cases that have an `unauthorised` dispute, or an uphold or a credit within
    /// [`SECOND_APPROVAL_WINDOW`](super::SECOND_APPROVAL_WINDOW). Extra cases, including the one
    /// being changed, do no harm.
    pub cases: Vec<Case>,
    /// The times of the customer's fraud complaints that are still waiting for a payment.
    pub waiting_frauds: Vec<DateTime<Utc>>,
    /// Someone has been given the role `ombudsman`.
    pub has_ombudsman: bool,
}

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub case: Case,
    pub facts: Vec<Fact>,
    pub author: &'a Author,
    pub policy: &'a Policy,
    pub now: DateTime<Utc>,
    pub customer_cases: Option<&'a CustomerCases>,
    /// The draft only tests whether a change would be refused, and is then thrown away.
    pub is_trial: bool,
}

impl<'a> Draft<'a> {
    pub fn new(case: &Case, context: Context<'a>) -> Self {
        Self {
            case: case.clone(),
            facts: Vec::new(),
            author: context.author,
            policy: context.policy,
            now: context.now,
            customer_cases: context.customer_cases,
            is_trial: false,
        }
    }

    /// The same customer's other cases.
    pub fn other_cases(&self) -> impl Iterator<Item = &Case> {
        let cases = self.customer_cases.into_iter().flat_map(|it| &it.cases);
        cases.filter(|other| other.payment.txn_id != self.case.payment.txn_id)
    }

    pub fn waiting_frauds(&self) -> impl Iterator<Item = DateTime<Utc>> {
        let times = self
            .customer_cases
            .into_iter()
            .flat_map(|it| &it.waiting_frauds);
        times.copied()
    }

    /// Panics on an unknown id, so look up an id from a request with [`Case::dispute`] first.
    pub fn dispute(&self, dispute_id: &DisputeId) -> &Dispute {
        let found = self.case.dispute(dispute_id);
        found.expect("the id was taken from this case")
    }

    pub fn dispute_mut(&mut self, dispute_id: &DisputeId) -> &mut Dispute {
        let found = self
            .case
            .disputes
            .iter_mut()
            .find(|dispute| dispute.dispute_id == *dispute_id);
        found.expect("the id was taken from this case")
    }

    /// Panics on an unknown id, so look up an id from a request with [`Case::posting`] first.
    pub fn posting_mut(&mut self, posting_id: &PostingId) -> &mut Posting {
        let found = (self.case.postings.iter_mut()).find(|it| it.posting_id == *posting_id);
        found.expect("the id was taken from this case")
    }

    pub fn record(&mut self, dispute_id: &DisputeId, fact: DisputeFact) {
        self.facts.push(Fact::Dispute(dispute_id.clone(), fact));
    }

    pub fn record_on_every_dispute(&mut self, fact: &DisputeFact) {
        for dispute in &self.case.disputes {
            self.facts
                .push(Fact::Dispute(dispute.dispute_id.clone(), fact.clone()));
        }
    }

    /// Ending or reopening a dispute also clears its earlier rulings and any pending proposal.
    pub fn set_status(&mut self, dispute_id: &DisputeId, to: DisputeStatus, note: Option<&str>) {
        let now = self.now;
        let dispute = self.dispute_mut(dispute_id);
        let has_ended = !to.is_unfinished();
        if has_ended && dispute.status.is_unfinished() {
            dispute.bank_pays_when_late = dispute.is_payment_due(now);
        }
        let from = std::mem::replace(&mut dispute.status, to);
        if has_ended || !from.is_unfinished() {
            dispute.decided_at = has_ended.then_some(now);
            dispute.upheld_paise = None;
            dispute.upheld_within_paise = None;
            dispute.granted_paise = None;
            dispute.provisional_paise = Paise::ZERO;
            dispute.pending_approval = None;
            dispute.judge_at = None;
        }
        dispute.reopened_after_return &= to == DisputeStatus::Upheld;
        self.record(
            dispute_id,
            DisputeFact::StatusChanged {
                from,
                to,
                note: note.map(str::to_owned),
            },
        );
    }

    /// Decides a dispute for the customer. `settle` then instructs the credit.
    pub fn grant(
        &mut self,
        dispute_id: &DisputeId,
        to: DisputeStatus,
        amount: Paise,
        note: Option<&str>,
    ) {
        self.set_status(dispute_id, to, note);
        self.dispute_mut(dispute_id).granted_paise = Some(amount);
    }

    pub fn move_posting(&mut self, posting_id: &PostingId, step: PostingStep) {
        let account_ref = self.case.payment.account_ref.clone();
        let posting = self.posting_mut(posting_id);
        let is_taken_up =
            step.status().is_claimed_or_paid() && !posting.status.is_claimed_or_paid();
        if is_taken_up && posting.direction == Direction::Credit {
            posting.account_ref = account_ref;
            posting.is_held |= !posting.spendable;
        }
        match step {
            PostingStep::Instructed => {}
            PostingStep::Failed { .. } => posting.is_held = false,
            _ => posting.offer_at = None,
        }
        posting.status = step.status();
        // A release's steps are not recorded. The timeline shows only `CreditReleased`.
        if posting.direction == Direction::Release {
            return;
        }
        let dispute_id = posting.dispute_id.clone();
        let fact = PostingFact {
            posting_id: posting_id.clone(),
            direction: posting.direction,
            kind: posting.kind,
            amount: posting.amount_paise,
            step,
        };
        self.record(&dispute_id, DisputeFact::Posting(fact));
    }
}
