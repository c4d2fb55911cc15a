//! Numbers and file names as they appear in messages and tables.

use std::borrow::Cow;

use ant_core::ParamValue;

/// Formats a mean amount of food.
pub fn food(amount: f64) -> String {
    format!("{amount:.1}").replace("-0.0", "0.0")
}

/// Formats an interval as "1.5 to 2.5", or as a dash if there is none.
pub fn interval(ends: Option<[f64; 2]>, show: impl Fn(f64) -> String) -> String {
    ends.map_or("-".to_owned(), |[low, high]| format!("{} to {}", show(low), show(high)))
}

/// Quotes a file's name as one argument of a printed command, which the user may paste into a shell.
pub fn argument(name: &str) -> String {
    if name.starts_with('-') && name != "-" { quoted(&format!("./{name}")) } else { quoted(name) }
}

/// Quotes any text as one argument of a printed command.
pub fn quoted(text: &str) -> String {
    if has_posix_shell() { quoted_for_posix(text) } else { quoted_for_windows(text) }
}

/// Whether the user pastes into a POSIX shell. On Windows that is Git Bash, which sets `MSYSTEM`.
fn has_posix_shell() -> bool {
    !cfg!(windows) || std::env::var_os("MSYSTEM").is_some()
}

/// Quotes for both PowerShell and the command prompt, which have only double quotes in common.
///
/// No quoting of `$`, a backtick or a curly quote suits both. PowerShell would run such text, so it gets its escape,
/// and in the command prompt the argument then has a backtick too many.
fn quoted_for_windows(text: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || "_-./:@+".contains(character);
    if !text.is_empty() && !text.starts_with(['@', '-']) && text.chars().all(is_plain) {
        return text.to_owned();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '"' => escaped.push('"'),
            '$' | '`' | '“' | '”' | '„' => escaped.push('`'),
            _ => {}
        }
        escaped.push(character);
    }
    format!("\"{escaped}\"")
}

fn quoted_for_posix(text: &str) -> String {
    // Only a NUL cannot be quoted, and no file's name or test's title has one.
    shlex::Quoter::new().allow_nul(true).quote(text).map_or_else(|_| String::new(), Cow::into_owned)
}

/// Returns `name=value` as one argument of a printed command. It has no space, so that it also stays in one piece when
/// a shell splits the output of `$(...)`.
pub fn assignment(name: &str, value: &ParamValue) -> String {
    let text = format!("{name}={}", value.to_string().replace(' ', ""));
    let quote = if has_posix_shell() { '\'' } else { '"' };
    if text.contains(['(', '[']) { format!("{quote}{text}{quote}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_in_the_shells_of_windows() {
        for (text, expected) in [
            ("C:/class/zoë@home.ant", "C:/class/zoë@home.ant"),
            ("", r#""""#),
            ("@a", r#""@a""#),
            ("a.ant@x=1,y=2", r#""a.ant@x=1,y=2""#),
            ("it's a & b; (c)", r#""it's a & b; (c)""#),
            ("$(a) `b`", r#""`$(a) ``b``""#),
            (r#"say "a" & “b”"#, r#""say ""a"" & `“b`”""#),
        ] {
            assert_eq!(quoted_for_windows(text), expected);
        }
    }
}
