//! A file as UTF-8 text, with a limit on how much one record may take.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::rc::Rc;

use encoding_rs_io::DecodeReaderBytes;

use crate::error::{Error, Result};
use crate::file_name::FileName;
use crate::host::{Opener, Stream};

/// Formats and headers are recognised from this many bytes.
const HEAD: u64 = 64 << 10;

/// The most bytes of one line, row or feature, so that an endless one cannot fill the memory.
const RECORD_LIMIT: usize = 8 << 20;

/// Counts the bytes that a [`Text`] gives out.
#[derive(Default)]
pub(super) struct Meter {
    size: Option<u64>,
    read: Cell<usize>,
    record_start: Cell<usize>,
}

impl Meter {
    pub fn begin_record(&self) {
        self.record_start.set(self.read.get());
    }

    /// The share of the file that is read, if its size is known.
    pub fn share(&self) -> Option<f64> {
        self.size.map(|size| (self.read.get() as f64 / size as f64).min(1.0))
    }
}

/// Decoded as its byte-order mark says, or else UTF-8. Every line ends in `\n`, the last one too,
/// so that all readers count lines alike.
pub struct Text {
    file: FileName,
    head: Cursor<Vec<u8>>,
    rest: Lines,
    meter: Rc<Meter>,
}

impl Text {
    pub fn open(file: &FileName, opener: &dyn Opener) -> Result<Self> {
        Self::new(file, opener.open(file)?)
    }

    /// `file` names the source in messages.
    pub fn new(file: &FileName, Stream { bytes, size }: Stream) -> Result<Self> {
        let decoded =
            encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let (mut rest, mut head) = (Lines { decoded, last: b'\n' }, Vec::new());
        rest.by_ref().take(HEAD).read_to_end(&mut head).map_err(|error| Error::from(error).in_file(file))?;
        if head.contains(&0) {
            let hint =
                if head.starts_with(b"PK") { "save the spreadsheet as CSV" } else { "save it as UTF-8" };
            return Err(Error::invalid(format!("this is not a text file; {hint}")).in_file(file));
        }
        Ok(Self {
            file: file.clone(),
            head: Cursor::new(head),
            rest,
            meter: Rc::new(Meter { size, ..Meter::default() }),
        })
    }

    pub fn file(&self) -> &FileName {
        &self.file
    }

    /// The file's beginning.
    pub(crate) fn head(&self) -> &[u8] {
        self.head.get_ref()
    }

    pub(super) fn meter(&self) -> Rc<Meter> {
        self.meter.clone()
    }

    /// Calls `take(number, line)` for each line, and adds the file and the line to its errors.
    pub fn for_each_line(self, mut take: impl FnMut(u64, &str) -> Result<()>) -> Result<()> {
        let (file, meter) = (self.file.clone(), self.meter());
        let (mut reader, mut line) = (BufReader::new(self), Vec::new());
        for number in 1.. {
            meter.begin_record();
            line.clear();
            let at_line = |error: Error| error.at_line(&file, number);
            if reader.read_until(b'\n', &mut line).map_err(|error| at_line(error.into()))? == 0 {
                break;
            }
            take(number, String::from_utf8_lossy(&line).trim_end_matches('\n')).map_err(at_line)?;
        }
        Ok(())
    }
}

impl Read for Text {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.meter.read.get() - self.meter.record_start.get() > RECORD_LIMIT {
            return Err(io::Error::other(Error::limit(
                "a line, row or feature is longer than the limit of 8 MiB",
            )));
        }
        let count = match self.head.read(buffer)? {
            0 => self.rest.read(buffer)?,
            count => count,
        };
        self.meter.read.set(self.meter.read.get() + count);
        Ok(count)
    }
}

/// Turns `\r\n` and `\r` into `\n`, and ends the last line.
struct Lines {
    decoded: DecodeReaderBytes<Box<dyn Read>, Vec<u8>>,
    last: u8,
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.decoded.read(buffer)?;
            if count == 0 {
                let ended =
                    buffer.is_empty() || matches!(std::mem::replace(&mut self.last, b'\n'), b'\n' | b'\r');
                return if ended { Ok(0) } else { b"\n".as_slice().read(buffer) };
            }
            if self.last != b'\r' && !buffer[..count].contains(&b'\r') {
                self.last = buffer[count - 1];
                return Ok(count);
            }
            let mut kept = 0;
            for place in 0..count {
                let byte = buffer[place];
                buffer[kept] = if byte == b'\r' { b'\n' } else { byte };
                kept += usize::from(std::mem::replace(&mut self.last, byte) != b'\r' || byte != b'\n');
            }
            if kept > 0 {
                return Ok(kept);
            }
        }
    }
}
