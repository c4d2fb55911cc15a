//! Scans one Rust file for the items that name resolution needs: its modules, its `use`s and its ant macros.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use ant_core::Source;

use crate::embedded::tokens::{Token, tokens};
use crate::embedded::{self, Embedded};

/// The items of a file, or of one `mod name { ... }` or block in it.
#[derive(Default)]
pub struct ScopeItems {
    /// The enclosing scope, as an index into the file's scan, and the name of this scope within it. A block has
    /// no name.
    pub parent: Option<(usize, Option<String>)>,
    /// The name of each `mod name;`, with the value of its `#[path]` attribute.
    pub files: Vec<(String, Option<String>)>,
    pub imports: Vec<Import>,
    pub macros: Vec<Embedded>,
}

/// One leaf of a `use` tree.
#[derive(Clone)]
pub struct Import {
    /// The name that is imported, or `None` for a glob (`*`).
    pub name: Option<String>,
    pub path: Vec<String>,
}

/// The items of each scope of a file. The first scope is the file's top level.
type Scan = Vec<Arc<ScopeItems>>;

/// The latest scan of each file. Every `use` of a module needs the scans of its whole crate.
#[derive(Default)]
pub struct ScanCache(Mutex<HashMap<PathBuf, (Source, Scan)>>);

impl ScanCache {
    /// Returns the scan of `file`, which was read from `path`.
    pub fn scan(&self, path: &Path, file: &Source) -> Scan {
        let mut scans = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match scans.get(path) {
            Some((old, scopes)) if std::ptr::eq(old.text(), file.text()) || old.text() == file.text() => {
                scopes.clone()
            }
            _ => {
                let scopes: Scan = scan(file).into_iter().map(Arc::new).collect();
                scans.insert(path.to_owned(), (file.clone(), scopes.clone()));
                scopes
            }
        }
    }
}

fn scan(file: &Source) -> Vec<ScopeItems> {
    let tokens = tokens(file.text());
    let mut scopes = vec![ScopeItems::default()];
    let mut macros = embedded::find(file).into_iter().peekable();
    // The index of the scope inside each brace that is still open.
    let mut open_scopes = Vec::new();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let scope = open_scopes.last().copied().unwrap_or(0);
        if let Some(found) = macros.next_if(|found| found.body.start <= token.bytes.start) {
            at = tokens.partition_point(|token| token.bytes.start < found.body.end);
            scopes[scope].macros.push(found);
            continue;
        }
        let words = [0, 1, 2, 3, 4]
            .map(|ahead| tokens.get(at + ahead).map_or("", |token| without_raw_prefix(token.text)));
        match words {
            ["mod", name, "{", ..] => {
                open_scopes.push(scopes.len());
                scopes.push(ScopeItems {
                    parent: Some((scope, Some(name.to_owned()))),
                    ..ScopeItems::default()
                });
                at += 2;
            }
            ["mod", name, ";", ..] => {
                scopes[scope].files.push((name.to_owned(), path_attribute(&tokens[..at])))
            }
            ["extern", "crate", name, "as", alias] => {
                let path = if name == "self" {
                    vec!["crate".to_owned()]
                } else {
                    vec![String::new(), name.to_owned()]
                };
                scopes[scope].imports.push(Import { name: Some(alias.to_owned()), path });
            }
            ["use", next, ..] if next != "<" => {
                let length =
                    tokens[at..].iter().position(|token| token.text == ";").unwrap_or(tokens.len() - at);
                scopes[scope].imports.extend(imports(&tokens, at + 1..at + length));
                at += length - 1;
            }
            // The braces of a macro call do not start a scope.
            ["!", "{", ..] => {
                open_scopes.push(scope);
                at += 1;
            }
            ["{", ..] if macros.peek().is_some_and(|next| next.body.start == token.bytes.end) => {
                open_scopes.push(scope)
            }
            ["{", ..] => {
                open_scopes.push(scopes.len());
                scopes.push(ScopeItems { parent: Some((scope, None)), ..ScopeItems::default() });
            }
            ["}", ..] => {
                open_scopes.pop();
            }
            _ => {}
        }
        at += 1;
    }
    scopes[0].macros.extend(macros);
    scopes
}

fn without_raw_prefix(word: &str) -> &str {
    word.trim_start_matches("r#")
}

/// Returns the value of the `#[path = "..."]` on the item whose keyword follows the tokens `before`.
fn path_attribute(before: &[Token]) -> Option<String> {
    let item = before.rsplit(|token| matches!(token.text, ";" | "{" | "}")).next()?;
    let attribute = item.windows(4).find(|words| [0, 1, 2].map(|at| words[at].text) == ["[", "path", "="])?;
    attribute[3].string_value()
}

/// Returns the leaves of one `use` tree. A path that starts with `::` has an empty first name.
fn imports(tokens: &[Token], tree: Range<usize>) -> Vec<Import> {
    let mut imports = Vec::new();
    let mut path = Vec::<String>::new();
    let mut alias = None;
    // For each open brace, the length of the path that all the leaves inside it share.
    let mut prefix_lengths = vec![0];
    let mut previous = "";
    let mut has_unfinished_leaf = false;
    for word in tokens[tree].iter().map(|token| without_raw_prefix(token.text)).chain([","]) {
        match word {
            ":" if previous.is_empty() => path.push(String::new()),
            ":" | "as" => {}
            "{" => prefix_lengths.push(path.len()),
            "," | "}" => {
                if has_unfinished_leaf {
                    let name = if previous == "*" { None } else { alias.take().or(path.last().cloned()) };
                    imports.push(Import { name, path: path.clone() });
                    has_unfinished_leaf = false;
                }
                if word == "}" && prefix_lengths.len() > 1 {
                    prefix_lengths.pop();
                }
                path.truncate(prefix_lengths[prefix_lengths.len() - 1]);
            }
            _ if previous == "as" => alias = Some(word.to_owned()),
            _ => {
                has_unfinished_leaf = true;
                // In `a::{self}` and `a::*`, the path is just `a`.
                if word != "*" && (word != "self" || path.is_empty()) {
                    path.push(word.to_owned());
                }
            }
        }
        previous = word;
    }
    imports
}
