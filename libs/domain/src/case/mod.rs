//! A payment with its disputes and credits, and the one function that changes them.
//!
//! [`decide`] works in two steps. First it applies the change itself:
//!
//! - `feed`: a report of the payment;
//! - `raise`: a new dispute;
//! - `unattended`: a failed payment that nobody complained of, and its automatic case;
//! - `desk`: what staff do with a dispute, short of deciding it;
//! - `fraud`: an unauthorised payment's deadlines and assessment;
//! - `ruling`: a supervisor's decision or provisional credit, and `approval` of either;
//! - `correction`: a reopening, or a new reason;
//! - `clock`: what the worker does;
//! - `core_banking`: what core banking does with a credit or a debit.
//!
//! Then `consequences` brings the credits and the disputes into line with what is now owed. That
//! depends on the case as it stands, and not on how it got there, which is why facts may arrive in
//! any order:
//!
//! - `outcome`: what became of the payment, and which parts of it have come back;
//! - `principal` and `compensation`: what is owed of each kind;
//! - `provisional`: what a customer holds ahead of a decision, and the debits that take it back;
//! - `release_1`: the cases that keep the figures which release 1 gave them.
//!
//! `announce` says which event each of the resulting facts has.

mod announce;
mod approval;
mod clock;
mod compensation;
mod consequences;
mod core_banking;
mod correction;
mod decide;
mod desk;
mod draft;
mod feed;
mod fraud;
mod outcome;
mod principal;
mod provisional;
mod raise;
mod release_1;
mod ruling;
mod unattended;

use serde::Deserialize;

pub use self::approval::Approval;
pub use self::compensation::Compensation;
pub use self::core_banking::CoreBankingAction;
pub use self::correction::ReasonChange;
pub use self::decide::{Change, Decision, decide};
pub use self::desk::Transition;
pub use self::raise::{NewDispute, Registration};
pub use self::unattended::{Unasked, Unattended};
use crate::{
    Credit, CreditId, CreditKind, Debit, DebitId, Dispute, DisputeId, Refusal, Transaction,
};

/// Everything that bears on one payment's money. Each list is oldest first.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Case {
    pub transaction: Transaction,
    pub disputes: Vec<Dispute>,
    pub credits: Vec<Credit>,
    pub debits: Vec<Debit>,
}

impl Case {
    pub fn dispute(&self, dispute_id: &DisputeId) -> Option<&Dispute> {
        self.disputes
            .iter()
            .find(|dispute| dispute.dispute_id == *dispute_id)
    }

    pub fn credit(&self, credit_id: &CreditId) -> Option<&Credit> {
        self.credits
            .iter()
            .find(|credit| credit.credit_id == *credit_id)
    }

    pub fn debit(&self, debit_id: &DebitId) -> Option<&Debit> {
        self.debits.iter().find(|debit| debit.debit_id == *debit_id)
    }

    /// For an id from a request.
    fn require_dispute(&self, dispute_id: &DisputeId) -> Result<&Dispute, Refusal> {
        self.dispute(dispute_id).ok_or(Refusal::NotFound("dispute"))
    }

    /// For a change that a supervisor may make only while the dispute is theirs to decide.
    fn require_undecided(&self, dispute_id: &DisputeId) -> Result<&Dispute, Refusal> {
        let dispute = self.require_dispute(dispute_id)?;
        if !dispute.status.is_unfinished() {
            return Err(Refusal::DisputeFinished(dispute.status));
        }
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

    fn live_credits(&self, kind: CreditKind) -> impl DoubleEndedIterator<Item = &Credit> {
        self.credits
            .iter()
            .filter(move |credit| credit.is_live(kind))
    }

    /// The dispute's credits of that kind which are not cancelled.
    fn credits_of(&self, dispute: &Dispute, kind: CreditKind) -> impl Iterator<Item = &Credit> {
        self.live_credits(kind)
            .filter(|credit| credit.dispute_id == dispute.dispute_id)
    }
}
