//! Notices dates whose day and month a spreadsheet has exchanged.
//!
//! A spreadsheet that expects the month first, given a day-first file, turns 01/02/2026 into a date
//! cell for 2 January, and leaves 15/02/2026 as text. No single cell looks wrong.

use chrono::Datelike;
use nivaran_domain::time::ist_date;

use crate::row::{Fault, Row};

#[derive(Default)]
pub(crate) struct SwappedDates {
    /// The first date cell that would be another day if it were exchanged.
    first_doubtful_line: Option<u64>,
    has_text: bool,
    /// Some cell could not have come about in that way.
    is_ruled_out: bool,
}

impl SwappedDates {
    pub fn observe(&mut self, row: &Row, is_date_cell: bool) {
        let date = ist_date(row.report.initiated_at);
        self.is_ruled_out |= is_date_cell != (date.day() <= 12);
        self.has_text |= !is_date_cell;
        if is_date_cell && date.day() != date.month() {
            self.first_doubtful_line.get_or_insert(row.line);
        }
    }

    /// Ask after the last row.
    pub fn fault(&self) -> Option<Fault> {
        let line = (self.first_doubtful_line).filter(|_| self.has_text && !self.is_ruled_out)?;
        Some(Fault::in_file(
            line,
            "the dates up to the 12th are date cells and the later ones are text, so the \
             spreadsheet may have exchanged day and month; import the file that it was made from",
        ))
    }
}
