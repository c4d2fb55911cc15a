//! Numbers and file names as they appear in messages and tables.

use std::borrow::Cow;

use ant_core::ParamValue;

/// Formats a mean amount of food.
pub fn food(amount: f64) -> String {
    format!("{amount:.1}")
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
    // Only a NUL cannot be quoted, and no file's name or test's title has one.
    shlex::Quoter::new().allow_nul(true).quote(text).map_or_else(|_| String::new(), Cow::into_owned)
}

/// Returns `name=value` as one argument of a printed command. It has no space, so that it also stays in one piece when
/// a shell splits the output of `$(...)`.
pub fn assignment(name: &str, value: &ParamValue) -> String {
    let text = format!("{name}={}", value.to_string().replace(' ', ""));
    if text.contains(['(', '[']) { format!("'{text}'") } else { text }
}
