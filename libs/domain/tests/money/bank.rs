//! One customer's payments, taken through `decide` as the store would take them.

use std::fmt::Debug;
use std::sync::{Arc, LazyLock};

use chrono::{DateTime, TimeDelta, Utc};
use nivaran_domain::events::{BankEvent, Payload};
use nivaran_domain::fact::Fact;
use nivaran_domain::{
    Action, Author, Case, Change, Channel, Context, CreditKind, CustomerCases, Decision, Direction,
    Dispute, OmbudsmanReview, Paise, PaymentUpdate, Policy, Position, Refusal, Scope, TxnId,
    decide,
};

use crate::steps::{Person, Pick, Quarters, SLOTS, Said, Slot, Step, pick_from};

static USUAL_POLICY: LazyLock<Arc<Policy>> = LazyLock::new(|| {
    let mut policy = Policy::default();
    policy.desk.second_approval_paise = None;
    policy.worker.unasked_from = "2026-01-01".parse().ok();
    Arc::new(policy)
});

/// Of a payment that was begun on 12 November 2026, as most are.
pub fn time(slot: Slot) -> DateTime<Utc> {
    let start: DateTime<Utc> = "2026-11-12T09:14:03Z".parse().expect("a time");
    start + TimeDelta::hours(9 * i64::from(slot))
}

pub fn now() -> DateTime<Utc> {
    time(SLOTS + 10)
}

#[derive(Clone)]
pub struct Bank {
    /// The payment that steps act on.
    pub case: Case,
    pub others: Vec<Case>,
    pub policy: Arc<Policy>,
    pub now: DateTime<Utc>,
    pub has_ombudsman: bool,
    /// What the last change brought about on its own payment.
    pub facts: Vec<Fact>,
    waiting_events: Vec<(TxnId, BankEvent)>,
}

impl Bank {
    /// Its payment is T1. It needs no approvals, and pays unasked.
    pub fn new(first: PaymentUpdate, now: DateTime<Utc>) -> Self {
        Self {
            case: first_report("T1".into(), first, now),
            others: Vec::new(),
            policy: USUAL_POLICY.clone(),
            now,
            has_ombudsman: false,
            facts: Vec::new(),
            waiting_events: Vec::new(),
        }
    }

    /// Adds T2, T3 and so on, and turns to it.
    pub fn add_payment(&mut self, first: PaymentUpdate) {
        let txn_id = format!("T{}", self.others.len() + 2).into();
        let case = first_report(txn_id, first, self.now);
        self.others.push(std::mem::replace(&mut self.case, case));
    }

    pub fn turn_to(&mut self, txn_id: &str) {
        let mut others = self.others.iter_mut();
        if let Some(other) = others.find(|it| it.payment.txn_id.as_str() == txn_id) {
            std::mem::swap(&mut self.case, other);
        }
    }

    /// In the order of their ids.
    pub fn cases(&self) -> Vec<&Case> {
        let mut cases = Vec::from_iter(self.others.iter().chain([&self.case]));
        cases.sort_by_key(|case| &case.payment.txn_id);
        cases
    }

    /// Does something to each payment, and turns back to the present one.
    pub fn on_each_payment(&mut self, mut act: impl FnMut(&mut Self)) {
        let present = self.case.payment.txn_id.clone();
        for number in 1..=self.others.len() + 1 {
            self.turn_to(&format!("T{number}"));
            act(self);
        }
        self.turn_to(present.as_str());
    }

    pub fn policy_mut(&mut self) -> &mut Policy {
        Arc::make_mut(&mut self.policy)
    }

    /// A second approval above so many quarters of the payment, and an ombudsman or none.
    pub fn set_approvals(&mut self, above: Option<Quarters>, has_ombudsman: bool) {
        let limit = above.map(|quarters| self.quarters(quarters));
        let desk = &mut self.policy_mut().desk;
        desk.second_approval_paise = limit;
        desk.ombudsman_review = OmbudsmanReview::Auto;
        self.has_ombudsman = has_ombudsman;
    }

    pub fn position(&self) -> Position {
        self.case.position(self.policy.rules())
    }

