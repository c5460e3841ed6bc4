//! What became of a payment, and which parts of it have come back to the customer.

use chrono::{DateTime, Utc};

use super::Case;
use crate::TransactionStatus::{FailedDebited, FailedNotDebited, Pending, Reversed, Succeeded};
use crate::fact::NotOwed;
use crate::feed_record::Dated;
use crate::time::ist_date;
use crate::{Credit, CreditKind, CreditStatus, Dispute, FeedRecord, Paise, TransactionStatus};

/// The payment's story, as all the reports and all our paid credits tell it.
#[derive(Debug)]
pub(super) struct Outcome {
    /// What happened to the payment itself, whether or not it was reversed afterwards. It is never `reversed`.
    pub result: TransactionStatus,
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
    /// Compensation runs to the day on which the customer was whole, and until there is such a day, to the latest
    /// part returned.
    pub fn compensation_ends_at(&self) -> Option<DateTime<Utc>> {
        self.whole_at.or(self.latest_part_at)
    }

    /// Why no principal is owed on this dispute, whatever it was granted.
    pub fn voids(&self, dispute: &Dispute) -> Option<NotOwed> {
        if self.is_reversed_by_others {
            return Some(NotOwed::PaymentIs(Reversed));
        }
        self.disproves(dispute).then_some(NotOwed::PaymentIs(self.result))
    }

    /// Whether the payment's result takes away the ground on which a dispute was granted. A supervisor who upheld a
    /// failure against a reported success has overruled that success, but not one that follows a newer failure.
    pub fn disproves(&self, dispute: &Dispute) -> bool {
        let is_overruled = dispute.upheld_over_success_at.is_some_and(|at| self.last_failed_at <= Some(at));
        match self.result {
            FailedNotDebited => true,
            Succeeded => dispute.reason_code.is_failure() && !is_overruled,
            _ => false,
        }
    }
}

impl Case {
    pub(super) fn outcome(&self) -> Outcome {
        let record = self.transaction.record();
        let by_us = self.reversed_by_us_at(&record);
        let by_others = reversed_by_others_at(&record, by_us);
        let reversed_at = earliest(by_us, by_others);

        // A status dated after the reversal counts for nothing. The exception is that our own refund never hides
        // the failure for which it was paid, however late the feed dates that failure.
        let statuses_until = |end: Option<DateTime<Utc>>| {
            record.definite_statuses().filter(move |status| end.is_none_or(|end| status.at <= end))
        };
        let has_failed =
            statuses_until(by_others).next_back().is_some_and(|last| last.value == FailedDebited);
        let end = if has_failed { by_others } else { reversed_at };
        let result = match statuses_until(end).next_back() {
            Some(last) => last.value,
            // With nothing on record to say otherwise, what others have reversed is a failed payment.
            None if by_others.is_some() => FailedDebited,
            None => Pending,
        };
        let last_failure = statuses_until(end).rfind(|status| status.value != Succeeded);

        let parts = self.parts_returned(&record, |credit| {
            credit.credited_at.or_else(|| record.named_at(&credit.credit_id))
        });
        Outcome {
            result,
            last_failed_at: last_failure.map(|failure| failure.at),
            reversed_at,
            is_reversed_by_others: by_others.is_some(),
            whole_at: earliest(self.adds_up_at(&parts), by_others),
            latest_part_at: parts.last().map(|part| part.at),
        }
    }

    /// When reversals that name our credits made the payment `reversed`, which needs the customer to be whole.
    fn reversed_by_us_at(&self, record: &FeedRecord) -> Option<DateTime<Utc>> {
        let first_named = record.reversals().iter().find(|reversal| reversal.credit_id.is_some())?;
        // Release 1 let any reversal stand, and kept no earlier status to go back to.
        if record.latest_status().is_none() {
            return Some(first_named.at);
        }
        // A status is dated as the feed dates it, even where core banking gives the credit another date.
        let parts =
            self.parts_returned(record, |credit| record.named_at(&credit.credit_id).or(credit.credited_at));
        Some(self.adds_up_at(&parts)?.max(first_named.at))
    }

    /// Our paid principals and others' refunds, oldest first. `paid_at` is `None` for a credit that is not paid.
    fn parts_returned(
        &self,
        record: &FeedRecord,
        paid_at: impl Fn(&Credit) -> Option<DateTime<Utc>>,
    ) -> Vec<Dated<Paise>> {
        let mut parts = Vec::new();
        for credit in self.credits.iter().filter(|credit| credit.kind == CreditKind::Principal) {
            parts.extend(paid_at(credit).map(|at| Dated { value: credit.amount_paise, at }));
        }
        let mut refunded_before = Paise::ZERO;
        for refund in record.refunds() {
            parts.push(Dated { value: refund.value - refunded_before, at: refund.at });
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

    /// Core banking must not pay a cancelled credit, but if a reversal names one, the customer has that money.
    pub(super) fn is_paid_though_cancelled(&self, credit: &Credit) -> bool {
        credit.status == CreditStatus::Cancelled
            && self.transaction.record().named_at(&credit.credit_id).is_some()
    }
}

/// The earliest reversal that is not one of our credits. A feed may repeat a reversal without its `credit_id`, so
/// one at the very time of a named reversal is not counted, nor one from the day on which ours made the customer whole.
fn reversed_by_others_at(record: &FeedRecord, by_us: Option<DateTime<Utc>>) -> Option<DateTime<Utc>> {
    let reversals = record.reversals();
    let is_named_at = |at| reversals.iter().any(|other| other.at == at && other.credit_id.is_some());
    let first = reversals.iter().map(|reversal| reversal.at).find(|&at| !is_named_at(at))?;
    by_us.is_none_or(|by_us| ist_date(first) < ist_date(by_us)).then_some(first)
}

pub(super) fn earliest(first: Option<DateTime<Utc>>, second: Option<DateTime<Utc>>) -> Option<DateTime<Utc>> {
    first.into_iter().chain(second).min()
}
