//! What to tell the owner of a file whose header does not fit. A likeness between names only
//! suggests a flag, and never maps a column by itself.

use crate::payments::columns::{Column, normalise};
use crate::payments::header::Header;
use crate::payments::options::Options;
use crate::payments::row::quoted_list;

/// Substrings of the names that banks give each column, likeliest first. A column earlier in this
/// list gets the first choice of names.
const LIKENESSES: [(Column, &[&str]); 7] = [
    (Column::Amount, &["amount", "amt"]),
    (Column::InitiatedAt, &["date", "timestamp", "time", "dt"]),
    (Column::InitiatedTime, &["time"]),
    (Column::Status, &["status", "resp", "result", "state"]),
    (Column::Channel, &["channel", "mode", "product", "type"]),
    (
        Column::TxnId,
        &[
            "txnid",
            "transactionid",
            "tranid",
            "utr",
            "ref",
            "rrn",
            "txnno",
        ],
    ),
    (
        Column::CustomerId,
        &[
            "customerid",
            "custid",
            "cif",
            "cust",
            "payer",
            "sender",
            "user",
            "account",
        ],
    ),
];

/// A line that may be the header, but lacks a required column.
pub(crate) struct Misfit<'a> {
    header: &'a Header,
    missing: Vec<Column>,
    /// The file's names that look like a missing column.
    likely: Vec<(Column, &'a str)>,
}

impl<'a> Misfit<'a> {
    pub fn of(header: &'a Header, options: &Options) -> Self {
        let missing = header.missing(options);
        let mut unused: Vec<_> = (header.names.iter().enumerate())
            .filter(|&(position, _)| header.column_at(position).is_none())
            .map(|(_, name)| (normalise(name), name.as_str()))
            .collect();
        let mut likely = Vec::new();
        for (column, parts) in LIKENESSES {
            let is_wanted = match column {
                Column::InitiatedTime => {
                    missing.contains(&Column::InitiatedAt) && !header.has(column)
                }
                _ => missing.contains(&column),
            };
            let position_of = |part: &&str| {
                let alike = (0..unused.len()).filter(|&at| unused[at].0.contains(part));
                alike.min_by_key(|&at| distance_from_payment(&unused[at].0))
            };
            if is_wanted && let Some(position) = parts.iter().find_map(position_of) {
                likely.push((column, unused.remove(position).1));
            }
        }
        Self {
            header,
            missing,
            likely,
        }
    }

    /// How much the line looks like a header. The advice is about the line that scores highest.
    pub fn likeness(&self) -> (usize, usize) {
        let names = self.header.names.iter().filter(|name| !name.is_empty());
        (
            self.header.known_columns().len() + self.likely.len(),
            names.count(),
        )
    }

    pub fn message(&self) -> String {
        let missing: Vec<_> = self.missing.iter().map(|column| column.name()).collect();
        let mut found = self.header.names.clone();
        found.retain(|name| !name.is_empty());
        let flags: Vec<_> = self.missing.iter().map(|&it| self.flags_for(it)).collect();
        format!(
            "the header lacks {}. Its columns are {}. Check these flags, and try: {}",
            missing.join(", "),
            quoted_list(&found),
            flags.join(" ")
        )
    }

    fn flags_for(&self, column: Column) -> String {
        let mapped = |wanted| {
            let &(_, name) = self.likely.iter().find(|(column, _)| *column == wanted)?;
            let is_paise = wanted == Column::Amount && normalise(name).contains("pais");
            let in_paise = is_paise.then_some(Column::AmountPaise);
            Some(map_flag(name, in_paise.unwrap_or(wanted)))
        };
        match (column, mapped(column), mapped(Column::InitiatedTime)) {
            (Column::InitiatedAt, Some(date), Some(time)) => format!("{date} {time}"),
            (_, Some(flag), _) => flag,
            (Column::Channel | Column::Status, None, _) => {
                format!("--set {}=VALUE", column.name())
            }
            _ => map_flag("COLUMN", column),
        }
    }
}

/// Lower is likelier to be the payment's own column: `Txn Amt`, then `Amount`, then `Fee Amount`.
fn distance_from_payment(name: &str) -> u8 {
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    if has(&[
        "fee", "bal", "charge", "tax", "gst", "settle", "refund", "value",
    ]) {
        2
    } else {
        u8::from(!has(&["txn", "tran"]))
    }
}

/// A `--map` flag that is safe to paste into a shell. Names are compared without punctuation, so
/// that is left out.
pub(crate) fn map_flag(name: &str, column: Column) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join(" ").chars().take(200).collect();
    format!("--map '{name}={}'", column.name())
}
