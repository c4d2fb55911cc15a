//! Warnings for files that load here, but that the simulator of the ENS Rennes course refuses.
//!
//! That simulator accepts whatever [`write_labelled`](ant_core::table::write_labelled) writes, and any world
//! that is written [with its border](World::with_border) as [`WorldFormat::Brain`].
//!
//! ```
//! let warning = ant_sim::rennes::check_brain("spin.brain", b"spin:\n  turn Left\n  Goto spin\n").unwrap();
//! assert!(warning.to_string().starts_with("spin.brain:2:3: warning"));
//! ```

use ant_core::table::RESERVED_LABELS;
use ant_core::{Code, Cond, Diagnostic, Place, Report, Side, Source, Span};

use crate::{World, WorldFormat};

const INSTRUCTIONS: [&str; 9] = ["Sense", "Mark", "Unmark", "PickUp", "Drop", "Turn", "Move", "Flip", "Goto"];

/// The part of the text that is refused, and a description of it for the message.
type Rejection<'a> = (&'a str, &'static str);

/// Returns a warning at the first thing that the course's simulator refuses in a `.brain` file. The file must
/// have no errors of its own.
pub fn check_brain(name: &str, bytes: &[u8]) -> Option<Report> {
    let source = Source::from_reader(name, bytes).ok()?;
    let text = source.text();
    let mut rejection = check_encoding(text, bytes)
        .or_else(|| text.lines().find_map(|line| check_instruction(line.split(';').next()?)));
    if rejection.is_none() && !text.ends_with('\n') {
        rejection = Some((&text[text.len()..], "a last line with no line end"));
    }
    Some(warn(&source, Code::Table, rejection?))
}

/// Returns a warning at the first thing that the course's simulator refuses in a world file. A world in the
/// contest's format is not meant for that simulator, so only its border is checked.
pub fn check_world(name: &str, bytes: &[u8]) -> Option<Report> {
    let source = Source::from_reader(name, bytes).ok()?;
    let text = source.text();
    let world = World::parse(&source).ok()?;
    let mut rejection = None;
    if WorldFormat::of(&source) == WorldFormat::Brain {
        rejection = check_encoding(text, bytes).or_else(|| check_rows(text, &world));
    }
    if rejection.is_none() && !world.has_border() {
        rejection = Some((&text[..0], "a world with no rock border"));
    }
    Some(warn(&source, Code::World, rejection?))
}

fn warn(source: &Source, code: Code, (part, what): Rejection) -> Report {
    let start = part.as_ptr().addr() - source.text().as_ptr().addr();
    let message = format!("this loads here, but the ENS Rennes course's simulator refuses {what}");
    Report::new(
        source.clone(),
        vec![Diagnostic::warning(code, Span::new(0, start..start + part.len()), message)],
    )
}

fn check_encoding<'a>(text: &'a str, bytes: &[u8]) -> Option<Rejection<'a>> {
    if [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff"].iter().any(|mark| bytes.starts_with(mark)) {
        return Some((&text[..0], "a byte order mark"));
    }
    let before = &bytes[..bytes.iter().position(|&byte| byte == b'\r')?];
    let line = text.split('\n').nth(before.iter().filter(|&&byte| byte == b'\n').count())?;
    Some((&line[line.len()..], "CRLF and CR line ends"))
}

fn check_spaces(line: &str) -> Option<Rejection<'_>> {
    let is_odd = |letter: char| {
        letter != ' ' && (letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}' | '\u{1a}'))
    };
    let space = line.matches(is_odd).next()?;
    Some((space, if space == "\t" { "tabs" } else { "this invisible character" }))
}

fn check_instruction(code: &str) -> Option<Rejection<'_>> {
    if let Some(rejection) = check_spaces(code) {
        return Some(rejection);
    }
    if let Some(label) = code.trim().strip_suffix(':').map(str::trim_end) {
        return RESERVED_LABELS
            .contains(&label)
            .then_some((label, "a label that JavaScript keeps for itself"));
    }
    if let Some(colon) = code.matches(':').next() {
        return Some((colon, "a `:` on the line of an instruction"));
    }
    let words: Vec<&str> = code.split_whitespace().collect();
    let is_exact = |at: usize, word: &str| match (words[0], at) {
        (_, 0) => INSTRUCTIONS.contains(&word),
        ("Sense", 1) => Place::ALL.iter().any(|place| format!("{place:?}") == word),
        ("Sense", 4) => word == "Marker" || Cond::PLAIN.iter().any(|cond| cond.to_string() == word),
        ("Turn", 1) => Side::ALL.iter().any(|side| format!("{side:?}") == word),
        _ => true,
    };
    let (_, word) = words.iter().enumerate().find(|(at, word)| !is_exact(*at, word))?;
    Some((word, "a keyword in this letter case"))
}

/// Checks the lines of a world. The course's simulator finds each row by its line number, and takes every
/// character but a space for a cell.
fn check_rows<'a>(text: &'a str, world: &World) -> Option<Rejection<'a>> {
    const HEADER: usize = 3;
    text.lines().take(HEADER + world.height()).enumerate().find_map(|(at, line)| {
        if line.split(';').next()?.trim().is_empty() || (at >= HEADER && line.contains(';')) {
            return Some((line, "comments and blank lines in a world"));
        }
        if at < HEADER {
            return None;
        }
        let is_short = line.len() < 2 * world.width();
        check_spaces(line).or(is_short.then_some((line, "a row with under two characters for each cell")))
    })
}
