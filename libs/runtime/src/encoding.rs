//! Reads a text file as UTF-8, whatever it was saved as.

use std::io::{self, Read, Seek};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The file's text, without a byte-order mark. Damaged bytes become U+FFFD. A file that is no text at all is an
/// error that says to save it as `wanted`.
pub fn as_utf8<F: Read + Seek>(mut file: F, wanted: &str) -> io::Result<impl Read + use<F>> {
    let encoding = detect(&mut file, wanted)?;
    file.rewind()?;
    Ok(decode(file, encoding))
}

fn decode<R: Read>(bytes: R, encoding: &'static Encoding) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(bytes)
}

fn detect(file: &mut (impl Read + Seek), wanted: &str) -> io::Result<&'static Encoding> {
    let mut head = Vec::new();
    file.rewind()?;
    file.take(4096).read_to_end(&mut head)?;
    let foreign: [(&[u8], &str); 6] = [
        (b"PK\x03\x04", "an Office document or a zip file"),
        (b"\xd0\xcf\x11\xe0", "an Office document"),
        (b"\x1f\x8b", "compressed"),
        (b"%PDF-", "a PDF"),
        (b"\xff\xfe\0\0", "in UTF-32"),
        (b"\0\0\xfe\xff", "in UTF-32"),
    ];
    if let Some((_, kind)) = foreign.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(io::Error::other(format!("the file is {kind}; save it as {wanted} in UTF-8")));
    }
    if let Some((encoding, _)) = Encoding::for_bom(&head) {
        return Ok(encoding);
    }
    // In UTF-16 every other byte of plain text is zero.
    let zeros = |offset| head.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > head.len() / 4 && even < odd => return Ok(UTF_16LE),
        (even, _) if even > head.len() / 4 => return Ok(UTF_16BE),
        _ => {}
    }

    // A few damaged bytes among good UTF-8 do not make the file Windows-1252.
    file.rewind()?;
    let (mut multibyte, mut damaged, mut recent) = (0_u64, 0_u64, [0; 3]);
    let (mut text, mut buffer) = (decode(file, UTF_8), vec![0; 64 * 1024]);
    while let read @ 1.. = text.read(&mut buffer)? {
        for &byte in buffer[..read].iter().filter(|byte| !byte.is_ascii()) {
            recent = [recent[1], recent[2], byte];
            multibyte += u64::from(byte >= 0xc0);
            damaged += u64::from(recent == "\u{fffd}".as_bytes());
        }
    }
    Ok(if damaged * 2 > multibyte { WINDOWS_1252 } else { UTF_8 })
}
