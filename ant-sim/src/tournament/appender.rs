//! Appends to a results file, in the encoding that the file has.

use std::fs::File;
#[cfg(not(windows))]
use std::fs::TryLockError;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::error::Error;
use super::record::Record;
use super::results::{self, Ending};

const IN_USE: &str = "another tournament is writing to it";

/// A results file that this process alone may add to.
pub(super) struct Appender {
    path: PathBuf,
    file: File,
    encoding: Encoding,
}

/// A new file is UTF-8. One that was joined with the `>` of Windows PowerShell is UTF-16.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
}

impl Appender {
    /// Opens or creates the file, and passes its results to `visit`. The last line is repaired only once all
    /// the results have been accepted.
    pub(super) fn open(
        path: &Path,
        visit: impl FnMut(usize, Record) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut file = open_exclusive(path).map_err(Error::file(path))?;
        let encoding = Encoding::of(&mut file).map_err(Error::file(path))?;
        let length = file.metadata().map_err(Error::file(path))?.len();
        // A writer of UTF-16 may have been killed between the two bytes of a code unit.
        let length = if encoding == Encoding::Utf8 { length } else { length - length % 2 };
        let ending = match encoding {
            Encoding::Utf8 => results::read_utf8(path, &file, visit)?,
            Encoding::Utf16Le | Encoding::Utf16Be => results::read(path, (&file).take(length), visit)?,
        };
        let mut appender = Appender { path: path.to_owned(), file, encoding };
        appender.repair_last_line(length, ending).map_err(Error::file(path))?;
        Ok(appender)
    }

    /// Appends a result in one unbuffered write, so that killing the process loses no finished match.
    pub(super) fn append(&mut self, record: &Record) -> Result<(), Error> {
        let json = serde_json::to_string(record).expect("a record holds only strings and integers");
        let line = self.encoding.encode(&(ascii_json(&json) + "\n"));
        self.file.write_all(&line).map_err(Error::file(&self.path))
    }

    /// Makes the file end with a whole line. `length` is how many of its bytes were read.
    fn repair_last_line(&mut self, length: u64, ending: Ending) -> io::Result<()> {
        let end = match ending {
            Ending::Clean | Ending::Unterminated => length,
            Ending::Truncated { utf8, .. } if self.encoding == Encoding::Utf8 => length - utf8,
            Ending::Truncated { utf16, .. } => length - 2 * utf16,
        };
        if end < self.file.metadata()?.len() {
            self.file.set_len(end)?;
        }
        self.file.seek(SeekFrom::End(0))?;
        if ending == Ending::Unterminated {
            self.file.write_all(&self.encoding.encode("\n"))?;
        }
        Ok(())
    }
}

impl Encoding {
    /// Reads the byte order mark, and returns to the start of the file.
    fn of(file: &mut File) -> io::Result<Self> {
        let mut start = Vec::new();
        file.take(2).read_to_end(&mut start)?;
        file.rewind()?;
        Ok(match start[..] {
            [0xFF, 0xFE] => Encoding::Utf16Le,
            [0xFE, 0xFF] => Encoding::Utf16Be,
            _ => Encoding::Utf8,
        })
    }

    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Encoding::Utf8 => text.into(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// Escapes each character of some JSON that is not ASCII. Windows PowerShell reads a file in the system's code page,
/// so joining shards with it would otherwise garble every name that has an accent.
fn ascii_json(json: &str) -> String {
    let mut ascii = String::with_capacity(json.len());
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => ascii.push(byte.into()),
            _ => ascii += &format!("\\u{unit:04x}"),
        }
    }
    ascii
}

/// Opens the file so that others can read it, and no other tournament can write to it.
fn open_exclusive(path: &Path) -> io::Result<File> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("results go to a regular file, so that a tournament can resume"));
    }
    let mut options = File::options();
    options.read(true).create(true);
    // A lock on Windows would shut out readers too.
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: Option<i32> = Some(32);
        let file = options.write(true).share_mode(FILE_SHARE_READ).open(path);
        // A program that only shows the file, such as a spreadsheet, can keep writers out too.
        let in_use = || io::Error::other(format!("{IN_USE}, or another program has it open"));
        file.map_err(|cause| if cause.raw_os_error() == ERROR_SHARING_VIOLATION { in_use() } else { cause })
    }
    #[cfg(not(windows))]
    {
        let file = options.append(true).open(path)?;
        may_write(file.try_lock()).map(|()| file)
    }
}

/// Fails only if another process holds the lock. Other errors are ignored, because many clusters' file
/// systems have no locks, and each reports that with a different error.
#[cfg(not(windows))]
fn may_write(lock: Result<(), TryLockError>) -> io::Result<()> {
    if matches!(lock, Err(TryLockError::WouldBlock)) { Err(io::Error::other(IN_USE)) } else { Ok(()) }
}

#[cfg(all(test, target_os = "linux"))] // The number of an error differs between systems.
mod tests {
    use super::*;

    #[test]
    fn only_a_lock_that_another_holds_stops_a_run() {
        const ENOLCK: i32 = 37;
        assert!(may_write(Err(TryLockError::Error(io::Error::from_raw_os_error(ENOLCK)))).is_ok());
        assert!(may_write(Err(TryLockError::WouldBlock)).is_err());
    }
}
