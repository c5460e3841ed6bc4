//! Gathers what was passed over or assumed while a file was read.

use std::collections::BTreeMap;

use crate::payments::advice::map_flag;
use crate::payments::cells::Cells;
use crate::payments::columns::{Column, is_digits, normalise};
use crate::payments::dates::{is_midnight, is_time_of_day};
use crate::payments::ids::RRN_DIGITS;
use crate::payments::row::{Row, Warning, quoted};

const LISTED_FOOTERS: u64 = 10;
const LISTED_CODES: usize = 50;

#[derive(Default)]
pub(crate) struct Warnings {
    listed: Vec<Warning>,
    footers: u64,
    last_footer_line: u64,
    /// By column and code.
    defaulted: BTreeMap<(&'static str, String), Defaulted>,
    has_seen_a_row: bool,
    has_seen_a_short_rrn: bool,
}

/// The lines on which one code fell to the default.
struct Defaulted {
    first_line: u64,
    lines: u64,
    meaning: &'static str,
}

impl Warnings {
    pub fn add(&mut self, line: u64, field: &'static str, message: String) {
        self.listed.push(Warning {
            line,
            field,
            message,
        });
    }

    pub fn add_footer(&mut self, line: u64, first_cell: &str) {
        self.footers += 1;
        self.last_footer_line = line;
        if self.footers <= LISTED_FOOTERS {
            let message = format!("{} was passed over as a footer", quoted(first_cell));
            self.add(line, "row", message);
        }
    }

    pub fn observe(&mut self, cells: &Cells<'_>, row: &Row) {
        self.count_default(cells, Column::Status, row.report.status.into());
        self.count_default(cells, Column::Channel, row.report.channel.into());
        self.look_for_short_rrn(row);
        if !self.has_seen_a_row {
            self.has_seen_a_row = true;
            self.look_for_unused_times(cells, row);
        }
    }

    /// Warns once of an RRN that is up to three digits short. A shorter one is another kind of id.
    fn look_for_short_rrn(&mut self, row: &Row) {
        let rrn = row.report.rrn.as_deref().unwrap_or_default();
        let is_short = (RRN_DIGITS - 3..RRN_DIGITS).contains(&rrn.len()) && is_digits(rrn);
        if is_short && !std::mem::replace(&mut self.has_seen_a_short_rrn, true) {
            let message = format!(
                "{} has fewer than {RRN_DIGITS} digits; if a spreadsheet has dropped the column's \
                 leading zeros, export it as text and import it again",
                quoted(rrn)
            );
            self.add(row.line, Column::Rrn.name(), message);
        }
    }

    fn count_default(&mut self, cells: &Cells<'_>, column: Column, meaning: &'static str) {
        let Some(code) = cells.defaulted(column) else {
            return;
        };
        let mut key = (column.name(), quoted(code));
        if self.defaulted.len() >= LISTED_CODES && !self.defaulted.contains_key(&key) {
            key.1 = "other codes".into();
        }
        let first = Defaulted {
            first_line: cells.line,
            lines: 0,
            meaning,
        };
        self.defaulted.entry(key).or_insert(first).lines += 1;
    }

    fn look_for_unused_times(&mut self, cells: &Cells<'_>, row: &Row) {
        let is_given = |it| cells.header.has(it) || cells.options.constant(it).is_some();
        if is_given(Column::StatusTime) && !is_given(Column::StatusAt) {
            let message = "it was not read, since there is no status_at for it to join";
            self.add(cells.line, Column::StatusTime.name(), message.into());
        }
        if !is_midnight(row.report.initiated_at) || is_given(Column::InitiatedTime) {
            return;
        }
        let mut named_cells = cells.header.names.iter().zip(cells.record).enumerate();
        let times = named_cells.find(|&(position, (name, cell))| {
            // Six digits could as well be a code.
            let is_plain = !is_digits(cell.trim()) || normalise(name).contains("time");
            cells.header.column_at(position).is_none() && is_plain && is_time_of_day(cell)
        });
        if let Some((_, (name, _))) = times {
            let message = format!(
                "it has no time of day, so it is read as midnight, though the column {} has times. \
                 To join them: {}",
                quoted(name),
                map_flag(name, Column::InitiatedTime)
            );
            self.add(cells.line, Column::InitiatedAt.name(), message);
        }
    }

    pub fn finish(mut self) -> Vec<Warning> {
        if self.footers > LISTED_FOOTERS {
            let more = self.footers - LISTED_FOOTERS;
            let message = format!("{more} more footers, up to this one, were passed over");
            self.add(self.last_footer_line, "row", message);
        }
        for ((field, code), defaulted) in std::mem::take(&mut self.defaulted) {
            let (lines, meaning) = (defaulted.lines, defaulted.meaning);
            let message = format!("{code} took the default, {meaning}; lines like it: {lines}");
            self.add(defaulted.first_line, field, message);
        }
        self.listed.sort_by_key(|warning| warning.line);
        self.listed
    }
}
