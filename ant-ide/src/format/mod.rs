//! The formatter. It has one style, and changes only white space and the `;` and `,` that are optional.
//!
//! ```
//! let tidy = ant_ide::format::program("spinner.ant", "loop{turn Left;}// For ever.")?;
//! assert_eq!(tidy, "loop { turn Left }  // For ever.\n");
//! # Ok::<(), ant_core::Report>(())
//! ```
//!
//! Both functions take and give a file's own text, with any byte order mark and any kind of line end. `name` is
//! what an error calls the file.

mod gaps;
mod items;
mod layout;
mod page;
mod shapes;
mod spacing;
mod words;

use ant_core::syntax::ast::File;
use ant_core::{Code, Diagnostic, MAX_ERRORS, MAX_SOURCE_BYTES, Report, Source, Span, syntax, table};
use pretty::{Arena, DocAllocator};
use unicode_width::UnicodeWidthStr;

use crate::embedded::{self, Embedded, Kind};
use gaps::Docs;
use layout::Layout;
use page::TooLarge;

/// Code is broken to fit in this many columns. Comments never are.
pub const WIDTH: usize = 110;

/// A macro that starts further along its line than this is left alone. Measuring them all would take quadratic time.
const MAX_LEAD_BYTES: usize = 1_000;

/// Formats a program or a module. A table comes back as it is.
///
/// # Errors
/// The text's errors of syntax, or a result larger than [`MAX_SOURCE_BYTES`].
pub fn program(name: &str, text: &str) -> Result<String, Report> {
    let source = Source::new(name, text);
    if table::detect(&source).is_some() {
        return Ok(text.to_owned());
    }
    let formatted = checked(&source, |file| {
        let arena = Arena::new();
        let lines = page::render(Layout::new(Docs(&arena), &source, file).file(), WIDTH, "", false)?;
        Ok(lines.trim_start().to_owned())
    });
    let formatted = formatted.map_err(|errors| Report::new(source.clone(), errors))?;
    readable(source, byte_order_mark(text).to_owned() + &formatted.replace('\n', line_end(text)))
}

/// Formats the inside of each `ant!`, and of each module of an `ant_module!`, and touches nothing else.
///
/// A macro that has a `$` of a `macro_rules!` is left alone. So is one in `( )` or `[ ]`, which rustfmt lays out.
///
/// # Errors
/// As for [`program`], in any of those macros.
pub fn rust_file(name: &str, text: &str) -> Result<String, Report> {
    let file = Source::new(name, text);
    let programs = embedded::find(&file).into_iter();
    let is_in_braces = |found: &Embedded| file.text()[..found.body.start].ends_with('{');
    let programs = programs.filter(|found| {
        matches!(found.kind, Kind::Program | Kind::Module) && !found.is_template && is_in_braces(found)
    });
    let first_indent = file.text().lines().find(|line| line.starts_with(['\t']) || line.starts_with("  "));
    let uses_tabs = first_indent.is_some_and(|line| line.starts_with('\t'));

    let mut rest = &text[byte_order_mark(text).len()..];
    let (mut result, mut errors, mut done) = (String::new(), Vec::new(), 0);
    let line_end = line_end(text);
    for program in programs {
        result += take_as_saved(&mut rest, program.body.start - done);
        let old = take_as_saved(&mut rest, program.body.len());
        done = program.body.end;
        let lead =
            result.bytes().rev().take(MAX_LEAD_BYTES + 1).take_while(|byte| !b"\r\n".contains(byte)).count();
        if lead > MAX_LEAD_BYTES {
            result += old;
            continue;
        }
        match macro_body(&file, &program, &result[result.len() - lead..], uses_tabs) {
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
    readable(file, formatted)
}

/// The compiler takes a lone carriage return for a line end, and rustc does not. So a line break that is added or
/// removed near one could turn Rust code into a comment, or a comment into code.
fn lone_carriage_return(text: &str) -> Option<Diagnostic> {
    let (at, _) = text.match_indices('\r').find(|&(at, _)| !text[at + 1..].starts_with('\n'))?;
    let offset = Source::new("", &text[..at]).text().len();
    let message = "this line has a carriage return of its own, which is not a line end in Rust";
    let error = Diagnostic::error(Code::RustFile, Span::new(0, offset..offset), message);
    Some(error.help("save the file with LF or CRLF line ends"))
}

/// The new body of a macro whose line starts with `lead`, up to and with the opening brace. It is indented as that
/// line is, or else as the file is.
fn macro_body(
    file: &Source,
    program: &Embedded,
    lead: &str,
    file_uses_tabs: bool,
) -> Result<String, Vec<Diagnostic>> {
    if !program.is_closed {
        let opening = Span::new(0, program.body.start - 1..program.body.start);
        return Err(vec![Diagnostic::error(Code::RustFile, opening, "this bracket has no partner")]);
    }
    let (margin, call) = lead.split_at(lead.len() - lead.trim_start().len());
    let width = WIDTH.saturating_sub(margin.replace('\t', "    ").width());
    let uses_tabs = if margin.is_empty() { file_uses_tabs } else { margin.ends_with('\t') };
    let format = |source: &Source| {
        checked(source, |tree| {
            let arena = Arena::new();
            let body = Layout::new(Docs(&arena), source, tree).macro_body();
            // The Rust on either side takes room too.
            let (before, after) = ("x".repeat(call.width()), "};");
            let text =
                page::render((arena.text(before.clone()) + body + after).group(), width, margin, uses_tabs)?;
            Ok(text[before.len()..text.len() - after.len()].to_owned())
        })
    };
    // A source with the file's offsets takes time in proportion to the file, and only errors need it.
    format(&Source::new(file.name(), &file.text()[program.body.clone()]).in_rust())
        .or_else(|_| format(&program.source(file)))
}

/// Formats a text that has no errors, and makes sure that the result has none, and has lost nothing.
fn checked(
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
    let is_whole = source.text().chars().filter(is_content).eq(formatted.chars().filter(is_content));
    let cause = match syntax::parse(&result).1.into_iter().find(Diagnostic::is_error) {
        Some(error) => format!("the result would have an error: {}", error.message),
        None if is_whole => return Ok(formatted),
        None => "the result would lack a part of the text".to_owned(),
    };
    Err(vec![
        Diagnostic::error(Code::Syntax, file.tokens[0].span, "this program cannot be formatted").note(cause),
    ])
}

/// Deep nesting can make a text much longer, and the compiler must still be able to read it.
fn readable(source: Source, formatted: String) -> Result<String, Report> {
    if formatted.len() > MAX_SOURCE_BYTES { Err(Report::new(source, too_large())) } else { Ok(formatted) }
}

fn too_large() -> Vec<Diagnostic> {
    let message = "formatted, this file would be larger than the limit of 16 MiB";
    vec![Diagnostic::error(Code::Limit, Span::default(), message)]
}

fn byte_order_mark(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches('\u{feff}').len()]
}

/// That of the first line.
fn line_end(text: &str) -> &'static str {
    let rest = text.trim_start_matches(|char| char != '\r' && char != '\n');
    ["\r\n", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or("\n")
}

/// Takes from `saved` what is `length` bytes long in a [`Source`], where CRLF is one.
fn take_as_saved<'a>(saved: &mut &'a str, length: usize) -> &'a str {
    let end =
        (0..length).fold(0, |end, _| end + 1 + usize::from(saved.as_bytes()[end..].starts_with(b"\r\n")));
    let taken;
    (taken, *saved) = saved.split_at(end);
    taken
}
