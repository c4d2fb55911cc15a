//! Numbers and file names as they appear in messages and tables.

use std::borrow::Cow;
use std::fmt::Display;

/// "1 match" or "2 matches".
pub fn counted<N: Display + PartialEq + From<u8>>(count: N, one: &str, many: &str) -> String {
    format!("{count} {}", if count == N::from(1) { one } else { many })
}

/// Formats a share from 0 to 1 as "62.5%".
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// Formats an interval as "1.5 to 2.5", or as a dash if there is none.
pub fn interval(ends: Option<[f64; 2]>, show: impl Fn(f64) -> String) -> String {
    ends.map_or("-".to_owned(), |[low, high]| format!("{} to {}", show(low), show(high)))
}

/// Quotes a file's name as one argument of a printed command, which the user may paste into a shell.
pub fn argument(name: &str) -> String {
    let name = if name.starts_with('-') && name != "-" { format!("./{name}") } else { name.to_owned() };
    // Only a NUL cannot be quoted, and no file's name has one.
    shlex::Quoter::new().allow_nul(true).quote(&name).map_or_else(|_| String::new(), Cow::into_owned)
}
