//! Finds a file's header and separator, and yields its rows with their line numbers.

use std::io::{BufRead, BufReader, Chain, Cursor, Read, Seek, Take};

use csv::{ReaderBuilder, StringRecord};
use nivaran_text::decode_file;

use crate::cells::Cells;
use crate::columns::{Column, Header, Renames};
use crate::row::{Fault, Row};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// As many as a sheet has in Excel, which may save them all.
const MAX_COLUMNS: usize = 16_384;
const MAX_TITLE_LINES: u64 = 100;
/// How much may be read for one row: 1 MiB, and the 8 KiB that the CSV reader reads ahead.
const ROW_ALLOWANCE: u64 = (1024 + 8) * 1024;
const ROW_TOO_LONG: &str = "a row is longer than 1 MiB; a quotation mark may be left open";
/// Is read after the file. If it does not come out as a row of its own, a quotation mark was left
/// open.
const END_MARK: &str = "\n\u{1}end of file\n";

/// The decoded file. Its limit is renewed for each row.
type Text = Take<BufReader<Box<dyn Read>>>;

/// Every row of the file, in order. Nothing follows a fault that makes the rest unreadable.
pub fn read_rows(
    file: impl Read + Seek + 'static,
    renames: Renames,
) -> Box<dyn Iterator<Item = Result<Row, Fault>>> {
    match Sheet::open(file, renames) {
        Ok(sheet) => Box::new(sheet),
        Err(fault) => Box::new(std::iter::once(Err(fault))),
    }
}

struct Sheet {
    reader: csv::Reader<Chain<Text, Cursor<&'static str>>>,
    /// The row that was read last.
    record: StringRecord,
    layout: Layout,
    renames: Renames,
    has_ended: bool,
}

/// What the header's line says about the file.
struct Layout {
    header_line: u64,
    separator: u8,
    header: Header,
}

fn csv_reader<R: Read>(separator: u8, text: R) -> csv::Reader<R> {
    ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text)
}

impl Layout {
    /// Reads up to the first line that is a complete header. It goes line by line, since a title
    /// above the header may hold a stray quotation mark.
    fn find(text: &mut Text, renames: &Renames) -> Result<Self, Fault> {
        // If no line is a header, the fault is that of the line with the most known columns.
        let mut most_known = 0;
        let mut fault = Fault::in_file(
            1,
            "there is no header that names txn_id, customer_id, channel, amount, initiated_at and \
             status",
        );
        for line_number in 1..=MAX_TITLE_LINES {
            let mut line = String::new();
            let read = text.read_line(&mut line);
            if text.limit() == 0 {
                return Err(Fault::in_file(line_number, ROW_TOO_LONG));
            }
            if read.map_err(|error| Fault::in_file(line_number, error.to_string()))? == 0 {
                break;
            }
            let has_too_many =
                |&separator: &u8| line.matches(char::from(separator)).count() >= MAX_COLUMNS;
            if SEPARATORS.iter().any(has_too_many) {
                return Err(Fault::in_file(
                    line_number,
                    format!("the file has more than {MAX_COLUMNS} columns"),
                ));
            }
            let Some(layout) = Self::of_line(line_number, &line, renames) else {
                continue;
            };
            match layout.header.check() {
                Ok(()) => return Ok(layout),
                Err(cause) if layout.header.known_columns() > most_known => {
                    most_known = layout.header.known_columns();
                    fault = Fault::in_file(line_number, cause);
                }
                Err(_) => {}
            }
        }
        Err(fault)
    }

    /// Splits the line by whichever separator gives the most known columns.
    fn of_line(header_line: u64, line: &str, renames: &Renames) -> Option<Self> {
        let split_by = |separator| {
            let record = csv_reader(separator, line.as_bytes())
                .records()
                .next()?
                .ok()?;
            Some(Self {
                header_line,
                separator,
                header: Header::read(record.iter(), renames),
            })
        };
        SEPARATORS
            .into_iter()
            .filter_map(split_by)
            .max_by_key(|layout| layout.header.known_columns())
    }
}

impl Sheet {
    fn open(file: impl Read + Seek + 'static, renames: Renames) -> Result<Self, Fault> {
        let decoded =
            decode_file(file, "CSV").map_err(|error| Fault::in_file(1, error.to_string()))?;
        let mut text: Text = BufReader::new(Box::new(decoded) as Box<dyn Read>).take(ROW_ALLOWANCE);
        let layout = Layout::find(&mut text, &renames)?;
        let reader = csv_reader(layout.separator, text.chain(Cursor::new(END_MARK)));
        Ok(Self {
            reader,
            record: StringRecord::new(),
            layout,
            renames,
            has_ended: false,
        })
    }

    fn text(&mut self) -> &mut Text {
        self.reader.get_mut().get_mut().0
    }

    /// The line that the reader has come to.
    fn current_line(&self) -> u64 {
        self.layout.header_line + self.reader.position().line()
    }

    /// Reads the next row, and returns its line number, or `None` at the end.
    fn read_record(&mut self) -> Result<Option<u64>, Fault> {
        let earliest_line = self.current_line();
        self.text().set_limit(ROW_ALLOWANCE);
        let read = self.reader.read_record(&mut self.record);
        if self.text().limit() == 0 {
            return Err(Fault::in_file(earliest_line, ROW_TOO_LONG));
        }
        if !read.map_err(|error| Fault::in_file(earliest_line, error.to_string()))? {
            return Ok(None);
        }
        // The reader skips blank lines, so the row's first line is counted back from its last.
        let line_breaks = self.record.as_slice().matches('\n').count() as u64;
        let line = (self.current_line() - 1 - line_breaks).max(earliest_line);
        if line_breaks > 0 && self.record.iter().any(|cell| self.holds_other_rows(cell)) {
            return Err(Fault::in_file(
                line,
                "a quotation mark is left open, and swallows the lines after it",
            ));
        }
        Ok(Some(line))
    }

    /// Whether a cell runs to the end of the file, or has a line with as many cells as a row.
    fn holds_other_rows(&self, cell: &str) -> bool {
        let separator = char::from(self.layout.separator);
        let is_row = |line: &str| line.matches(separator).count() + 1 >= self.layout.header.width();
        cell.ends_with(END_MARK) || cell.lines().skip(1).any(is_row)
    }

    /// A blank row, a ruled line, or the header again after a page break.
    fn is_decoration(&self) -> bool {
        let text = self.record.as_slice();
        text == END_MARK.trim()
            || text
                .chars()
                .all(|c| c.is_whitespace() || "-=_+*~:|─═\u{1a}".contains(c))
            || self.is_repeated_header()
    }

    fn is_repeated_header(&self) -> bool {
        let header = &self.layout.header;
        // Every real row has a digit in its date, which is quicker to see than to read it as a
        // header.
        let date = header
            .position(Column::InitiatedAt)
            .and_then(|position| self.record.get(position));
        date.is_some_and(|cell| !cell.contains(|c: char| c.is_ascii_digit()))
            && Header::read(self.record.iter(), &self.renames) == *header
    }
}

impl Iterator for Sheet {
    type Item = Result<Row, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            match self.read_record() {
                Ok(None) => self.has_ended = true,
                Ok(Some(_)) if self.is_decoration() => {}
                Ok(Some(line)) => {
                    let cells = Cells {
                        line,
                        record: &self.record,
                        header: &self.layout.header,
                        renames: &self.renames,
                    };
                    return Some(cells.read());
                }
                Err(fault) => {
                    self.has_ended = true;
                    return Some(Err(fault));
                }
            }
        }
        None
    }
}
