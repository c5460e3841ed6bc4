//! Reads a date, with its time of day in the same cell or in another.

mod format;
mod usual;

use std::borrow::Cow;

use chrono::{DateTime, FixedOffset, NaiveDate, NaiveTime, TimeDelta, Utc};
use nivaran_domain::time::{IST, ist_date, ist_midnight};

pub(crate) use self::format::DateFormat;
use crate::payments::columns::is_digits;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DateFault {
    Unreadable,
    /// It is a date only if the month comes first, as in 01/15/2026.
    MonthFirst,
    UnreadableTime,
    /// The date's cell and the time's cell give different times.
    TwoTimes,
}

impl DateFault {
    pub fn cause(self, has_format: bool) -> &'static str {
        match self {
            Self::Unreadable if has_format => "it does not fit date_format",
            Self::Unreadable => {
                "it is not a date such as 15/01/2026 14:30; give its form with date_format"
            }
            Self::MonthFirst => {
                "the file seems to put the month first; if so, say so with date_format, as in \
                 %m/%d/%Y"
            }
            Self::UnreadableTime => {
                "it is not a time such as 23:10:05 or 231005; if it has lost its leading zeros, \
                 end date_format with %H%M%S"
            }
            Self::TwoTimes => "its date has another time of its own",
        }
    }
}

pub(crate) fn parse(
    cell: &str,
    time_cell: Option<&str>,
    format: Option<&DateFormat>,
) -> Result<DateTime<Utc>, DateFault> {
    let cell = &*date_with_leading_zero(cell, format);
    let Some(time_cell) = time_cell else {
        return Ok(parse_cell(cell, format)?.to_utc());
    };
    let time = time_with_leading_zeros(time_cell, format);
    // A format may describe both cells.
    if let Some(at) = format.and_then(|format| format.parse(&format!("{cell} {time}"))) {
        return Ok(at.to_utc());
    }
    let day = parse_cell(cell, format)?;
    let repeats_the_date = |at: &DateTime<FixedOffset>| at.date_naive() == day.date_naive();
    let joined = usual::at_time(
        day.date_naive(),
        &time,
        format.map_or(IST, DateFormat::zone),
    )
    .or_else(|| parse_cell(time_cell, format).ok().filter(repeats_the_date))
    .ok_or(DateFault::UnreadableTime)?;
    if day.time() == NaiveTime::MIN {
        Ok(joined.to_utc())
    } else if (joined - day).abs() < TimeDelta::minutes(1) {
        Ok(day.to_utc())
    } else {
        Err(DateFault::TwoTimes)
    }
}

/// If a format is given, the only other form accepted is ISO 8601, in which a workbook's date cells
/// arrive. Any other could have its day and month either way round.
fn parse_cell(cell: &str, format: Option<&DateFormat>) -> Result<DateTime<FixedOffset>, DateFault> {
    let Some(format) = format else {
        return usual::parse(cell, IST);
    };
    let as_iso = || {
        usual::parse(cell, format.zone())
            .ok()
            .filter(|_| is_iso(cell))
    };
    (format.parse(cell).or_else(as_iso)).ok_or(DateFault::Unreadable)
}

/// Whether it starts as `2026-01-15` does.
pub(crate) fn is_iso(cell: &str) -> bool {
    (cell.split_once('-')).is_some_and(|(year, _)| year.len() == 4 && is_digits(year))
}

/// A spreadsheet turns the date 050126 into 50126. Every field has two digits or four, so an odd
/// number of them shows the loss.
fn date_with_leading_zero<'a>(cell: &'a str, format: Option<&DateFormat>) -> Cow<'a, str> {
    let has_lost_it = format.is_some_and(DateFormat::may_begin_with_zero)
        && is_digits(cell)
        && !cell.len().is_multiple_of(2);
    if has_lost_it {
        format!("0{cell}").into()
    } else {
        cell.into()
    }
}

/// A spreadsheet turns the time 091005 into 91005. With fewer digits it could be hours and minutes,
/// unless the format says otherwise.
fn time_with_leading_zeros(time: &str, format: Option<&DateFormat>) -> String {
    let width = match time.len() {
        _ if !is_digits(time) => 0,
        5 => 6,
        _ => format.and_then(DateFormat::time_digits).unwrap_or(0),
    };
    format!("{time:0>width$}")
}

/// Whether it is midnight in India, which is how a date with no time of day is read.
pub(crate) fn is_midnight(at: DateTime<Utc>) -> bool {
    at == ist_midnight(ist_date(at))
}

