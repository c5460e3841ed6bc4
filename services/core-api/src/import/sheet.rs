//! Finds a file's header and separator, and yields its rows with their line numbers.

use std::cell::Cell;
use std::fs::File;
use std::io::{BufRead, BufReader, Chain, Cursor, Read};
use std::rc::Rc;

use csv::{ReaderBuilder, StringRecord};
use nivaran_store::imports::Line;

use super::Fault;
use super::cells::Cells;
use super::columns::{Columns, Renames};
use super::text::Text;

const SEPARATORS: [u8; 4] = *b",;\t|";
const MAX_TITLE_LINES: u64 = 100;
/// Follows the file. If it does not come out as a row of its own, a quotation mark was left open.
const END: &str = "\n\u{1}end of file\n";

pub(super) struct Sheet {
    reader: csv::Reader<Chain<BufReader<Text>, Cursor<&'static str>>>,
    row_bytes: Rc<Cell<usize>>,
    record: StringRecord,
    separator: char,
    header_line: u64,
    columns: Columns,
    renames: Renames,
    ended: bool,
}

fn reader<R: Read>(separator: u8, text: R) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text)
}

impl Sheet {
    pub fn open(file: File, renames: Renames) -> Result<Self, Fault> {
        let text = Text::open(file).map_err(|error| Fault::in_file(1, error.to_string()))?;
        let row_bytes = text.row_bytes.clone();
        let mut text = BufReader::new(text);
        // Line by line, since a title may hold a stray quotation mark.
        let mut nearest: Option<(u64, Columns)> = None;
        for header_line in 1..=MAX_TITLE_LINES {
            let mut line = String::new();
            if text.read_line(&mut line).map_err(|error| Fault::in_file(header_line, error.to_string()))? == 0
            {
                break;
            }
            let split = |separator| {
                let record = reader(separator, line.as_bytes()).records().next()?.ok()?;
                Some((separator, Columns::read(record.iter(), &renames)))
            };
            let Some((separator, columns)) =
                SEPARATORS.into_iter().filter_map(split).max_by_key(|(_, columns)| columns.known())
            else {
                continue;
            };
            if columns.check().is_ok() {
                let reader = reader(separator, text.chain(Cursor::new(END)));
                let (record, separator) = (StringRecord::new(), separator.into());
                return Ok(Self {
                    reader,
                    row_bytes,
                    record,
                    separator,
                    header_line,
                    columns,
                    renames,
                    ended: false,
                });
            }
            if columns.known() > nearest.as_ref().map_or(0, |(_, nearest)| nearest.known()) {
                nearest = Some((header_line, columns));
            }
        }
        Err(match nearest.and_then(|(line, columns)| Some((line, columns.check().err()?))) {
            Some((line, cause)) => Fault::in_file(line, cause),
            None => Fault::in_file(
                1,
                "there is no header that names txn_id, customer_id, channel, amount, initiated_at and status",
            ),
        })
    }

    /// The next row's line number, or `None` at the end.
    fn advance(&mut self) -> Result<Option<u64>, Fault> {
        self.row_bytes.set(0);
        let next_line = self.header_line + self.reader.position().line();
        if !self
            .reader
            .read_record(&mut self.record)
            .map_err(|error| Fault::in_file(next_line, error.to_string()))?
        {
            return Ok(None);
        }
        // The reader passes over blank lines without a word, so count back from where the row ended.
        let breaks = self.record.as_slice().matches('\n').count() as u64;
        let line = (self.header_line + self.reader.position().line() - 1 - breaks).max(next_line);
        let swallowed_a_row = |cell: &str| {
            cell.lines().skip(1).any(|line| line.matches(self.separator).count() + 1 >= self.columns.width())
        };
        if breaks > 0 && self.record.iter().any(|cell| cell.ends_with(END) || swallowed_a_row(cell)) {
            return Err(Fault::in_file(
                line,
                "a quotation mark is left open, and swallows the lines after it",
            ));
        }
        Ok(Some(line))
    }

    /// A blank row, a rule, or the header again after a page break.
    fn is_decoration(&self) -> bool {
        let text = self.record.as_slice();
        let may_be_header = || {
            self.columns
                .position("initiated_at")
                .and_then(|at| self.record.get(at))
                .is_some_and(|cell| !cell.contains(|c: char| c.is_ascii_digit()))
        };
        text == END.trim()
            || text.chars().all(|c| c.is_whitespace() || "-=_+*~:|─═\u{1a}".contains(c))
            || (may_be_header() && Columns::read(self.record.iter(), &self.renames) == self.columns)
    }
}

impl Iterator for Sheet {
    type Item = Result<Line, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.ended {
            match self.advance() {
                Ok(None) => self.ended = true,
                Ok(Some(_)) if self.is_decoration() => {}
                Ok(Some(line)) => {
                    return Some(
                        Cells { line, record: &self.record, columns: &self.columns, renames: &self.renames }
                            .read(),
                    );
                }
                Err(fault) => {
                    self.ended = true;
                    return Some(Err(fault));
                }
            }
        }
        None
    }
}