    pub fn unfinished(&self) -> Option<&Dispute> {
        let mut disputes = self.case.disputes.iter();
        disputes.find(|dispute| dispute.status.is_unfinished())
    }

    pub fn quarters(&self, quarters: Quarters) -> Paise {
        Paise(self.case.payment.amount_paise.0 / 4 * i64::from(quarters))
    }

    /// Counted from this payment's start. A slot that has not come yet is now.
    pub fn at(&self, slot: Slot) -> DateTime<Utc> {
        (self.case.payment.initiated_at + (time(slot) - time(0))).min(self.now)
    }

    /// Whatever `decide` accepts of a person was among their allowed actions.
    fn check_it_was_offered(&self, person: Person, change: &Change) {
        let author = &person.author();
        let context = context(author, &self.policy, self.now);
        let named = change.dispute_id().and_then(|id| self.case.dispute(id));
        let dispute = named.or(self.case.dispute_to_recover_on(self.policy.rules()));
        match (change.action(author), dispute) {
            (Some(Action::Raise), _) => assert!(self.case.allows_raising(context), "{change:?}"),
            // It is accepted when nobody has the case too, and then does nothing.
            (Some(Action::HandBack), Some(dispute)) if dispute.assignee.is_none() => {}
            (Some(action), dispute) => {
                let allowed = self.case.allowed_actions(dispute.unwrap(), context);
                assert!(
                    allowed.contains(&action),
                    "{change:?} is not in {allowed:?}"
                );
            }
            (None, _) => {}
        }
    }

    /// What `decide` answers, with nothing stored.
    pub fn ask(&self, person: Person, change: &Change, scope: Scope) -> Result<Decision, Refusal> {
        let needs_customer_cases = match scope {
            Scope::Payment => false,
            Scope::Fraud => self.cases().into_iter().any(Case::shares_small_value),
            Scope::Customer => true,
        };
        let customer_cases = needs_customer_cases.then(|| CustomerCases {
            cases: self.others.clone(),
            waiting_frauds: Vec::new(),
            has_ombudsman: self.has_ombudsman,
        });
        let author = person.author();
        let context = Context {
            customer_cases: customer_cases.as_ref(),
            ..context(&author, &self.policy, self.now)
        };
        let txn_id = &self.case.payment.txn_id;
        decide(txn_id, Some(&self.case), change, context)
    }

    pub fn apply(&mut self, change: Change) -> Result<(), Refusal> {
        self.apply_as(Person::Admin, change)
    }

    pub fn apply_as(&mut self, person: Person, change: Change) -> Result<(), Refusal> {
        let mut decision = self.ask(person, &change, change.scope())?;
        self.check_it_was_offered(person, &change);
        self.facts.clone_from(&decision.facts);
        // Disputes are served in the order of their decisions, so no two may share an instant.
        self.now += TimeDelta::milliseconds(1);
        let knock_on = std::mem::take(&mut decision.knock_on);
        for decision in [decision].into_iter().chain(knock_on) {
            let txn_id = decision.case.payment.txn_id.clone();
            let events = decision.events().filter(BankEvent::is_for_the_worker);
            (self.waiting_events).extend(events.map(|event| (txn_id.clone(), event)));
            let mut cases = self.others.iter_mut().chain([&mut self.case]);
            let stored = cases.find(|case| case.payment.txn_id == txn_id);
            *stored.expect("one of the customer's") = decision.case;
        }
        Ok(())
    }

    /// A step that finds nothing to act on does nothing.
    pub fn take(&mut self, step: &Step) -> Result<(), Refusal> {
        self.facts.clear();
        match *step {
            Step::TurnTo(pick) => self.turn_to(&format!("T{}", pick % (self.others.len() + 1) + 1)),
            Step::Wait(hours) => self.now += TimeDelta::hours(hours.into()),
            Step::HandleEvent(pick) => self.handle_event(pick),
            Step::RunWorker => {
                while let Some(step) = self.next_step_of_worker() {
                    self.must(step);
                }
            }
            Step::PayAll => self.pay_what_is_offered(),
            Step::ApproveAll => self.approve_all()?,
            _ => {
                if let Some((person, change)) = self.change_for(step) {
                    self.apply_as(person, change)?;
                }
            }
        }
        Ok(())
    }

