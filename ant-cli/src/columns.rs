//! Text in aligned columns.

use unicode_width::UnicodeWidthStr;

use crate::diagnostics::printable;

/// Lines up rows of cells: the columns in `text_columns` to the left, and the others, numbers, to the right.
pub fn align(rows: &[Vec<String>], text_columns: &[usize]) -> String {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|it| printable(it)).collect()).collect();
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(|it: &String| it.width()).max();
    let widths: Vec<usize> = (0..count).filter_map(widest).collect();
    let pad = |(column, cell): (usize, &String)| {
        let gap = " ".repeat(widths[column] - cell.width());
        if text_columns.contains(&column) { format!("{cell}{gap}  ") } else { format!("{gap}{cell}  ") }
    };
    rows.iter()
        .map(|row| row.iter().enumerate().map(pad).collect::<String>().trim_end().to_owned() + "\n")
        .collect()
}

/// A row of cells, from anything that displays.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;
