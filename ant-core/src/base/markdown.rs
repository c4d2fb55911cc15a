//! Markdown in which what users wrote stays text.

/// A block of code in the ant language.
pub fn code_block(code: &str) -> String {
    let longest_run = code.split(|char| char != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}ant\n{code}\n{fence}")
}

/// A text such as a `///` comment, as Markdown that shows every character of it.
///
/// What is between backticks becomes code, and a line that starts with `- ` an item of a list. Nothing becomes a link,
/// a picture or HTML.
///
/// ```
/// assert_eq!(ant_core::markdown::escape("`a < b` is <b>true</b>"), r"`a < b` is \<b\>true\</b\>");
/// ```
pub fn escape(text: &str) -> String {
    let (mut lines, mut written) = (text.lines(), Vec::new());
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    while let Some(line) = lines.next() {
        written.push(match line.trim_start().strip_prefix("- ") {
            _ if is_fence(line) => {
                code_block(&lines.by_ref().take_while(|line| !is_fence(line)).collect::<Vec<_>>().join("\n"))
            }
            Some(item) => format!("- {}", inline(item.trim_start())),
            None => inline(line.trim_start()),
        });
    }
    written.join("\n")
}

fn inline(line: &str) -> String {
    let (mut written, mut rest) = (String::new(), line);
    while let Some(char) = rest.chars().next() {
        rest = &rest[char.len_utf8()..];
        // A backtick beside another would change the length of the run that opens or closes the code.
        let code = (char == '`' && !written.ends_with('`')).then(|| rest.split_once('`')).flatten();
        if let Some((code, after)) = code.filter(|(code, _)| !code.is_empty()) {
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
        written.extend(is_markup.then_some('\\').into_iter().chain([char]));
    }
    written
}
