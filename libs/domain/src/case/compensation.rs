//! What the bank owes for returning a failed payment late. It is owed once for the payment, however
//! many disputes and credits that has.

use chrono::{DateTime, Utc};

use super::Case;
use super::outcome::Outcome;
use super::position::{Due, Posted};
use crate::PaymentStatus::{FailedDebited, FailedNotDebited};
use crate::fact::NotOwed;
use crate::time::ist_date;
use crate::{Dispute, Money, Paise, Rules};

/// One dispute's share of its payment's compensation.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Compensation {
    /// All that the delay has cost the bank so far, paid or not.
    pub owed: Paise,
    pub paid: Paise,
}

/// What a delay costs.
pub(super) struct Terms {
    /// The first instant at which the bank is late.
    pub due_at: DateTime<Utc>,
    pub per_day: Paise,
    /// In basis points.
    pub interest_above_repo: Option<i32>,
}

impl Dispute {
    /// The terms of its own reason if that pays daily compensation, or else a failed payment's.
    fn terms(&self) -> Terms {
        let (due_at, per_day) = if self.compensation_per_day_paise.is_positive() {
            (self.tat_due_at, self.compensation_per_day_paise)
        } else {
            (self.failure_due_at, self.failure_per_day_paise)
        };
        Terms {
            due_at,
            per_day,
            interest_above_repo: self.interest_above_repo_bp,
        }
    }
}

impl Case {
    /// The dispute's compensation credits, plus the accrued compensation that is not instructed yet
    /// if this is the dispute that will get it.
    pub fn compensation(
        &self,
        dispute: &Dispute,
        rules: &Rules,
        now: DateTime<Utc>,
    ) -> Compensation {
        let posted = self.posted(dispute, Money::Compensation);
        let accrued = self.accrued(rules, now);
        let own = accrued.filter(|(_, bearer)| bearer.dispute_id == dispute.dispute_id);
        Compensation {
            owed: posted.instructed() + own.map_or(Paise::ZERO, |(amount, _)| amount),
            paid: posted.paid(),
        }
    }

    /// Compensation that has accrued, but cannot be instructed until the principal is back.
    pub(super) fn compensation_to_come(&self, rules: &Rules, now: DateTime<Utc>) -> Paise {
        let accrued = self.accrued(rules, now);
        accrued.map_or(Paise::ZERO, |(amount, _)| amount)
    }

    fn accrued(&self, rules: &Rules, now: DateTime<Utc>) -> Option<(Paise, &Dispute)> {
        if self.disputes.iter().all(|it| it.settled_at.is_some()) {
            return None;
        }
        let outcome = self.outcome();
        let (amount, bearer) = self.earned_by(outcome.whole_at.unwrap_or(now), &outcome, rules)?;
        Some((amount.above(self.compensation_instructed()), bearer))
    }

    pub(super) fn compensation_instructed(&self) -> Paise {
        self.posted_in_all(Money::Compensation, Posted::instructed)
    }

