//! The bytes of a source file: reading them, and encoding new text in the same way as they are encoded.

use std::io::{self, Read};

use ant_core::MAX_SOURCE_BYTES;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// Reads the bytes of a source. It stops one byte past [`MAX_SOURCE_BYTES`], and then fails.
pub fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_SOURCE_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, "it is larger than the limit of 16 MiB"));
    }
    Ok(bytes)
}

/// Returns the encoding in which the compiler reads these bytes: UTF-16 after its byte order mark, and otherwise UTF-8.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding)
}

/// Encodes text in an encoding from [`encoding_of`]. `encoding_rs` reads UTF-16, but does not write it.
pub fn encode(text: &str, encoding: &Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into()
    }
}

/// Decodes each character, and returns it with its length in bytes. `encoding_rs` does not report those lengths.
pub fn characters<'a>(bytes: &'a [u8], encoding: &Encoding) -> Box<dyn Iterator<Item = (char, usize)> + 'a> {
    if encoding == UTF_8 {
        return Box::new(bytes.utf8_chunks().flat_map(|chunk| {
            let valid = chunk.valid().chars().map(|character| (character, character.len_utf8()));
            let invalid_length = chunk.invalid().len();
            valid.chain((invalid_length > 0).then_some((char::REPLACEMENT_CHARACTER, invalid_length)))
        }));
    }
    let code_unit = if encoding == UTF_16LE { u16::from_le_bytes } else { u16::from_be_bytes };
    let decoded = char::decode_utf16(bytes.as_chunks().0.iter().copied().map(code_unit));
    let characters = decoded.map(|result| result.unwrap_or(char::REPLACEMENT_CHARACTER));
    Box::new(characters.map(|character| (character, 2 * character.len_utf16())))
}
