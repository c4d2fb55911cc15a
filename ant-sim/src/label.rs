//! Short labels for colonies and worlds, whose names are paths.
//!
//! ```
//! let names = ["examples/champion/main.ant", "old/colony.ant", "new/colony.ant", "ladder/first.ant@odds=3"];
//! assert_eq!(ant_sim::label::distinct(&names), ["champion", "old/colony.ant", "new/colony.ant", "first.ant@odds=3"]);
//! ```

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, is_separator};

use ant_core::{ParamValue, ParamValues};
use unicode_normalization::UnicodeNormalization;

/// Returns the label of a name on its own: the name of its file or, for a `main.ant`, of its project's folder.
pub fn of(name: &str) -> String {
    let (path, params) = split_params(name);
    let label = match components(path)[..] {
        [.., project, "src", file] if is_main(file) && project != ".." => project,
        [.., project, file] if is_main(file) && project != ".." => project,
        [.., file] => file,
        [] => path,
    };
    format!("{label}{params}")
}

/// Returns a label for each name, with as many folders before it as are needed to make it unique.
pub fn distinct(names: &[impl AsRef<str>]) -> Vec<String> {
    let labels: Vec<String> = names.iter().map(|name| of(name.as_ref())).collect();
    made_distinct(names.iter().zip(&labels).map(|(name, label)| (name.as_ref(), label.as_str())))
}

/// Takes pairs of a name and its label. Returns the labels, with folders of the names before those that were equal.
pub fn made_distinct<'a>(labelled: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<String> {
    tell_apart(labelled.map(|(name, label)| lengthened(name, label)).collect())
}

/// Converts a path to a name, which has `/` between its parts on every platform. A byte that is not UTF-8 is spelled
/// like `\xE9`, so that no two paths share a name.
pub fn name_of(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        if is_separator('\\') {
            name += &chunk.valid().replace('\\', "/");
        } else {
            // A backslash before an `x` is escaped too, or it would be read back as the start of an escape.
            name += &chunk.valid().replace(r"\x", r"\x5Cx");
        }
        for byte in chunk.invalid() {
            name += &format!(r"\x{byte:02X}");
        }
    }
    name
}

/// Returns the bytes of the path that [`name_of`] spelled as `name`.
pub fn bytes_of(name: &str) -> Vec<u8> {
    let mut pieces = name.split(r"\x");
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        if let Some((digits, rest)) = piece.split_at_checked(2)
            && let Ok(byte) = u8::from_str_radix(digits, 16)
        {
            bytes.push(byte);
            bytes.extend(rest.bytes());
        } else {
            bytes.extend(br"\x");
            bytes.extend(piece.bytes());
        }
    }
    bytes
}

/// Splits a name such as `colony.ant@odds=3` into its path and its `@odds=3`, which may be empty.
pub fn split_params(name: &str) -> (&str, &str) {
    // No value holds an `@`, so any earlier one is a part of the path.
    let at_sign = name.rfind('@').filter(|index| parse_params(&name[index + 1..]).is_ok());
    name.split_at(at_sign.unwrap_or(name.len()))
}

/// Reads values of `param`s as they follow an `@`, such as `odds=3,route=[Left, Right]`.
///
/// # Errors
///
/// Returns a message if one of the parts between the outermost commas is not a name, `=` and a value.
pub fn parse_params(text: &str) -> Result<ParamValues, String> {
    let mut depth = 0_isize;
    let is_outermost_comma = |character| {
        depth += isize::from(matches!(character, '(' | '[')) - isize::from(matches!(character, ')' | ']'));
        character == ',' && depth == 0
    };
    text.split(is_outermost_comma).map(parse_param).collect()
}

/// Reads the name of one `param` and its value, such as `odds=3`.
///
/// # Errors
///
/// Returns a message if the text is not a name, `=` and a value that is written as in the language.
pub fn parse_param(text: &str) -> Result<(String, ParamValue), String> {
    let (name, value) = text
        .split_once('=')
        .filter(|(name, _)| !name.trim().is_empty() && !name.contains(is_separator))
        .ok_or("write a name and a value, such as patience=12 or side=Left")?;
    match value.parse::<ParamValue>() {
        Ok(value) => Ok((name.trim().to_owned(), value)),
        Err(report) => {
            let error = &report.diagnostics[0];
            let help = error.help.as_ref().map_or(String::new(), |help| format!("; {help}"));
            Err(format!("`{value}` is not a value: {}{help}", error.message))
        }
    }
}

/// Spells values of `param`s as the end of a name, such as `@odds=3,patience=12`. Without any, the result is empty.
pub fn params_suffix(params: &ParamValues) -> String {
    let assignments: Vec<String> = params.iter().map(|(name, value)| format!("{name}={value}")).collect();
    if assignments.is_empty() { String::new() } else { format!("@{}", assignments.join(",")) }
}

/// Returns a name that holds escaped bytes as version 1 of the results files spelled it, with U+FFFD for each.
pub(crate) fn lossy(name: &str) -> Option<String> {
    name.contains(r"\x").then(|| String::from_utf8_lossy(&bytes_of(name)).into_owned())
}

