//! Turns DOCX, PDF and HTML into Markdown, in a process of its own.

mod docx;
mod html;
mod pdf;

use std::fs::File;
use std::io::{self, Read, Write};

use nivaran_isolation::{Error, Parser};
use serde::{Deserialize, Serialize};

pub use self::html::is_html;

const HAS_PASSWORD: &str = "the file is encrypted; save it without a password";
const HAS_NO_TEXT: &str = "the file has no text; if it is a scan, run OCR on it first";

const PARSER: Parser<Format, ()> = Parser {
    flag: "--parse-document",
    cpu_seconds: 30,
    output_mib: 20,
    parse: write_markdown,
};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Format {
    /// DOCX, or something else of Office's, which is then refused by name.
    Office,
    Pdf,
    /// It has been decoded, and is in UTF-8.
    Html,
}

impl Format {
    pub fn of_binary(bytes: &[u8]) -> Option<Self> {
        if bytes.trim_ascii_start().starts_with(b"%PDF-") {
            Some(Self::Pdf)
        } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            Some(Self::Office)
        } else {
            None
        }
    }
}

/// A program that reads documents calls this first in `main`, since it parses DOCX, PDF and HTML in
/// a copy of itself.
pub fn parse_document_if_asked() {
    PARSER.take_over_if_asked();
}

pub fn to_markdown(format: Format, bytes: &[u8]) -> Result<String, Error> {
    let mut file = tempfile::tempfile()?;
    file.write_all(bytes)?;
    let ((), markdown) = PARSER.run(&format, file)?;
    Ok(io::read_to_string(markdown)?)
}

fn write_markdown(format: Format, mut file: File, output: &mut dyn Write) -> Result<(), String> {
    let mut bytes = Vec::new();
    (file.read_to_end(&mut bytes)).map_err(|error| error.to_string())?;
    let markdown = match format {
        Format::Office => without_inner_escapes(&docx::to_markdown(&bytes)?),
        Format::Pdf => pdf::to_markdown(&bytes)?,
        Format::Html => {
            without_inner_escapes(&html::to_markdown(&String::from_utf8_lossy(&bytes))?)
        }
    };
    if !markdown.contains(char::is_alphanumeric) {
        return Err(HAS_NO_TEXT.into());
    }
    // PostgreSQL stores no NUL.
    (output.write_all(markdown.replace('\0', "").as_bytes())).map_err(|error| error.to_string())
}

/// A passage is shown as plain text, where `Q\&A` would look wrong. An escape at the start of a line
/// stays, since it keeps the line from being a heading.
fn without_inner_escapes(markdown: &str) -> String {
    let mut plain = String::with_capacity(markdown.len());
    let mut chars = markdown.chars().peekable();
    while let Some(c) = chars.next() {
        let is_inner_escape = c == '\\' && !plain.is_empty() && !plain.ends_with('\n');
        let escaped = chars.next_if(|next| is_inner_escape && next.is_ascii_punctuation());
        plain.push(escaped.unwrap_or(c));
    }
    plain
}
