//! Dates as switches and spreadsheets write them: day first or ISO 8601, and IST unless a zone is given.

use chrono::{DateTime, FixedOffset, Month, NaiveDate, NaiveTime, Utc};
use nivaran_domain::time::IST;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DateFault {
    Unreadable,
    MonthFirst,
}

pub(super) fn parse(cell: &str) -> Result<DateTime<Utc>, DateFault> {
    let cell = cell.to_ascii_uppercase();
    let (date, time) = split(&cell);
    let date = date_of(date)?;
    let (time, zone) = time_of(time).ok_or(DateFault::Unreadable)?;
    date.and_time(time).and_local_timezone(zone).single().map(|at| at.to_utc()).ok_or(DateFault::Unreadable)
}

fn split(cell: &str) -> (&str, &str) {
    let between_digits = |(at, _): &(usize, &str)| {
        cell[..*at].ends_with(|c: char| c.is_ascii_digit())
            && cell[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    match (cell.match_indices('T').find(between_digits), cell.find(':')) {
        (Some((at, _)), _) => (&cell[..at], &cell[at + 1..]),
        (None, Some(colon)) => cell.split_at(cell[..colon].rfind(char::is_whitespace).unwrap_or(0)),
        (None, None) => (cell, ""),
    }
}

fn date_of(text: &str) -> Result<NaiveDate, DateFault> {
    let parts: Vec<_> = text
        .split(|c: char| "/-.,".contains(c) || c.is_whitespace())
        .filter(|part| !part.is_empty())
        .collect();
    let number = |part: &str| part.parse::<u32>().ok().filter(|_| part.len() <= 2);
    let named = |part: &str| {
        if part == "SEPT" {
            Some(9)
        } else {
            part.parse::<Month>().ok().map(|month| month.number_from_month())
        }
    };
    let date = |year: &str, month: &str, day: &str| {
        let year = match year.len() {
            2 => 2000 + i32::from(year.parse::<u8>().ok()?),
            4 => year.parse().ok()?,
            _ => return None,
        };
        NaiveDate::from_ymd_opt(year, number(month).or_else(|| named(month))?, number(day)?)
    };
    match parts[..] {
        [compact] if compact.len() == 8 && compact.is_ascii() && compact.starts_with("20") => {
            date(&compact[..4], &compact[4..6], &compact[6..])
        }
        [month, day, year] if named(month).is_some() => date(year, month, day),
        [year, month, day] if year.len() == 4 => date(year, month, day),
        [day, month, year] if date(year, month, day).is_none() && date(year, day, month).is_some() => {
            return Err(DateFault::MonthFirst);
        }
        [day, month, year] => date(year, month, day),
        _ => None,
    }
    .ok_or(DateFault::Unreadable)
}

fn time_of(text: &str) -> Option<(NaiveTime, FixedOffset)> {
    let text: String = text.split_whitespace().collect();
    let utc = FixedOffset::east_opt(0)?;
    let named = [("IST", IST), ("UTC", utc), ("GMT", utc), ("Z", utc)]
        .into_iter()
        .find_map(|(name, zone)| Some((text.strip_suffix(name)?, zone)));
    let (clock, zone) = match (named, text.find(['+', '-'])) {
        (Some(named), _) => named,
        (None, Some(sign)) if text.len() - sign == 3 => {
            (&text[..sign], format!("{}:00", &text[sign..]).parse().ok()?)
        }
        (None, Some(sign)) if text.len() - sign <= 6 => (&text[..sign], text[sign..].parse().ok()?),
        _ => (text.as_str(), IST),
    };
    if clock.is_empty() {
        return Some((NaiveTime::MIN, zone));
    }
    let formats = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f%p", "%I:%M%p"]
        .into_iter()
        .chain((clock.len() >= 6).then_some("%H%M%S%.f"));
    formats
        .into_iter()
        .find_map(|format| NaiveTime::parse_from_str(clock, format).ok())
        .map(|time| (time, zone))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_one_day_and_one_time_reads_the_same() {
        let forms = [
            (
                "2026-01-14T18:30:00Z",
                &[
                    "15/01/2026",
                    "15-01-26",
                    "15-Jan-26",
                    "15.1.2026",
                    "15 January 2026",
                    "Jan 15, 2026",
                    "2026-01-15",
                    "20260115",
                ][..],
            ),
            (
                "2026-01-15T09:00:00Z",
                &[
                    "15 Jan 2026 2:30 PM",
                    "15/01/2026 14:30",
                    "15-JAN-26 02:30:00 pm",
                    "15/01/2026 14:30 IST",
                    "15/1/26 2:30\u{202f}PM",
                ],
            ),
            (
                "2026-01-15T09:00:00Z",
                &[
                    "2026-01-15T14:30:00",
                    "2026-01-15T09:00:00.000Z",
                    "2026-01-15T14:30+05:30",
                    "2026-01-15 09:00:00+00",
                    "20260115T143000+0530",
                ],
            ),
            ("2026-10-14T18:35:00Z", &["15-Oct-26 12:05 AM"]),
            ("2026-01-31T18:30:00Z", &["01/02/2026"]),
        ];
        for (expected, cells) in forms {
            for cell in cells {
                assert_eq!(parse(cell), Ok(expected.parse().unwrap()), "{cell}");
            }
        }
    }

    #[test]
    fn a_guess_is_refused() {
        assert_eq!(parse("01/15/2026 10:00"), Err(DateFault::MonthFirst));
        for cell in [
            "31/02/2026",
            "46037",
            "46037.5",
            "15/01",
            "14:30",
            "15/01/2026 25:00",
            "15/01/2026 14:30 EST",
            "15/01/202",
            "########",
            "१५/०१/२०२६",
        ] {
            assert_eq!(parse(cell), Err(DateFault::Unreadable), "{cell}");
        }
    }
}
