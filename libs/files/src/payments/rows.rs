//! A file's payments, in order, each as a checked row or a fault.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek};

use crate::{FileKind, decode_file};
use chrono::NaiveDate;
use csv::StringRecord;

use crate::payments::cells::Cells;
use crate::payments::columns::{Column, is_digits};
use crate::payments::day_order::DayOrder;
use crate::payments::options::Options;
use crate::payments::records::{Layout, Records, SEPARATORS};
use crate::payments::row::{Fault, Row, Warning};
use crate::payments::warnings::Warnings;
use crate::payments::workbook;

/// How many lines show whether the file's lines end in a separator.
const SAMPLED_LINES: usize = 20;

/// An iterator over a file's rows. It ends after a fault that makes the rest unreadable.
pub struct Rows {
    /// `None` once there is nothing more to read.
    reader: Option<Reader>,
    /// Yielded after the last row.
    final_fault: Option<Fault>,
    warnings: Warnings,
}

struct Reader {
    records: Records,
    options: Options,
    origin: Origin,
    day_order: DayOrder,
    /// The lines that `sample` has read ahead, and that are still to be yielded.
    sampled: VecDeque<Result<(u64, StringRecord), Fault>>,
    record: StringRecord,
}

enum Origin {
    /// Every line has `surplus` blank cells more than the header.
    Text {
        surplus: usize,
    },
    Workbook,
}

impl Rows {
    /// Reads a workbook or a text, whichever the file is. An `Err` is our failure, not the file's.
    /// `today` helps to tell whether a date such as `12/01/2026` may have its month first.
    ///
    /// For a workbook, `main` must begin with
    /// [`parse_workbook_if_asked`](crate::payments::parse_workbook_if_asked).
    pub fn of_file(mut file: File, options: Options, today: NaiveDate) -> io::Result<Self> {
        if !FileKind::read(&mut file)?.is_some_and(workbook::may_be_workbook) {
            return Ok(Self::of_text(file, options, today));
        }
        let (choice, csv) = match workbook::PARSER.run(&options, file) {
            Ok(converted) => converted,
            Err(crate::isolation::Error::NotRun(error)) => return Err(error),
            Err(refused) => return Ok(Self::new(Err(Fault::in_file(1, refused.to_string())))),
        };
        let records = Records::open(csv, b",", &options).map_err(|no_header| {
            let Fault { line, message, .. } = no_header.fault;
            match choice.describe() {
                Some(choice) => Fault::in_file(line, format!("{choice}. In it, {message}")),
                None => Fault::in_file(line, message),
            }
        });
        let reader = records.and_then(|it| Reader::new(it, options, Origin::Workbook, today));
        let mut rows = Self::new(reader);
        if let Some(choice) = choice.describe() {
            rows.warnings.add(1, "file", choice);
        }
        Ok(rows)
    }

    /// Reads CSV and its like. `sheet` is ignored, so that one profile serves a source's files of
    /// both kinds.
    pub fn of_text(file: impl Read + Seek + 'static, options: Options, today: NaiveDate) -> Self {
        let open = || {
            let text =
                decode_file(file, "CSV").map_err(|error| Fault::in_file(1, error.to_string()))?;
            let records = Records::open(text, &SEPARATORS, &options).map_err(|it| it.fault)?;
            let mut reader = Reader::new(records, options, Origin::Text { surplus: 0 }, today)?;
            reader.sample();
            Ok(reader)
        };
        Self::new(open())
    }

    fn new(opened: Result<Reader, Fault>) -> Self {
        Self {
            final_fault: opened.as_ref().err().cloned(),
            reader: opened.ok(),
            warnings: Warnings::default(),
        }
    }

    /// The warnings about the rows read so far, in line order.
    pub fn into_warnings(self) -> Vec<Warning> {
        self.warnings.finish()
    }
}

impl Iterator for Rows {
    type Item = Result<Row, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(reader) = &mut self.reader {
            self.final_fault = match reader.advance() {
                Ok(Some(line)) => match reader.read_row(line, &mut self.warnings) {
                    Some(row) => return Some(row),
                    None => continue,
                },
                Ok(None) => reader.day_order.fault(),
                Err(fault) => Some(fault),
            };
            self.reader = None;
        }
        self.final_fault.take().map(Err)
    }
}

impl Reader {
    fn new(
        records: Records,
        options: Options,
        origin: Origin,
        today: NaiveDate,
    ) -> Result<Self, Fault> {
        if let Some(column) = records.layout.header.also_set(&options) {
            let cause = format!(
                "the file has a column for {}, so it cannot be set too; rename its values with map",
                column.name()
            );
            return Err(Fault::in_file(records.layout.header_line, cause));
        }
        Ok(Self {
            records,
            options,
            day_order: DayOrder::new(matches!(origin, Origin::Workbook), today),
            origin,
            sampled: VecDeque::new(),
            record: StringRecord::new(),
        })
    }

