//! Formats numbers for messages.

/// Formats a number with commas between its thousands, as in `1,234,567`.
pub fn thousands(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// Formats a number with a noun in the singular or the plural, as in `1 field` and `2 fields`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}
