//! Values as Indian staff read them. Templates pass everything by reference.

use std::fmt::Display;

use chrono::{DateTime, TimeDelta, Utc};
use nivaran_api::Dispute;
use nivaran_api::domain::time::IST;
use nivaran_api::domain::{Entry, EntryKind, Paise};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

pub fn ist(at: &DateTime<Utc>) -> String {
    at.with_timezone(&IST).format("%-d %b %Y, %-I:%M %P").to_string()
}

pub fn ist_now() -> String {
    Utc::now().with_timezone(&IST).format("%-I:%M:%S %P IST").to_string()
}

/// The last day in time. The deadline itself is the midnight after it, whose date would mislead.
pub fn last_day(dispute: &Dispute) -> String {
    (dispute.tat_due_at - TimeDelta::seconds(1)).with_timezone(&IST).format("%-d %b %Y").to_string()
}

pub fn time_left(dispute: &Dispute) -> String {
    match dispute.tat_due_at - Utc::now() {
        _ if dispute.settled_at.is_some()
            && dispute.compensation_paid_paise < dispute.compensation_owed_paise =>
        {
            "compensation unpaid".into()
        }
        _ if dispute.settled_at.is_some() => "settled".into(),
        left if dispute.overdue => format!("{} late", count(1 - left.num_days(), "day")),
        left => format!("{} left", span(&left.as_seconds_f64())),
    }
}

pub fn span(seconds: &f64) -> String {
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
        "upi", "p2p", "p2m", "imps", "nach", "apbs", "ppi", "atm", "pos", "aeps", "neft", "rtgs", "aml",
        "tat",
    ];
    let word = word.to_string();
    let parts = word
        .split('_')
        .map(|part| if INITIALS.contains(&part) { part.to_uppercase() } else { part.to_owned() });
    let mut text = parts.collect::<Vec<_>>().join(" ");
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

/// Any text as one segment of a path, or one value of a query.
pub fn segment(text: impl AsRef<str>) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    utf8_percent_encode(text.as_ref(), RESERVED).to_string()
}

pub fn headline(entry: &Entry) -> String {
    let word = |name| entry.detail[name].as_str().map(label).unwrap_or_default();
    match (entry.kind, entry.detail["amount_paise"].as_i64()) {
        (EntryKind::StatusChanged, _) => word("to"),
        (EntryKind::TatStarted, _) => "Clock started".into(),
        (EntryKind::AutoReversed, _) => "Reversed automatically".into(),
        (EntryKind::AutoReversalDeclined, _) => "Not reversed automatically".into(),
        (EntryKind::Breached, _) => "Deadline passed".into(),
        (EntryKind::AccountChanged, _) => {
            format!("Account set to {}", entry.detail["to"].as_str().unwrap_or_default())
        }
        (EntryKind::RefundedElsewhere, _) => {
            format!(
                "{} returned by others so far",
                Paise(entry.detail["refunded_paise"].as_i64().unwrap_or(0))
            )
        }
        (EntryKind::Raised, _) | (_, None) => label(entry.kind),
        (kind, Some(paise)) => {
            format!("{} of {} {}", word("kind"), Paise(paise), kind.as_str().trim_start_matches("credit_"))
        }
    }
}

pub fn remark(entry: &Entry) -> &str {
    ["note", "why", "reference"].iter().find_map(|name| entry.detail[name].as_str()).unwrap_or_default()
}
