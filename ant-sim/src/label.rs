//! Short labels for colonies and worlds, whose names are paths.
//!
//! ```
//! let names = ["examples/champion/main.ant", "old/colony.ant", "new/colony.ant", "ladder/first.ant@odds=3"];
//! assert_eq!(ant_sim::label::distinct(&names), ["champion", "old/colony.ant", "new/colony.ant", "first.ant@odds=3"]);
//! ```

use std::collections::HashMap;
use std::path::{Path, is_separator};

/// The label of a name on its own: that of its file or, for a `main.ant`, of its project's folder.
pub fn of(name: &str) -> String {
    let (path, params) = split_params(name);
    let own = match parts(path)[..] {
        [.., project, "src", file] if is_main(file) && project != ".." => project,
        [.., project, file] if is_main(file) && project != ".." => project,
        [.., file] => file,
        [] => path,
    };
    format!("{own}{params}")
}

/// A label for each name, with as many folders before it as it takes to tell it from the others.
pub fn distinct(names: &[impl AsRef<str>]) -> Vec<String> {
    tell_apart(names.iter().map(|name| lengthened(name.as_ref(), &of(name.as_ref()))).collect())
}

/// A path as a name. A byte that is not UTF-8 is spelled like `\xE9`, so that no two paths share a name.
pub fn name_of(path: &Path) -> String {
    let mut name = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        name +=
            &if is_separator('\\') { chunk.valid().into() } else { chunk.valid().replace(r"\x", r"\x5Cx") };
        name.extend(chunk.invalid().iter().map(|byte| format!(r"\x{byte:02X}")));
    }
    name
}

/// The bytes of the path that [`name_of`] spelled as `name`.
pub fn bytes_of(name: &str) -> Vec<u8> {
    let mut pieces = name.split(r"\x");
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_at_checked(2).map(|(digits, rest)| (u8::from_str_radix(digits, 16), rest)) {
            Some((Ok(byte), rest)) => bytes.extend([byte].into_iter().chain(rest.bytes())),
            _ => bytes.extend(br"\x".iter().copied().chain(piece.bytes())),
        }
    }
    bytes
}

/// The name as format 1 of the results files has it, if that differs.
pub(crate) fn lossy(name: &str) -> Option<String> {
    name.contains(r"\x").then(|| String::from_utf8_lossy(&bytes_of(name)).into_owned())
}

/// A name without `./` and doubled separators.
pub(crate) fn tidy(name: &str) -> String {
    let root = if name.starts_with(is_separator) { "/" } else { "" };
    format!("{root}{}", parts(name).join("/"))
}

/// `label`, then with each further folder that `name` has before it, and last the whole name.
pub(crate) fn lengthened(name: &str, label: &str) -> Vec<String> {
    let (folders, own) = (parts(split_params(name).0), parts(split_params(label).0));
    let start = folders.windows(own.len().max(1)).rposition(|window| window == own).unwrap_or(0);
    let longer = (0..start).rev().map(|first| format!("{}/{label}", folders[first..start].join("/")));
    [label.to_owned()].into_iter().chain(longer).chain([tidy(name)]).collect()
}

/// From each list of [`lengthened`] labels, the first that no other name takes.
pub(crate) fn tell_apart(choices: Vec<Vec<String>>) -> Vec<String> {
    let mut rests: Vec<&[String]> = choices.iter().map(Vec::as_slice).collect();
    loop {
        // The whole name of the one that takes each label, or nothing where several do.
        let mut owners = HashMap::new();
        for rest in &rests {
            let owner = owners.entry(&rest[0]).or_insert(rest.last());
            *owner = owner.filter(|&whole| Some(whole) == rest.last());
        }
        let mut settled = true;
        for rest in &mut rests {
            if rest.len() > 1 && owners[&rest[0]].is_none() {
                (*rest, settled) = (&rest[1..], false);
            }
        }
        if settled {
            return rests.iter().map(|rest| rest[0].clone()).collect();
        }
    }
}

fn parts(path: &str) -> Vec<&str> {
    path.split(is_separator).filter(|part| !matches!(*part, "" | ".")).collect()
}

fn is_main(file: &str) -> bool {
    file.eq_ignore_ascii_case("main.ant") || file.eq_ignore_ascii_case("main.brain") || file == "main.rs"
}

/// The path of a name such as `colony.ant@odds=3`, and the rest.
pub fn split_params(name: &str) -> (&str, &str) {
    let is_param = |text: &str| text.split_once('=').is_some_and(|(_, value)| value.parse::<i64>().is_ok());
    let at = name.rfind('@').filter(|at| name[at + 1..].split(',').all(is_param));
    name.split_at(at.unwrap_or(name.len()))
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
            (["me@home/main.ant", "builtin:champion"], ["me@home", "builtin:champion"]),
            (["a/main.ant", "./a//main.ant"], ["a", "a"]),
            (["", "/"], ["", "/"]),
        ] {
            assert_eq!(distinct(&names), labels);
        }
    }

    #[cfg(unix)]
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
