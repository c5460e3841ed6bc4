//! Opens a workbook with calamine, and writes a sheet's cells out as CSV.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Write};

use calamine::{
    Data, Ods, OdsError, Reader, Sheet, SheetType, Sheets, Xls, XlsError, Xlsb, Xlsx, XlsxError,
};
use zip::ZipArchive;

use super::values::cell_text;
use crate::records::MAX_COLUMNS;

const MAX_UNPACKED_MIB: u128 = 512;
const HAS_PASSWORD: &str = "the workbook has a password; save it without one";

pub(super) struct Book(Sheets<BufReader<File>>);

fn damaged(error: impl Display) -> String {
    let cause: String = error.to_string().chars().take(200).collect();
    format!("the workbook is damaged or cut short ({cause}); save it again")
}

impl Book {
    pub fn open_zip(file: File) -> Result<Self, String> {
        let archive = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        // An archive that understates its size meets the limits on time and memory instead.
        if archive.decompressed_size().unwrap_or(0) > MAX_UNPACKED_MIB * 1024 * 1024 {
            return Err(format!(
                "the workbook unpacks to more than {MAX_UNPACKED_MIB} MiB; split it, or save it as \
                 CSV"
            ));
        }
        let [is_xlsx, is_xlsb, is_ods] = ["xl/workbook.xml", "xl/workbook.bin", "content.xml"]
            .map(|part| archive.index_for_name(part).is_some());
        let file = archive.into_inner();
        let sheets = if is_xlsx {
            Sheets::Xlsx(Xlsx::new(file).map_err(damaged)?)
        } else if is_xlsb {
            Sheets::Xlsb(Xlsb::new(file).map_err(damaged)?)
        } else if is_ods {
            Sheets::Ods(Ods::new(file).map_err(|error| match error {
                OdsError::Password => HAS_PASSWORD.into(),
                _ => damaged(error),
            })?)
        } else {
            return Err(
                "the file is a zip archive or an Office document, but no workbook; unpack it, or \
                 save it as XLSX or CSV"
                    .into(),
            );
        };
        Ok(Self(sheets))
    }

    pub fn open_compound_file(file: File) -> Result<Self, String> {
        if let Err(XlsxError::Password) = Xlsx::new(BufReader::new(&file)) {
            return Err(HAS_PASSWORD.into());
        }
        match Xls::new(BufReader::new(file)) {
            Ok(book) => Ok(Self(Sheets::Xls(book))),
            Err(XlsError::Password) => Err(HAS_PASSWORD.into()),
            Err(error) => Err(damaged(error)),
        }
    }

    /// Charts and macros are left out.
    pub fn sheets(&self) -> impl Iterator<Item = &Sheet> {
        let sheets = self.0.sheets_metadata().iter();
        sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet)
    }

    /// Writes the sheet's first `rows` rows. An XLSX is streamed, and the others are in memory.
    pub fn write_csv(
        &mut self,
        sheet: &str,
        rows: u64,
        output: &mut dyn Write,
    ) -> Result<(), String> {
        let mut lines = Lines::new(output);
        if let Sheets::Xlsx(book) = &mut self.0 {
            let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
            while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
                let (row, column) = cell.get_position();
                if u64::from(row) >= rows {
                    break;
                }
                let format = (cells.styles().get(style))
                    .and_then(|style| style.number_format.as_ref())
                    .map(|format| format.format_code.as_str());
                let value = Data::from(cell.get_value().clone());
                lines.put(row.into(), column as usize, cell_text(&value, format))?;
            }
        } else {
            let range = self.0.worksheet_range(sheet).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                let row = u64::from(top) + row as u64;
                if row >= rows {
                    break;
                }
                lines.put(row, left as usize + column, cell_text(value, None))?;
            }
        }
        lines.finish()
    }
}

/// Gathers cells, which come in reading order, into lines.
struct Lines<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    /// The row that `cells` belong to, counted from 0.
    row: u64,
    cells: Vec<String>,
}

impl<'a> Lines<'a> {
    fn new(output: &'a mut dyn Write) -> Self {
        Self {
            writer: csv::WriterBuilder::new().flexible(true).from_writer(output),
            row: 0,
            cells: Vec::new(),
        }
    }

    fn put(&mut self, row: u64, column: usize, text: String) -> Result<(), String> {
        if text.is_empty() {
            return Ok(());
        }
        if row < self.row || column >= MAX_COLUMNS {
            return Err(damaged("a cell is out of place"));
        }
        while self.row < row {
            self.end_line()?;
        }
        if self.cells.len() <= column {
            self.cells.resize(column + 1, String::new());
        }
        self.cells[column] = text;
        Ok(())
    }

    fn end_line(&mut self) -> Result<(), String> {
        self.row += 1;
        (self.writer.write_record(self.cells.drain(..))).map_err(|error| error.to_string())
    }

    fn finish(mut self) -> Result<(), String> {
        if !self.cells.is_empty() {
            self.end_line()?;
        }
        self.writer.flush().map_err(|error| error.to_string())
    }
}
