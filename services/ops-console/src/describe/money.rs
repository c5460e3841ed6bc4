//! What is owed and paid on a payment, and its instructions to core banking.

use chrono::{DateTime, TimeDelta, Utc};
use nivaran_api::domain::{CreditKind, CreditStatus, Direction, DisputeId, Paise};
use nivaran_api::{Credit, Debit, MoneyPosition, Open, PaymentCase, Posting};

use crate::view::parts::{Cell, Tone};
use crate::view::table::Table;
use crate::words::{self, label};

/// An instruction that has waited this long is shown as stuck. The alert rules use the same limit.
const STUCK_AFTER: TimeDelta = TimeDelta::hours(1);

/// A credit, a debit or a posting. The API has a type for each, and staff see them all alike.
pub struct Instruction<'a> {
    pub what: String,
    amount: Paise,
    dispute_id: &'a DisputeId,
    created_at: DateTime<Utc>,
    status: &'a Open<CreditStatus>,
    claimed_at: Option<DateTime<Utc>>,
    posted_at: Option<DateTime<Utc>>,
    failure_reason: Option<&'a str>,
    /// Its state in words, once core banking has posted it.
    once_posted: &'static str,
}

impl<'a> From<&'a Credit> for Instruction<'a> {
    fn from(credit: &'a Credit) -> Self {
        Self {
            what: credit_in_words(&credit.kind, credit.spendable),
            amount: credit.amount_paise,
            dispute_id: &credit.dispute_id,
            created_at: credit.created_at,
            status: &credit.status,
            claimed_at: credit.claimed_at,
            posted_at: credit.credited_at,
            failure_reason: credit.failure_reason.as_deref(),
            once_posted: "Paid",
        }
    }
}

impl<'a> From<&'a Debit> for Instruction<'a> {
    fn from(debit: &'a Debit) -> Self {
        Self {
            what: "Debit".into(),
            amount: debit.amount_paise,
            dispute_id: &debit.dispute_id,
            created_at: debit.created_at,
            status: &debit.status,
            claimed_at: debit.claimed_at,
            posted_at: debit.debited_at,
            failure_reason: debit.failure_reason.as_deref(),
            once_posted: "Taken back",
        }
    }
}

impl<'a> From<&'a Posting> for Instruction<'a> {
    fn from(posting: &'a Posting) -> Self {
        let (what, once_posted) = match posting.direction.known() {
            Some(Direction::Credit) => (credit_in_words(&posting.kind, posting.spendable), "Paid"),
            Some(Direction::Debit) => ("Debit".into(), "Taken back"),
            Some(Direction::Release) => ("Release of a hold".into(), "Posted"),
            None => (label(&posting.direction), "Posted"),
        };
        Self {
            what,
            amount: posting.amount_paise,
            dispute_id: &posting.dispute_id,
            created_at: posting.created_at,
            status: &posting.status,
            claimed_at: posting.claimed_at,
            posted_at: posting.posted_at,
            failure_reason: posting.failure_reason.as_deref(),
            once_posted,
        }
    }
}

fn credit_in_words(kind: &Open<CreditKind>, is_spendable: bool) -> String {
    let hold = if is_spendable { "" } else { ", with a hold" };
    format!("{}{hold}", label(kind))
}

impl Instruction<'_> {
    pub fn state(&self) -> Cell {
        let waiting = |text: &str, since: DateTime<Utc>| {
            let is_stuck = Utc::now() - since > STUCK_AFTER;
            Cell::status(Tone::Waiting, text)
                .badge_if(is_stuck, Tone::Bad, "Stuck")
                .note(format!("for {}", words::time_since(since)))
        };
        match self.status.known() {
            Some(CreditStatus::Instructed) => waiting("Not picked up", self.created_at),
            Some(CreditStatus::Claimed) => {
                waiting("Being posted", self.claimed_at.unwrap_or(self.created_at))
            }
            Some(CreditStatus::Confirmed) => Cell::status(Tone::Good, self.once_posted)
                .optional_note(self.posted_at.map(words::time)),
            Some(CreditStatus::Failed) => Cell::status(Tone::Bad, "Failed")
                .optional_note(self.failure_reason)
                .note_is_bad(true),
            Some(CreditStatus::Cancelled) => Cell::status(Tone::Plain, "Cancelled"),
            None => Cell::status(Tone::Unknown, label(self.status)),
        }
    }
}

/// The sums for the whole payment, whichever of its disputes is shown.
pub fn position(case: &PaymentCase) -> Table {
    let row = |(kind, money): (&str, MoneyPosition)| {
        [
            Cell::new(kind),
            Cell::new(money.owed_paise),
            Cell::new(money.instructed_paise),
            Cell::new(money.paid_paise),
            Cell::new(money.overpaid_paise),
            Cell::new(money.written_off_paise),
        ]
    };
    let columns = [
        "Money",
        "#Owed",
        "#Instructed",
        "#Paid",
        "#Overpaid",
        "#Written off",
    ];
    let rows = [
        ("Principal", case.position.principal),
        ("Compensation", case.position.compensation),
    ];
    Table::new(columns, rows, row)
        .heading("Position of this payment")
        .footnote(
            "Owed and instructed include what is paid. Provisional credit counts as principal. \
         Compensation counts once the money is back, since it grows until then.",
        )
}

/// All of a payment's credits and debits. Those of another dispute than `shown` say so.
pub fn table(case: &PaymentCase, shown: Option<&DisputeId>) -> Table {
    let mut all: Vec<Instruction> = case.credits.iter().map(Into::into).collect();
    all.extend(case.debits.iter().map(Instruction::from));
    all.sort_by_key(|instruction| instruction.created_at);
    let row = |instruction: &Instruction| {
        let is_of_another = shown.is_some_and(|shown| shown != instruction.dispute_id);
        [
            Cell::new(&instruction.what)
                .optional_note(is_of_another.then_some("on another dispute")),
            instruction.state(),
            Cell::new(instruction.amount),
        ]
    };
    Table::new(["Kind", "State", "#Amount"], &all, row)
        .heading("Money on this payment")
        .if_empty("Nothing has been instructed or paid.")
}
