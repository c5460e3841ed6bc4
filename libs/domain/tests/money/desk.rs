//! One payment, taken through `decide`, with the model kept in step beside it.

use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

use chrono::{DateTime, Utc};
use nivaran_domain::CreditStatus::Claimed;
use nivaran_domain::Direction::{Credit, Debit};
use nivaran_domain::{
    Change, Channel, CoreBankingAction, CreditKind, CreditStatus, DisputeId, Origin, PaymentUpdate,
    Posting, PostingId, Refusal,
};
use nivaran_model as model;

use crate::bank::{Bank, now, time};
use crate::core_banking::awaits_confirmation;
use crate::steps::{Said, Slot, Step};

#[derive(Clone)]
pub struct Desk {
    pub bank: Bank,
    pub model: model::Payment,
    /// The account that each claim's answer should have given.
    pub claimed_for: BTreeMap<PostingId, Option<String>>,
    /// The provisional credit that is allowed on the unfinished dispute.
    pub allowed: i64,
    /// For the place of each dispute that has ever ended, whether it first did so past its deadline.
    pub ended_late: BTreeMap<usize, bool>,
}

impl Deref for Desk {
    type Target = Bank;

    fn deref(&self) -> &Bank {
        &self.bank
    }
}

impl DerefMut for Desk {
    fn deref_mut(&mut self) -> &mut Bank {
        &mut self.bank
    }
}

impl Desk {
    pub fn new(channel: Channel, amount: i64, first: &Said) -> Self {
        let report = first.report(channel, amount, time(0));
        let mut desk = Self {
            bank: Bank::new(report.clone(), now()),
            model: model::Payment {
                amount,
                channel: channel.to_string(),
                initiated_at: time(0),
                ..Default::default()
            },
            claimed_for: BTreeMap::new(),
            allowed: 0,
            ended_late: BTreeMap::new(),
        };
        desk.tell_model_of_report(&report);
        desk
    }

    /// After every step that is not refused, the invariants are checked.
    pub fn take(&mut self, step: &Step) -> Result<(), Refusal> {
        if matches!(step, Step::RunWorker) {
            self.run_worker();
            return Ok(());
        }
        let before = self.clone();
        self.bank.take(step)?;
        if !matches!(step, Step::Wait(_) | Step::HandleEvent(_))
            && let Some((_, change)) = before.change_for(step)
        {
            self.tell_model_of_change(&before, &change);
        }
        self.tell_model_of_decisions(&before, step);
        self.check_approvals(&before, step);
        self.check_debits(&before, step);
        self.check_invariants();
        Ok(())
    }

    #[track_caller]
    pub fn must(&mut self, step: Step) {
        assert_eq!(self.take(&step), Ok(()), "{step:?}");
    }

    /// The worker catches up: every event that waits, and every timer that is due.
    pub fn run_worker(&mut self) {
        while let Some(step) = self.next_step_of_worker() {
            self.must(step);
        }
    }

    /// The worker catches up and core banking pays everything, dated `slot`, until neither has more
    /// to do.
    pub fn pay_everything(&mut self, slot: Slot) {
        loop {
            self.run_worker();
            let any = |direction, is: fn(&Posting) -> bool| self.case.postings(direction).any(is);
            let step = if any(Credit, awaits_confirmation) {
                Step::Confirm(0, slot)
            } else if any(Credit, |it| it.status.is_unclaimed()) {
                Step::Claim(0)
            } else if any(Debit, |it| it.status == Claimed) {
                Step::ConfirmDebit(0)
            } else if any(Debit, |it| it.status.is_unclaimed()) {
                Step::ClaimDebit(0)
            } else {
                return;
            };
            self.must(step);
        }
    }

    /// The sum of the credits of one kind that have one of these statuses.
    pub fn sum(&self, kind: CreditKind, statuses: &[CreditStatus]) -> i64 {
        let counts = |credit: &&Posting| credit.kind == kind && statuses.contains(&credit.status);
        let credits = self.case.postings(Credit).filter(counts);
        credits.map(|credit| credit.amount_paise.0).sum()
    }

