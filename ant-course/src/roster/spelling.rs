//! Removes the differences of spelling that do not count when names are compared.

use unicode_normalization::UnicodeNormalization;

/// Returns the text without invisible characters, and with single spaces between its words.
pub fn tidy(text: &str) -> String {
    let visible: String =
        text.nfc().filter(|c| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}')).collect();
    let words = visible.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// Returns a name without the differences that arise when it is typed again, or passes through another system.
pub fn normalised(text: &str) -> String {
    let name = tidy(text).nfkc().collect::<String>().to_lowercase().replace('’', "'");
    // A spreadsheet drops the zeros before a number, and a data frame adds `.0` after it.
    let number = name.strip_suffix(".0").unwrap_or(&name).parse::<u64>();
    number.map_or(name, |number| number.to_string())
}

/// Returns the key by which a name is looked up: the [`normalised`] name, without the zeros before any number in it.
pub fn key(text: &str) -> String {
    let name = normalised(text);
    let mut key = String::new();
    let mut characters = name.chars().peekable();
    while let Some(character) = characters.next() {
        let starts_number = !key.ends_with(|last: char| last.is_ascii_digit());
        let is_leading_zero =
            character == '0' && starts_number && characters.peek().is_some_and(char::is_ascii_digit);
        if !is_leading_zero {
            key.push(character);
        }
    }
    key
}

/// Returns only the letters and digits of a text, in lower case and without accents.
pub fn letters(text: &str) -> String {
    text.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
