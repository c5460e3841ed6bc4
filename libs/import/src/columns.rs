//! Which column is which, and what the file's words for a status or a channel mean.

use std::collections::HashMap;

use nivaran_domain::{Channel, TransactionStatus};
use strum::VariantArray;

/// A column that the importer reads.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Column {
    TxnId,
    CustomerId,
    Channel,
    InitiatedAt,
    Status,
    /// In rupees.
    Amount,
    AmountPaise,
    StatusAt,
    Rrn,
    AccountRef,
    CreditId,
    RiskScore,
    RefundedRupees,
    RefundedPaise,
}

impl Column {
    /// A file must also have one of the two columns for the amount.
    const REQUIRED: [Self; 5] = [
        Self::TxnId,
        Self::CustomerId,
        Self::Channel,
        Self::InitiatedAt,
        Self::Status,
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    fn named(normalised: &str) -> Option<Self> {
        if ["amountrs", "amountinr", "amountrupees"].contains(&normalised) {
            return Some(Self::Amount);
        }
        find_by_name(Self::VARIANTS, normalised)
    }
}

/// A name without its case, spacing and punctuation: `Txn ID` becomes `txnid`.
pub(crate) fn normalise(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// The value whose `snake_case` name is `normalised`, underscores aside.
fn find_by_name<T: Copy + Into<&'static str>>(values: &[T], normalised: &str) -> Option<T> {
    values.iter().copied().find(|&value| {
        let name: &str = value.into();
        name.chars().filter(|&c| c != '_').eq(normalised.chars())
    })
}

/// The caller's `THEIRS=OURS` pairs. One word may stand for a column, a status and a channel at
/// once.
#[derive(Default)]
pub struct Renames {
    columns: HashMap<String, Column>,
    statuses: HashMap<String, TransactionStatus>,
    channels: HashMap<String, Channel>,
}

impl Renames {
    /// Adds a pair such as `UTR=txn_id` or `S=succeeded`.
    pub fn add(&mut self, pair: &str) -> Result<(), String> {
        let (theirs, ours) = pair.rsplit_once('=').unwrap_or_default();
        let theirs = normalise(theirs);
        if theirs.is_empty() {
            return Err(format!("{pair:?} is not THEIRS=OURS"));
        }
        let target = normalise(ours);
        if let Some(column) = Column::named(&target) {
            self.columns.insert(theirs, column);
        } else if let Some(status) = find_by_name(TransactionStatus::ALL, &target) {
            self.statuses.insert(theirs, status);
        } else if let Some(channel) = find_by_name(Channel::ALL, &target) {
            self.channels.insert(theirs, channel);
        } else {
            return Err(format!("{ours:?} is no column, status or channel of ours"));
        }
        Ok(())
    }

    pub(crate) fn status(&self, cell: &str) -> Option<TransactionStatus> {
        let word = normalise(cell);
        self.statuses
            .get(&word)
            .copied()
            .or_else(|| find_by_name(TransactionStatus::ALL, &word))
    }

    pub(crate) fn channel(&self, cell: &str) -> Option<Channel> {
        let word = normalise(cell);
        self.channels
            .get(&word)
            .copied()
            .or_else(|| find_by_name(Channel::ALL, &word))
    }
}

/// A header row: for each position, the column that stands there, if the importer reads it.
#[derive(PartialEq, Eq)]
pub(crate) struct Header(Vec<Option<Column>>);

impl Header {
    pub fn read<'a>(cells: impl Iterator<Item = &'a str>, renames: &Renames) -> Self {
        let names: Vec<_> = cells.map(normalise).collect();
        let renamed: Vec<_> = names
            .iter()
            .filter_map(|name| renames.columns.get(name))
            .collect();
        let column_of = |name: &String| match renames.columns.get(name) {
            Some(&column) => Some(column),
            // With `UTR=txn_id`, a column that the file itself calls `txn_id` is ignored.
            None => Column::named(name).filter(|column| !renamed.contains(&column)),
        };
        Self(names.iter().map(column_of).collect())
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Whether a row of this many cells reaches every column that the importer reads.
    pub fn fits_in(&self, cells: usize) -> bool {
        self.0.iter().skip(cells).all(Option::is_none)
    }

    pub fn known_columns(&self) -> usize {
        self.0.iter().flatten().count()
    }

    pub fn position(&self, column: Column) -> Option<usize> {
        self.0.iter().position(|&found| found == Some(column))
    }

    /// Refuses a header that lacks a required column, or has one twice.
    pub fn check(&self) -> Result<(), String> {
        let lacks = |column: &Column| self.position(*column).is_none();
        let mut missing: Vec<_> = Column::REQUIRED
            .into_iter()
            .filter(lacks)
            .map(Column::name)
            .collect();
        if lacks(&Column::Amount) && lacks(&Column::AmountPaise) {
            missing.push("amount or amount_paise");
        }
        if !missing.is_empty() {
            let missing = missing.join(", ");
            return Err(format!(
                "the header lacks {missing}; rename a column with map THEIRS=OURS"
            ));
        }
        for (position, column) in self.0.iter().enumerate() {
            if let Some(column) = *column
                && self.position(column) != Some(position)
            {
                return Err(format!("the header has {} twice", column.name()));
            }
        }
        Ok(())
    }
}
