//! Reads and appends to results files, which have one line of JSON for each match.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::error::Error;
use super::record::{FORMAT, LINE_PREFIX, Record};

/// The longest line that is read, in bytes. A real one holds three paths, their labels and about 400 bytes more.
const MAX_LINE: u64 = 1 << 20;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// How a results file ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// The file is empty, or ends with a line end.
    Clean,
    /// The last line is a whole result, but has no line end.
    Unterminated,
    /// The file ends with this many bytes of an incomplete line, because its writer was killed.
    Truncated(u64),
}

/// Passes each result to `visit`, with its line number. It accepts a file that an editor has saved again.
pub(super) fn read(
    path: &Path,
    input: impl Read,
    visit: impl FnMut(usize, Record) -> Result<(), Error>,
) -> Result<Ending, Error> {
    read_utf8(path, encoding_rs_io::DecodeReaderBytes::new(input), visit)
}

fn read_utf8(
    path: &Path,
    input: impl Read,
    mut visit: impl FnMut(usize, Record) -> Result<(), Error>,
) -> Result<Ending, Error> {
    let mut input = BufReader::new(input);
    let mut bytes = Vec::new();
    let mut ending = Ending::Clean;
    let mut follows_results = false;
    for line in 1.. {
        bytes.clear();
        let length =
            input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).map_err(Error::file(path))?;
        let malformed = |(column, cause)| Error::Malformed { path: path.to_owned(), line, column, cause };
        match length as u64 {
            0 => break,
            MAX_LINE => return Err(malformed((1, "the line is longer than the limit of 1 MiB".into()))),
            _ => ending = if bytes.ends_with(b"\n") { Ending::Clean } else { Ending::Unterminated },
        }
        let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes).trim_ascii_end();
        if text.is_empty() {
            continue;
        }
        match parse(text) {
            Ok(record) => visit(line, record)?,
            Err(_) if ending == Ending::Unterminated && is_truncated(text, follows_results) => {
                return Ok(Ending::Truncated(length as u64));
            }
            Err(fault) => return Err(malformed(fault)),
        }
        follows_results = true;
    }
    Ok(ending)
}

/// Parses one line. An error is the column and the cause.
fn parse(text: &[u8]) -> Result<Record, (usize, String)> {
    #[derive(Deserialize)]
    struct Version {
        antsc: u32,
    }
    if let Ok(Version { antsc }) = serde_json::from_slice(text)
        && antsc > FORMAT
    {
        return Err((1, format!("this result is in format {antsc}, which needs a newer release of antsc")));
    }
    serde_json::from_slice(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        (error.column().max(1), format!("this is not the result of a match: {cause}"))
    })
}

/// Returns whether a last line is the start of a result. A power cut can leave zero bytes after that start.
fn is_truncated(text: &[u8], follows_results: bool) -> bool {
    let written = text.split(|&byte| byte == 0).next().unwrap_or_default();
    let stops_short =
        serde_json::from_slice::<serde::de::IgnoredAny>(written).is_err_and(|error| error.is_eof());
    let opens_like_ours = !written.is_empty() && text.iter().zip(LINE_PREFIX).all(|(a, b)| a == b);
    stops_short && (follows_results || opens_like_ours)
}

/// A results file that this process alone may add to.
pub(super) struct Appender {
    path: PathBuf,
    file: File,
}

impl Appender {
    /// Opens or creates the file, and passes its results to `visit`. The last line is repaired only once all
    /// the results have been accepted.
    pub(super) fn open(
        path: &Path,
        visit: impl FnMut(usize, Record) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let mut file = open_exclusive(path).map_err(Error::file(path))?;
        let ending = read_utf8(path, &file, visit)?;
        repair_last_line(&mut file, ending).map_err(Error::file(path))?;
        Ok(Appender { path: path.to_owned(), file })
    }

    /// Appends a result in one unbuffered write, so that killing the process loses no finished match.
    pub(super) fn append(&mut self, record: &Record) -> Result<(), Error> {
        let mut line = serde_json::to_vec(record).expect("a record holds only strings and integers");
        line.push(b'\n');
        self.file.write_all(&line).map_err(Error::file(&self.path))
    }
}

/// Returns whether a file holds the results of a tournament, or a running tournament has locked it.
#[doc(hidden)]
pub fn is_results_file(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let Ok(file) = File::open(path) else { return false };
    let mut start = Vec::new();
    let read = encoding_rs_io::DecodeReaderBytes::new(&file).take(1024).read_to_end(&mut start);
    let start = start.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&start).trim_ascii_start();
    (read.is_ok() && start.starts_with(LINE_PREFIX))
        || matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock))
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
    if matches!(lock, Err(TryLockError::WouldBlock)) { Err(in_use()) } else { Ok(()) }
}

fn in_use() -> io::Error {
    io::Error::other("another tournament is writing to it")
}

fn repair_last_line(file: &mut File, ending: Ending) -> io::Result<()> {
    match ending {
        Ending::Clean => Ok(()),
        Ending::Unterminated => file.write_all(b"\n"),
        Ending::Truncated(length) => {
            let end = file.seek(io::SeekFrom::End(-(length as i64)))?;
            file.set_len(end)
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn only_a_lock_that_another_holds_stops_a_run() {
        const ENOLCK: i32 = 37;
        assert!(may_write(Err(TryLockError::Error(io::Error::from_raw_os_error(ENOLCK)))).is_ok());
        assert!(may_write(Err(TryLockError::WouldBlock)).is_err());
    }
}
