//! Which column is which.

use std::collections::HashMap;

use nivaran_domain::{Channel, TransactionStatus};

const REQUIRED: [&str; 5] = ["txn_id", "customer_id", "channel", "initiated_at", "status"];
const OTHERS: [&str; 9] = [
    "amount",
    "amount_paise",
    "status_at",
    "rrn",
    "account_ref",
    "credit_id",
    "risk_score",
    "refunded_rupees",
    "refunded_paise",
];

/// A name without its case, spacing and punctuation.
pub(super) fn fold(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn column_named(folded: &str) -> Option<&'static str> {
    if ["amountrs", "amountinr", "amountrupees"].contains(&folded) {
        return Some("amount");
    }
    REQUIRED.into_iter().chain(OTHERS).find(|name| fold(name) == folded)
}

/// The caller's `THEIRS=OURS` pairs. One word may stand for a column, a status and a channel at once.
#[derive(Default)]
pub(super) struct Renames {
    columns: HashMap<String, &'static str>,
    statuses: HashMap<String, TransactionStatus>,
    channels: HashMap<String, Channel>,
}

impl Renames {
    pub fn add(&mut self, pair: &str) -> Result<(), String> {
        let (theirs, ours) =
            pair.rsplit_once('=').map(|(theirs, ours)| (fold(theirs), ours)).unwrap_or_default();
        let built_in = Self::default();
        if theirs.is_empty() {
            return Err(format!("{pair:?} is not THEIRS=OURS"));
        } else if let Some(column) = column_named(&fold(ours)) {
            self.columns.insert(theirs, column);
        } else if let Some(status) = built_in.status(ours) {
            self.statuses.insert(theirs, status);
        } else if let Some(channel) = built_in.channel(ours) {
            self.channels.insert(theirs, channel);
        } else {
            return Err(format!("{ours:?} is no column, status or channel of ours"));
        }
        Ok(())
    }

    pub fn status(&self, cell: &str) -> Option<TransactionStatus> {
        word(cell, &self.statuses, TransactionStatus::ALL, TransactionStatus::as_str)
    }

    pub fn channel(&self, cell: &str) -> Option<Channel> {
        word(cell, &self.channels, Channel::ALL, Channel::as_str)
    }
}

fn word<T: Copy>(
    cell: &str,
    renamed: &HashMap<String, T>,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Option<T> {
    let folded = fold(cell);
    renamed
        .get(&folded)
        .or_else(|| all.iter().find(|&&value| name(value).chars().filter(|&c| c != '_').eq(folded.chars())))
        .copied()
}

/// A header row: the column of ours, if any, at each position.
#[derive(PartialEq, Eq)]
pub(super) struct Columns(Vec<Option<&'static str>>);

impl Columns {
    pub fn read<'a>(cells: impl Iterator<Item = &'a str>, renames: &Renames) -> Self {
        let names: Vec<_> = cells.map(fold).collect();
        let renamed: Vec<_> = names.iter().map(|name| renames.columns.get(name).copied()).collect();
        // A column that was renamed to one of ours displaces a column that happens to have our name.
        let own = |name| column_named(name).filter(|&column| !renamed.contains(&Some(column)));
        Self(names.iter().zip(&renamed).map(|(name, renamed)| renamed.or_else(|| own(name))).collect())
    }

    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Whether a row of this many cells reaches every column of ours.
    pub fn fit_in(&self, cells: usize) -> bool {
        self.0.iter().skip(cells).all(Option::is_none)
    }

    pub fn known(&self) -> usize {
        self.0.iter().flatten().count()
    }

    pub fn position(&self, column: &str) -> Option<usize> {
        self.0.iter().position(|&name| name == Some(column))
    }

    pub fn check(&self) -> Result<(), String> {
        let mut missing: Vec<_> =
            REQUIRED.into_iter().filter(|column| self.position(column).is_none()).collect();
        if self.position("amount").or(self.position("amount_paise")).is_none() {
            missing.push("amount or amount_paise");
        }
        if !missing.is_empty() {
            return Err(format!(
                "the header lacks {}; rename a column with map THEIRS=OURS",
                missing.join(", ")
            ));
        }
        let twice = self
            .0
            .iter()
            .enumerate()
            .find_map(|(position, &name)| name.filter(|name| self.position(name) != Some(position)));
        twice.map_or(Ok(()), |name| Err(format!("the header has {name} twice")))
    }
}
