//! A program's file as it is on the disk, and edits to it that leave every other byte alone.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};

use ant_core::{MAX_SOURCE_BYTES, Source};

use super::replace::Replacement;

pub(super) struct SourceFile {
    /// All its text, which for a macro is more than the program.
    whole: Source,
    /// With links followed, so that a link stays one.
    path: PathBuf,
    bytes: Vec<u8>,
}

impl SourceFile {
    /// Fails unless the source's file can be written, and still holds its text.
    pub(super) fn open(source: &Source) -> io::Result<Self> {
        let path = source.path().filter(|path| path.is_file());
        let path = fs::canonicalize(path.ok_or_else(|| io::Error::other("it is not a regular file"))?)?;
        let bytes = read(&path)?;
        let file = SourceFile { whole: Source::from_reader("", &bytes[..])?, bytes, path };
        if !file.holds(source) {
            return Err(changed());
        }
        // This fails now if writing would fail later.
        Replacement::stage(&file.path, &[])?;
        Ok(file)
    }

    fn holds(&self, source: &Source) -> bool {
        let (whole, own) = (self.whole.text(), source.text());
        if !source.path().and_then(Path::extension).is_some_and(|end| end.eq_ignore_ascii_case("rs")) {
            return own == whole;
        }
        // The source of an `ant!` is its file up to the macro's end, with white space for each byte of Rust.
        let program = own.trim_start();
        whole.get(own.len() - program.len()..own.len()) == Some(program)
    }

    /// Replaces ranges of the source's text, which are in order, and do not start or end with a line end.
    pub(super) fn stage(&self, edits: &[(Range<usize>, String)]) -> io::Result<Replacement> {
        if read(&self.path)? != self.bytes {
            return Err(changed());
        }
        Replacement::stage(&self.path, &edited(&self.bytes, self.whole.text(), edits))
    }
}

fn changed() -> io::Error {
    io::Error::other("it has changed since it was read")
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Past the byte order mark, and line ends aside, `text` has one character for each that `bytes` encode. So
/// counting them finds a place of the one in the other.
fn edited(bytes: &[u8], text: &str, edits: &[(Range<usize>, String)]) -> Vec<u8> {
    let encoding = Encoding::of(bytes);
    let characters = encoding.characters(bytes).scan(0, |end, (character, width)| {
        *end += width;
        Some((character, *end - width..*end))
    });
    let mut places = characters
        .skip_while(|(character, _)| *character == '\u{feff}')
        .filter_map(|(character, place)| (!matches!(character, '\r' | '\n')).then_some(place));
    let count = |range: Range<usize>| text[range].chars().filter(|&character| character != '\n').count();

    let (mut result, mut bytes_done, mut text_done) = (Vec::new(), 0, 0);
    for (range, replacement) in edits {
        let old: Vec<_> =
            places.by_ref().skip(count(text_done..range.start)).take(count(range.clone())).collect();
        result.extend(&bytes[bytes_done..old[0].start]);
        result.extend(encoding.encode(replacement));
        (bytes_done, text_done) = (old[old.len() - 1].end, range.end);
    }
    result.extend(&bytes[bytes_done..]);
    result
}

/// Those that [`Source::from_reader`] reads. No library's decoder says which bytes made a character.
#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16 { read: fn([u8; 2]) -> u16, write: fn(u16) -> [u8; 2] },
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xff, 0xfe, ..] => Encoding::Utf16 { read: u16::from_le_bytes, write: u16::to_le_bytes },
            [0xfe, 0xff, ..] => Encoding::Utf16 { read: u16::from_be_bytes, write: u16::to_be_bytes },
            _ => Encoding::Utf8,
        }
    }

    /// Each character, and how many bytes it takes.
    fn characters(self, bytes: &[u8]) -> Box<dyn Iterator<Item = (char, usize)> + '_> {
        match self {
            Encoding::Utf8 => Box::new(bytes.utf8_chunks().flat_map(|chunk| {
                let valid = chunk.valid().chars().map(|character| (character, character.len_utf8()));
                let invalid = (char::REPLACEMENT_CHARACTER, chunk.invalid().len());
                valid.chain((invalid.1 > 0).then_some(invalid))
            })),
            Encoding::Utf16 { read, .. } => {
                let decoded = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(read));
                let characters = decoded.map(|result| result.unwrap_or(char::REPLACEMENT_CHARACTER));
                Box::new(characters.map(|character| (character, 2 * character.len_utf16())))
            }
        }
    }

    fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Encoding::Utf8 => text.into(),
            Encoding::Utf16 { write, .. } => text.encode_utf16().flat_map(write).collect(),
        }
    }
}
