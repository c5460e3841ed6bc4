//! Tells a file's format from its bytes, and has the right parser read it.

use mailparse::MailHeaderMap;
use nivaran_api::plain_text;
use nivaran_files::FileKind;

use super::convert::{self, Format, Reading};
use super::header::{self, GivenHeader, Header, Members};
use super::{
    Content, FORMATS, MAX_DOCUMENT_BYTES, ReadError, TOO_LARGE, chunks, markdown, markings,
    read_text,
};

/// Reads Markdown, plain text, DOCX, PDF or HTML, whichever the bytes are. It blocks until then.
///
/// For the last three, `main` must begin with
/// [`parse_document_if_asked`](super::parse_document_if_asked).
pub fn read_document(bytes: &[u8], given: &GivenHeader) -> Result<Content, ReadError> {
    use ReadError::Refused;
    // The header comes first, so that a file with none is not even parsed.
    let (header, body) = open(bytes, given).map_err(Refused)?;
    let (mut values, mut claims) = (header.values, header.claims);
    let (reading, typed) = match body {
        Body::Binary(format, bytes) => (convert::read(format, bytes)?, None),
        Body::Text(text) => match format_of_text(&text).map_err(Refused)? {
            Some(format) => (convert::read(format, text.as_bytes())?, None),
            None => {
                let (blocks, margins) = (markdown::read(&text), Vec::new());
                (Reading { blocks, margins }, Some(text))
            }
        },
    };
    let Reading { blocks, margins } = reading;
    claims.marked = (claims.marked).max(markings::class_in_text(&blocks, &margins));
    values.classification = claims.class_after(None).into();
    Ok(Content {
        chunks: chunks::split(&blocks, &values.title).map_err(Refused)?,
        header: values,
        claims,
        text: (typed.as_ref())
            .map_or_else(|| plain_text(&blocks), |it| it.trim_matches('\n').into()),
        blocks: typed.is_none().then_some(blocks),
    })
}

/// The file under a header block that has the `given` keys too, for a place that takes no keys
/// beside a file.
pub fn with_header_block(bytes: &[u8], given: &GivenHeader) -> Result<Vec<u8>, ReadError> {
    let (Header { values, claims }, body) = open(bytes, given).map_err(ReadError::Refused)?;
    let body = match &body {
        Body::Binary(_, bytes) => bytes,
        Body::Text(text) => text.as_bytes(),
    };
    Ok([header::write_block(&values, claims).as_bytes(), body].concat())
}

/// What follows the header block.
enum Body<'a> {
    Binary(Format, &'a [u8]),
    Text(String),
}

fn open<'a>(bytes: &'a [u8], given: &GivenHeader) -> Result<(Header, Body<'a>), String> {
    if bytes.len() as u64 > MAX_DOCUMENT_BYTES {
        return Err(TOO_LARGE.into());
    }
    let (block, rest) = header::split_bytes(bytes).unwrap_or(("", bytes));
    let binary = |format| Ok::<_, String>((header::split(block)?.0, Body::Binary(format, rest)));
    let (members, body): (Option<Members>, _) = match FileKind::of(rest) {
        Some(FileKind::Pdf) => binary(Format::Pdf)?,
        Some(FileKind::Docx | FileKind::Zip) => binary(Format::Docx)?,
        Some(FileKind::BinaryOffice) => {
            return Err(
                "the file is encrypted, or in an old format such as DOC; save it as DOCX or PDF, \
                 without a password"
                    .into(),
            );
        }
        _ => {
            let text = read_text(bytes)?;
            let (members, body) = header::split(&text)?;
            (members, Body::Text(body.into()))
        }
    };
    Ok((header::read(members, given)?, body))
}

/// `None` for Markdown and plain text.
fn format_of_text(text: &str) -> Result<Option<Format>, String> {
    let head = &text.as_bytes()[..text.len().min(4096)];
    let is_mail = mailparse::parse_headers(head.trim_ascii_start())
        .is_ok_and(|(fields, _)| fields.get_first_header("MIME-Version").is_some());
    match FileKind::of(head) {
        Some(FileKind::Xml) if !text.contains("<html") => {
            Err(format!("the file is XML; save it as {FORMATS}"))
        }
        _ if is_mail => Ok(Some(Format::WebArchive)),
        _ => Ok(markdown::is_all_html(text).then_some(Format::Html)),
    }
}
