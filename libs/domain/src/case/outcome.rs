//! What became of a payment, and which parts of it have come back to the customer.

use chrono::{DateTime, Utc};

use super::Case;
use crate::TransactionStatus::{FailedDebited, FailedNotDebited, Pending, Reversed, Succeeded};
use crate::fact::NotOwed;
use crate::time::ist_date;
use crate::transaction::feed_record::Dated;
use crate::{Credit, CreditKind, CreditStatus, Dispute, FeedRecord, Paise, TransactionStatus};

/// The payment's story, as all the reports and all our paid credits tell it.
#[derive(Debug)]
pub(super) struct Outcome {
    /// What happened to the payment itself, whether or not it was reversed afterwards. It is never
    /// `reversed`.
    pub result: TransactionStatus,
    /// The time of the report that says so, if there is one.
    result_at: Option<DateTime<Utc>>,
    /// The time of the last report of a failure, among those that count.
    last_failed_at: Option<DateTime<Utc>>,
    /// The `status_at` of a payment that is `reversed`.
    pub reversed_at: Option<DateTime<Utc>>,
    /// A reversal that is none of our credits has returned the whole amount.
    is_reversed_by_others: bool,
    /// When the parts returned first added up to the amount.
    pub whole_at: Option<DateTime<Utc>>,
    /// When the latest part came back.
    pub latest_part_at: Option<DateTime<Utc>>,
}

impl Outcome {
    /// Compensation runs to the day on which the customer was whole, and until there is such a day,
    /// to the latest part returned.
    pub fn compensation_ends_at(&self) -> Option<DateTime<Utc>> {
        self.whole_at.or(self.latest_part_at)
    }

    /// The time of the report that clears the bank, if the payment succeeded or debited nothing.
    pub fn cleared_at(&self) -> Option<DateTime<Utc>> {
        self.result_at
            .filter(|_| matches!(self.result, Succeeded | FailedNotDebited))
    }

    /// A supervisor who upheld a failure against a reported success has overruled that success, but
    /// not one that follows a newer report of failure.
    pub fn is_overruled_by(&self, dispute: &Dispute) -> bool {
        dispute
            .upheld_over_success_at
            .is_some_and(|at| self.last_failed_at <= Some(at))
    }

    /// Why nothing is owed under this dispute's grant, if the payment's story has taken the ground
    /// away.
    pub fn voids(&self, dispute: &Dispute) -> Option<NotOwed> {
        if self.is_reversed_by_others {
            return Some(NotOwed::PaymentIs(Reversed));
        }
        let is_disproved = match self.result {
            FailedNotDebited => true,
            Succeeded => dispute.reason_code.is_failure() && !self.is_overruled_by(dispute),
            _ => false,
        };
        is_disproved.then_some(NotOwed::PaymentIs(self.result))
    }
}

impl Case {
    pub(super) fn outcome(&self) -> Outcome {
        let record = self.transaction.record();
        let by_us = self.reversed_by_us_at(&record);
        let first_unnamed = record
            .reversals()
            .iter()
            .find(|reversal| reversal.credit_id.is_none());
        let unnamed_at = first_unnamed.map(|reversal| reversal.at);
        let reversed_at = earliest(by_us, unnamed_at);
        // From the day on which our own credits reversed the payment, a feed that says `reversed`
        // is repeating that.
        let by_others =
            unnamed_at.filter(|&at| by_us.is_none_or(|by_us| ist_date(at) < ist_date(by_us)));

        let statuses = statuses_that_count(&record, reversed_at, by_others);
        let result = match statuses.last() {
            Some(last) => last.value,
            // With nothing on record to say otherwise, what others have reversed is a failed
            // payment.
            None if by_others.is_some() => FailedDebited,
            None => Pending,
        };
        let last_failure = statuses.iter().rfind(|status| status.value != Succeeded);

        let parts = self.parts_returned(&record, |credit| {
            credit
                .credited_at
                .or_else(|| record.named_at(&credit.credit_id))
        });
        Outcome {
            result,
            result_at: statuses.last().map(|last| last.at),
            last_failed_at: last_failure.map(|failure| failure.at),
            reversed_at,
            is_reversed_by_others: by_others.is_some(),
            whole_at: earliest(self.adds_up_at(&parts), by_others),
            latest_part_at: parts.last().map(|part| part.at),
        }
    }

