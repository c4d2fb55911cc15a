//! The formatter. It has one style, and changes only white space and the `;` and `,` that are optional.
//!
//! ```
//! let tidy = ant_ide::format::program("spinner.ant", "loop{turn Left;}// For ever.")?;
//! assert_eq!(tidy, "loop { turn Left }  // For ever.\n");
//! # Ok::<(), ant_core::Report>(())
//! ```
//!
//! The functions take and return a file's text as it is saved, with any byte order mark and any kind of line end.
//! `name` is what an error calls the file.

mod constructs;
mod gaps;
mod items;
mod layout;
mod render;
mod spacing;
mod tokens;

use std::path::Path;

use ant_core::syntax::ast::File;
use ant_core::{Code, Diagnostic, MAX_ERRORS, MAX_SOURCE_BYTES, Report, Source, Span, syntax, table};
use pretty::{Arena, DocAllocator};
use unicode_width::UnicodeWidthStr;

use crate::embedded::{self, Embedded, Kind};
use crate::paths::is_rust;
use gaps::DocFactory;
use layout::Layout;
use render::{TooLarge, render};

/// The number of columns within which code is laid out. Comments are never broken, and may be longer.
pub const WIDTH: usize = 110;

/// A macro with more bytes than this before it on its line is left alone. Measuring the width before every macro of one
/// very long line would take quadratic time.
const MAX_PREFIX_BYTES: usize = 1_000;

/// Formats the macros of a Rust file if `name` ends in `.rs`, and otherwise a program.
pub(crate) fn any_file(name: &Path, text: &str) -> Result<String, Report> {
    let shown = name.display().to_string();
    if is_rust(name) { rust_file(&shown, text) } else { program(&shown, text) }
}

/// Formats a program or a module. A table is returned unchanged.
///
/// # Errors
///
/// Fails if the text has a syntax error, or if the result would be larger than [`MAX_SOURCE_BYTES`].
pub fn program(name: &str, text: &str) -> Result<String, Report> {
    let source = Source::new(name, text);
    if table::detect(&source).is_some() {
        return Ok(text.to_owned());
    }
    let formatted = format_and_verify(&source, |file| {
        let arena = Arena::new();
        let lines = render(Layout::new(DocFactory(&arena), &source, file).file(), WIDTH, "", false)?;
        Ok(lines.trim_start().to_owned())
    });
    let formatted = formatted.map_err(|errors| Report::new(source.clone(), errors))?;
    check_size(source, byte_order_mark(text).to_owned() + &formatted.replace('\n', line_end(text)))
}

/// Formats the inside of each `ant!`, and of each module of an `ant_module!` or `ant_program!`, and touches nothing
/// else.
///
/// Two kinds of macro call are left alone: one with a `$` of an enclosing `macro_rules!`, and one in `( )` or `[ ]`,
/// which rustfmt lays out.
///
/// # Errors
///
/// Fails if [`program`] would fail on any of those macros, or if one has no closing brace.
pub fn rust_file(name: &str, text: &str) -> Result<String, Report> {
    let file = Source::new(name, text);
    let programs = embedded::find(&file).into_iter();
    let is_in_braces = |found: &Embedded| file.text()[..found.body.start].ends_with('{');
    let programs = programs.filter(|found| {
        !matches!(found.kind, Kind::Include { .. }) && !found.is_template && is_in_braces(found)
    });
    let first_indent = file.text().lines().find(|line| line.starts_with(['\t']) || line.starts_with("  "));
    let uses_tabs = first_indent.is_some_and(|line| line.starts_with('\t'));

    let mut rest = &text[byte_order_mark(text).len()..];
    let mut result = String::new();
    let mut errors = Vec::new();
    // The offset in `file` that corresponds to the start of `rest`.
    let mut done = 0;
    let line_end = line_end(text);
    for program in programs {
        result += take_as_saved(&mut rest, program.body.start - done);
        let old = take_as_saved(&mut rest, program.body.len());
        done = program.body.end;
        let prefix_length = result
            .bytes()
            .rev()
            .take(MAX_PREFIX_BYTES + 1)
            .take_while(|byte| !b"\r\n".contains(byte))
            .count();
        if prefix_length > MAX_PREFIX_BYTES {
            result += old;
            continue;
        }
        match macro_body(&file, &program, &result[result.len() - prefix_length..], uses_tabs) {
            Ok(body) => result += &body.replace('\n', line_end),
            Err(more) => errors.extend(more),
        }
        if errors.iter().any(|error| error.code == Code::Limit)
            || errors.len() > MAX_ERRORS
            || result.len() > MAX_SOURCE_BYTES
        {
            break;
        }
    }
    if !errors.is_empty() {
        return Err(Report::new(file, errors));
    }
    let formatted = [byte_order_mark(text), &result, rest].concat();
    if let Some(error) = lone_carriage_return(text).filter(|_| formatted != text) {
        return Err(Report::new(file, vec![error]));
    }
    check_size(file, formatted)
}

