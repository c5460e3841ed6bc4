//! Reads a text file, whatever it was saved as.

use std::io::{self, BufRead, BufReader, Read, Seek};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;
use eolify::{IoExt, LF};

/// How files begin that users send by mistake, each with what to tell them that it is.
const NOT_TEXT: [(&[u8], &str); 11] = [
    (b"PK\x03\x04", "an Office document or a zip file"),
    (b"\xd0\xcf\x11\xe0", "an Office document"),
    (b"\x1f\x8b", "compressed"),
    (b"%PDF-", "a PDF"),
    (b"{\\rtf", "RTF"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"II*\0", "a picture"),
    (b"MM\0*", "a picture"),
    (b"\xff\xfe\0\0", "in UTF-32"),
    (b"\0\0\xfe\xff", "in UTF-32"),
];
const HEAD_BYTES: u64 = 4096;
const MAX_LINE_BYTES: u64 = 64 * 1024;

/// The file's text in UTF-8, with `\n` line ends and no byte-order mark. Damaged bytes become
/// U+FFFD.
///
/// A file that is no text at all is an error, which says to save it as `wanted_format`.
pub fn decode_file<F: Read + Seek>(
    mut file: F,
    wanted_format: &str,
) -> io::Result<impl Read + use<F>> {
    let mut head = Vec::new();
    file.rewind()?;
    file.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    if let Some((_, kind)) = NOT_TEXT
        .iter()
        .find(|(signature, _)| head.starts_with(signature))
    {
        return Err(io::Error::other(format!(
            "the file is {kind}; save it as {wanted_format} in UTF-8"
        )));
    }
    file.rewind()?;
    let encoding = match unmarked_utf16(&head) {
        Some(encoding) => encoding,
        None => guess_encoding(&mut file)?,
    };
    file.rewind()?;
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .strip_bom(true)
        .build(file);
    Ok(LF::wrap_reader(text))
}

/// chardetng does not look for UTF-16. In it, every other byte of plain text is zero.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let is_mostly_zero = |offset| {
        head.iter()
            .skip(offset)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
            > head.len() / 4
    };
    if is_mostly_zero(1) {
        Some(UTF_16LE)
    } else {
        is_mostly_zero(0).then_some(UTF_16BE)
    }
}

/// chardetng rules UTF-8 out at one bad byte. So it reads only to the end of the first line that is
/// not ASCII, and a damaged line further down does not change how the others are read.
fn guess_encoding(file: impl Read) -> io::Result<&'static Encoding> {
    let mut file = BufReader::new(file);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut line = Vec::new();
    while file
        .by_ref()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)?
        > 0
        && !detector.feed(&line, false)
    {
        line.clear();
    }
    // Only these two are promised, and chardetng takes some Windows-1252, such as `……`, for Chinese
    // or Japanese.
    let is_utf8 = detector.guess(None, Utf8Detection::Allow) == UTF_8;
    Ok(if is_utf8 { UTF_8 } else { WINDOWS_1252 })
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn read(bytes: &[u8]) -> String {
        io::read_to_string(decode_file(Cursor::new(bytes), "CSV").unwrap()).unwrap()
    }

    #[test]
    fn every_character_of_windows_1252_reads_as_itself() {
        let mut misread = Vec::new();
        for byte in 0x80..=0xff {
            let sign = WINDOWS_1252
                .decode_without_bom_handling(&[byte])
                .0
                .into_owned();
            if sign.contains(char::is_control) {
                continue;
            }
            for pattern in ["T1,Jos?,450", "T1,?450,x", "a ? b", "Mu?oz", "?Yes?", "??"] {
                let text = format!("id,name,amount\n{}\n", pattern.replace('?', &sign));
                if read(&WINDOWS_1252.encode(&text).0) != text {
                    misread.push(text);
                }
            }
        }
        assert_eq!(misread, [""; 0]);
    }

    #[test]
    fn utf16_is_read_with_or_without_its_mark() {
        for mark in ["", "\u{feff}"] {
            for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                let text = format!("{mark}id,amount\r\nT1,₹450\r");
                let bytes: Vec<_> = text.encode_utf16().flat_map(to_bytes).collect();
                assert_eq!(read(&bytes), "id,amount\nT1,₹450\n");
            }
        }
    }

    #[test]
    fn a_character_that_was_cut_short_does_not_change_the_rest_of_a_utf8_file() {
        let file = ["José,₹450\nपैसे".as_bytes(), b"\xe0\xa4", "\nRené".as_bytes()].concat();
        assert_eq!(read(&file), "José,₹450\nपैसे\u{fffd}\nRené");
    }
}
