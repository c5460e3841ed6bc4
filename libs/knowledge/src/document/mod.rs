//! A file's bytes as a header and chunks. An error says what to do, and quotes none of the file,
//! since operators read it and may not be cleared for the document.

mod chunks;
mod header;
mod headings;
mod yaml;

use std::io::{Cursor, Read};

use nivaran_api::DocumentHeader;
use nivaran_text::decode_file;

pub use self::chunks::Chunk;

pub const MAX_DOCUMENT_BYTES: u64 = 20 * 1024 * 1024;
pub const TOO_LARGE: &str = "the file is larger than 20 MiB; split it";

/// What a file says.
pub struct Content {
    pub header: DocumentHeader,
    /// Everything after the header block.
    pub text: String,
    pub chunks: Vec<Chunk>,
}

pub fn read_document(bytes: &[u8]) -> Result<Content, String> {
    if bytes.len() as u64 > MAX_DOCUMENT_BYTES {
        return Err(TOO_LARGE.into());
    }
    let mut text = String::new();
    decode_file(Cursor::new(bytes), "Markdown or plain text")
        .and_then(|mut file| file.read_to_string(&mut text))
        .map_err(|error| error.to_string())?;
    if text.contains('\0') {
        return Err(
            "the file holds NUL bytes, so it is not text; save it as Markdown or plain text in \
             UTF-8"
                .into(),
        );
    }
    if text.contains('\u{fffd}') {
        return Err("the file has damaged characters; save it again in UTF-8".into());
    }
    let (header, body) = header::split(&text)?;
    let chunks = chunks::split(body, &header.title)?;
    Ok(Content {
        header,
        text: body.trim_matches('\n').to_owned(),
        chunks,
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const CLEAN: &str =
        "---\ndoc_code: POL-1\ntitle: Café “rules”\nversion: 1.10\n---\nIntro\n\n# One\nFirst.\n";

    fn cause(file: &str) -> String {
        read_document(file.as_bytes()).err().unwrap()
    }

    #[test]
    fn a_file_reads_the_same_however_it_was_saved() {
        let utf16 = |text: String| {
            text.encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>()
        };
        let windows = CLEAN.chars().map(|c| {
            [('“', 0x93), ('”', 0x94)]
                .iter()
                .find(|(from, _)| *from == c)
                .map_or(c as u8, |(_, byte)| *byte)
        });
        let forms: [Vec<u8>; 7] = [
            CLEAN.into(),
            format!("\u{feff}{CLEAN}").into(),
            CLEAN.replace('\n', "\r\n").into(),
            format!("\n  \n{}", CLEAN.replace("---\n", "--- \n")).into(),
            utf16(format!("\u{feff}{CLEAN}")),
            windows.collect(),
            CLEAN
                .replace("doc_code", "ID")
                .replace("title", "Title")
                .into(),
        ];
        for form in forms {
            let Content { header, chunks, .. } = read_document(&form).unwrap();
            assert_eq!(
                [
                    header.doc_code,
                    header.title,
                    header.version,
                    header.classification.to_string()
                ],
                ["POL-1", "Café “rules”", "1.10", "internal"]
            );
            assert_eq!(
                chunks
                    .iter()
                    .map(|chunk| [&chunk.heading, &chunk.text])
                    .collect::<Vec<_>>(),
                [["Café “rules”", "Intro"], ["One", "First."]]
            );
        }
    }

    #[test]
    fn optional_and_unknown_keys_are_kept() {
        let more = "version: 2\nEffective-Date: 2026-04-01\nowner: जोखिम\nCLASSIFICATION: \
            Restricted\ntags: [upi, 007]\nreview: {by: risk}";
        let header = read_document(CLEAN.replace("version: 1.10", more).as_bytes())
            .unwrap()
            .header;
        let expected = json!({
            "doc_code": "POL-1",
            "title": "Café “rules”",
            "version": "2",
            "effective_date": "2026-04-01",
            "owner": "जोखिम",
            "classification": "restricted",
            "metadata": { "tags": ["upi", "007"], "review": { "by": "risk" } },
        });
        assert_eq!(json!(header), expected);
    }

    #[test]
    fn chunks_follow_headings_and_stay_short() {
        let body = format!(
            "# A\n## B *b*\nx\n```\n# not a heading\n```\n\nC\n=\n{}",
            "शब्द। ".repeat(900)
        );
        let chunks = read_document(CLEAN.replace("Intro\n\n# One\nFirst.\n", &body).as_bytes())
            .unwrap()
            .chunks;
        assert_eq!(
            (chunks[0].heading.as_str(), chunks[0].text.as_str()),
            ("A › B b", "x\n```\n# not a heading\n```")
        );
        assert!(
            chunks.len() > 3
                && chunks[1..]
                    .iter()
                    .all(|chunk| chunk.heading == "C" && chunk.text.chars().count() <= 1500)
        );
        assert_eq!(
            chunks
                .iter()
                .map(|chunk| chunk.text.matches("शब्द।").count())
                .sum::<usize>(),
            900
        );
    }

    #[test]
    fn a_fault_is_named() {
        let with = |line: &str| cause(&CLEAN.replace("version: 1.10", line));
        let cases = [
            (cause("# Just text"), "no header block"),
            (cause(""), "no header block"),
            (cause("---\ndoc_code: A\n"), "is not closed"),
            (cause("%PDF-1.7"), "a PDF"),
            (cause(&CLEAN.replace("Intro", "a\0b")), "NUL"),
            (
                cause(&CLEAN.replace("Intro\n\n# One\nFirst.", "")),
                "no text",
            ),
            (cause(&CLEAN.replace("POL-1", "a b")), "doc_code"),
            (
                cause(&format!("{CLEAN}{}", "# a\nb\n".repeat(20_001))),
                "passages",
            ),
            (with("version:"), "lacks version"),
            (with("version: 1: 2"), "not valid YAML at line 4"),
            (with("version: [1]"), "version must be"),
            (with("version: \"\\0\""), "NUL"),
            (
                with("version: 1\nclassification: secret"),
                "classification must be",
            ),
            (
                with("version: 1\nclassification:"),
                "classification must be",
            ),
            (
                with("version: 1\nclassification: restricted\nClassification: public"),
                "twice",
            ),
            (with("version: 1\neffective_date: 04/01/2026"), "YYYY-MM-DD"),
            (with("version: &a 1\nother: *a"), "alias"),
            (
                with(&format!(
                    "version: 1\ndeep: {}{}",
                    "[".repeat(50),
                    "]".repeat(50)
                )),
                "nested",
            ),
        ];
        for (cause, expected) in cases {
            assert!(cause.contains(expected), "{cause} lacks {expected}");
        }
    }
}
