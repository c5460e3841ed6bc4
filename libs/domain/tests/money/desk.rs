//! One payment, taken through `decide`, with the model kept in step beside it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use chrono::{DateTime, TimeDelta, Utc};
use nivaran_domain::events::CaseEvent;
use nivaran_domain::{
    Case, Change, Channel, CoreBankingAction, Credit, CreditId, CreditKind, CreditStatus, Dispute,
    DisputeStatus, Origin, Paise, Policy, Refusal, Report, TxnId, decide,
};
use nivaran_model as model;

use crate::steps::{Person, Pick, Quarters, SLOTS, Said, Slot, Step};

static USUAL_POLICY: LazyLock<Arc<Policy>> = LazyLock::new(|| {
    Arc::new(Policy {
        unasked_from: Some(time(0).date_naive()),
        ..Policy::default()
    })
});

pub fn time(slot: Slot) -> DateTime<Utc> {
    let start: DateTime<Utc> = "2026-11-12T09:14:03Z".parse().expect("a time");
    start + TimeDelta::hours(9 * i64::from(slot))
}

pub fn now() -> DateTime<Utc> {
    time(SLOTS + 10)
}

#[derive(Clone)]
pub struct Desk {
    pub case: Case,
    pub model: model::Payment,
    pub policy: Arc<Policy>,
    pub now: DateTime<Utc>,
    /// The account that each claim's answer should have given.
    pub claimed_for: BTreeMap<CreditId, Option<String>>,
    /// The credits for which a recovery review was opened.
    pub under_review: BTreeSet<CreditId>,
    waiting_events: Vec<CaseEvent>,
}

impl Desk {
    pub fn new(channel: Channel, amount: i64, first: &Said) -> Self {
        let model = model::Payment {
            amount,
            channel: channel.to_string(),
            initiated_at: time(0),
            ..Default::default()
        };
        let report = Change::Report(report(channel, amount, first, None));
        let author = Person::Admin.author();
        let case = decide(&txn_id(), None, &report, &author, &USUAL_POLICY, now())
            .expect("a good first report")
            .case;
        let mut desk = Self {
            case,
            model,
            policy: USUAL_POLICY.clone(),
            now: now(),
            claimed_for: BTreeMap::new(),
            under_review: BTreeSet::new(),
            waiting_events: Vec::new(),
        };
        desk.tell_model_of_report(first, None);
        desk
    }

    /// With a second approval above so many quarters of the payment, and an ombudsman or none.
    pub fn with_approvals(mut self, above: Option<Quarters>, ombudsman_review: bool) -> Self {
        self.policy = Arc::new(Policy {
            second_approval_above: above.map(|quarters| self.quarters(quarters)),
            ombudsman_review,
            ..Policy::clone(&self.policy)
        });
        self
    }

    /// A step that finds nothing to act on does nothing. After every other, the invariants are
    /// checked.
    pub fn take(&mut self, step: &Step) -> Result<(), Refusal> {
        let before = self.clone();
        match *step {
            Step::Report(ref said) => self.report(said)?,
            Step::Raise(reason, part) => self.raise(reason, part)?,
            Step::Uphold(part) => self.transition(DisputeStatus::Upheld, part)?,
            Step::Move(to) => self.transition(to, None)?,
            Step::Register(reason) => self.register(reason)?,
            Step::Answer(person, approve) => self.answer(person, approve)?,
            Step::Reopen(pick) => self.reopen(pick)?,
            Step::ChangeReason(reason) => self.change_reason(reason)?,
            Step::Paperwork(pick, paperwork) => self.do_paperwork(pick, paperwork)?,
            Step::RunWorker => {
                self.run_worker();
                return Ok(());
            }
            Step::HandleEvent(pick) => self.handle_event(pick),
            Step::OpenUnasked => self.open_unasked(),
            Step::Assess(cause) => self.assess(cause)?,
            Step::CreditProvisionally(part) => self.credit_provisionally(part)?,
            Step::ClaimDebit(_) | Step::ConfirmDebit(_) | Step::FailDebit(_) => {
                self.act_on_debit(step)?
            }
            Step::Wait => self.now += TimeDelta::days(100),
            Step::FireTimers => self.apply(Change::FireTimers)?,
            Step::Claim(pick) => self.act(pick, can_be_claimed, CoreBankingAction::Claim)?,
            Step::Confirm(pick, slot) => {
                let action = CoreBankingAction::Confirm {
                    reference: "R".into(),
                    at: Some(time(slot)),
                };
                self.act(pick, awaits_confirmation, action)?;
            }
            Step::Fail(pick) => {
                let is_claimed = |credit: &Credit| credit.status == CreditStatus::Claimed;
                self.act(
                    pick,
                    is_claimed,
                    CoreBankingAction::Fail {
                        reason: "Frozen.".into(),
                    },
                )?;
            }
        }
        self.tell_model_of_postings();
        self.check_approvals(&before, step);
        self.check_debits(&before, step);
        self.tell_model_of_decisions(&before, step);
        self.check_invariants();
        Ok(())
    }

