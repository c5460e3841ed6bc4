//! Disputes and postings as CSV for a spreadsheet: rupees, IST, and no cell that runs as a formula.

use std::io;

use chrono::{DateTime, Utc};
use nivaran_domain::time::{IST, ist_date, last_day};
use nivaran_domain::{Case, CreditStatus, Direction, Dispute, Paise, Payment, Posting, Rules};

pub const DISPUTE_COLUMNS: [&str; 22] = [
    "dispute_id",
    "txn_id",
    "rrn",
    "customer_id",
    "channel",
    "reason_code",
    "status",
    "amount",
    "complained_at_ist",
    "tat_due_at_ist",
    "tat_rule",
    "resolved_at_ist",
    "age_days",
    "overdue",
    "breached",
    "refunded",
    "compensation_owed",
    "compensation_paid",
    "created_by",
    "description",
    "last_day",
    "granted",
];

pub const CREDIT_COLUMNS: [&str; 14] = [
    "credit_id",
    "dispute_id",
    "txn_id",
    "rrn",
    "customer_id",
    "account_ref",
    "channel",
    "kind",
    "status",
    "amount",
    "paid",
    "instructed_at_ist",
    "credited_at_ist",
    "reference",
];

pub const POSTING_COLUMNS: [&str; 16] = [
    "posting_id",
    "dispute_id",
    "txn_id",
    "rrn",
    "customer_id",
    "account_ref",
    "channel",
    "kind",
    "status",
    "amount",
    "paid",
    "instructed_at_ist",
    "posted_at_ist",
    "reference",
    "direction",
    "ledger_key",
];

/// The first line. Its byte-order mark makes Excel read the file as UTF-8.
pub fn header(columns: &[&str]) -> Vec<u8> {
    format!("\u{feff}{}\r\n", columns.join(",")).into()
}

pub fn lines(rows: impl Iterator<Item = impl IntoIterator<Item = String>>) -> io::Result<Vec<u8>> {
    let mut csv = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::new());
    for row in rows {
        csv.write_record(row)?;
    }
    csv.into_inner().map_err(|error| error.into_error())
}

/// `CREDIT_COLUMNS` uses only the first 14 of these cells.
pub fn posting_cells(posting: &Posting, payment: &Payment) -> [String; POSTING_COLUMNS.len()] {
    let paid = match (posting.status, posting.direction) {
        (CreditStatus::Confirmed, Direction::Credit) => posting.amount_paise,
        (CreditStatus::Confirmed, Direction::Debit) => Paise::ZERO - posting.amount_paise,
        _ => Paise::ZERO,
    };
    [
        text(posting.posting_id.as_str()),
        text(posting.dispute_id.as_str()),
        text(posting.txn_id.as_str()),
        text(payment.rrn.as_deref().unwrap_or_default()),
        text(payment.customer_id.as_str()),
        text(posting.account_ref(payment).unwrap_or_default()),
        payment.channel.to_string(),
        posting.kind.to_string(),
        posting.status.to_string(),
        rupees(posting.amount_paise),
        rupees(paid),
        time(posting.created_at),
        posting.posted_at.map(time).unwrap_or_default(),
        text(posting.reference.as_deref().unwrap_or_default()),
        posting.direction.to_string(),
        text(posting.ledger_key.as_str()),
    ]
}

pub fn dispute_cells(
    case: &Case,
    dispute: &Dispute,
    rules: &Rules,
    now: DateTime<Utc>,
) -> [String; DISPUTE_COLUMNS.len()] {
    let compensation = case.compensation(dispute, rules, now);
    let resolved_at = case.resolved_at(dispute);
    let running_until = resolved_at.unwrap_or(now);
    let age = ist_date(running_until) - ist_date(dispute.complained_at);
    [
        text(dispute.dispute_id.as_str()),
        text(dispute.txn_id.as_str()),
        text(case.payment.rrn.as_deref().unwrap_or_default()),
        text(dispute.customer_id.as_str()),
        case.payment.channel.to_string(),
        dispute.reason_code.to_string(),
        dispute.status.to_string(),
        rupees(dispute.amount_paise),
        time(dispute.complained_at),
        time(dispute.tat_due_at),
        text(&dispute.tat_rule),
        resolved_at.map(time).unwrap_or_default(),
        age.num_days().max(0).to_string(),
        yes_or_no(dispute.is_overdue(now)),
        yes_or_no(running_until >= dispute.tat_due_at),
        rupees(case.paid(dispute)),
        rupees(compensation.owed),
        rupees(compensation.paid),
        text(&dispute.created_by),
        text(dispute.description.as_deref().unwrap_or_default()),
        last_day(dispute.tat_due_at).to_string(),
        rupees(case.granted(dispute)),
    ]
}

/// Text that does not start with a letter gets an apostrophe, so that a spreadsheet neither runs it
/// as a formula nor rounds it as a number.
fn text(cell: &str) -> String {
    if cell.is_empty() || cell.starts_with(char::is_alphabetic) {
        cell.to_owned()
    } else {
        format!("'{cell}")
    }
}

fn rupees(Paise(paise): Paise) -> String {
    let sign = if paise < 0 { "-" } else { "" };
    format!("{sign}{}.{:02}", paise.abs() / 100, paise.abs() % 100)
}

fn time(at: DateTime<Utc>) -> String {
    at.with_timezone(&IST)
        .format("%Y-%m-%d %H:%M:%S")
        .to_string()
}

fn yes_or_no(answer: bool) -> String {
    if answer { "yes" } else { "no" }.to_owned()
}