/// Returns a name or a label with 1 and 0 for the values `true` and `false`. Stored results have both spellings, and
/// their fingerprints and the order of their matches come from this one.
pub(crate) fn with_numeric_bools(name: &str) -> Cow<'_, str> {
    let Some((path, params)) = name.rsplit_once('@') else { return name.into() };
    let numeric = |part: &str| match part.split_once('=') {
        Some((name, "true")) => format!("{name}=1"),
        Some((name, "false")) => format!("{name}=0"),
        _ => part.to_owned(),
    };
    let parts: Vec<_> = params.split(',').map(numeric).collect();
    format!("{path}@{}", parts.join(",")).into()
}

/// Returns a name or a label with each accent and its letter as one character. macOS may store them as two.
pub(crate) fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// Returns the text that all the spellings of a name have in common.
pub(crate) fn key(name: &str) -> String {
    with_numeric_bools(&tidy(name)).into_owned()
}

/// Returns a name without `./` and doubled separators.
fn tidy(name: &str) -> String {
    let root = if name.starts_with(is_separator) { "/" } else { "" };
    format!("{root}{}", components(name).join("/"))
}

/// Returns the possible labels of `name`, shortest first: `label`, then `label` with more and more of the folders
/// that precede it in `name`, and last the whole name.
pub(crate) fn lengthened(name: &str, label: &str) -> Vec<String> {
    let name_parts = components(split_params(name).0);
    let label_parts = components(split_params(label).0);
    let label_start = name_parts.windows(label_parts.len().max(1)).rposition(|parts| parts == label_parts);
    let folders = &name_parts[..label_start.unwrap_or(0)];

    let mut labels = vec![label.to_owned()];
    for first in (0..folders.len()).rev() {
        labels.push(format!("{}/{label}", folders[first..].join("/")));
    }
    labels.push(tidy(name));
    labels
}

/// Takes a list of [`lengthened`] labels for each name. Returns the shortest of each list that no other name uses.
fn tell_apart(choices: Vec<Vec<String>>) -> Vec<String> {
    // The first label of each slice is the current choice, and the last is the whole name.
    let mut remaining: Vec<&[String]> = choices.iter().map(Vec::as_slice).collect();
    loop {
        // This maps each current label to the whole name that uses it, or to `None` if different names do.
        let mut sole_users = HashMap::new();
        for labels in &remaining {
            let whole_name = labels.last();
            let sole_user = sole_users.entry(&labels[0]).or_insert(whole_name);
            if *sole_user != whole_name {
                *sole_user = None;
            }
        }
        let mut has_changed = false;
        for labels in &mut remaining {
            if labels.len() > 1 && sole_users[&labels[0]].is_none() {
                *labels = &labels[1..];
                has_changed = true;
            }
        }
        if !has_changed {
            return remaining.iter().map(|labels| labels[0].clone()).collect();
        }
    }
}

fn components(path: &str) -> Vec<&str> {
    path.split(is_separator).filter(|part| !matches!(*part, "" | ".")).collect()
}

fn is_main(file: &str) -> bool {
    file.eq_ignore_ascii_case("main.ant") || file.eq_ignore_ascii_case("main.brain") || file == "main.rs"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_as_short_as_they_can_be() {
        for (names, labels) in [
            (["a/main.ant", "b/Main.ant"], ["a", "b"]),
            (["a/src/main.rs", "/home/b/src/main.ant"], ["a", "b"]),
            (["x/team/main.ant", "y/team/main.ant"], ["x/team", "y/team"]),
            (["colony.ant", "old/colony.ant"], ["colony.ant", "old/colony.ant"]),
            (["main.ant", "../main.ant"], ["main.ant", "../main.ant"]),
            (["a/main.ant", "a/src/main.ant"], ["a/main.ant", "a/src/main.ant"]),
            (["a/main.ant@odds=3", "a/main.ant@odds=-4,wait=1"], ["a@odds=3", "a@odds=-4,wait=1"]),
            (
                ["a/main.ant@plan=[Go(1, 2), Halt],on=true", "a@b/main.ant@n=1"],
                ["a@plan=[Go(1, 2), Halt],on=true", "a@b@n=1"],
            ),
            (["v@n=1//main.ant", "v@side=Left/main.ant"], ["v@n=1", "v@side=Left"]),
            (["me@home/main.ant", "builtin:champion"], ["me@home", "builtin:champion"]),
            (["a/main.ant", "./a//main.ant"], ["a", "a"]),
            (["", "/"], ["", "/"]),
        ] {
            assert_eq!(distinct(&names), labels);
        }
    }

    #[cfg(unix)] // Only a Unix path can hold any bytes.
    #[test]
    fn every_path_has_a_name_of_its_own() {
        use std::os::unix::ffi::OsStrExt;
        for (bytes, name) in
            [(&b"caf\xe9"[..], r"caf\xE9"), (br"caf\xE9", r"caf\x5CxE9"), ("café".as_bytes(), "café")]
        {
            assert_eq!(name_of(Path::new(std::ffi::OsStr::from_bytes(bytes))), name);
            assert_eq!(bytes_of(name), bytes);
        }
    }
}
