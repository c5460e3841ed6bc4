//! A file as text with `\n` line ends, whatever it was saved as.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::rc::Rc;

use nivaran_text::decode_file;

const MAX_ROW_BYTES: usize = 1024 * 1024;

pub(super) struct Text {
    decoded: Box<dyn Read>,
    after_return: bool,
    /// Bytes read since the reader's owner last reset this, at the end of a row.
    pub row_bytes: Rc<Cell<usize>>,
}

impl Text {
    pub fn open(file: File) -> io::Result<Self> {
        Ok(Self {
            decoded: Box::new(decode_file(file, "CSV")?),
            after_return: false,
            row_bytes: Rc::default(),
        })
    }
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
