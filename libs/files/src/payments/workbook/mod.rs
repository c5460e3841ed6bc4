//! Turns one sheet of an XLSX, XLS or ODS workbook into CSV, with a line for each of its rows.

mod book;
mod values;

use std::fs::File;
use std::io::{Cursor, Write};

use crate::FileKind;
use crate::isolation::Parser;
use serde::{Deserialize, Serialize};

use self::book::Book;
use crate::payments::options::Options;
use crate::payments::records::{MAX_TITLE_LINES, Records};
use crate::payments::row::{quoted, quoted_list};

/// Writes the chosen sheet as CSV.
pub(crate) const PARSER: Parser<Options, Choice> = Parser {
    flag: "--parse-workbook",
    cpu_seconds: 120,
    output_mib: 256,
    parse: write_chosen_sheet,
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Choice {
    sheet: String,
    /// Empty if the caller named the sheet.
    passed_over: Vec<String>,
}

impl Choice {
    /// `None` if there was nothing to choose.
    pub fn describe(&self) -> Option<String> {
        (!self.passed_over.is_empty()).then(|| {
            format!(
                "the sheet {} was read, and not {}",
                quoted(&self.sheet),
                quoted_list(&self.passed_over)
            )
        })
    }
}

/// A program that reads workbooks calls this first in `main`, since it parses each in a copy of
/// itself.
pub fn parse_workbook_if_asked() {
    PARSER.take_over_if_asked();
}

/// A workbook's first bytes do not always tell it from another zip archive or Office file.
pub(crate) fn may_be_workbook(kind: FileKind) -> bool {
    matches!(
        kind,
        FileKind::Workbook | FileKind::BinaryOffice | FileKind::Zip
    )
}

fn write_chosen_sheet(
    options: Options,
    file: File,
    output: &mut dyn Write,
) -> Result<Choice, String> {
    let mut book = Book::open(&file)?;
    let choice = match &options.sheet {
        Some(name) => find_named(&book, name)?,
        None => find_by_header(&mut book, &options)?,
    };
    book.write_csv(&choice.sheet, u64::MAX, output)?;
    Ok(choice)
}

fn find_named(book: &Book<'_>, name: &str) -> Result<Choice, String> {
    let names: Vec<_> = book.sheets().map(|sheet| sheet.name.clone()).collect();
    let plain = |name: &str| name.trim().to_lowercase();
    let exact = names.iter().find(|&sheet| sheet == name);
    match exact.or(names.iter().find(|sheet| plain(sheet) == plain(name))) {
        Some(sheet) => Ok(Choice {
            sheet: sheet.clone(),
            passed_over: Vec::new(),
        }),
        None => Err(format!(
            "the workbook has no sheet {}, only {}",
            quoted(name),
            quoted_list(&names)
        )),
    }
}

/// The one visible sheet whose header fits. If none does, the closest, so that the error can say
/// what it lacks.
fn find_by_header(book: &mut Book<'_>, options: &Options) -> Result<Choice, String> {
    let visible = (book.sheets()).filter(|sheet| sheet.visible == calamine::SheetVisible::Visible);
    let mut names: Vec<_> = visible.map(|sheet| sheet.name.clone()).collect();
    let mut fitting = Vec::new();
    let mut misfits = Vec::new();
    for name in names.clone() {
        let mut top = Vec::new();
        book.write_csv(&name, MAX_TITLE_LINES, &mut top)?;
        if top.is_empty() {
            names.retain(|other| *other != name);
            continue;
        }
        match Records::open(Cursor::new(top), b",", options) {
            Ok(_) => fitting.push(name),
            Err(no_header) => misfits.push((no_header.likeness, name)),
        }
    }
    if fitting.len() > 1 {
        return Err(format!(
            "the sheets {} all have transactions; choose one with sheet",
            quoted_list(&fitting)
        ));
    }
    let nearest = misfits
        .into_iter()
        .rev()
        .max_by_key(|(likeness, _)| *likeness);
    let sheet = (fitting.pop().or(nearest.map(|(_, name)| name)))
        .ok_or("the workbook has no visible sheet with anything in its first 100 rows")?;
    names.retain(|name| *name != sheet);
    let hidden = (book.sheets()).filter(|sheet| sheet.visible != calamine::SheetVisible::Visible);
    names.extend(hidden.map(|sheet| sheet.name.clone()));
    Ok(Choice {
        sheet,
        passed_over: names,
    })
}