/// Returns an error for the first carriage return that has no line feed after it.
///
/// The ant compiler treats a lone carriage return as a line end, and rustc does not. So adding or removing a line break
/// near one could turn Rust code into a comment, or a comment into code.
fn lone_carriage_return(text: &str) -> Option<Diagnostic> {
    let (at, _) = text.match_indices('\r').find(|&(at, _)| !text[at + 1..].starts_with('\n'))?;
    let offset = Source::new("", &text[..at]).text().len();
    let message = "this line has a carriage return of its own, which is not a line end in Rust";
    let error = Diagnostic::error(Code::RustFile, Span::new(0, offset..offset), message);
    Some(error.help("save the file with LF or CRLF line ends"))
}

/// Returns the formatted body of a macro. `prefix` is the macro's line up to and including the opening brace.
///
/// The body is indented with tabs if that line is. If the line is not indented, `file_uses_tabs` decides.
fn macro_body(
    file: &Source,
    program: &Embedded,
    prefix: &str,
    file_uses_tabs: bool,
) -> Result<String, Vec<Diagnostic>> {
    if !program.is_closed {
        let opening = Span::new(0, program.body.start - 1..program.body.start);
        return Err(vec![Diagnostic::error(Code::RustFile, opening, "this bracket has no partner")]);
    }
    let (margin, call) = prefix.split_at(prefix.len() - prefix.trim_start().len());
    let width = WIDTH.saturating_sub(margin.replace('\t', "    ").width());
    let uses_tabs = if margin.is_empty() { file_uses_tabs } else { margin.ends_with('\t') };
    let source = program.source(file);
    format_and_verify(&source, |tree| {
        let arena = Arena::new();
        let body = Layout::new(DocFactory(&arena), &source, tree).macro_body();
        // Placeholders stand for the Rust before and after the body, which also takes room on the line.
        let before = "x".repeat(call.width());
        let after = "};";
        let text = render((arena.text(before.clone()) + body + after).group(), width, margin, uses_tabs)?;
        Ok(text[before.len()..text.len() - after.len()].to_owned())
    })
}

/// Parses a source and formats it with `format`. Fails unless the result parses too, and has the same characters apart
/// from white space, `;` and `,`.
fn format_and_verify(
    source: &Source,
    format: impl FnOnce(&File) -> Result<String, TooLarge>,
) -> Result<String, Vec<Diagnostic>> {
    let (file, errors) = syntax::parse(source);
    if errors.iter().any(Diagnostic::is_error) {
        return Err(errors);
    }
    let formatted = format(&file).map_err(|TooLarge| too_large())?;
    let result = Source::new(source.name(), &formatted);
    let result = if source.is_in_rust() { result.in_rust() } else { result };
    let is_content = |char: &char| !char.is_whitespace() && !matches!(char, ';' | ',');
    let is_whole = source.code().chars().filter(is_content).eq(formatted.chars().filter(is_content));
    let cause = match syntax::parse(&result).1.into_iter().find(Diagnostic::is_error) {
        Some(error) => format!("the result would have an error: {}", error.message),
        None if is_whole => return Ok(formatted),
        None => "the result would lack a part of the text".to_owned(),
    };
    Err(vec![
        Diagnostic::error(Code::Syntax, file.tokens[0].span, "this program cannot be formatted").note(cause),
    ])
}

/// Refuses a result that is too large for the compiler to read. Indenting deep nesting can make a text much longer.
fn check_size(source: Source, formatted: String) -> Result<String, Report> {
    if formatted.len() > MAX_SOURCE_BYTES { Err(Report::new(source, too_large())) } else { Ok(formatted) }
}

fn too_large() -> Vec<Diagnostic> {
    let message = "formatted, this file would be larger than the limit of 16 MiB";
    vec![Diagnostic::error(Code::Limit, Span::default(), message)]
}

fn byte_order_mark(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches('\u{feff}').len()]
}

/// Returns the line end that the text's first line has.
fn line_end(text: &str) -> &'static str {
    let rest = text.trim_start_matches(|char| char != '\r' && char != '\n');
    ["\r\n", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or("\n")
}

/// Removes and returns the start of `saved` that is `length` bytes long in a [`Source`], where a CRLF is one byte.
fn take_as_saved<'a>(saved: &mut &'a str, length: usize) -> &'a str {
    let mut end = 0;
    for _ in 0..length {
        end += if saved.as_bytes()[end..].starts_with(b"\r\n") { 2 } else { 1 };
    }
    let (taken, rest) = saved.split_at(end);
    *saved = rest;
    taken
}
