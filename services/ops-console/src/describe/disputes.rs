//! Where a dispute stands.

use chrono::Utc;
use nivaran_api::domain::time::{ist_date, last_day};
use nivaran_api::domain::{DisputeId, DisputeStatus, Paise};
use nivaran_api::{CaseDispute, Dispute, Payment, PostingFailure};

use crate::view::parts::{Badge, Cell, Tone};
use crate::words::{self, count, label, url_encode};

pub fn path(dispute_id: &DisputeId) -> String {
    format!("/desk/disputes/{}", url_encode(dispute_id))
}

pub fn is_unfinished(dispute: &Dispute) -> bool {
    dispute
        .status
        .known()
        .is_some_and(DisputeStatus::is_unfinished)
}

pub fn is_granted(dispute: &Dispute) -> bool {
    dispute
        .status
        .known()
        .is_some_and(DisputeStatus::is_granted)
}

pub fn is_granted_in_part(dispute: &Dispute) -> bool {
    dispute.status == DisputeStatus::Upheld
        && dispute.granted_paise.is_positive()
        && dispute.granted_paise < dispute.amount_paise
}

pub fn unpaid_compensation(dispute: &Dispute) -> Paise {
    dispute
        .compensation_owed_paise
        .above(dispute.compensation_paid_paise)
}

fn kind_of(failure: &PostingFailure) -> String {
    failure.kind.as_ref().map_or("Debit".into(), label)
}

/// Such as `Refund of ₹2,500.00`.
pub fn what_failed(failure: &PostingFailure) -> String {
    format!("{} of {}", kind_of(failure), failure.amount_paise)
}

pub fn status_in_words(dispute: &Dispute) -> String {
    if is_granted_in_part(dispute) {
        "Upheld in part".into()
    } else {
        label(&dispute.status)
    }
}

/// Its status, with a second badge if something is outstanding, such as an approval or a payment.
/// It is green only once the customer has all of the money.
pub fn standing(dispute: &Dispute) -> Cell {
    let is_for_customer = is_granted(dispute) || dispute.status == DisputeStatus::ReversedElsewhere;
    let pending = if let Some(failure) = &dispute.failure {
        let text = format!("{} failed", kind_of(failure));
        Some(Badge::new(Tone::Bad, text))
    } else if dispute.pending_approval.is_some() {
        Some(Badge::new(Tone::Waiting, "Awaits approval"))
    } else if is_granted(dispute) && dispute.settled_at.is_none() {
        Some(Badge::new(Tone::Waiting, "Not yet paid"))
    } else if dispute.provisional_overdue {
        Some(Badge::new(Tone::Bad, "Provisional credit overdue"))
    } else if !is_unfinished(dispute) && unpaid_compensation(dispute).is_positive() {
        Some(Badge::new(Tone::Waiting, "Compensation unpaid"))
    } else {
        None
    };
    let tone = match dispute.status.known() {
        None => Tone::Unknown,
        Some(status) if status.is_unfinished() => Tone::Active,
        Some(_) if is_for_customer && pending.is_none() => Tone::Good,
        Some(_) => Tone::Plain,
    };
    Cell::status(tone, status_in_words(dispute)).badge(pending)
}

/// For a list, where the cause of a failure has no other place.
pub fn standing_with_cause(dispute: &Dispute) -> Cell {
    let cause = (dispute.failure.as_ref()).map(|failure| {
        let cause = failure.failure_reason.as_deref().unwrap_or_default();
        format!("{}: {cause}", what_failed(failure))
    });
    standing(dispute).optional_note(cause).note_is_bad(true)
}

/// What was granted, once that is decided, and otherwise what is claimed.
pub fn amount(dispute: &Dispute) -> Cell {
    if is_granted_in_part(dispute) {
        Cell::new(dispute.granted_paise).note(format!("of {}", dispute.amount_paise))
    } else {
        Cell::new(dispute.amount_paise)
    }
}

pub fn last_day_of(dispute: &Dispute) -> String {
    words::day(last_day(dispute.tat_due_at))
}

/// Such as `3 days left` or `1 day late`. Empty once the dispute is settled, which stops its clock.
pub fn time_left(dispute: &Dispute) -> String {
    let left = dispute.tat_due_at - Utc::now();
    if dispute.settled_at.is_some() {
        String::new()
    } else if dispute.overdue {
        format!("{} late", count(1 - left.num_days(), "day"))
    } else {
        format!("{} left", words::duration(left.as_seconds_f64()))
    }
}

pub fn deadline(dispute: &Dispute) -> Cell {
    Cell::new(last_day_of(dispute))
        .note(time_left(dispute))
        .note_is_bad(dispute.overdue)
}

/// Such as `by the end of the next day after the payment`.
pub fn rule_in_words(of: &CaseDispute, payment: &Payment) -> String {
    let (start, event) = if of.counted_from_payment {
        (payment.initiated_at, "payment")
    } else {
        (of.dispute.complained_at, "complaint")
    };
    match (last_day(of.dispute.tat_due_at) - ist_date(start)).num_days() {
        ..=0 => format!("by the end of the day of the {event}"),
        1 => format!("by the end of the next day after the {event}"),
        days => format!("within {days} days of the {event}"),
    }
}
