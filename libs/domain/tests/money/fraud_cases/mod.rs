//! Worked cases of docs/fraud.md. Times are in India, and 25 December 2026 is a holiday.

mod deadlines;
mod liability;
mod recoveries;
mod small_value;
mod upholding;

use chrono::{DateTime, Utc};
use nivaran_domain::fact::{DisputeFact, Fact};
use nivaran_domain::time;
use nivaran_domain::{
    Assessment, Change, Dispute, DisputeId, Paise, PaymentUpdate, Reason, Refusal,
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::bank::Bank;
use crate::steps::Step;

/// `2026-12-23` is noon on that day.
pub fn at(text: &str) -> DateTime<Utc> {
    let time = if text.len() == 10 { "T12:00:00" } else { "" };
    format!("{text}{time}+05:30").parse().unwrap()
}

pub fn typed<T: DeserializeOwned>(mut usual: Value, changes: Value) -> T {
    let members = usual.as_object_mut().unwrap();
    members.extend(changes.as_object().unwrap().clone());
    serde_json::from_value(usual).unwrap()
}

/// A payment by card, which has succeeded.
fn payment(paise: i64, paid_on: &str) -> PaymentUpdate {
    let report = json!({
        "customer_id": "C1", "channel": "ecom", "amount_paise": paise,
        "initiated_at": at(paid_on), "status": "succeeded",
    });
    typed(report, json!({}))
}

/// Each method is about the present payment, and its first dispute.
impl Bank {
    pub fn with_fraud(paise: i64, paid_on: &str, complained_on: &str) -> Self {
        let mut bank = Self::new(payment(paise, paid_on), at(complained_on));
        bank.complain_of_fraud();
        bank
    }

    /// Another payment of the customer, which is complained of now.
    pub fn add_fraud(&mut self, paise: i64, paid_on: &str) {
        self.add_payment(payment(paise, paid_on));
        self.complain_of_fraud();
    }

    fn complain_of_fraud(&mut self) {
        self.must(Step::Raise(Reason::Unauthorised, None));
        let facts = self.facts.clone();
        self.must(Step::RunWorker);
        self.facts = facts;
    }

    pub fn dispute(&self) -> &Dispute {
        &self.case.disputes[0]
    }

    pub fn id(&self) -> DisputeId {
        self.dispute().dispute_id.clone()
    }

    /// Repeats the payment's status, but for `changes`.
    pub fn report(&mut self, changes: Value) {
        self.try_to_report(changes).unwrap();
    }

    pub fn try_to_report(&mut self, changes: Value) -> Result<(), Refusal> {
        let mut report = json!(self.case.payment);
        let members = report.as_object_mut().unwrap();
        members.retain(|name, _| !["txn_id", "feed_record", "overpaid_paise"].contains(&&**name));
        self.apply(Change::UpdatePayment(typed(report, changes)))
    }

    pub fn recover(&mut self, paise: i64) {
        self.report(json!({ "refunded_paise": paise }));
    }

    /// Unless `findings` say otherwise, a third party's fault on a savings account, with an alert
    /// at once.
    pub fn assess(&mut self, findings: Value) -> Assessment {
        let usual = json!({
            "cause": "third_party", "account_type": "savings",
            "alerted_at": self.case.payment.initiated_at,
        });
        let change = Change::Assess {
            dispute_id: self.id(),
            findings: typed(usual, findings),
        };
        self.apply(change).unwrap();
        *self.dispute().assessment.clone().unwrap()
    }

    fn bears(&mut self, findings: Value) -> Option<i64> {
        self.assess(findings).customer_bears().map(|paise| paise.0)
    }

    pub fn decide(&mut self, transition: Value) -> Result<Paise, Refusal> {
        let transition = typed(json!({ "status": "upheld" }), transition);
        self.apply(Change::Transition {
            dispute_id: self.id(),
            transition,
        })?;
        Ok(self.case.granted(self.dispute()))
    }

    /// The last day for provisional credit, and the last for the decision.
    fn last_days(&self) -> (Option<String>, String) {
        let last_day = |due_at| time::last_day(due_at).to_string();
        let dispute = self.dispute();
        (
            dispute.provisional_due_at.map(last_day),
            last_day(dispute.tat_due_at),
        )
    }

    fn timers_at(&mut self, time: &str) -> Vec<DisputeFact> {
        self.now = at(time);
        self.apply(Change::FireTimers).unwrap();
        let facts = self.facts.iter().filter_map(|fact| match fact {
            Fact::Dispute(_, fact) => Some(fact.clone()),
            _ => None,
        });
        facts.collect()
    }
}

pub fn negligent(changes: Value) -> Value {
    typed(
        json!({ "cause": "customer", "cybercrime_reported_at": at("2027-01-05") }),
        changes,
    )
}
