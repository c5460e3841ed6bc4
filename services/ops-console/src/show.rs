//! Values as Indian staff read them. Templates pass everything by reference.

use std::fmt::Display;

use chrono::{DateTime, TimeDelta, Utc};
use nivaran_api::domain::time::IST;
use nivaran_api::domain::{EntryKind, Paise};
use nivaran_api::{Dispute, TimelineEntry};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub fn ist(at: &DateTime<Utc>) -> String {
    at.with_timezone(&IST)
        .format("%-d %b %Y, %-I:%M %P")
        .to_string()
}

pub fn ist_now() -> String {
    Utc::now()
        .with_timezone(&IST)
        .format("%-I:%M:%S %P IST")
        .to_string()
}

/// The last day on which the bank is not late. The deadline itself is the midnight after it, whose
/// date would mislead.
pub fn last_day(dispute: &Dispute) -> String {
    (dispute.tat_due_at - TimeDelta::seconds(1))
        .with_timezone(&IST)
        .format("%-d %b %Y")
        .to_string()
}

pub fn time_left(dispute: &Dispute) -> String {
    if dispute.settled_at.is_some() {
        let is_unpaid = dispute.compensation_paid_paise < dispute.compensation_owed_paise;
        return if is_unpaid {
            "compensation unpaid"
        } else {
            "settled"
        }
        .into();
    }
    let left = dispute.tat_due_at - Utc::now();
    if dispute.overdue {
        format!("{} late", count(1 - left.num_days(), "day"))
    } else {
        format!("{} left", duration(&left.as_seconds_f64()))
    }
}

pub fn is_unfinished(dispute: &Dispute) -> bool {
    dispute
        .status
        .known()
        .is_some_and(|status| status.is_unfinished())
}

/// Decided for the customer, who does not have the money yet.
pub fn awaits_payment(dispute: &Dispute) -> bool {
    let is_granted = dispute
        .status
        .known()
        .is_some_and(|status| status.is_granted());
    is_granted && dispute.settled_at.is_none()
}

/// What an uphold without an amount grants, if an assessment decides that.
pub fn assessed_refund(dispute: &Dispute) -> Option<Paise> {
    let assessment = dispute.assessment.as_ref().filter(|_| !dispute.payment_due);
    assessment?.refund_paise
}

pub fn duration(seconds: &f64) -> String {
    match *seconds as i64 {
        ..1 => "under a second".into(),
        seconds @ 1..120 => count(seconds, "second"),
        seconds @ 120..7200 => count(seconds / 60, "minute"),
        seconds @ 7200..172_800 => count(seconds / 3600, "hour"),
        seconds => count(seconds / 86_400, "day"),
    }
}

fn count(number: i64, unit: &str) -> String {
    format!("{number} {unit}{}", if number == 1 { "" } else { "s" })
}

/// One of the API's words, such as `upi_p2p` or `escalated_to_aml`, as a label.
pub fn label(word: impl Display) -> String {
    const INITIALS: [&str; 14] = [
        "upi", "p2p", "p2m", "imps", "nach", "apbs", "ppi", "atm", "pos", "aeps", "neft", "rtgs",
        "aml", "tat",
    ];
    let word = word.to_string();
    let parts = word.split('_').map(|part| {
        if INITIALS.contains(&part) {
            part.to_uppercase()
        } else {
            part.to_owned()
        }
    });
    let mut text = parts.collect::<Vec<_>>().join(" ");
    text.get_mut(..1)
        .into_iter()
        .for_each(str::make_ascii_uppercase);
    text
}

/// Any text as one segment of a path, or one value of a query.
pub fn url_encode(text: impl AsRef<str>) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    utf8_percent_encode(text.as_ref(), RESERVED).to_string()
}

pub fn headline(entry: &TimelineEntry) -> String {
    use EntryKind::*;
    let text = |name| entry.detail[name].as_str().unwrap_or_default();
    let paise = |name| Paise(entry.detail[name].as_i64().unwrap_or(0));
    match entry.kind.known() {
        Some(StatusChanged) => label(text("to")),
        Some(TatStarted) => "Clock started".into(),
        Some(AutoReversed) => "Reversed automatically".into(),
        Some(AutoReversalDeclined) => "Not reversed automatically".into(),
        Some(Breached) => "Deadline passed".into(),
        Some(AccountChanged) => format!("Account set to {}", text("to")),
        Some(RefundedElsewhere) => format!("{} returned by others so far", paise("refunded_paise")),
        Some(
            kind @ (CreditInstructed | CreditClaimed | CreditConfirmed | CreditFailed
            | CreditCancelled | CreditReleased),
        ) => {
            let step = kind.as_str().trim_start_matches("credit_");
            format!(
                "{} of {} {step}",
                label(text("kind")),
                paise("amount_paise")
            )
        }
        Some(
            kind @ (DebitInstructed | DebitClaimed | DebitConfirmed | DebitFailed | DebitCancelled),
        ) => {
            let step = kind.as_str().trim_start_matches("debit_");
            format!("Debit of {} {step}", paise("amount_paise"))
        }
        Some(ProvisionalReminder) => "Provisional credit due soon".into(),
        Some(ProvisionalBreached) => "Provisional credit overdue".into(),
        Some(ApprovalRequested) if text("status") == "investigating" => {
            format!(
                "To be credited provisionally, if the {} approves",
                text("awaits")
            )
        }
        Some(Assigned) if text("to").is_empty() => "Handed back".into(),
        Some(Assigned) => format!("Assigned to {}", text("to")),
        Some(ReasonChanged) => format!("Reason changed to {}", label(text("to")).to_lowercase()),
        Some(ApprovalRequested) => format!(
            "To be {}, if the {} approves",
            text("status"),
            text("awaits")
        ),
        Some(EvidenceAdded) => format!("Evidence added: {}", text("name")),
        Some(
            Raised | Reminder | Note | Approved | ApprovalDeclined | Redacted | Assessed
            | CalendarIncomplete,
        )
        | None => label(&entry.kind),
    }
}

pub fn remark(entry: &TimelineEntry) -> &str {
    ["note", "why", "reasoning", "reference"]
        .iter()
        .find_map(|name| entry.detail[name].as_str())
        .unwrap_or_default()
}
