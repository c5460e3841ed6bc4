//! Who bears the loss of an unauthorised payment, and why in words.

use chrono::{DateTime, Utc};

use crate::rules::fraud::{Regime, ReportStart, SmallValue};
use crate::time::ist_date;
use crate::{Cause, Findings, Paise, Rules, TxnId};

/// One payment of a complaint.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Loss {
    pub txn_id: TxnId,
    pub initiated_at: DateTime<Utc>,
    /// The payment's whole amount.
    pub gross: Paise,
    /// What its dispute claims and nobody else has returned.
    pub net: Paise,
    /// It has been assessed as someone else's fault, and so takes no share.
    pub is_not_the_customers: bool,
    /// The small-value compensation that it has been assessed, or granted once it is upheld.
    pub small_value_taken: Paise,
}

/// What small-value compensation depends on, beyond the one payment.
#[derive(Debug, Clone, Default)]
pub struct Surroundings {
    /// The complaint's other unauthorised payments.
    pub other_losses: Vec<Loss>,
    /// Some of the complaint's payments have not been found yet.
    pub is_incomplete: bool,
    /// The customer has been assessed small-value compensation on another complaint.
    pub has_earlier_claim: bool,
}

pub(crate) struct Liability<'a> {
    pub rules: &'a Rules,
    pub loss: &'a Loss,
    pub findings: &'a Findings,
    pub surroundings: &'a Surroundings,
    pub reported_at: DateTime<Utc>,
}

pub(crate) struct Verdict {
    /// `None` where the bank's policy decides.
    pub refund: Option<Paise>,
    pub small_value: Paise,
    pub sentences: Vec<String>,
}

impl Verdict {
    fn new(refund: Option<Paise>, why: impl Into<String>) -> Self {
        Self {
            refund,
            small_value: Paise::ZERO,
            sentences: vec![why.into()],
        }
    }
}

