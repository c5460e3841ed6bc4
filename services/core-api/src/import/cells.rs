//! One row as a report. The bank's rules judge it afterwards, as they judge a `PUT`.

use chrono::{DateTime, Utc};
use csv::StringRecord;
use nivaran_domain::money::{parse_grouped, parse_rupees};
use nivaran_domain::time::{ist_date, ist_midnight};
use nivaran_domain::{Channel, Paise, Report, TransactionStatus, TxnId};
use nivaran_store::imports::Line;

use super::Fault;
use super::columns::{Columns, Renames, fold};
use super::dates::{self, DateFault};

pub(super) struct Cells<'a> {
    pub line: u64,
    pub record: &'a StringRecord,
    pub columns: &'a Columns,
    pub renames: &'a Renames,
}

impl Cells<'_> {
    pub fn read(&self) -> Result<Line, Fault> {
        let (cells, width) = (self.record.len(), self.columns.width());
        if cells > width {
            let cause = format!(
                "it has {cells} cells and the header {width}; an amount with commas needs quotation marks"
            );
            return Err(Fault::in_line(self.line, "row", cause));
        }
        if !self.columns.fit_in(cells) {
            let cause =
                format!("it has {cells} cells and the header {width}; the file may have been cut off");
            return Err(Fault::in_line(self.line, "row", cause));
        }
        let txn_id = TxnId::from(self.required("txn_id", Self::id)?);
        if let Err(nivaran_domain::Refusal::Invalid { field, message }) =
            nivaran_domain::check_txn_id(&txn_id)
        {
            return Err(self.fault(field, txn_id.as_str(), &message));
        }
        // The dates come first, so that no other fault on a line can hide that the file is month first.
        let (initiated_at, status_at) = (self.required("initiated_at", Self::time)?, self.time("status_at")?);
        let day_only = status_at.is_some_and(|at| at == ist_midnight(ist_date(at)));
        let report = Report {
            customer_id: self.required("customer_id", Self::id)?.into(),
            channel: self.required("channel", Self::channel)?,
            amount_paise: self
                .money("amount", "amount_paise")?
                .ok_or_else(|| Fault::in_line(self.line, "amount", "it is empty"))?,
            initiated_at,
            status: self.required("status", Self::status)?,
            status_at,
            rrn: self.id("rrn")?,
            account_ref: self.id("account_ref")?,
            credit_id: self.id("credit_id")?.map(Into::into),
            risk_score: self.parsed("risk_score", |cell| {
                whole(cell).parse().map_err(|_| "it must be a whole number from 0 to 100")
            })?,
            refunded_paise: self.money("refunded_rupees", "refunded_paise")?,
        };
        Ok(Line { number: self.line.cast_signed(), txn_id, report, day_only })
    }

    fn fault(&self, field: &'static str, cell: &str, cause: &str) -> Fault {
        let shown: String = cell.chars().take(40).collect();
        Fault::in_line(self.line, field, format!("{shown:?}: {cause}"))
    }

    /// A cell without its padding, or the marks that keep a spreadsheet from reading it as a number.
    fn cell(&self, column: &'static str) -> Result<Option<&str>, Fault> {
        let cell =
            self.columns.position(column).and_then(|position| self.record.get(position)).unwrap_or_default();
        let cell = cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
        // After padding, the reader does not see a quotation mark as one.
        let cell = cell
            .strip_prefix("=\"")
            .or(cell.strip_prefix('"'))
            .and_then(|cell| cell.strip_suffix('"'))
            .unwrap_or(cell);
        let cell = cell
            .strip_prefix('\'')
            .filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            .unwrap_or(cell)
            .trim();
        if cell.contains(['\0', '\u{fffd}']) {
            return Err(self.fault(column, cell, "it holds bytes that are not text"));
        }
        Ok(Some(cell).filter(|cell| !cell.is_empty()))
    }

    fn parsed<T>(
        &self,
        column: &'static str,
        parse: impl Fn(&str) -> Result<T, &'static str>,
    ) -> Result<Option<T>, Fault> {
        self.cell(column)?
            .map(|cell| parse(cell).map_err(|cause| self.fault(column, cell, cause)))
            .transpose()
    }

    fn required<T>(
        &self,
        column: &'static str,
        read: fn(&Self, &'static str) -> Result<Option<T>, Fault>,
    ) -> Result<T, Fault> {
        read(self, column)?.ok_or_else(|| Fault::in_line(self.line, column, "it is empty"))
    }

    fn id(&self, column: &'static str) -> Result<Option<String>, Fault> {
        self.parsed(column, |cell| {
            let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
            let scientific = cell.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
                let fractional = mantissa
                    .split_once(['.', ','])
                    .is_some_and(|(unit, rest)| unit.len() == 1 && digits(unit) && digits(rest));
                match exponent.strip_prefix('+') {
                    Some(exponent) => digits(exponent) && (fractional || digits(mantissa)),
                    None => digits(exponent) && fractional,
                }
            });
            match cell.len() {
                _ if scientific => Err("a spreadsheet has rounded this id; export the column as text"),
                513.. => Err("it is too long"),
                _ => Ok(cell.to_owned()),
            }
        })
    }

    fn channel(&self, column: &'static str) -> Result<Option<Channel>, Fault> {
        self.parsed(column, |cell| {
            self.renames.channel(cell).ok_or_else(|| match fold(cell).as_str() {
                "upi" => "it may be upi_p2p or upi_p2m, whose deadlines differ; say which with map",
                _ => "it is no channel of ours; rename it with map THEIRS=OURS",
            })
        })
    }

    fn status(&self, column: &'static str) -> Result<Option<TransactionStatus>, Fault> {
        self.parsed(column, |cell| {
            self.renames.status(cell).ok_or_else(|| match fold(cell).as_str() {
                "failed" => "it may be failed_debited or failed_not_debited; say which with map",
                _ => "it is not pending, succeeded, failed_not_debited, failed_debited or reversed; rename it with map THEIRS=OURS",
            })
        })
    }

    /// An amount that the file may give in rupees, in paise, or in both.
    fn money(&self, rupees_column: &'static str, paise_column: &'static str) -> Result<Option<Paise>, Fault> {
        let in_paise = self.parsed(paise_column, |cell| {
            parse_grouped(whole(cell)).map(Paise).map_err(|_| "it is not a whole number of paise")
        })?;
        match (self.parsed(rupees_column, parse_rupees)?, in_paise) {
            (Some(in_rupees), Some(in_paise)) if in_rupees != in_paise => Err(Fault::in_line(
                self.line,
                rupees_column,
                format!("it does not agree with {paise_column}"),
            )),
            (in_rupees, in_paise) => Ok(in_rupees.or(in_paise)),
        }
    }

    fn time(&self, column: &'static str) -> Result<Option<DateTime<Utc>>, Fault> {
        let explain = |cell, fault| match fault {
            DateFault::Unreadable => self.fault(column, cell, "it is not a date such as 15/01/2026 14:30"),
            // 01/02/2026 on another line would be misread without a sound.
            DateFault::MonthFirst => Fault {
                whole_file: true,
                ..self.fault(column, cell, "the file seems to put the month first; dates must be day first")
            },
        };
        self.cell(column)?.map(|cell| dates::parse(cell).map_err(|fault| explain(cell, fault))).transpose()
    }
}

/// A whole number without the `.00` that a spreadsheet adds.
fn whole(cell: &str) -> &str {
    cell.split_once('.')
        .filter(|(_, fraction)| fraction.bytes().all(|byte| byte == b'0'))
        .map_or(cell, |(whole, _)| whole)
}
