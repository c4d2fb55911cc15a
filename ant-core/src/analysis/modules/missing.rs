//! The errors for a `use` that cannot be resolved.

use std::path::Path;

use super::library::STANDARD_LIBRARY;
use crate::base::loader::LoadError;
use crate::base::suggest::spelling_fix;
use crate::base::wording::path_name;
use crate::base::{Code, Diagnostic, Fix, Span};
use crate::syntax::ast::{Import, Name};

/// Returns a path as it is written, such as `nav::Role`.
pub fn path_text(path: &[Name]) -> String {
    path.iter().map(|name| &*name.text).collect::<Vec<_>>().join("::")
}

fn span_of(path: &[Name]) -> Span {
    path[0].span.to(path[path.len() - 1].span)
}

/// Returns the error for `use "file"` in a program that has no loader.
pub fn loader(span: Span) -> Diagnostic {
    Diagnostic::error(Code::UnreadableFile, span, "this program is not in a file, so it cannot `use` one")
        .help("give the `Source` a path, or the `Options` a loader")
}

/// Returns the error for a file that the loader could not read.
pub fn file(path: &Path, cause: &LoadError, span: Span) -> Diagnostic {
    Diagnostic::error(Code::UnreadableFile, span, format!("cannot read `{}`: {cause}", path_name(path)))
}

/// Returns the error for a quoted name that would find the file `name` on some platforms only.
pub fn misspelled_file(literal: &str, name: &str, span: Span) -> Diagnostic {
    let message = if literal.contains('\\') {
        format!("only `/` separates folders, so {literal} must be written \"{name}\"")
    } else {
        format!("the file {literal} is called \"{name}\"")
    };
    Diagnostic::error(Code::UnreadableFile, span, message)
        .note("a name must be exact, so that the program compiles on every platform")
        .fix(Fix::write(span, &format!("\"{}\"", name.replace('"', "\\\""))))
}

/// Returns the error for an unknown module of `std`. `name` is what follows `std::`, if anything does.
pub fn standard_module(name: Option<&Name>, span: Span) -> Diagnostic {
    let known: Vec<_> = STANDARD_LIBRARY.iter().map(|(name, _)| *name).collect();
    let listing = format!("it has {}", known.join(", "));
    let Some(Name { text, span, .. }) = name else {
        return Diagnostic::error(Code::UnknownModule, span, "name one module of the standard library")
            .help(listing);
    };
    let message = format!("the standard library has no module `{text}`");
    let error = Diagnostic::error(Code::UnknownModule, *span, message);
    match spelling_fix(text, *span, known, |_| true) {
        Some(fix) => error.fix(fix),
        None => error.help(listing),
    }
}

/// Returns the error for a Rust path that the loader could not follow.
pub fn unreachable_module(path: &[Name], cause: &LoadError) -> Diagnostic {
    let message = format!("cannot find the module `{}`: {cause}", path_text(path));
    Diagnostic::error(Code::UnknownModule, span_of(path), message)
}

/// Returns the error for a Rust path that is neither a module nor an item of one. `offered` has the paths of the
/// modules in the options.
pub fn module(import: &Import, offered: &[&str]) -> Diagnostic {
    let Name { text: first, span: first_span, .. } = &import.path[0];
    if import.path.len() <= 2 && STANDARD_LIBRARY.iter().any(|(name, _)| name == first) {
        return Diagnostic::error(Code::UnknownModule, *first_span, format!("there is no module `{first}`"))
            .fix(Fix::write(*first_span, &format!("std::{first}")));
    }
    let whole = path_text(&import.path);
    let (message, module) = match &import.path[..] {
        [.., module, _] if import.is_in_braces => {
            let parent = path_text(&import.path[..import.path.len() - 1]);
            (format!("there is no module `{parent}` or `{whole}`"), &module.text)
        }
        path => (format!("there is no module `{whole}`"), &path[path.len() - 1].text),
    };
    let error = Diagnostic::error(Code::UnknownModule, span_of(&import.path), message);
    if !offered.is_empty() {
        return error.help(format!("besides `std`, this program can use `{}`", offered.join("`, `")));
    }
    error.help(format!(
        "for a file, write `use \"{module}.ant\" as {module}`; only Rust code can use an `ant_module!`"
    ))
}
