//! Reads results files, which have one line of JSON for each match.

use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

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
    /// The file ends with an incomplete line, because its writer was killed. The line has this many code units.
    Truncated { utf8: u64, utf16: u64 },
}

/// Passes each result to `visit`, with its line number. It accepts a file that an editor has saved again.
pub(super) fn read(
    path: &Path,
    input: impl Read,
    visit: impl FnMut(usize, Record) -> Result<(), Error>,
) -> Result<Ending, Error> {
    read_utf8(path, encoding_rs_io::DecodeReaderBytes::new(input), visit)
}

/// Works like [`read`], on bytes that are not decoded first.
pub(super) fn read_utf8(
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
            // The decoder does not recognise the byte order mark of UTF-16 if nothing follows it.
            2 if line == 1 && matches!(bytes[..], [0xFF, 0xFE] | [0xFE, 0xFF]) => break,
            MAX_LINE => return Err(malformed((1, "the line is longer than the limit of 1 MiB".into()))),
            _ => ending = if bytes.ends_with(b"\n") { Ending::Clean } else { Ending::Unterminated },
        }
        let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes).trim_ascii_end();
        // The `copy` of the Windows command prompt ends a joined file with Ctrl-Z.
        if matches!(text, [] | [0x1A]) {
            continue;
        }
        match parse(text) {
            Ok(record) => visit(line, record)?,
            Err(_) if ending == Ending::Unterminated && is_truncated(text, follows_results) => {
                let utf16 = String::from_utf8_lossy(&bytes).encode_utf16().count();
                return Ok(Ending::Truncated { utf8: length as u64, utf16: utf16 as u64 });
            }
            Err(_) if text.starts_with(b"{\0") || text.starts_with(&[0xFF, 0xFE]) => {
                let cause =
                    "UTF-16 follows UTF-8 here, as after PowerShell's `>>`; join the files again in one step";
                return Err(malformed((1, cause.into())));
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
