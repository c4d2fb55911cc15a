//! Numbers and aligned tables as plain text, shared by the standings and by the project's tools.

use unicode_width::UnicodeWidthStr;

/// Lays out rows of cells as lines. The `text_columns` are aligned to the left, and the others to the right.
pub fn align(rows: &[Vec<String>], text_columns: &[usize]) -> String {
    let mut widths = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = printable(cell).width().max(*width);
        }
    }
    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let cell = printable(cell);
            let padding = " ".repeat(widths[column] - cell.width());
            if text_columns.contains(&column) {
                line += &format!("{cell}{padding}  ");
            } else {
                line += &format!("{padding}{cell}  ");
            }
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}

/// Makes a row of cells for `align`, from any values that implement `Display`.
#[doc(hidden)]
#[macro_export]
macro_rules! __row {
    ($($cell:expr),* $(,)?) => { ::std::vec![$($cell.to_string()),*] };
}
pub use __row as row;

/// Replaces control characters, so that a file's name cannot break a line or send commands to a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\t', "\u{fffd}")
}

/// Formats a share from 0 to 1 as `62.5%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Formats the confidence interval of a share as `40.0% to 62.5%`, or as a dash if there is none.
pub fn percent_interval(interval: Option<[f64; 2]>) -> String {
    match interval {
        Some([low, high]) => format!("{} to {}", percent(low), percent(high)),
        None => "-".to_owned(),
    }
}
