//! Notices a file whose days and months may be the other way round, although each of its dates can
//! be read. A wrong date would earn months of compensation.

use chrono::{Datelike, NaiveDate};

use crate::payments::cells::Cells;
use crate::payments::columns::Column;
use crate::payments::dates::{DateFormat, is_iso};
use crate::payments::row::{Fault, quoted};

const DATE_COLUMNS: [Column; 2] = [Column::InitiatedAt, Column::StatusAt];
/// Files are mostly imported soon after their payments, so a swapped date is suspected only if it
/// would be this recent.
const RECENT_DAYS: i64 = 60;
const DAY_IN_WORDS: &str = "%-d %b %Y";

pub(crate) struct DayOrder {
    is_workbook: bool,
    /// Text such as `12/01/2026`, which is read day first.
    texts: OtherReading,
    /// A workbook's date cells. The spreadsheet may have parsed them from text in either order.
    date_cells: OtherReading,
    /// For each of [`DATE_COLUMNS`].
    mixtures: [Mixture; 2],
}

impl DayOrder {
    pub fn new(is_workbook: bool, today: NaiveDate) -> Self {
        Self {
            is_workbook,
            texts: OtherReading::new(today),
            date_cells: OtherReading::new(today),
            mixtures: Default::default(),
        }
    }

    pub fn observe(&mut self, cells: &Cells<'_>) {
        for (index, column) in DATE_COLUMNS.into_iter().enumerate() {
            let Ok(Some(cell)) = cells.text(column) else {
                continue;
            };
            let Some(numbers) = leading_numbers(cell) else {
                continue;
            };
            let is_in_file = cells.header.has(column);
            let is_in_workbook = self.is_workbook && is_in_file;
            let format = cells.options.date_format.as_ref();
            if is_iso(cell) {
                let [year, month, day] = numbers;
                let Some(date) = date_of(year, month, day).filter(|_| is_in_workbook) else {
                    continue;
                };
                self.mixtures[index].add_date_cell(cells.line, date);
                if is_bare(cells, column) && !format.is_some_and(DateFormat::is_iso) {
                    let doubt = |other| doubt_about_cell(cells.line, column, date, other);
                    self.date_cells.add(date, doubt);
                }
                continue;
            }
            let [day, month, year] = numbers;
            if is_in_workbook && day <= 31 {
                self.mixtures[index].add_text(day.max(month));
            }
            // A date from `set` cannot rule out that the file's own dates are month first.
            if let Some(date) = date_of(year, month, day)
                && format.is_none()
                && (is_in_file || day <= 12)
            {
                let doubt = |other| doubt_about_text(cells.line, column, cell, [date, other]);
                self.texts.add(date, doubt);
            }
        }
    }

    /// Call this after the last row.
    pub fn fault(&self) -> Option<Fault> {
        (self.mixtures.iter().find_map(Mixture::fault))
            .or_else(|| self.texts.fault())
            .or_else(|| self.date_cells.fault())
    }
}

/// The three numbers of `12/01/2026` or `2026-01-12`. `None` if a month is named.
fn leading_numbers(cell: &str) -> Option<[u32; 3]> {
    let mut numbers = cell
        .split(|c: char| "/-.,T".contains(c) || c.is_whitespace())
        .filter(|part| !part.is_empty())
        .map(|part| part.parse().ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}

fn date_of(year: u32, month: u32, day: u32) -> Option<NaiveDate> {
    let year = if year < 100 { year + 2000 } else { year };
    NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)
}

/// Whether the date is ambiguous: `workbook` puts an apostrophe before those that are not.
fn is_bare(cells: &Cells<'_>, column: Column) -> bool {
    (cells.header.positions(column)).any(|at| cells.record.get(at).is_some_and(is_iso))
}

/// What some dates would be if each had its day and month exchanged.
struct OtherReading {
    today: NaiveDate,
    /// One of them would be no date, or would be in the future.
    is_ruled_out: bool,
    /// How much nearer to today they would be, all added up.
    days_nearer: i64,
    /// The fault for the first date that would be both nearer and recent.
    doubt: Option<Fault>,
}

impl OtherReading {
    fn new(today: NaiveDate) -> Self {
        Self {
            today,
            is_ruled_out: false,
            days_nearer: 0,
            doubt: None,
        }
    }

    fn add(&mut self, date: NaiveDate, doubt: impl FnOnce(NaiveDate) -> Fault) {
        let other = NaiveDate::from_ymd_opt(date.year(), date.day(), date.month());
        let Some(other) = other.filter(|&other| other <= self.today) else {
            self.is_ruled_out = true;
            return;
        };
        let distance = |day: NaiveDate| (self.today - day).num_days().abs();
        let nearer = distance(date) - distance(other);
        let is_recent = distance(other) <= RECENT_DAYS;
        self.days_nearer += nearer;
        if nearer > 0 && is_recent && self.doubt.is_none() {
            self.doubt = Some(doubt(other));
        }
    }

    fn fault(&self) -> Option<Fault> {
        let is_likelier = !self.is_ruled_out && self.days_nearer > 0;
        self.doubt.clone().filter(|_| is_likelier)
    }
}