impl Liability<'_> {
    fn regime(&self) -> &Regime {
        self.rules.regime(self.loss.initiated_at)
    }

    pub fn verdict(&self) -> Verdict {
        let in_full = |why: &str| {
            Verdict::new(
                Some(self.loss.net),
                format!("{why}, so the customer bears nothing."),
            )
        };
        match (self.findings.cause, self.findings.alerted_at) {
            (Cause::Bank, _) => in_full("The fault was the bank's"),
            _ if self.loss.initiated_at > self.reported_at => {
                in_full("The payment was made after the customer had reported the fraud")
            }
            (Cause::ThirdParty, None) => {
                in_full("The fault was a third party's and the bank never alerted the customer")
            }
            (Cause::ThirdParty, Some(alerted_at)) => self.of_third_party(alerted_at),
            (Cause::Customer, _) => self.of_customer(),
        }
    }

    fn of_third_party(&self, alerted_at: DateTime<Utc>) -> Verdict {
        let regime = self.regime();
        let calendar = &self.rules.calendar;
        let (start, start_name) = match regime.report_counted_from {
            ReportStart::Alert => (alerted_at, "alert"),
            ReportStart::Transaction => (self.loss.initiated_at, "payment"),
        };
        let delay = |like| calendar.between(start, self.reported_at, like);
        let free = regime.free_within;
        let capped =
            (regime.capped.as_ref()).filter(|capped| delay(capped.within).is_within(capped.within));
        let facts = format!(
            "The fault was a third party's, and the customer reported it {} after the {start_name}.",
            delay(free)
        );

        let net = self.loss.net;
        let mut verdict = if delay(free).is_within(free) {
            let why = format!("{facts} That is within {free}, so the customer bears nothing.");
            Verdict::new(Some(net), why)
        } else if let Some(capped) = capped {
            let account = self.findings.account_type;
            let cap = Paise(capped.paise[&account].into());
            let why = format!(
                "{facts} That is past {free} and within {}, so the customer bears at most {cap}, \
                 the cap for the account type {account}.",
                capped.within
            );
            Verdict::new(Some(net.above(cap)), why)
        } else {
            let limit = regime.capped.as_ref().map_or(free, |capped| capped.within);
            let why = format!("{facts} That is past {limit}, so the bank's own policy decides.");
            Verdict::new(None, why)
        };
        verdict
            .sentences
            .extend(calendar.warning(free, self.reported_at));
        verdict
    }

    fn of_customer(&self) -> Verdict {
        let why = "The fault was the customer's, who bears what went before their report.";
        let mut verdict = Verdict::new(Some(Paise::ZERO), why);
        let Some(terms) = &self.regime().small_value else {
            return verdict;
        };
        let obstacle = self.obstacle_to_complaint(terms);
        if let Some(obstacle) = obstacle.or_else(|| self.obstacle_to_payment(terms, self.loss)) {
            let why = format!("There is no small-value compensation, since {obstacle}.");
            verdict.sentences.push(why);
            return verdict;
        }

        let others = self.surroundings.other_losses.iter();
        let mut sharing: Vec<_> = (others.clone())
            .filter(|loss| !loss.is_not_the_customers)
            .chain([self.loss])
            .filter(|loss| self.obstacle_to_payment(terms, loss).is_none())
            .collect();
        sharing.sort_by_key(|loss| &loss.txn_id);
        let lost: Paise = sharing.iter().map(|loss| loss.net).sum();
        let most = Paise(terms.most_paise.into());
        let in_all = Paise((lost.0 * i64::from(terms.percent) + 50) / 100).min(most);
        // The shares are differences of running totals, so that no paisa is lost to rounding.
        let share_of = |part: Paise| {
            let paise = (i128::from(in_all.0) * i128::from(part.0)).checked_div(lost.0.into());
            Paise(paise.unwrap_or(0) as i64)
        };
        let earlier = sharing
            .iter()
            .take_while(|loss| loss.txn_id != self.loss.txn_id);
        let earlier: Paise = earlier.map(|loss| loss.net).sum();
        let fair_share = share_of(earlier + self.loss.net) - share_of(earlier);
        let taken: Paise = others.map(|loss| loss.small_value_taken).sum();
        let share = fair_share.min(in_all.above(taken));

        verdict.refund = Some(share);
        verdict.small_value = share;
        verdict.sentences.push(format!(
            "Small-value compensation is {in_all}: the lower of {most} and {}% of the {lost} that \
             is still lost.",
            terms.percent
        ));
        if sharing.len() > 1 {
            let count = sharing.len();
            let why = format!("It is shared among {count} payments, and this one gets {share}.");
            verdict.sentences.push(why);
        }
        if share < fair_share {
            verdict.sentences.push(format!(
                "Its share would be {fair_share}, but the others have {taken} already; assess \
                 again those that are not decided, and then this one."
            ));
        }
        if self.surroundings.is_incomplete {
            let why =
                "The complaint still waits for a payment; assess it again when that is found.";
            verdict.sentences.push(why.into());
        }
        verdict
    }

    fn obstacle_to_complaint(&self, terms: &SmallValue) -> Option<String> {
        let others = self.surroundings.other_losses.iter();
        let gross = self.loss.gross + others.map(|loss| loss.gross).sum();
        let limit = Paise(terms.complaint_at_most_paise.into());
        if gross > limit {
            Some(format!(
                "the complaint is about {gross}, which is above {limit}"
            ))
        } else if self.findings.small_value_claimed_before || self.surroundings.has_earlier_claim {
            Some("the customer has claimed it before".into())
        } else {
            None
        }
    }

    fn obstacle_to_payment(&self, terms: &SmallValue, loss: &Loss) -> Option<String> {
        let within = terms.reported_within;
        let is_in_time = |at| {
            let delay = self.rules.calendar.between(loss.initiated_at, at, within);
            delay.is_within(within)
        };
        if self.rules.regime(loss.initiated_at).id != self.regime().id
            || ist_date(loss.initiated_at) > terms.transactions_until
        {
            Some("the scheme does not cover the day of the payment".into())
        } else if loss.initiated_at > self.reported_at {
            Some("the bank bears a payment that came after the report".into())
        } else if !is_in_time(self.reported_at) {
            Some(format!("it was not reported to the bank within {within}"))
        } else if !self.findings.cybercrime_reported_at.is_some_and(is_in_time) {
            Some(format!(
                "it was not reported to the cybercrime portal within {within}"
            ))
        } else {
            None
        }
    }
}
