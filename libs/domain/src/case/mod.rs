//! A transaction with its disputes and credits, and the one function that changes them.

mod clock;
mod desk;
mod feed;
mod payment;
mod settle;

use chrono::{DateTime, TimeDelta, Utc};
use nivaran_envelope::new_id;
use serde::Deserialize;
use serde_json::{Value, json};

pub use self::desk::{Complaint, Transition};
pub use self::payment::CreditAction;
pub use self::settle::Compensation;
use crate::events::Announcement;
use crate::refusal::filled;
use crate::{
    Credit, CreditKind, CreditStatus, Dispute, DisputeStatus, Entry, EntryKind, Refusal, Report, Rules,
    Transaction, TransactionStatus,
};

/// Everything that bears on one transaction's money. Disputes and credits are oldest first.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Case {
    pub transaction: Transaction,
    pub disputes: Vec<Dispute>,
    pub credits: Vec<Credit>,
}

#[derive(Debug, Clone)]
pub enum Change {
    /// The feed reports the transaction.
    Report(Report),
    Raise(Complaint),
    Transition {
        dispute_id: String,
        transition: Transition,
    },
    Note {
        dispute_id: String,
        note: String,
    },
    /// The worker meets a new dispute: it starts the clock, and then judges.
    StartClock {
        dispute_id: String,
    },
    /// The worker reverses the unfinished dispute if it is eligible.
    Judge,
    FireTimers,
    Credit {
        credit_id: String,
        action: CreditAction,
    },
}

/// Who makes a change, and in which trace.
#[derive(Debug, Clone)]
pub struct Author {
    pub name: String,
    pub trace_id: Option<String>,
    /// Only an admin may decide their own dispute, or fail another caller's claim.
    pub is_admin: bool,
}

#[derive(Debug, Clone)]
pub struct Policy {
    pub rules: Rules,
    /// 0 turns automatic reversal off.
    pub auto_reverse_limit_paise: i64,
    pub reminder_lead: TimeDelta,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            rules: Rules::default(),
            auto_reverse_limit_paise: 10_000_000,
            reminder_lead: TimeDelta::hours(6),
        }
    }
}

/// The case after a change, and what is to be written beside it.
#[derive(Debug, Clone)]
pub struct Decision {
    pub case: Case,
    pub timeline: Vec<Entry>,
    pub events: Vec<Announcement>,
    /// Money that we paid and need not have, each as a note for a `recovery` review.
    pub recoveries: Vec<String>,
}

/// Decides one change to the case of `txn_id`, which is `None` if the feed has not reported it yet.
pub fn decide(
    txn_id: &str,
    case: Option<&Case>,
    change: &Change,
    author: &Author,
    policy: &Policy,
    now: DateTime<Utc>,
) -> Result<Decision, Refusal> {
    let case = match (case, change) {
        (Some(case), _) => case.clone(),
        (None, Change::Report(report)) => {
            Case { transaction: report.read(txn_id, now)?, disputes: Vec::new(), credits: Vec::new() }
        }
        (None, _) => return Err(Refusal::TransactionUnknown),
    };
    let mut draft =
        Draft { case, timeline: Vec::new(), events: Vec::new(), recoveries: Vec::new(), author, policy, now };
    match change {
        Change::Report(report) => draft.report(report)?,
        Change::Raise(complaint) => draft.raise(complaint)?,
        Change::Transition { dispute_id, transition } => {
            draft.transition(draft.find(dispute_id)?, transition)?
        }
        Change::Note { dispute_id, note } => {
            filled("note", note)?;
            draft.log(draft.find(dispute_id)?, EntryKind::Note, json!({ "note": note }));
        }
        Change::StartClock { dispute_id } => {
            draft.start_clock(draft.find(dispute_id)?);
            draft.judge();
        }
        Change::Judge => draft.judge(),
        Change::FireTimers => draft.fire_timers(),
        Change::Credit { credit_id, action } => draft.act_on_credit(credit_id, action)?,
    }
    draft.settle();
    Ok(Decision {
        case: draft.case,
        timeline: draft.timeline,
        events: draft.events,
        recoveries: draft.recoveries,
    })
}

impl Case {
    pub fn dispute(&self, dispute_id: &str) -> Option<&Dispute> {
        self.disputes.iter().find(|dispute| dispute.dispute_id == dispute_id)
    }