fn doubt_about_text(line: u64, column: Column, cell: &str, readings: [NaiveDate; 2]) -> Fault {
    let [day_first, month_first] = readings.map(|date| date.format(DAY_IN_WORDS));
    let mut marks = (cell.split(|c: char| c.is_ascii_digit())).filter(|mark| !mark.is_empty());
    let [one, two] = [marks.next(), marks.next()].map(Option::unwrap_or_default);
    let has_century = leading_numbers(cell).is_some_and(|[.., year]| year >= 100);
    let year = if has_century { "%Y" } else { "%y" };
    let message = format!(
        "{} is {day_first} with the day first and {month_first} with the month first, and no date \
         in the file shows which is meant; say so with date_format: %d{one}%m{two}{year} for \
         {day_first}, or %m{one}%d{two}{year} for {month_first}",
        quoted(cell)
    );
    Fault::in_line(line, column.name(), message).for_whole_file()
}

fn doubt_about_cell(line: u64, column: Column, date: NaiveDate, other: NaiveDate) -> Fault {
    let [date, other] = [date, other].map(|date| date.format(DAY_IN_WORDS));
    let message = format!(
        "the date cell holds {date}, which is {other} if the spreadsheet has exchanged day and \
         month, and no date in the sheet shows which is meant; say so with date_format: %Y-%m-%d \
         for {date}, or %Y-%d-%m for {other}"
    );
    Fault::in_line(line, column.name(), message).for_whole_file()
}

/// A spreadsheet that expects the month first, given a day-first file, turns 01/02/2026 into a date
/// cell for 2 January, and leaves 15/02/2026 as text. This looks for a column that is mixed so.
#[derive(Default)]
struct Mixture {
    /// The line of the first date cell whose day and month differ.
    first_doubtful_line: Option<u64>,
    has_text: bool,
    /// Some cell does not fit that pattern.
    is_ruled_out: bool,
}

impl Mixture {
    fn add_date_cell(&mut self, line: u64, date: NaiveDate) {
        self.is_ruled_out |= date.day() > 12;
        if date.day() != date.month() {
            self.first_doubtful_line.get_or_insert(line);
        }
    }

    /// `greater` is the greater of its day and its month.
    fn add_text(&mut self, greater: u32) {
        self.is_ruled_out |= greater <= 12;
        self.has_text = true;
    }

    fn fault(&self) -> Option<Fault> {
        let line = (self.first_doubtful_line).filter(|_| self.has_text && !self.is_ruled_out)?;
        Some(Fault::in_file(
            line,
            "the dates up to the 12th are date cells and the later ones are text, so the \
             spreadsheet may have exchanged day and month; import the file that it was made from",
        ))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use crate::payments::{Options, Rows};

    /// The refusal, on 4 January 2027, of a file with these `initiated_at,status_at` pairs.
    fn refusal(dates: &[&str], options: Options) -> Option<String> {
        let mut file =
            "txn_id,customer_id,channel,amount,status,initiated_at,status_at\n".to_owned();
        for pair in dates {
            file += &format!("T,c,imps,2500,failed_debited,{pair}\n");
        }
        Rows::of_text(Cursor::new(file), options, "2027-01-04".parse().unwrap())
            .find_map(Result::err)
            .map(|fault| format!("{} {}: {}", fault.line, fault.field, fault.message))
    }

    #[test]
    fn both_readings_are_named_with_the_format_for_each() {
        assert_eq!(
            refusal(&["12/01/2026,"], Options::default()).unwrap(),
            "2 initiated_at: \"12/01/2026\" is 12 Jan 2026 with the day first and 1 Dec 2026 with \
             the month first, and no date in the file shows which is meant; say so with \
             date_format: %d/%m/%Y for 12 Jan 2026, or %m/%d/%Y for 1 Dec 2026"
        );
        let refused = refusal(&["2026-01-10,12-1-26 2:30 PM"], Options::default()).unwrap();
        assert!(refused.starts_with("2 status_at") && refused.contains("%m-%d-%y for 1 Dec 2026"));
    }

    #[test]
    fn a_file_is_refused_only_if_month_first_is_possible_nearer_and_recent() {
        for (dates, is_refused) in [
            (&["11/05/2026,"][..], true),
            // Month first it is 61 days ago.
            (&["11/04/2026,"], false),
            (&["12/12/2026,", "12/01/2026,"], true),
            (&["12/01/2026,", "01/02/2027,"], true),
            (&["12/01/2026,", "2026-12-15,", "15-Dec-26,"], true),
            (&["12/01/2026,", "13/01/2026,"], false),
            (&["12/01/2026,13/01/2026"], false),
            (&["01/12/2026,"], false),
            (&["12/12/2026,"], false),
            // The first twelve days of November, day first.
            (&["01/11/2026,", "12/11/2026,"], false),
            // Month first the second is in the future.
            (&["12/01/2026,", "02/01/2027,"], false),
            (&["2026-01-12,", "12-Jan-26 10:00,"], false),
        ] {
            let refused = refusal(dates, Options::default());
            assert_eq!(refused.is_some(), is_refused, "{dates:?}: {refused:?}");
        }
    }

    #[test]
    fn a_format_settles_it() {
        for format in ["%d/%m/%Y", "%m/%d/%Y"] {
            let mut options = Options::default();
            options.set_date_format(format).unwrap();
            assert_eq!(refusal(&["12/01/2026,"], options), None);
        }
    }
}
