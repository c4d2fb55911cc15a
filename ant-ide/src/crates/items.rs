//! What one Rust file says about names: its modules, its `use`s and its macros.

use std::ops::Range;

use ant_core::Source;

use crate::embedded::tokens::{Token, tokens};
use crate::embedded::{self, Embedded};

/// The items of a file, or of one `mod name { ... }` or block in it.
#[derive(Default)]
pub struct Items {
    /// The index of the module or block around it, among those of its file, and its name there. A block has no name.
    pub parent: Option<(usize, Option<String>)>,
    /// Each `mod name;`, with its `#[path]`.
    pub files: Vec<(String, Option<String>)>,
    pub imports: Vec<Import>,
    pub macros: Vec<Embedded>,
}

#[derive(Clone)]
pub struct Import {
    /// `None` for a `*`.
    pub name: Option<String>,
    pub path: Vec<String>,
}

/// The file's own items come first.
pub fn scan(file: &Source) -> Vec<Items> {
    let (tokens, mut modules) = (tokens(file.text()), vec![Items::default()]);
    let mut macros = embedded::find(file).into_iter().peekable();
    // The module or block inside each open brace.
    let mut open = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let module = open.last().copied().unwrap_or(0);
        if let Some(found) = macros.next_if(|found| found.body.start <= token.bytes.start) {
            at = tokens.partition_point(|token| token.bytes.start < found.body.end);
            modules[module].macros.push(found);
            continue;
        }
        let words = [0, 1, 2, 3, 4].map(|ahead| tokens.get(at + ahead).map_or("", |token| plain(token.text)));
        match words {
            ["mod", name, "{", ..] => {
                open.push(modules.len());
                modules.push(Items { parent: Some((module, Some(name.to_owned()))), ..Items::default() });
                at += 2;
            }
            ["mod", name, ";", ..] => {
                modules[module].files.push((name.to_owned(), path_attribute(&tokens[..at])))
            }
            ["extern", "crate", name, "as", alias] => {
                let path = if name == "self" {
                    vec!["crate".to_owned()]
                } else {
                    vec![String::new(), name.to_owned()]
                };
                modules[module].imports.push(Import { name: Some(alias.to_owned()), path });
            }
            ["use", next, ..] if next != "<" => {
                let length =
                    tokens[at..].iter().position(|token| token.text == ";").unwrap_or(tokens.len() - at);
                modules[module].imports.extend(imports(&tokens, at + 1..at + length));
                at += length - 1;
            }
            // The braces of a macro's call are no block.
            ["!", "{", ..] => {
                open.push(module);
                at += 1;
            }
            ["{", ..] if macros.peek().is_some_and(|next| next.body.start == token.bytes.end) => {
                open.push(module)
            }
            ["{", ..] => {
                open.push(modules.len());
                modules.push(Items { parent: Some((module, None)), ..Items::default() });
            }
            ["}", ..] => drop(open.pop()),
            _ => {}
        }
        at += 1;
    }
    modules[0].macros.extend(macros);
    modules
}

fn plain(word: &str) -> &str {
    word.trim_start_matches("r#")
}

/// The `#[path = "..."]` of the item whose keyword comes after these tokens.
fn path_attribute(before: &[Token]) -> Option<String> {
    let item = before.rsplit(|token| matches!(token.text, ";" | "{" | "}")).next()?;
    item.windows(4).find(|words| [0, 1, 2].map(|at| words[at].text) == ["[", "path", "="])?[3].string()
}

/// The leaves of one `use` tree. A path that starts with `::` has an empty first name.
fn imports(tokens: &[Token], tree: Range<usize>) -> Vec<Import> {
    let (mut found, mut path, mut alias) = (Vec::new(), Vec::<String>::new(), None);
    // How much of the path each open brace shares.
    let mut shared = vec![0];
    let (mut previous, mut is_new) = ("", false);
    for word in tokens[tree].iter().map(|token| plain(token.text)).chain([","]) {
        match word {
            ":" if previous.is_empty() => path.push(String::new()),
            ":" | "as" => {}
            "{" => shared.push(path.len()),
            "," | "}" => {
                if std::mem::take(&mut is_new) {
                    let name = (previous != "*").then(|| alias.take().or(path.last().cloned())).flatten();
                    found.push(Import { name, path: path.clone() });
                }
                shared.truncate(shared.len().saturating_sub(usize::from(word == "}")).max(1));
                path.truncate(shared[shared.len() - 1]);
            }
            _ if previous == "as" => alias = Some(word.to_owned()),
            _ => {
                is_new = true;
                path.extend((word != "*" && (word != "self" || path.is_empty())).then(|| word.to_owned()));
            }
        }
        previous = word;
    }
    found
}