    #[track_caller]
    pub fn must(&mut self, step: Step) {
        assert_eq!(self.take(&step), Ok(()), "{step:?}");
    }

    pub fn worker_has_work(&self) -> bool {
        !self.waiting_events.is_empty()
            || self
                .case
                .disputes
                .iter()
                .any(|dispute| dispute.judge_at.is_some())
    }

    /// The worker catches up: every event that waits, and every timer that is due.
    pub fn run_worker(&mut self) {
        while self.worker_has_work() {
            self.must(if self.waiting_events.is_empty() {
                Step::FireTimers
            } else {
                Step::HandleEvent(0)
            });
        }
    }

    /// The worker catches up and core banking pays everything, dated `slot`, until neither has more
    /// to do.
    pub fn pay_everything(&mut self, slot: Slot) {
        loop {
            self.run_worker();
            if self.case.credits.iter().any(awaits_confirmation) {
                self.must(Step::Confirm(0, slot));
            } else if self.case.credits.iter().any(can_be_claimed) {
                self.must(Step::Claim(0));
            } else if self.has_debit(|status| status == CreditStatus::Claimed) {
                self.must(Step::ConfirmDebit(0));
            } else if self.has_debit(CreditStatus::is_unclaimed) {
                self.must(Step::ClaimDebit(0));
            } else {
                return;
            }
        }
    }

    pub fn unfinished(&self) -> Option<&Dispute> {
        self.case
            .disputes
            .iter()
            .find(|dispute| dispute.status.is_unfinished())
    }

    /// The sum of the credits of one kind that have one of these statuses.
    pub fn sum(&self, kind: CreditKind, statuses: &[CreditStatus]) -> i64 {
        let counts = |credit: &&Credit| credit.kind == kind && statuses.contains(&credit.status);
        self.case
            .credits
            .iter()
            .filter(counts)
            .map(|credit| credit.amount_paise.0)
            .sum()
    }

    pub fn quarters(&self, quarters: Quarters) -> Paise {
        Paise(self.model.amount / 4 * i64::from(quarters))
    }

    pub fn apply(&mut self, change: Change) -> Result<(), Refusal> {
        self.apply_as(Person::Admin, change)
    }

    pub fn apply_as(&mut self, person: Person, change: Change) -> Result<(), Refusal> {
        let decision = decide(
            &txn_id(),
            Some(&self.case),
            &change,
            &person.author(),
            &self.policy,
            self.now,
        )?;
        self.waiting_events
            .extend(decision.events().filter(CaseEvent::is_for_the_worker));
        self.under_review.extend(
            decision
                .overpayments()
                .map(|overpayment| overpayment.credit_id.clone()),
        );
        self.case = decision.case;
        Ok(())
    }

    fn pick_credit(&self, pick: Pick, fits: impl Fn(&Credit) -> bool) -> Option<Credit> {
        let candidates: Vec<_> = self
            .case
            .credits
            .iter()
            .filter(|credit| fits(credit))
            .collect();
        candidates
            .get(pick.checked_rem(candidates.len())?)
            .map(|&credit| credit.clone())
    }

    fn report(&mut self, said: &Said) -> Result<(), Refusal> {
        let named = said
            .names
            .map(|pick| self.pick_credit(pick, |credit| credit.kind != CreditKind::Compensation));
        if named == Some(None) {
            return Ok(());
        }
        let named = named.flatten();
        let credit_id = named.as_ref().map(|credit| credit.credit_id.clone());
        self.apply(Change::Report(report(
            self.case.transaction.channel,
            self.model.amount,
            said,
            credit_id,
        )))?;
        self.tell_model_of_report(said, named.as_ref());
        Ok(())
    }

    fn handle_event(&mut self, pick: Pick) {
        let Some(position) = pick.checked_rem(self.waiting_events.len()) else {
            return;
        };
        let change = match self.waiting_events.remove(position) {
            CaseEvent::DisputeRaised(dispute_id, _) => Change::StartClock { dispute_id },
            CaseEvent::TransactionStatusChanged(..) => Change::Judge,
            CaseEvent::Outcome(_) => unreachable!("the worker gets no outcome"),
        };
        self.apply(change).expect("the worker is never refused");
    }