    /// Divides the payment's compensation among its disputes. Each keeps what it has been credited,
    /// and the rest goes to the one that waited longest.
    pub(super) fn compensation_due(&self, outcome: &Outcome, rules: &Rules) -> Vec<Due<'_>> {
        let ends_at = outcome.compensation_ends_at();
        let earned = ends_at.and_then(|end| self.earned_by(end, outcome, rules));
        let mut left = earned.map_or(Paise::ZERO, |(amount, _)| amount);
        let mut dues = Vec::new();
        for dispute in &self.disputes {
            let held = self.posted(dispute, Money::Compensation).held();
            let owed = held.clamp(Paise::ZERO, left);
            left -= owed;
            dues.push(Due {
                dispute,
                owed,
                cause: NotOwed::CompensationChanged,
            });
        }
        for due in &mut dues {
            // A credit that only repays an excess debit does not use up earned compensation.
            let posted = self.posted(due.dispute, Money::Compensation);
            let unclaimed = posted
                .covered()
                .clamp(Paise::ZERO, posted.credits.unclaimed);
            if unclaimed <= left {
                due.owed += unclaimed;
                left -= unclaimed;
            }
        }
        if let Some((_, bearer)) = earned {
            let is_bearer = |due: &&mut Due<'_>| due.dispute.dispute_id == bearer.dispute_id;
            dues.iter_mut()
                .filter(is_bearer)
                .for_each(|due| due.owed += left);
        }
        dues
    }

    /// The compensation owed if the money is back at `end`, and the dispute that gets it: the one
    /// that waited longest, or in a tie the oldest.
    fn earned_by(
        &self,
        end: DateTime<Utc>,
        outcome: &Outcome,
        rules: &Rules,
    ) -> Option<(Paise, &Dispute)> {
        let earning = || (self.disputes.iter()).filter(|it| self.earns_compensation(it, outcome));
        let cost =
            |dispute: &Dispute, end| self.cost_of_delay(&dispute.terms(), end, outcome, rules);
        let amount = earning().map(|dispute| cost(dispute, end)).max()?;
        let own_wait = |dispute: &&Dispute| {
            let returned_at = self.returned_at(dispute, outcome);
            cost(dispute, returned_at.map_or(end, |at| at.min(end)))
        };
        Some((amount, earning().rev().max_by_key(own_wait)?))
    }

    /// Whether the dispute earns compensation: a failure is reported, ruled or admitted.
    fn earns_compensation(&self, dispute: &Dispute, outcome: &Outcome) -> bool {
        if !dispute.status.stands() {
            return false;
        }
        if outcome.result == FailedDebited {
            return true;
        }
        let claims_failure = dispute.reason_code.is_failure();
        let is_granted = dispute.status.is_granted()
            && (claims_failure || dispute.compensation_per_day_paise.is_positive())
            && !outcome.disproves(dispute);
        // Whoever returns the money in answer to a complaint of failure has admitted the failure.
        let is_admitted = claims_failure
            && outcome.result != FailedNotDebited
            && !self.loss(dispute, outcome).is_positive()
            && outcome.returned_by_others > dispute.returned_before_paise;
        is_granted || is_admitted
    }

    /// What the bank owes under these terms if the money is back at `end`, less what others have
    /// paid of it.
    pub(super) fn cost_of_delay(
        &self,
        terms: &Terms,
        end: DateTime<Utc>,
        outcome: &Outcome,
        rules: &Rules,
    ) -> Paise {
        // The deadline is a midnight, so the day that it opens is the first late one.
        let days_late = (ist_date(end) - ist_date(terms.due_at)).num_days() + 1;
        let interest = terms
            .interest_above_repo
            .map(|margin| self.interest(margin, end, outcome, rules));
        let cost = terms.per_day * days_late.max(0) + interest.unwrap_or_default();
        cost.above(self.payment.compensation_paid_paise)
    }

    /// Simple interest on what was still out at the end of each day, from the payment's day to the
    /// day before `end`. Each day is a 365th of a year, and the sum is rounded half up.
    fn interest(&self, margin: i32, end: DateTime<Utc>, outcome: &Outcome, rules: &Rules) -> Paise {
        const YEAR_IN_BASIS_POINT_DAYS: i128 = 365 * 10_000;
        let payment = &self.payment;
        let days = ist_date(payment.initiated_at).iter_days();
        let of_day = |day| {
            let back = outcome.parts.iter().filter(|part| ist_date(part.at) <= day);
            let out = payment
                .amount_paise
                .above(back.map(|part| part.value).sum());
            let rate = rules.repo_rates.basis_points_on(day) + margin;
            i128::from(out.min(payment.amount_paise).0) * i128::from(rate)
        };
        let sum: i128 = days
            .take_while(|&day| day < ist_date(end))
            .map(of_day)
            .sum();
        Paise(((sum + YEAR_IN_BASIS_POINT_DAYS / 2) / YEAR_IN_BASIS_POINT_DAYS) as i64)
    }
}
