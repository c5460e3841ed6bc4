//! A payment with its disputes and postings, and the one function that changes them.
//!
//! [`decide`] works in two steps. First it records the change itself:
//!
//! - `feed`: an update of the payment;
//! - `raise`: a new dispute;
//! - `unattended`: a failed payment that nobody complained of, and its automatic case;
//! - `desk`: what staff do with a dispute, short of deciding it;
//! - `fraud`: an unauthorised payment's deadlines and assessment;
//! - `approval`: a proposal on its way to taking effect. What it may propose is in `ruling`, and
//!   for money that is overpaid, in `recovery`;
//! - `correction`: a reopening, or a new reason;
//! - `clock`: what the worker does;
//! - `core_banking`: what core banking does with a posting.
//!
//! Then `settle` brings the postings, and `status` the disputes, into line with the payment's
//! `position`. That depends on the case as it stands, and not on how it got there, which is why
//! facts may arrive in any order. It is worked out from:
//!
//! - `outcome`: what became of the payment, and which parts of it have come back;
//! - `principal` and `compensation`: what each dispute is owed of each;
//! - `sharing`: each payment's part of its fraud's small-value compensation;
//! - `kept`: the figures of a payment that an earlier release settled.
//!
//! `announce` says which event each of the resulting facts has. `action` names what people can do,
//! and says who may.

mod action;
mod announce;
mod approval;
mod clock;
mod compensation;
mod core_banking;
mod correction;
mod decide;
mod desk;
mod draft;
mod feed;
mod fraud;
mod kept;
mod outcome;
mod position;
mod principal;
mod raise;
mod recovery;
mod ruling;
mod settle;
mod sharing;
mod status;
mod unattended;

use serde::Deserialize;

pub use self::action::Action;
pub use self::approval::{Approval, SECOND_APPROVAL_WINDOW};
pub use self::compensation::Compensation;
pub use self::core_banking::{Confirmation, CoreBankingAction};
pub use self::correction::ReasonChange;
pub use self::decide::{Change, Decision, Scope, decide};
pub use self::desk::Transition;
pub use self::draft::{Context, CustomerCases};
pub use self::position::{Account, Position};
pub use self::raise::{NewDispute, Registration};
pub use self::recovery::RecoveryRequest;
pub use self::unattended::{Unasked, Unattended};
use crate::{
    CreditKind, Direction, Dispute, DisputeId, Money, Payment, Posting, PostingId, Refusal,
};

/// Everything that bears on one payment's money. Each list is oldest first.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Case {
    #[serde(rename = "transaction")]
    pub payment: Payment,
    pub disputes: Vec<Dispute>,
    pub postings: Vec<Posting>,
}

impl Case {
    pub fn dispute(&self, dispute_id: &DisputeId) -> Option<&Dispute> {
        self.disputes
            .iter()
            .find(|dispute| dispute.dispute_id == *dispute_id)
    }

    pub fn posting(&self, posting_id: &PostingId) -> Option<&Posting> {
        self.postings
            .iter()
            .find(|posting| posting.posting_id == *posting_id)
    }

    /// Includes cancelled postings.
    pub fn postings(&self, direction: Direction) -> impl DoubleEndedIterator<Item = &Posting> {
        self.postings
            .iter()
            .filter(move |posting| posting.direction == direction)
    }

    /// The claimed or paid posting that has this one's ledger key, or else this one. The ledger has
    /// one entry per key, so a report about a cancelled posting applies to the replacement that
    /// core banking has claimed.
    fn entry_for<'a>(&'a self, posting: &'a Posting) -> &'a Posting {
        let mut with_key = (self.postings.iter()).filter(|it| it.ledger_key == posting.ledger_key);
        let taken_up = with_key.find(|it| it.status.is_claimed_or_paid());
        taken_up.unwrap_or(posting)
    }

    fn require_dispute(&self, dispute_id: &DisputeId) -> Result<&Dispute, Refusal> {
        self.dispute(dispute_id).ok_or(Refusal::NotFound("dispute"))
    }

    /// Refuses a dispute that is finished, or has a ruling waiting for approval.
    fn require_undecided(&self, dispute_id: &DisputeId) -> Result<&Dispute, Refusal> {
        let dispute = self.require_dispute(dispute_id)?;
        dispute.status.require_unfinished()?;
        if dispute.pending_approval.is_some() {
            return Err(Refusal::ApprovalPending);
        }
        Ok(dispute)
    }

    /// A payment has at most one.
    fn unfinished_dispute(&self) -> Option<&Dispute> {
        self.disputes
            .iter()
            .find(|dispute| dispute.status.is_unfinished())
    }

    fn require_no_unfinished_dispute(&self) -> Result<(), Refusal> {
        match self.unfinished_dispute() {
            Some(open) => Err(Refusal::DisputeAlreadyOpen {
                dispute_id: open.dispute_id.clone(),
            }),
            None => Ok(()),
        }
    }

    /// The dispute's postings of one kind of money, cancelled ones too.
    fn postings_of(
        &self,
        dispute: &Dispute,
        money: Money,
    ) -> impl DoubleEndedIterator<Item = &Posting> {
        self.postings.iter().filter(move |posting| {
            posting.dispute_id == dispute.dispute_id && posting.kind.money() == money
        })
    }

    /// Its credits of one kind that are not cancelled.
    fn credits_of(
        &self,
        dispute: &Dispute,
        kind: CreditKind,
    ) -> impl DoubleEndedIterator<Item = &Posting> {
        self.postings_of(dispute, kind.money())
            .filter(move |posting| posting.kind == kind && posting.is_live(Direction::Credit))
    }

    fn has_provisional_credit(&self, dispute: &Dispute) -> bool {
        let mut credits = self.credits_of(dispute, CreditKind::Provisional);
        credits.next().is_some() || dispute.provisional_paise.is_positive()
    }
}
