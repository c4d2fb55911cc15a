//! Finds the brains that a Rust file makes with `ant!` and `include_ant!`, without building it.

use std::ops::Range;
use std::path::Path;

use ant_core::{Code, Diagnostic, Report, Source, Span};
use proc_macro2::{TokenStream, TokenTree};

use crate::failure::{Failure, Result};
use crate::files;

/// One call of either macro.
struct Invocation {
    /// The `const`, `static`, `let` or `fn` that it belongs to.
    name: String,
    line: usize,
    /// The bytes between its brackets.
    body: Range<usize>,
    /// The path, if it is an `include_ant!`.
    included: Option<String>,
}

/// Reads the text of a brain: any file, or in `main.rs`, `main.rs:NAME` or `main.rs:LINE`, a macro's.
pub fn read_brain(path: &Path) -> Result<Source> {
    let (path, wanted) = split(path);
    let source = files::read(path)?;
    if !is_rust(path) {
        return Ok(source);
    }
    let invocation = choose(invocations(&source)?, wanted, path)?;
    if let Some(included) = invocation.included {
        return files::read(&path.with_file_name(included));
    }
    // With the Rust before it blanked out, the program keeps its lines and columns.
    let before = source.text()[..invocation.body.start].chars().map(|it| if it == '\n' { it } else { ' ' });
    Ok(Source::new(source.name(), &(before.collect::<String>() + &source.text()[invocation.body]))
        .at(path)
        .in_rust())
}

/// The file of `main.rs:NAME`, and the name.
pub fn split(path: &Path) -> (&Path, Option<&str>) {
    let parts = path.to_str().and_then(|it| it.rsplit_once(':')).filter(|(file, _)| is_rust(Path::new(file)));
    parts.map_or((path, None), |(file, name)| (Path::new(file), Some(name)))
}

/// The text to show for a source, which for an `ant!` includes the Rust around it.
pub fn whole_text(source: &Source) -> String {
    let whole = source.path().filter(|path| is_rust(path)).and_then(|path| Source::read(path).ok());
    whole.as_ref().unwrap_or(source).text().to_owned()
}

fn is_rust(path: &Path) -> bool {
    files::has_extension(path, &["rs"])
}

fn choose(mut all: Vec<Invocation>, wanted: Option<&str>, path: &Path) -> Result<Invocation> {
    let fits = |it: &Invocation| wanted.is_none_or(|name| name == it.name || name.parse() == Ok(it.line));
    let file = path.display();
    let problem = match all.iter().enumerate().filter(|(_, it)| fits(it)).collect::<Vec<_>>()[..] {
        [(index, _)] => return Ok(all.swap_remove(index)),
        _ if all.is_empty() => return Err(Failure::new(format!("{file} has no `ant!` or `include_ant!`"))),
        [] => format!("{file} has no brain `{}`", wanted.unwrap_or_default()),
        _ => format!("{file} has several brains"),
    };
    let choices: Vec<_> = all.iter().take(20).map(|it| format!("{} (line {})", it.name, it.line)).collect();
    Err(Failure::new(format!(
        "{problem}: write {file}:NAME or {file}:LINE for one of {}",
        choices.join(", ")
    )))
}

fn invocations(source: &Source) -> Result<Vec<Invocation>> {
    let found = source.text().parse().map(search).map_err(|error: proc_macro2::LexError| {
        let message = "this is not Rust: a bracket, quote or comment has no partner, or a character is stray";
        Report::new(
            source.clone(),
            vec![Diagnostic::error(Code::RustFile, Span::new(0, error.span().byte_range()), message)],
        )
    });
    // proc-macro2 would otherwise keep a copy of the text for every reload.
    proc_macro2::extra::invalidate_current_thread_spans();
    Ok(found?)
}

/// It keeps its own stack, so that no depth of brackets overflows the real one.
fn search(tokens: TokenStream) -> Vec<Invocation> {
    let mut found = Vec::new();
    let mut open = vec![(tokens.into_iter(), "unnamed".to_owned())];
    let mut recent: [String; 2] = Default::default();
    while let Some((trees, name)) = open.last_mut() {
        let mut word = String::new();
        match (trees.next(), [recent[0].as_str(), recent[1].as_str()]) {
            (None, _) => drop(open.pop()),
            (Some(TokenTree::Group(group)), [called @ ("ant" | "include_ant"), "!"]) => {
                let path = group.stream().into_iter().next().filter(|_| called == "include_ant");
                let path = path.and_then(|it| syn::parse2::<syn::LitStr>(it.into()).ok());
                found.push(Invocation {
                    name: name.clone(),
                    line: group.span().start().line,
                    body: group.span_open().byte_range().end..group.span_close().byte_range().start,
                    included: path.map(|it| it.value()),
                });
            }
            (Some(TokenTree::Group(group)), _) => {
                let inner = (group.stream().into_iter(), name.clone());
                open.push(inner);
            }
            (Some(token), before) => {
                word = token.to_string();
                let declares = matches!(before, [_, "const" | "let" | "fn"] | ["let" | "static", "mut"]);
                if declares || (before[1] == "static" && before[0] != "'") {
                    name.clone_from(&word);
                }
            }
        }
        recent = [std::mem::take(&mut recent[1]), word];
    }
    found
}