pub(crate) fn is_time_of_day(cell: &str) -> bool {
    let time = time_with_leading_zeros(cell.trim(), None);
    time.starts_with(|c: char| c.is_ascii_digit())
        && usual::at_time(NaiveDate::default(), &time, IST).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cell: &str, time: &str, format: &str) -> Result<String, DateFault> {
        let format = (!format.is_empty()).then(|| DateFormat::new(format).unwrap());
        let time = Some(time).filter(|time| !time.is_empty());
        let at = parse(cell, time, format.as_ref())?;
        Ok(at.with_timezone(&IST).format("%F %T").to_string())
    }

    #[test]
    fn a_date_and_its_time_read_the_same_in_one_cell_or_two() {
        for (cell, time, format) in [
            ("15/01/2026", "01:10:05", ""),
            ("15/01/2026", "011005", ""),
            ("15/01/2026", "11005", ""),
            ("15/01/2026", "1.10.05 am", ""),
            ("15/01/2026 00:00:00", "01:10:05", ""),
            ("15/01/2026 01:10:05", "01:10", ""),
            ("15/01/2026", "2026-01-15 01:10:05", ""),
            ("14/01/2026", "19:40:05Z", ""),
            ("260115", "011005", "%y%m%d"),
            ("260115", "11005", "%y%m%d %H%M%S"),
            ("260115", "011005", "%y%m%d%H%M%S"),
            ("260115", "01:10:05", "%y%m%d %H%M%S"),
            ("260115_011005", "", "%y%m%d_%H%M%S"),
            ("01/15/2026 1:10:05 AM", "", "%m/%d/%Y"),
            ("1/15/26 1:10:05 AM", "", "%m/%d/%y %I:%M:%S %p"),
            ("2026-01-15 01:10:05", "", "%m/%d/%Y"),
            ("20260114T194005Z", "", "%Y%m%dT%H%M%SZ"),
            ("14-01-2026 19:40:05 UTC", "", "%d-%m-%Y %H:%M:%S %Z"),
            ("14-01-2026 20:40:05 +0100", "", "%d-%m-%Y %H:%M:%S %z"),
            ("14/01/2026 19:40:05", "", "%d/%m/%Y %T UTC"),
            ("14/01/2026", "19:40:05", "%d/%m/%Y UTC"),
            ("2026-01-14 19:40:05", "", "%d/%m/%Y UTC"),
            ("1768419605", "", "%s"),
        ] {
            let read = read(cell, time, format);
            assert_eq!(read.as_deref(), Ok("2026-01-15 01:10:05"), "{cell} {time}");
        }
        assert_eq!(
            read("260115", "512", "%y%m%d %H%M%S").as_deref(),
            Ok("2026-01-15 00:05:12")
        );
    }

    #[test]
    fn zeros_that_a_spreadsheet_has_dropped_are_put_back() {
        for (cell, time, format) in [
            ("50126", "13000", "%d%m%y %H%M%S"),
            ("50126", "130", "%d%m%y %H%M"),
            ("5012026", "01:30", "%d%m%Y"),
            ("10526", "13000", "%m%d%y"),
            ("50126013000", "", "%d%m%y%H%M%S"),
        ] {
            let read = read(cell, time, format);
            assert_eq!(read.as_deref(), Ok("2026-01-05 01:30:00"), "{cell} {time}");
        }
    }

    #[test]
    fn what_could_be_two_times_is_refused() {
        for (cell, time, format, fault) in [
            ("15/01/2026", "512", "", DateFault::UnreadableTime),
            ("15/01/2026", "0.35", "", DateFault::UnreadableTime),
            ("15/01/2026 10:00", "11:00", "", DateFault::TwoTimes),
            ("26115", "", "%y%m%d", DateFault::Unreadable),
            ("46037", "", "%d%m%y", DateFault::Unreadable),
            ("15012026", "", "%d%m%y", DateFault::Unreadable),
            ("15/01/2026", "", "%m/%d/%Y", DateFault::Unreadable),
            ("01/15/26", "", "%m/%d/%Y", DateFault::Unreadable),
            (
                "15/01/26 10:00 EST",
                "",
                "%d/%m/%y %R %Z",
                DateFault::Unreadable,
            ),
        ] {
            assert_eq!(read(cell, time, format), Err(fault), "{cell} {time}");
        }
        for format in ["", "DD/MM/YYYY", "%d/%m", "%Q", "%d/%M/%Y", "%Z %F"] {
            assert!(DateFormat::new(format).is_err(), "{format}");
        }
    }
}
