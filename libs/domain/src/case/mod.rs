//! A payment with its disputes and credits, and the one function that changes them.
//!
//! [`decide`] works in two steps. First it applies the change itself:
//!
//! - `feed`: a report of the payment;
//! - `desk`: what staff do with a dispute;
//! - `clock`: what the worker does;
//! - `core_banking`: what core banking does with a credit.
//!
//! Then `consequences` brings the credits and the disputes into line with what is now owed. That
//! depends on the case as it stands, and not on how it got there, which is why facts may arrive in
//! any order:
//!
//! - `outcome`: what became of the payment, and which parts of it have come back;
//! - `principal` and `compensation`: what is owed of each kind;
//! - `release_1`: the cases that keep the figures which release 1 gave them.
//!
//! `announce` says which event each of the resulting facts has.

mod announce;
mod clock;
mod compensation;
mod consequences;
mod core_banking;
mod decide;
mod desk;
mod draft;
mod feed;
mod outcome;
mod principal;
mod release_1;

use serde::Deserialize;

pub use self::compensation::Compensation;
pub use self::core_banking::CreditAction;
pub use self::decide::{Change, Decision, decide};
pub use self::desk::{Complaint, Transition};
use crate::{Credit, CreditId, CreditKind, Dispute, DisputeId, Transaction};

/// Everything that bears on one payment's money. Disputes and credits are oldest first.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Case {
    pub transaction: Transaction,
    pub disputes: Vec<Dispute>,
    pub credits: Vec<Credit>,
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

    /// A payment has at most one.
    fn unfinished_dispute(&self) -> Option<&Dispute> {
        self.disputes
            .iter()
            .find(|dispute| dispute.status.is_unfinished())
    }

    fn live_credits(&self, kind: CreditKind) -> impl DoubleEndedIterator<Item = &Credit> {
        self.credits
            .iter()
            .filter(move |credit| credit.is_live(kind))
    }
}