    /// When reversals that name our credits made the payment `reversed`, which needs the customer
    /// to be whole.
    fn reversed_by_us_at(&self, record: &FeedRecord) -> Option<DateTime<Utc>> {
        if record.reversed_in_release_1_at.is_some() {
            return record.reversed_in_release_1_at;
        }
        let first_named = record
            .reversals()
            .iter()
            .find(|reversal| reversal.credit_id.is_some())?;
        // Each credit counts from the earlier of its two dates, so that no later report can move
        // the reversal later.
        let parts = self.parts_returned(record, |credit| {
            earliest(record.named_at(&credit.credit_id), credit.credited_at)
        });
        Some(self.adds_up_at(&parts)?.max(first_named.at))
    }

    /// Our paid refunds and others' refunds, oldest first. `paid_at` is `None` for a credit that
    /// is not paid.
    fn parts_returned(
        &self,
        record: &FeedRecord,
        paid_at: impl Fn(&Credit) -> Option<DateTime<Utc>>,
    ) -> Vec<Dated<Paise>> {
        let mut parts = Vec::new();
        let is_final = |credit: &&Credit| {
            credit.kind == CreditKind::Principal || self.is_paid_though_cancelled(credit)
        };
        for credit in self.credits.iter().filter(is_final) {
            parts.extend(paid_at(credit).map(|at| Dated {
                value: credit.amount_paise,
                at,
            }));
        }
        // Provisional credit counts once an uphold has let the customer keep it, and then from the
        // day on which the last of it was paid.
        for dispute in &self.disputes {
            let value = self.kept_and_paid(dispute);
            let credits = self.credits_of(dispute, CreditKind::Provisional);
            let at = credits.filter_map(&paid_at).max();
            parts.extend(
                at.filter(|_| value.is_positive())
                    .map(|at| Dated { value, at }),
            );
        }
        let mut refunded_before = Paise::ZERO;
        for refund in record.refunds() {
            parts.push(Dated {
                value: refund.value - refunded_before,
                at: refund.at,
            });
            refunded_before = refund.value;
        }
        parts.sort_by_key(|part| part.at);
        parts
    }

    fn adds_up_at(&self, parts: &[Dated<Paise>]) -> Option<DateTime<Utc>> {
        let mut total = Paise::ZERO;
        for part in parts {
            total += part.value;
            if total >= self.transaction.amount_paise {
                return Some(part.at);
            }
        }
        None
    }

    /// Core banking must not pay a cancelled credit, but if a reversal names one, the customer has
    /// that money.
    pub(super) fn is_paid_though_cancelled(&self, credit: &Credit) -> bool {
        credit.status == CreditStatus::Cancelled
            && self
                .transaction
                .record()
                .named_at(&credit.credit_id)
                .is_some()
    }
}

/// The statuses up to the reversal, oldest first and without `pending`. One dated after it counts
/// for nothing.
///
/// The exception is that our own refund never hides a failure. Say that we refund a payment on 20
/// November, the switch dates its failure the 25th, and the feed then reports our credit as a
/// reversal on the 20th. The failure still counts, or that report would take the customer's
/// compensation away.
fn statuses_that_count(
    record: &FeedRecord,
    reversed_at: Option<DateTime<Utc>>,
    reversed_by_others_at: Option<DateTime<Utc>>,
) -> Vec<Dated<TransactionStatus>> {
    let until = |end: Option<DateTime<Utc>>| -> Vec<_> {
        record
            .definite_statuses()
            .filter(|status| end.is_none_or(|end| status.at <= end))
            .collect()
    };
    let ignoring_our_reversal = until(reversed_by_others_at);
    if ignoring_our_reversal
        .last()
        .is_some_and(|last| last.value == FailedDebited)
    {
        return ignoring_our_reversal;
    }
    until(reversed_at)
}

pub(super) fn earliest(
    first: Option<DateTime<Utc>>,
    second: Option<DateTime<Utc>>,
) -> Option<DateTime<Utc>> {
    first.into_iter().chain(second).min()
}
