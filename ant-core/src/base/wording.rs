//! Formats numbers and paths for messages.

use std::fmt::Display;
use std::path::{MAIN_SEPARATOR, Path};

/// Formats a path with `/` between its parts. Windows accepts that too, so a file has one name on every platform.
pub fn path_name(path: &Path) -> String {
    path.display().to_string().replace(MAIN_SEPARATOR, "/")
}

/// Formats a number with commas between its thousands, as in `1,234,567`.
pub fn thousands(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// Formats a number with a noun in the singular or the plural, as in `1 field`, `2 fields` and `2 matches`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = match noun {
        _ if number == "1" => "",
        _ if noun.ends_with("ch") || noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}

/// Formats a number and a noun as the subject of a sentence, as in `1 match is` and `2 matches are`.
pub fn counted_with_verb(number: impl Display, noun: &str) -> String {
    let verb = if number.to_string() == "1" { "is" } else { "are" };
    format!("{} {verb}", counted(number, noun))
}
