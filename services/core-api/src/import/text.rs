//! A file as text with `\n` line ends, whatever it was saved as.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

const MAX_ROW_BYTES: usize = 1024 * 1024;

pub(super) struct Text {
    decoded: Box<dyn Read>,
    after_return: bool,
    /// Bytes read since the reader's owner last reset this, at the end of a row.
    pub row_bytes: Rc<Cell<usize>>,
}

impl Text {
    pub fn open(mut file: File) -> io::Result<Self> {
        let encoding = detect(&mut file)?;
        file.rewind()?;
        Ok(Self { decoded: Box::new(decode(file, encoding)), after_return: false, row_bytes: Rc::default() })
    }
}

fn decode<R: Read>(bytes: R, encoding: &'static Encoding) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(bytes)
}

fn detect(file: &mut File) -> io::Result<&'static Encoding> {
    let mut head = Vec::new();
    file.rewind()?;
    file.take(4096).read_to_end(&mut head)?;
    let foreign: [(&[u8], &str); 6] = [
        (b"PK\x03\x04", "an Excel workbook or a zip file"),
        (b"\xd0\xcf\x11\xe0", "an Excel workbook"),
        (b"\x1f\x8b", "compressed"),
        (b"%PDF-", "a PDF"),
        (b"\xff\xfe\0\0", "in UTF-32"),
        (b"\0\0\xfe\xff", "in UTF-32"),
    ];
    if let Some((_, kind)) = foreign.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(io::Error::other(format!("the file is {kind}; save it as CSV in UTF-8")));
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

    // A few damaged bytes among good UTF-8 do not make the file Windows-1252; their cells are refused instead.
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

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.row_bytes.get() > MAX_ROW_BYTES {
            return Err(io::Error::other("a row is longer than 1 MiB; a quotation mark may be left open"));
        }
        loop {
            let read = self.decoded.read(buffer)?;
            let mut kept = 0;
            for position in 0..read {
                let byte = buffer[position];
                if !(self.after_return && byte == b'\n') {
                    buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                    kept += 1;
                }
                self.after_return = byte == b'\r';
            }
            // Returning 0 for a lone, dropped line feed would read as the end of the file.
            if kept > 0 || read == 0 {
                self.row_bytes.set(self.row_bytes.get() + kept);
                return Ok(kept);
            }
        }
    }
}
