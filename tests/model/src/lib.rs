//! The money rules of docs/rules.md, written a second time and as simply as possible. The property
//! test of `decide` and the checker of `scripts/chaos` judge the product by it.
//!
//! It shares no code with the product. It keeps every report as it was sent, works each answer out
//! from nothing, and knows only the built-in rules. Statuses, channels and reasons are the API's
//! words, and money is paise.

use chrono::{DateTime, NaiveDate, TimeDelta, Utc};

pub type Time = DateTime<Utc>;

const PER_DAY: i64 = 10_000;
const AUTO_REVERSE_LIMIT: i64 = 10_000_000;

/// Everything that has happened to one payment.
#[derive(Debug, Clone, Default)]
pub struct Payment {
    pub amount: i64,
    pub channel: String,
    pub initiated_at: Time,
    /// The accepted reports, in the order of their arrival.
    pub reports: Vec<Report>,
    pub disputes: Vec<Dispute>,
    /// The principal that core banking has paid, and any credit that it paid though cancelled.
    pub refunds: Vec<Refund>,
    /// Since the status last changed, a supervisor has reopened a dispute, or has refused some of a
    /// confirmed failure or proposed to.
    pub is_held: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Report {
    pub status: String,
    /// `initiated_at` if the report gave no time.
    pub at: Time,
    pub refunded: i64,
    pub account: Option<String>,
    /// The credit that a reversal names.
    pub names: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Dispute {
    pub reason: String,
    /// It is neither withdrawn nor rejected.
    pub stands: bool,
    /// Zero unless it is `upheld` or `auto_reversed`.
    pub granted: i64,
    /// The payment's `status_at`, if it had `succeeded` when a supervisor upheld this.
    pub upheld_over_success_at: Option<Time>,
    /// It was reopened and upheld with no principal, since others had returned the money.
    pub is_upheld_for_the_delay: bool,
    /// It is `open` or `investigating`.
    pub is_running: bool,
    /// A supervisor rejected or cut it, and holds the payment.
    pub is_refused: bool,
    /// The provisional credit that core banking has paid.
    pub advances: Vec<Refund>,
    /// Its principal and its debits, as far as core banking has claimed or posted them.
    pub principal_sent: i64,
    pub debited: i64,
}

#[derive(Debug, Clone)]
pub struct Refund {
    pub credit_id: String,
    pub paise: i64,
    pub at: Time,
}

fn day(at: Time) -> NaiveDate {
    (at + TimeDelta::minutes(330)).date_naive()
}

impl Dispute {
    /// The paid provisional credit that its grant lets the customer keep.
    pub fn kept(&self) -> i64 {
        let paid: i64 = self.advances.iter().map(|advance| advance.paise).sum();
        (paid - self.debited)
            .min(self.granted - self.principal_sent)
            .max(0)
    }

    fn claims_failure(&self) -> bool {
        self.reason == "failed_but_debited" || self.reason == "credit_not_received"
    }
}

impl Payment {
    /// The status that the API should show, and its `status_at`.
    pub fn status(&self) -> (&str, Time) {
        if let Some(at) = self.reversed_at() {
            return ("reversed", at);
        }
        let latest_pending = self
            .reports
            .iter()
            .filter(|report| report.status == "pending")
            .max_by_key(|report| report.at);
        let report = self
            .last_definite(None)
            .or(latest_pending)
            .expect("a payment has a report");
        (&report.status, report.at)
    }

    pub fn refunded_by_others(&self) -> i64 {
        self.refunded_by_others_until(Time::MAX_UTC)
    }

    /// The account with the latest date. At one time the last to arrive stands, unless it was
    /// reported before.
    pub fn account(&self) -> Option<&str> {
        let mut current: Option<&Report> = None;
        for (position, report) in self
            .reports
            .iter()
            .enumerate()
            .filter(|(_, report)| report.account.is_some())
        {
            let is_new = self.reports[..position]
                .iter()
                .all(|earlier| earlier.account != report.account);
            if current
                .is_none_or(|current| report.at > current.at || (report.at == current.at && is_new))
            {
                current = Some(report);
            }
        }
        current?.account.as_deref()
    }

    /// Whether the payment's story leaves this dispute without a claim to any principal.
    pub fn is_void(&self, dispute: &Dispute) -> bool {
        self.reversed_by_others_at().is_some() || self.is_disproved(dispute)
    }

    /// All the principal that the bank should have paid once everything is done.
    pub fn principal_owed(&self) -> i64 {
        let valid = self
            .disputes
            .iter()
            .filter(|dispute| !self.is_void(dispute));
        valid
            .map(|dispute| dispute.granted)
            .sum::<i64>()
            .min(self.amount - self.refunded_by_others())
    }

    /// The customer has the whole amount back.
    pub fn is_whole(&self) -> bool {
        self.whole_at().is_some()
    }

    /// All the compensation that the bank should have instructed by now.
    pub fn compensation_owed(&self) -> i64 {
        let earns = |dispute: &Dispute| match self.result() {
            "failed_debited" => dispute.stands,
            _ if dispute.is_upheld_for_the_delay => {
                dispute.claims_failure()
                    && (self.cleared_at().is_none() || self.is_overruled_by(dispute))
            }
            _ => dispute.claims_failure() && dispute.granted > 0 && !self.is_void(dispute),
        };
        let rises = self
            .reports
            .iter()
            .filter(|report| report.refunded == self.refunded_by_others() && report.refunded > 0);
        let last_rise = rises.map(|report| report.at).min();
        let ours = self.parts(|refund| refund.at).into_iter();
        let latest_part = ours.map(|(at, _)| at).chain(last_rise).max();
        match self.whole_at().or(latest_part) {
            Some(end) if self.disputes.iter().any(earns) => self.cost_of_delay(end),
            _ => 0,
        }
    }

    fn cost_of_delay(&self, end: Time) -> i64 {
        let days_allowed = match self.channel.as_str() {
            "neft" | "rtgs" => return 0,
            "upi_p2m" | "atm" | "pos" | "ecom" | "aeps" => 5,
            _ => 1,
        };
        PER_DAY * ((day(end) - day(self.initiated_at)).num_days() - days_allowed).max(0)
    }

    /// What the bank owes on it with nobody seeing to that. `uncovered` is the part of the amount
    /// that has neither come back nor been instructed, and `compensated` is what is instructed.
    pub fn unattended(&self, uncovered: i64, compensated: i64) -> i64 {
        let any = |is: fn(&Dispute) -> bool| self.disputes.iter().any(is);
        if any(|dispute| dispute.is_running || dispute.is_refused) {
            return 0;
        }
        let (status, status_at) = self.status();
        if status == "failed_debited" && uncovered > 0 {
            return uncovered;
        }
        let was_in_doubt = (self.reports.iter())
            .any(|report| report.status != "reversed" && report.at <= status_at);
        let is_back = status == "reversed" || self.refunded_by_others() == self.amount;
        match self.whole_at() {
            Some(end)
                if is_back
                    && was_in_doubt
                    && self.result() == "failed_debited"
                    && !any(|dispute| dispute.stands) =>
            {
                (self.cost_of_delay(end) - compensated).max(0)
            }
            _ => 0,
        }
    }

    /// Whether the worker should reverse an unfinished dispute with this reason, if anything
    /// remains.
    pub fn is_auto_reversible(&self, reason: &str) -> bool {
        reason == "failed_but_debited"
            && self.channel.starts_with("upi_")
            && self.status().0 == "failed_debited"
            && self.amount <= AUTO_REVERSE_LIMIT
            && !self.is_held
    }

    /// The time of the report that clears the bank, if the payment succeeded or debited nothing.
    pub fn cleared_at(&self) -> Option<Time> {
        let last = self.last_definite(self.reversed_at())?;
        matches!(self.result(), "succeeded" | "failed_not_debited").then_some(last.at)
    }

    fn refunded_by_others_until(&self, end: Time) -> i64 {
        self.reports
            .iter()
            .filter(|report| report.at <= end)
            .map(|report| report.refunded)
            .max()
            .unwrap_or(0)
    }

    /// What we have returned for good, and when, if each credit counts from `paid_at`.
    fn parts(&self, paid_at: impl Fn(&Refund) -> Time) -> Vec<(Time, i64)> {
        let mut parts = Vec::from_iter(
            self.refunds
                .iter()
                .map(|refund| (paid_at(refund), refund.paise)),
        );
        for dispute in self.disputes.iter().filter(|dispute| dispute.kept() > 0) {
            let last_paid = dispute.advances.iter().map(&paid_at).max();
            parts.extend(last_paid.map(|at| (at, dispute.kept())));
        }
        parts
    }

    /// The first time by which the customer had it all.
    fn first_time_whole(&self, paid_at: impl Fn(&Refund) -> Time) -> Option<Time> {
        let parts = self.parts(paid_at);
        let returned_by = |end: Time| {
            let ours = parts.iter().filter(|(at, _)| *at <= end);
            ours.map(|(_, paise)| paise).sum::<i64>() + self.refunded_by_others_until(end)
        };
        let reported = self.reports.iter().map(|report| report.at);
        let times = reported.chain(parts.iter().map(|(at, _)| *at));
        times.filter(|&at| returned_by(at) >= self.amount).min()
    }

    fn whole_at(&self) -> Option<Time> {
        self.first_time_whole(|refund| refund.at)
            .into_iter()
            .chain(self.reversed_by_others_at())
            .min()
    }

    fn reversed_by_us_at(&self) -> Option<Time> {
        let named = || self.reports.iter().filter(|report| report.names.is_some());
        let first_known_paid = |refund: &Refund| {
            let naming_it =
                named().filter(|report| report.names.as_ref() == Some(&refund.credit_id));
            naming_it.map(|report| report.at).fold(refund.at, Time::min)
        };
        let first_named = named().map(|report| report.at).min()?;
        Some(self.first_time_whole(first_known_paid)?.max(first_named))
    }

    /// The reversals that name no credit, but for those that repeat the very time of an earlier
    /// report that did.
    fn unnamed_reversals(&self) -> impl Iterator<Item = Time> {
        self.reports
            .iter()
            .enumerate()
            .filter_map(|(position, report)| {
                let is_named = |other: &Report| other.names.is_some() && other.at == report.at;
                let is_ours = self.reports[..=position].iter().any(is_named);
                (report.status == "reversed" && !is_ours).then_some(report.at)
            })
    }

    fn reversed_by_others_at(&self) -> Option<Time> {
        let repeats_ours = |at: Time| {
            self.reversed_by_us_at()
                .is_some_and(|ours| day(at) >= day(ours))
        };
        self.unnamed_reversals()
            .filter(|&at| !repeats_ours(at))
            .min()
    }

    fn reversed_at(&self) -> Option<Time> {
        self.unnamed_reversals()
            .chain(self.reversed_by_us_at())
            .min()
    }

    fn definite(&self, end: Option<Time>) -> impl DoubleEndedIterator<Item = &Report> {
        self.reports.iter().filter(move |report| {
            report.status != "pending"
                && report.status != "reversed"
                && end.is_none_or(|end| report.at <= end)
        })
    }

    /// Of two at one time, the first to arrive.
    fn last_definite(&self, end: Option<Time>) -> Option<&Report> {
        self.definite(end).rev().max_by_key(|report| report.at)
    }

    /// What happened to the payment, whether or not it was reversed afterwards.
    fn result(&self) -> &str {
        let by_others = self.reversed_by_others_at();
        let status_by = |end| self.last_definite(end).map(|report| report.status.as_str());
        match (status_by(by_others), by_others) {
            (Some("failed_debited"), _) | (None, Some(_)) => "failed_debited",
            _ => status_by(self.reversed_at()).unwrap_or("pending"),
        }
    }

    fn is_overruled_by(&self, dispute: &Dispute) -> bool {
        dispute.upheld_over_success_at.is_some_and(|at| {
            self.definite(self.reversed_at())
                .all(|report| report.at <= at || report.status == "succeeded")
        })
    }

    fn is_disproved(&self, dispute: &Dispute) -> bool {
        match self.result() {
            "failed_not_debited" => true,
            "succeeded" => dispute.claims_failure() && !self.is_overruled_by(dispute),
            _ => false,
        }
    }
}