    /// Learns whether every line ends in a separator. One such line among others is no evidence: a
    /// comma inside one of its cells would look the same.
    fn sample(&mut self) {
        let mut least_surplus = None;
        while self.sampled.len() < SAMPLED_LINES && self.sampled.back().is_none_or(Result::is_ok) {
            let mut record = StringRecord::new();
            let Some(line) = self.records.read(&mut record).transpose() else {
                break;
            };
            let cells = cells_of(0, &record, &self.records, &self.options);
            if !cells.is_decoration()
                && cells.footer(false).is_none()
                && let Some(surplus) = record.len().checked_sub(cells.header.width())
            {
                least_surplus = Some(surplus.min(least_surplus.unwrap_or(surplus)));
            }
            self.sampled.push_back(line.map(|line| (line, record)));
        }
        self.origin = Origin::Text {
            surplus: least_surplus.unwrap_or(0),
        };
    }

    /// Moves to the next record, and returns its line, or `None` at the end.
    fn advance(&mut self) -> Result<Option<u64>, Fault> {
        let Some(sampled) = self.sampled.pop_front() else {
            return self.records.read(&mut self.record);
        };
        let (line, record) = sampled?;
        self.record = record;
        Ok(Some(line))
    }

    /// `None` if the current record is no payment.
    fn read_row(&mut self, line: u64, warnings: &mut Warnings) -> Option<Result<Row, Fault>> {
        let cells = cells_of(line, &self.record, &self.records, &self.options);
        if cells.is_decoration() {
            return None;
        }
        if let Some(footer) = cells.footer(matches!(self.origin, Origin::Workbook)) {
            warnings.add_footer(line, footer);
            return None;
        }
        // A workbook's cells cannot slip into the next column.
        if let Origin::Text { surplus } = self.origin
            && let Err(cause) = check_width(&self.record, &self.records.layout, surplus)
        {
            return Some(Err(Fault::in_line(line, "row", cause)));
        }
        self.day_order.observe(&cells);
        let row = cells.read();
        if let Ok(row) = &row {
            warnings.observe(&cells, row);
        }
        Some(row)
    }
}

fn cells_of<'a>(
    line: u64,
    record: &'a StringRecord,
    records: &'a Records,
    options: &'a Options,
) -> Cells<'a> {
    Cells {
        line,
        record,
        header: &records.layout.header,
        options,
    }
}

fn check_width(record: &StringRecord, layout: &Layout, surplus: usize) -> Result<(), String> {
    const NEEDS_QUOTES: &str = "an amount with commas needs quotation marks";
    let cells = record.len();
    let width = layout.header.width();
    let ends_in_separator =
        cells <= width + surplus && record.iter().skip(width).all(|cell| cell.trim().is_empty());
    let advice = if cells > width && !ends_in_separator {
        NEEDS_QUOTES
    } else if !layout.header.fits_in(cells) {
        "the file may have been cut off"
    } else if may_have_split_amount(record, layout) {
        if cells <= width {
            return Err(format!(
                "its amount may run on into a column with no name; {NEEDS_QUOTES}"
            ));
        }
        NEEDS_QUOTES
    } else {
        return Ok(());
    };
    Err(format!(
        "it has {cells} cells and the header {width}; {advice}"
    ))
}

/// Whether an amount and the cells after it could be the groups of `1,450` or `1,47,418.35`, in a
/// line that has room for them: it has a cell too many, or the header ends in a separator.
fn may_have_split_amount(record: &StringRecord, layout: &Layout) -> bool {
    let digits_at = |position: usize| {
        let cell = record.get(position).unwrap_or_default();
        let whole = cell.split('.').next().unwrap_or_default();
        if is_digits(whole) { whole.len() } else { 0 }
    };
    let is_split = |&(position, column): &(usize, Column)| {
        // Skip a currency prefix such as `Rs.`.
        let cell = record.get(position).unwrap_or_default();
        let first_group = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
        let last_group = (position + 1..).find(|&next| digits_at(next) != 2);
        column.is_money()
            && is_digits(first_group)
            && first_group.len() <= 3
            && last_group.is_some_and(|last| digits_at(last) == 3)
    };
    let last_name = layout.header.names.get(record.len().saturating_sub(1));
    let has_room = record.len() > layout.header.width()
        || (last_name.is_some_and(String::is_empty) && record.iter().next_back() != Some(""));
    layout.separator == b',' && has_room && layout.header.known_columns().iter().any(is_split)
}