    fn tell_model_of_change(&mut self, before: &Self, change: &Change) {
        match change {
            Change::UpdatePayment(report) => self.tell_model_of_report(report),
            Change::Raise(new) => self.tell_model_of_dispute(new.reason_code.as_str()),
            Change::RaiseRegistered(new) => self.tell_model_of_dispute(new.reason.as_str()),
            Change::OpenUnasked => {
                let mut origins = before.case.disputes.iter().map(|dispute| dispute.origin);
                let is_needed =
                    before.unattended() > 0 && !origins.any(|it| it == Origin::Automatic);
                let opened = self.case.disputes.len() - before.case.disputes.len();
                assert_eq!(opened, usize::from(is_needed), "the automatic cases");
                if is_needed {
                    self.tell_model_of_dispute("failed_but_debited");
                }
            }
            Change::Reopen { .. } => self.model.is_held = true,
            Change::Reason { dispute_id, change } => {
                let place = self.place_of(dispute_id);
                let dispute = &self.bank.case.disputes[place];
                let modelled = &mut self.model.disputes[place];
                modelled.reason = change.reason_code.to_string();
                modelled.claimed = dispute.amount_paise.0;
                modelled.returned_before = dispute.returned_before_paise.0;
            }
            Change::Post { posting_id, action } => {
                let posting = self.case.posting(posting_id).unwrap().clone();
                match action {
                    CoreBankingAction::Claim => self.expect_current_account(&posting),
                    CoreBankingAction::Confirm(confirmation) if posting.direction == Credit => {
                        self.tell_model_of_refund(&posting, confirmation.at.unwrap());
                    }
                    CoreBankingAction::Fail { .. } => drop(self.claimed_for.remove(posting_id)),
                    _ => {}
                }
            }
            Change::Note { .. }
            | Change::Take { .. }
            | Change::Assign { .. }
            | Change::AddEvidence(_)
            | Change::Redact { .. }
            | Change::Assess { .. } => {
                assert_eq!(self.postings(), before.postings(), "{change:?} moved money");
            }
            _ => {}
        }
    }

    fn tell_model_of_dispute(&mut self, reason: &str) {
        let dispute = model::Dispute {
            reason: reason.into(),
            claimed: self.case.disputes.last().unwrap().amount_paise.0,
            returned_before: self.model.returned_by_others(),
            stands: true,
            ..Default::default()
        };
        self.model.disputes.push(dispute);
    }

    fn expect_current_account(&mut self, posting: &Posting) {
        let account = self.model.account().map(str::to_owned);
        self.claimed_for.insert(posting.posting_id.clone(), account);
    }

    fn tell_model_of_report(&mut self, report: &PaymentUpdate) {
        let at = report.status_at.unwrap_or(report.initiated_at);
        let key = (report.credit_id.as_ref())
            .map(|credit_id| self.case.posting(credit_id).unwrap().ledger_key.clone());
        self.model.reports.push(model::Report {
            status: report.status.to_string(),
            at,
            refunded: report.refunded_paise.unwrap_or_default().0,
            compensation_paid: report.compensation_paid_paise.unwrap_or_default().0,
            account: report.account_ref.clone(),
            names: key.as_ref().map(PostingId::to_string),
        });
        let Some(key) = key else { return };
        let paid = (self.case.postings.iter())
            .filter(|it| it.ledger_key == key && it.status == CreditStatus::Confirmed);
        let [credit] = &Vec::from_iter(paid.cloned())[..] else {
            panic!("the ledger has one entry for a key");
        };
        if !self.claimed_for.contains_key(&credit.posting_id) {
            self.expect_current_account(credit);
        }
        // Core banking's own date stands, and otherwise the feed's earliest.
        let mut paid = self.paid_like(credit).iter();
        let known = paid.find(|refund| refund.credit_id == key.as_str());
        if credit.reference.is_none() && known.is_none_or(|known| at < known.at) {
            self.tell_model_of_refund(credit, at);
        }
    }

    /// Where the model keeps such a credit once it is paid.
    fn paid_like(&mut self, credit: &Posting) -> &mut Vec<model::Refund> {
        let place = self.place_of(&credit.dispute_id);
        match credit.kind {
            CreditKind::Provisional => &mut self.model.disputes[place].advances,
            _ => &mut self.model.refunds,
        }
    }

    fn tell_model_of_refund(&mut self, credit: &Posting, at: DateTime<Utc>) {
        if credit.kind == CreditKind::Compensation {
            return;
        }
        let credit_id = credit.ledger_key.to_string();
        let paid = self.paid_like(credit);
        paid.retain(|refund| refund.credit_id != credit_id);
        paid.push(model::Refund {
            credit_id,
            paise: credit.amount_paise.0,
            at,
        });
    }

    pub fn place_of(&self, dispute_id: &DisputeId) -> usize {
        let mut disputes = self.case.disputes.iter();
        disputes
            .position(|it| it.dispute_id == *dispute_id)
            .unwrap()
    }
}
