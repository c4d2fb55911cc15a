//! Titled tables that show only their first rows.

use ant_sim::text::align;

/// How many characters of a line are quoted.
const QUOTED_CHARACTERS: usize = 60;

pub type Row = Vec<String>;

/// The text of several tables, each after an empty line.
pub struct Tables {
    pub text: String,
    /// The most rows in each table.
    top: usize,
}

impl Tables {
    pub fn new(heading: String, top: usize) -> Self {
        Tables { text: heading, top }
    }

    /// Adds a table, or a line that says that it is empty. The `text_columns` are aligned to the left.
    pub fn add(
        &mut self,
        title: &str,
        header: Row,
        rows: impl IntoIterator<Item = Row>,
        text_columns: &[usize],
    ) {
        let mut rows = rows.into_iter();
        let shown: Vec<Row> = [header].into_iter().chain(rows.by_ref().take(self.top)).collect();
        let hidden = rows.count();
        if shown.len() == 1 && hidden == 0 {
            self.text += &format!("\n{title}: none\n");
            return;
        }
        self.text += &format!("\n{title}\n{}", align(&shown, text_columns));
        if hidden > 0 {
            self.text += &format!("and {hidden} more\n");
        }
    }
}

/// Returns the start of some code, with each run of white space as one space.
pub fn quote(code: &str) -> String {
    let text = code.split_whitespace().take(QUOTED_CHARACTERS).collect::<Vec<_>>().join(" ");
    text.char_indices().nth(QUOTED_CHARACTERS).map_or(text.clone(), |(cut, _)| format!("{}...", &text[..cut]))
}