    #[track_caller]
    pub fn must(&mut self, step: Step) {
        assert_eq!(self.take(&step), Ok(()), "{step:?}");
    }

    /// An event of this payment that waits, or else a dispute that is due to be judged.
    pub fn next_step_of_worker(&self) -> Option<Step> {
        let is_due = |it: &Dispute| it.judge_at.is_some_and(|at| at <= self.now);
        if !self.places_of_events().is_empty() {
            Some(Step::HandleEvent(0))
        } else {
            (self.case.disputes.iter().any(is_due)).then_some(Step::FireTimers)
        }
    }

    fn places_of_events(&self) -> Vec<usize> {
        let is_own = |&place: &usize| self.waiting_events[place].0 == self.case.payment.txn_id;
        (0..self.waiting_events.len()).filter(is_own).collect()
    }

    fn handle_event(&mut self, pick: Pick) {
        let Some(place) = pick_from(pick, self.places_of_events()) else {
            return;
        };
        let event = self.waiting_events.remove(place).1;
        let change = match event.payload {
            Payload::DisputeRaised(_) => Change::StartClock {
                dispute_id: event.aggregate_id.into(),
            },
            Payload::TransactionStatusChanged(_) => Change::TryAutoReversal,
            other => unreachable!("the worker has no handler for {other:?}"),
        };
        self.apply(change).expect("the worker is never refused");
    }

    /// `None` if it is to name a credit, and there is none.
    pub fn report_of(&self, said: &Said) -> Option<PaymentUpdate> {
        let payment = &self.case.payment;
        let credits = self.case.postings(Direction::Credit);
        let refunds = credits.filter(|credit| credit.kind != CreditKind::Compensation);
        let credit_id = match said.names {
            Some(pick) => Some(pick_from(pick, refunds)?.posting_id.clone()),
            None => None,
        };
        let (channel, amount) = (payment.channel, payment.amount_paise.0);
        Some(PaymentUpdate {
            status_at: said.slot.map(|slot| self.at(slot)),
            credit_id,
            ..said.report(channel, amount, payment.initiated_at)
        })
    }

    /// Each of the payment's postings, as `credit principal 250000 instructed`.
    pub fn postings(&self) -> Vec<String> {
        let postings = self.case.postings.iter();
        Vec::from_iter(postings.map(|it| {
            let (direction, kind, status) = (it.direction, it.kind, it.status);
            format!("{direction} {kind} {} {status}", it.amount_paise.0)
        }))
    }
}

/// The field for which a change was refused.
#[track_caller]
pub fn invalid_field<T: Debug>(answer: Result<T, Refusal>) -> &'static str {
    match answer {
        Err(Refusal::Invalid { field, .. }) => field,
        other => panic!("{other:?}"),
    }
}

impl Said {
    /// It names no credit.
    pub fn report(
        &self,
        channel: Channel,
        amount: i64,
        initiated_at: DateTime<Utc>,
    ) -> PaymentUpdate {
        let slot = self.slot;
        PaymentUpdate {
            customer_id: "C1".into(),
            channel,
            amount_paise: Paise(amount),
            initiated_at,
            status: self.status,
            status_at: slot.map(|slot| initiated_at + (time(slot) - time(0))),
            rrn: (slot.filter(|slot| slot % 2 == 1)).map(|slot| format!("RRN-{slot}")),
            account_ref: self.account.map(str::to_owned),
            credit_id: None,
            risk_score: slot.filter(|slot| slot % 3 == 1).map(i16::from),
            refunded_paise: (self.refunded).map(|part| Paise(amount / 4 * i64::from(part))),
            compensation_paid_paise: self.compensated.map(Paise),
        }
    }
}

fn context<'a>(author: &'a Author, policy: &'a Policy, now: DateTime<Utc>) -> Context<'a> {
    Context {
        author,
        policy,
        now,
        customer_cases: None,
    }
}

fn first_report(txn_id: TxnId, report: PaymentUpdate, now: DateTime<Utc>) -> Case {
    let author = Person::Admin.author();
    let context = context(&author, &USUAL_POLICY, now);
    let decision = decide(&txn_id, None, &Change::UpdatePayment(report), context);
    decision.expect("a good first report").case
}
