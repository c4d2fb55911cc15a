//! Which differences of spelling do not count.

use unicode_normalization::UnicodeNormalization;

/// The text without invisible characters, and with single spaces between its words.
pub fn tidy(text: &str) -> String {
    let visible: String =
        text.nfc().filter(|c| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')).collect();
    let words = visible.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// What stays of a folder's name when it is typed again, or passes through another system.
pub fn key(text: &str) -> String {
    let key = tidy(text).nfkc().collect::<String>().to_lowercase().replace('’', "'");
    // A spreadsheet drops the zeros before a number, and a data frame adds `.0` after it.
    key.strip_suffix(".0").unwrap_or(&key).parse::<u64>().map_or(key, |number| number.to_string())
}

/// Only the letters and digits of a text, in lower case and without accents.
pub fn letters(text: &str) -> String {
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
