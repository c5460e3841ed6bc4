//! Reads one row's cells as a `PaymentUpdate`. `decide` checks it afterwards, as it does a `PUT`.

use chrono::{DateTime, Utc};
use csv::StringRecord;
use nivaran_domain::money::{parse_grouped, parse_rupees};
use nivaran_domain::{
    Channel, Paise, PaymentStatus, PaymentUpdate, Refusal, TxnId, check_txn_id, mask_cards,
};

use crate::payments::columns::{Column, normalise};
use crate::payments::dates::{self, DateFault, is_midnight};
use crate::payments::header::Header;
use crate::payments::ids::{self, is_scientific_notation};
use crate::payments::options::Options;
use crate::payments::row::{Fault, Row, quoted};

/// A cell's value, which is `None` if the cell is empty or the file has no such column.
type CellResult<T> = Result<Option<T>, Fault>;

pub(crate) struct Cells<'a> {
    pub line: u64,
    pub record: &'a StringRecord,
    pub header: &'a Header,
    pub options: &'a Options,
}

/// Refuses a `set` value that would be a fault on every line.
pub fn check_constants(options: &Options) -> Result<(), String> {
    let no_cells = Cells {
        line: 0,
        record: &StringRecord::new(),
        header: &Header::read([].into_iter(), options),
        options,
    };
    for &(column, _) in &options.constants {
        no_cells
            .check(column)
            .map_err(|fault| format!("{}: {}", fault.field, fault.message))?;
    }
    Ok(())
}

