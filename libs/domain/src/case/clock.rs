//! What the worker does: start the clock, reverse what is eligible, and fire timers.

use serde_json::json;

use super::Draft;
use crate::money::rupees;
use crate::{Channel, CreditKind, Dispute, DisputeStatus, EntryKind, Reason, TransactionStatus};

impl Draft<'_> {
    /// Nothing here guards against a second call. That is the outbox's job, and the entry would show its failure.
    pub(super) fn start_clock(&mut self, position: usize) {
        let dispute = &mut self.case.disputes[position];
        // A finished dispute's timers lie idle, and count again if it reopens.
        dispute.remind_at = Some(dispute.tat_due_at - self.policy.reminder_lead);
        dispute.breach_at = Some(dispute.tat_due_at);
        let detail = json!({ "tat_due_at": dispute.tat_due_at, "tat_rule": dispute.tat_rule });
        self.log(position, EntryKind::TatStarted, detail);
    }

    pub(super) fn judge(&mut self) {
        let Some(position) = self.case.unfinished() else { return };
        match self.amount_to_reverse(&self.case.disputes[position]) {
            Ok(amount) => {
                self.case.disputes[position].declined_because = None;
                self.set_status(position, DisputeStatus::AutoReversed, None);
                self.instruct(position, CreditKind::Principal, amount);
            }
            Err(why) => {
                if self.case.disputes[position].declined_because.replace(why.clone()).as_ref() != Some(&why) {
                    self.log(position, EntryKind::AutoReversalDeclined, json!({ "why": why }));
                }
            }
        }
    }

    fn amount_to_reverse(&self, dispute: &Dispute) -> Result<i64, String> {
        let (transaction, limit) = (&self.case.transaction, self.policy.auto_reverse_limit_paise);
        if dispute.reason_code != Reason::FailedButDebited {
            return Err(format!("the reason is {}, not failed_but_debited", dispute.reason_code));
        }
        if !matches!(transaction.channel, Channel::UpiP2p | Channel::UpiP2m) {
            return Err(format!("the channel is {}, not UPI", transaction.channel));
        }
        if transaction.status != TransactionStatus::FailedDebited {
            return Err(format!("the transaction is {}, not failed_debited", transaction.status));
        }
        let amount =
            dispute.amount_paise.min(self.case.remaining().map_err(|_| "nothing remains to be refunded")?);
        match limit {
            0 => Err("automatic reversal is turned off".into()),
            _ if amount > limit => Err(format!("the amount is above the limit of {}", rupees(limit))),
            _ => Ok(amount),
        }
    }

    pub(super) fn fire_timers(&mut self) {
        for position in 0..self.case.disputes.len() {
            let dispute = &mut self.case.disputes[position];
            if dispute.settled_at.is_some() {
                continue;
            }
            let breach = dispute.breach_at.take_if(|at| *at <= self.now);
            let reminder = dispute.remind_at.take_if(|at| *at <= self.now);
            let detail = json!({ "tat_due_at": dispute.tat_due_at });
            // A reminder after the deadline would be noise.
            if breach.is_some() {
                self.log(position, EntryKind::Breached, detail);
            } else if reminder.is_some() {
                self.log(position, EntryKind::Reminder, detail);
            }
        }
    }
}