    fn act(
        &mut self,
        pick: Pick,
        fits: fn(&Credit) -> bool,
        action: CoreBankingAction,
    ) -> Result<(), Refusal> {
        let Some(credit) = self.pick_credit(pick, fits) else {
            return Ok(());
        };
        self.apply(Change::Credit {
            credit_id: credit.credit_id.clone(),
            action: action.clone(),
        })?;
        match action {
            CoreBankingAction::Claim => self.expect_current_account(&credit),
            CoreBankingAction::Confirm { at: Some(at), .. }
                if credit.kind != CreditKind::Compensation =>
            {
                self.tell_model_of_refund(&credit, at);
            }
            _ => {}
        }
        Ok(())
    }

    fn expect_current_account(&mut self, credit: &Credit) {
        self.claimed_for.insert(
            credit.credit_id.clone(),
            self.model.account().map(str::to_owned),
        );
    }

    fn tell_model_of_report(&mut self, said: &Said, named: Option<&Credit>) {
        let at = time(said.slot.unwrap_or(0));
        self.model.reports.push(model::Report {
            status: said.status.to_string(),
            at,
            refunded: self.quarters(said.refunded.unwrap_or(0)).0,
            account: said.account.map(str::to_owned),
            names: named.map(|credit| credit.credit_id.to_string()),
        });
        let Some(credit) = named else { return };
        if can_be_claimed(credit) {
            self.expect_current_account(credit);
        }
        // Core banking's own date stands, and otherwise the feed's earliest.
        let known = self
            .paid_like(credit)
            .iter()
            .find(|refund| refund.credit_id == credit.credit_id.as_str());
        if credit.reference.is_none() && known.is_none_or(|known| at < known.at) {
            self.tell_model_of_refund(credit, at);
        }
    }

    /// Where the model keeps such a credit once it is paid.
    fn paid_like(&mut self, credit: &Credit) -> &mut Vec<model::Refund> {
        if !credit.is_live(CreditKind::Provisional) {
            return &mut self.model.refunds;
        }
        let position =
            (self.case.disputes.iter()).position(|it| it.dispute_id == credit.dispute_id);
        &mut self.model.disputes[position.expect("its dispute")].advances
    }

    fn open_unasked(&mut self) {
        let is_automatic = |dispute: &Dispute| dispute.origin == Origin::Automatic;
        let is_needed = self.unattended() > 0 && !self.case.disputes.iter().any(is_automatic);
        self.apply(Change::OpenUnasked)
            .expect("the worker is never refused");
        if is_needed {
            self.model.disputes.push(model::Dispute {
                reason: "failed_but_debited".into(),
                stands: true,
                ..Default::default()
            });
        }
        assert_eq!(
            self.case.disputes.len(),
            self.model.disputes.len(),
            "the automatic cases"
        );
    }

    fn tell_model_of_refund(&mut self, credit: &Credit, at: DateTime<Utc>) {
        let credit_id = credit.credit_id.to_string();
        let paid = self.paid_like(credit);
        paid.retain(|refund| refund.credit_id != credit_id);
        paid.push(model::Refund {
            credit_id,
            paise: credit.amount_paise.0,
            at,
        });
    }
}

fn can_be_claimed(credit: &Credit) -> bool {
    credit.status.is_unclaimed()
}

/// Core banking confirms what it has claimed, even if the feed has done so first.
fn awaits_confirmation(credit: &Credit) -> bool {
    credit.status.is_claimed_or_paid() && credit.claimed_at.is_some() && credit.reference.is_none()
}

pub fn txn_id() -> TxnId {
    "T1".into()
}

fn report(channel: Channel, amount: i64, said: &Said, credit_id: Option<CreditId>) -> Report {
    Report {
        customer_id: "C1".into(),
        channel,
        amount_paise: Paise(amount),
        initiated_at: time(0),
        status: said.status,
        status_at: said.slot.map(time),
        rrn: said
            .slot
            .filter(|slot| slot % 2 == 1)
            .map(|slot| format!("RRN-{slot}")),
        account_ref: said.account.map(str::to_owned),
        credit_id,
        risk_score: said.slot.filter(|slot| slot % 3 == 1).map(i16::from),
        refunded_paise: said
            .refunded
            .map(|quarters| Paise(amount / 4 * i64::from(quarters))),
    }
}
