//! Writes Markdown in which users' text cannot act as markup.

/// Returns a fenced block of ant code. The fence is longer than any run of backticks in the code.
pub fn code_block(code: &str) -> String {
    let longest_run = code.split(|char| char != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}ant\n{code}\n{fence}")
}

/// Converts a text, such as a `///` comment, to Markdown that shows every character of it.
///
/// Text between backticks becomes code, and a line that starts with `- ` becomes an item of a list. Nothing
/// becomes a link, a picture or HTML.
///
/// ```
/// assert_eq!(ant_core::markdown::escape("`a < b` is <b>true</b>"), r"`a < b` is \<b\>true\</b\>");
/// ```
pub fn escape(text: &str) -> String {
    let mut lines = text.lines();
    let mut written = Vec::new();
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    while let Some(line) = lines.next() {
        if is_fence(line) {
            let code: Vec<_> = lines.by_ref().take_while(|line| !is_fence(line)).collect();
            written.push(code_block(&code.join("\n")));
        } else if let Some(item) = line.trim_start().strip_prefix("- ") {
            written.push(format!("- {}", escape_line(item.trim_start())));
        } else {
            written.push(escape_line(line.trim_start()));
        }
    }
    written.join("\n")
}

fn escape_line(line: &str) -> String {
    let mut written = String::new();
    let mut rest = line;
    while let Some(char) = rest.chars().next() {
        rest = &rest[char.len_utf8()..];
        // A backtick beside another would change the length of the run that opens or closes the code.
        if char == '`'
            && !written.ends_with('`')
            && let Some((code, after)) = rest.split_once('`')
            && !code.is_empty()
        {
            written.extend(["`", code, "`"]);
            rest = after;
            continue;
        }
        let is_in_word = written.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
        let is_markup = match char {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '|' | '~' => true,
            '_' => !is_in_word,
            '#' | '-' | '+' | '=' => written.is_empty(),
            _ => false,
        };
        if is_markup {
            written.push('\\');
        }
        written.push(char);
    }
    written
}