impl Cells<'_> {
    pub fn read(&self) -> Result<Row, Fault> {
        let txn_id = TxnId::from(self.required(Column::TxnId, Self::id)?);
        if let Err(Refusal::Invalid { message, .. }) = check_txn_id(&txn_id) {
            return Err(self.fault(Column::TxnId, txn_id.as_str(), &message));
        }
        // The dates come first, so that no other fault on a line can hide that the file is month
        // first.
        let initiated_at = self.required(Column::InitiatedAt, Self::time)?;
        let status_at = self.time(Column::StatusAt)?;
        let report = PaymentUpdate {
            customer_id: self.required(Column::CustomerId, Self::id)?.into(),
            channel: self.required(Column::Channel, Self::channel)?,
            amount_paise: self
                .money(Column::Amount, Column::AmountPaise)?
                .ok_or_else(|| self.empty(Column::Amount))?,
            initiated_at,
            status: self.required(Column::Status, Self::status)?,
            status_at,
            // Masked here already, since a row is staged and previewed before it is decided.
            rrn: self.id(Column::Rrn)?.map(|rrn| mask_cards(&rrn).into()),
            account_ref: self.id(Column::AccountRef)?,
            credit_id: self.id(Column::CreditId)?.map(Into::into),
            risk_score: self.risk_score()?,
            refunded_paise: self.money(Column::RefundedRupees, Column::RefundedPaise)?,
            compensation_paid_paise: self.money(
                Column::CompensationPaidRupees,
                Column::CompensationPaidPaise,
            )?,
        };
        Ok(Row {
            line: self.line,
            txn_id,
            report,
            day_only: status_at.is_some_and(is_midnight),
        })
    }

    /// Whether one column can be read.
    pub fn check(&self, column: Column) -> Result<(), Fault> {
        match column {
            Column::Channel => self.channel(column).map(drop),
            Column::Status => self.status(column).map(drop),
            Column::InitiatedAt | Column::StatusAt => self.time(column).map(drop),
            Column::RiskScore => self.risk_score().map(drop),
            _ => self.text(column).map(drop),
        }
    }

    /// The line's status or channel code, if it is recognised only through a `*=` mapping.
    pub fn defaulted(&self, column: Column) -> Option<&str> {
        let Options {
            statuses, channels, ..
        } = self.options;
        let cell = || self.text(column).ok().flatten();
        match column {
            Column::Status if statuses.default.is_some() => {
                cell().filter(|cell| statuses.look_up(cell, PaymentStatus::ALL).is_none())
            }
            Column::Channel if channels.default.is_some() => {
                cell().filter(|cell| channels.look_up(cell, Channel::ALL).is_none())
            }
            _ => None,
        }
    }

    fn fault(&self, column: Column, cell: &str, cause: &str) -> Fault {
        let message = format!("{}: {cause}", quoted(cell));
        Fault::in_line(self.line, column.name(), message)
    }

    fn empty(&self, column: Column) -> Fault {
        Fault::in_line(self.line, column.name(), "it is empty")
    }

    /// Where the file has the column twice, the cells that are filled must agree.
    pub fn text(&self, column: Column) -> CellResult<&str> {
        let mut filled = (self.header.positions(column))
            .filter_map(|position| self.record.get(position))
            .chain(self.options.constant(column))
            .map(without_wrapping)
            .filter(|cell| !cell.is_empty());
        let Some(cell) = filled.next() else {
            return Ok(None);
        };
        let is_same_amount = |other| {
            column.is_money() && parse_rupees(other).is_ok_and(|it| parse_rupees(cell) == Ok(it))
        };
        if let Some(other) = filled.find(|&other| other != cell && !is_same_amount(other)) {
            let cause = format!("a second column for it has {}", quoted(other));
            return Err(self.fault(column, cell, &cause));
        }
        if cell.contains(['\0', '\u{fffd}']) {
            return Err(self.fault(column, cell, "it holds bytes that are not text"));
        }
        Ok(Some(cell))
    }

    fn parsed<T>(
        &self,
        column: Column,
        parse: impl Fn(&str) -> Result<T, &'static str>,
    ) -> CellResult<T> {
        let Some(cell) = self.text(column)? else {
            return Ok(None);
        };
        parse(cell)
            .map(Some)
            .map_err(|cause| self.fault(column, cell, cause))
    }

    fn required<T>(
        &self,
        column: Column,
        read: fn(&Self, Column) -> CellResult<T>,
    ) -> Result<T, Fault> {
        read(self, column)?.ok_or_else(|| self.empty(column))
    }

    fn id(&self, column: Column) -> CellResult<String> {
        self.parsed(column, |cell| ids::read(cell, column))
    }

    fn channel(&self, column: Column) -> CellResult<Channel> {
        self.parsed(column, |cell| {
            let codes = &self.options.channels;
            (codes.look_up(cell, Channel::ALL).or(codes.default)).ok_or_else(|| {
                match normalise(cell).as_str() {
                    "upi" => {
                        "it may be upi_p2p or upi_p2m, whose deadlines differ; say which with map"
                    }
                    _ => "it is no channel of ours; rename it with map THEIRS=OURS",
                }
            })
        })
    }

    fn status(&self, column: Column) -> CellResult<PaymentStatus> {
        self.parsed(column, |cell| {
            let codes = &self.options.statuses;
            (codes.look_up(cell, PaymentStatus::ALL).or(codes.default)).ok_or_else(|| {
                match normalise(cell).as_str() {
                    "failed" => {
                        "it may be failed_debited or failed_not_debited; say which with map"
                    }
                    _ => {
                        "it is not pending, succeeded, failed_not_debited, failed_debited or \
                    reversed; rename it with map THEIRS=OURS"
                    }
                }
            })
        })
    }

    fn risk_score(&self) -> CellResult<i16> {
        self.parsed(Column::RiskScore, |cell| {
            without_zero_fraction(cell)
                .parse()
                .map_err(|_| "it must be a whole number from 0 to 100")
        })
    }

    /// An amount that the file may give in rupees, in paise, or in both.
    fn money(&self, rupees_column: Column, paise_column: Column) -> CellResult<Paise> {
        let in_paise = self.parsed(paise_column, |cell| {
            parse_grouped(without_zero_fraction(cell))
                .map(Paise)
                .map_err(|_| "it is not a whole number of paise")
        })?;
        let in_rupees = self.parsed(rupees_column, |cell| {
            if is_scientific_notation(cell) {
                return Err("a spreadsheet may have rounded this amount; export it in full");
            }
            parse_rupees(cell)
        })?;
        if in_rupees.is_some() && in_paise.is_some() && in_rupees != in_paise {
            let cause = format!("it does not agree with {}", paise_column.name());
            return Err(Fault::in_line(self.line, rupees_column.name(), cause));
        }
        Ok(in_rupees.or(in_paise))
    }

    fn time(&self, column: Column) -> CellResult<DateTime<Utc>> {
        let Some(cell) = self.text(column)? else {
            return Ok(None);
        };
        let time_column = match column {
            Column::InitiatedAt => Column::InitiatedTime,
            _ => Column::StatusTime,
        };
        let time = self.text(time_column)?;
        let format = self.options.date_format.as_ref();
        let read = dates::parse(cell, time, format).or_else(|fault| {
            // A column that only happens to be called `status_time` may hold something else.
            let is_mapped = self.options.columns.values().any(|&to| to == time_column);
            let alone = dates::parse(cell, None, format).ok();
            alone
                .filter(|&at| !is_mapped && !is_midnight(at))
                .ok_or(fault)
        });
        read.map(Some).map_err(|fault| {
            let cause = fault.cause(format.is_some());
            match fault {
                DateFault::Unreadable => self.fault(column, cell, cause),
                DateFault::UnreadableTime | DateFault::TwoTimes => {
                    self.fault(time_column, time.unwrap_or_default(), cause)
                }
                // In such a file, 01/02/2026 on another line would be read as the wrong day, with
                // no error.
                DateFault::MonthFirst => self.fault(column, cell, cause).for_whole_file(),
            }
        })
    }
}

/// A cell without its padding, or the marks that keep a spreadsheet from reading it as a number:
/// `="007"`, `'007` and `'007'` all become `007`.
fn without_wrapping(cell: &str) -> &str {
    let mut cell =
        cell.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}');
    // The CSV reader leaves quotation marks in place when padding stands before them.
    if let Some(opened) = cell.strip_prefix("=\"").or(cell.strip_prefix('"'))
        && let Some(inside) = opened.strip_suffix('"')
    {
        cell = inside;
    }
    if let Some(marked) = cell.strip_prefix('\'') {
        cell = marked.strip_suffix('\'').unwrap_or(marked);
    }
    cell.trim()
}

/// A whole number without the `.00` that a spreadsheet adds.
fn without_zero_fraction(cell: &str) -> &str {
    match cell.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|byte| byte == b'0') => whole,
        _ => cell,
    }
}
