//! Reads CSV as spreadsheets save it, in any encoding and with any usual separator.

use std::collections::BTreeMap;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Cell, Row, Sheet, SizeLimit};
use crate::roster::RosterOptions;
use crate::roster::headings::heading_row;
use crate::roster::{RosterError, RosterWarning};

pub fn read(
    bytes: &[u8],
    options: &RosterOptions,
    warnings: &mut Vec<RosterWarning>,
) -> Result<Sheet, RosterError> {
    let text = decode(bytes, warnings).replace("\r\n", "\n").replace('\r', "\n");
    if text.contains('\0') {
        return Err(RosterError::UnknownFormat);
    }
    if let Some(index) = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)) {
        return Err(RosterError::DamagedText { line: index as u64 + 1 });
    }
    // The right separator is the one that gives the best headings. On a tie, the last wins.
    let mut attempts = Vec::new();
    for separator in [b'|', b',', b';', b'\t'] {
        attempts.push(split(&text, separator)?);
    }
    let score = |attempt: &SplitText| {
        let (index, fit) = heading_row(&attempt.sheet, options)?;
        Some((fit, attempt.sheet.rows[index].width))
    };
    let best = attempts.into_iter().max_by_key(score).ok_or(RosterError::Empty)?;
    match best.open_quote {
        Some(line) => Err(RosterError::OpenQuote { line }),
        None => Ok(best.sheet),
    }
}

/// Decodes the bytes, and warns if the encoding is easily mistaken for another.
fn decode(bytes: &[u8], warnings: &mut Vec<RosterWarning>) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // `decode` lets a byte order mark overrule the detector.
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let is_unicode = [UTF_8, UTF_16LE, UTF_16BE].contains(&encoding);
    // The detector takes Excel's Macintosh and MS-DOS encodings for Windows-1252. Their accented lower-case letters
    // lie in this range, where Windows-1252 has only symbols and rare letters.
    let is_plain_windows = encoding == WINDOWS_1252 && !bytes.iter().any(|byte| (0x80..0xB0).contains(byte));
    if !is_unicode && !is_plain_windows {
        let mut cells = text.split([',', ';', '\t', '|', '\r', '\n']);
        let example = cells.find(|cell| !cell.is_ascii()).unwrap_or_default().to_owned();
        warnings.push(RosterWarning::Encoding { name: encoding.name(), example });
    }
    text.into_owned()
}

/// The text as one separator splits it.
struct SplitText {
    sheet: Sheet,
    /// The first line with a quotation mark that is not closed, and so takes in the lines after it.
    open_quote: Option<u64>,
}

fn split(text: &str, separator: u8) -> Result<SplitText, RosterError> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let mut limit = SizeLimit::default();
    let mut rows = Vec::new();
    let mut open_quote = None;
    loop {
        let start = reader.position().clone();
        if !reader.read_record(&mut record).map_err(|_| RosterError::UnknownFormat)? {
            break;
        }
        // A record starts where the last one ended, which may be before some blank lines.
        let source = &text[start.byte() as usize..reader.position().byte() as usize];
        let line = start.line() + source.bytes().take_while(|byte| *byte == b'\n').count() as u64;
        if record.as_slice().contains('\n') && source.matches('"').count() % 2 == 1 {
            open_quote.get_or_insert(line);
        }
        let mut cells = BTreeMap::new();
        for (column, field) in record.iter().enumerate() {
            if let Some(cell) = Cell::of_text(unquoted(field)) {
                limit.add(1, field.len())?;
                cells.insert(column, cell);
            }
        }
        if !cells.is_empty() {
            rows.push(Row { line, width: record.len(), cells, ..Row::default() });
        }
    }
    Ok(SplitText {
        sheet: Sheet {
            name: String::new(),
            is_hidden: false,
            is_delimited: true,
            rows,
            hidden_lines: Vec::new(),
        },
        open_quote,
    })
}

/// Removes the quotation marks that the CSV reader keeps: those of `a, "b"` as typed by hand, and of `="007"` as written for Excel.
fn unquoted(field: &str) -> &str {
    let opened = field.strip_prefix(" \"").or_else(|| field.strip_prefix("=\""));
    opened.and_then(|rest| rest.trim_end().strip_suffix('"')).unwrap_or(field)
}
