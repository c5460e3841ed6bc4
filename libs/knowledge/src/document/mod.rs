//! A file's bytes as a header and chunks. An error says what to do, and quotes none of the file,
//! since operators read it and may not be cleared for the document.

mod chunks;
mod class;
#[cfg(feature = "parsers")]
mod convert;
mod header;
mod markdown;
mod markings;
#[cfg(feature = "parsers")]
mod reading;
#[cfg(test)]
#[cfg(feature = "parsers")]
mod tests;
mod yaml;

use std::io::Cursor;

pub use nivaran_api::MAX_DOCUMENT_BYTES;
use nivaran_api::{Block, DocumentHeader};
use nivaran_files::decode_file;
pub use nivaran_files::isolation::Error as ReadError;

pub use self::chunks::{Chunk, cut};
pub use self::class::ClassClaims;
pub use self::header::{GivenHeader, header_keys};
pub use self::markdown::read as read_markdown;
#[cfg(feature = "parsers")]
pub use self::{
    convert::parse_document_if_asked,
    reading::{read_document, with_header_block},
};

pub const TOO_LARGE: &str = "the file is larger than 20 MiB; split it";
const FORMATS: &str = "DOCX, a PDF with text, or Markdown";

/// What a file says.
pub struct Content {
    /// Its class ignores earlier versions. [`ClassClaims::class_after`] gives the one that applies.
    pub header: DocumentHeader,
    pub claims: ClassClaims,
    /// Everything after the header block, or what a file of another format says.
    pub text: String,
    /// `None` if `text` is the file's own Markdown or plain text, which can be parsed again.
    pub blocks: Option<Vec<Block>>,
    pub chunks: Vec<Chunk>,
}

fn read_text(bytes: &[u8]) -> Result<String, String> {
    let text = decode_file(Cursor::new(bytes), FORMATS)
        .and_then(std::io::read_to_string)
        .map_err(|error| error.to_string())?;
    if text.contains('\0') {
        return Err(format!(
            "the file holds NUL bytes, so it is not text; save it as {FORMATS} in UTF-8"
        ));
    }
    if text.contains('\u{fffd}') {
        return Err("the file has damaged characters; save it again in UTF-8".into());
    }
    Ok(text)
}