    pub fn credit(&self, credit_id: &str) -> Option<&Credit> {
        self.credits.iter().find(|credit| credit.credit_id == credit_id)
    }

    /// The part of the amount that none of our credits covers.
    fn uncredited(&self) -> i64 {
        let credited: i64 = self
            .credits
            .iter()
            .filter(|credit| credit.is_live(CreditKind::Principal))
            .map(|credit| credit.amount_paise)
            .sum();
        self.transaction.amount_paise - credited
    }

    /// What can still be refunded, which is above zero.
    fn remaining(&self) -> Result<i64, Refusal> {
        match (self.transaction.status, self.uncredited()) {
            (TransactionStatus::FailedNotDebited, _) => Err(Refusal::NothingDebited),
            (TransactionStatus::Reversed, _) | (_, ..=0) => Err(Refusal::AlreadyRefunded),
            (_, remaining) => Ok(remaining),
        }
    }

    fn unfinished(&self) -> Option<usize> {
        self.disputes.iter().position(|dispute| dispute.status.is_unfinished())
    }

    fn principal_of(&self, dispute: &Dispute) -> Option<&Credit> {
        self.credits
            .iter()
            .find(|credit| credit.dispute_id == dispute.dispute_id && credit.is_live(CreditKind::Principal))
    }
}

/// A decision in the making. Disputes and credits are named by their positions in the case.
struct Draft<'a> {
    case: Case,
    timeline: Vec<Entry>,
    events: Vec<Announcement>,
    recoveries: Vec<String>,
    author: &'a Author,
    policy: &'a Policy,
    now: DateTime<Utc>,
}

impl Draft<'_> {
    fn find(&self, dispute_id: &str) -> Result<usize, Refusal> {
        self.case
            .disputes
            .iter()
            .position(|dispute| dispute.dispute_id == dispute_id)
            .ok_or(Refusal::NotFound("dispute"))
    }

    fn log(&mut self, dispute: usize, kind: EntryKind, detail: Value) {
        self.log_for(self.case.disputes[dispute].dispute_id.clone(), kind, detail);
    }

    fn log_for(&mut self, dispute_id: String, kind: EntryKind, mut detail: Value) {
        if let Some(members) = detail.as_object_mut() {
            members.retain(|_, value| !value.is_null());
        }
        let Author { name, trace_id, .. } = self.author.clone();
        self.timeline.push(Entry { dispute_id, kind, at: self.now, actor: name, trace_id, detail });
    }

    fn set_status(&mut self, dispute: usize, to: DisputeStatus, note: Option<&str>) {
        let from = std::mem::replace(&mut self.case.disputes[dispute].status, to);
        let kind = if to == DisputeStatus::AutoReversed {
            EntryKind::AutoReversed
        } else {
            EntryKind::StatusChanged
        };
        self.log(dispute, kind, json!({ "from": from, "to": to, "note": note }));
    }

    fn instruct(&mut self, dispute: usize, kind: CreditKind, amount_paise: i64) {
        self.case.credits.push(Credit {
            credit_id: new_id("crd"),
            txn_id: self.case.transaction.txn_id.clone(),
            dispute_id: self.case.disputes[dispute].dispute_id.clone(),
            kind,
            amount_paise,
            status: CreditStatus::Instructed,
            created_at: self.now,
            claimed_at: None,
            claimed_by: None,
            credited_at: None,
            reference: None,
            failures: 0,
            failure_reason: None,
            contested: false,
        });
        self.set_credit_status(self.case.credits.len() - 1, CreditStatus::Instructed, None);
    }

    fn set_credit_status(&mut self, credit: usize, status: CreditStatus, why: Option<&str>) {
        let credit = &mut self.case.credits[credit];
        credit.status = status;
        let kind = match status {
            CreditStatus::Instructed => EntryKind::CreditInstructed,
            CreditStatus::Claimed => EntryKind::CreditClaimed,
            CreditStatus::Confirmed => EntryKind::CreditConfirmed,
            CreditStatus::Failed => EntryKind::CreditFailed,
            CreditStatus::Cancelled => EntryKind::CreditCancelled,
        };
        let detail = json!({
            "credit_id": credit.credit_id, "kind": credit.kind, "amount_paise": credit.amount_paise,
            "reference": credit.reference, "why": why,
        });
        let dispute_id = credit.dispute_id.clone();
        self.log_for(dispute_id, kind, detail);
    }
}
