//! What the simulator of the ENS Rennes course refuses, in files that load here.
//!
//! It takes whatever [`write_labelled`](ant_core::table::write_labelled) writes, and a world that is written
//! [with its border](World::with_border) as [`WorldFormat::Brain`].
//!
//! ```
//! let warning = ant_sim::rennes::check_brain("spin.brain", b"spin:\n  turn Left\n  Goto spin\n").unwrap();
//! assert!(warning.to_string().starts_with("spin.brain:2:3: warning"));
//! ```

use ant_core::{Code, Cond, Diagnostic, Place, Report, Side, Source, Span};

use crate::{World, WorldFormat};

const INSTRUCTIONS: [&str; 9] = ["Sense", "Mark", "Unmark", "PickUp", "Drop", "Turn", "Move", "Flip", "Goto"];

/// It keeps labels in a JavaScript object, which has these already.
const PROPERTIES: [&str; 12] = [
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "toLocaleString",
    "toString",
    "valueOf",
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
    "__proto__",
];

/// A part of the text, and what it is.
type Objection<'a> = (&'a str, &'static str);

/// One warning, at the first thing that it refuses in the bytes of a sound `.brain`.
pub fn check_brain(name: &str, bytes: &[u8]) -> Option<Report> {
    let source = Source::from_reader(name, bytes).ok()?;
    let text = source.text();
    let in_code = || text.lines().find_map(|line| in_instruction(line.split(';').next()?));
    let at_end = || (!text.ends_with('\n')).then(|| (&text[text.len()..], "a last line with no line end"));
    Some(warn(&source, Code::Table, in_encoding(text, bytes).or_else(in_code).or_else(at_end)?))
}

/// The same for a world. One in the contest's format is not meant for it, and is asked only for a border.
pub fn check_world(name: &str, bytes: &[u8]) -> Option<Report> {
    let source = Source::from_reader(name, bytes).ok()?;
    let (text, world) = (source.text(), World::parse(&source).ok()?);
    let in_format = || in_encoding(text, bytes).or_else(|| in_rows(text, &world));
    let in_format = (WorldFormat::of(&source) == WorldFormat::Brain).then(in_format).flatten();
    let open = || (!world.has_border()).then(|| (&text[..0], "a world with no rock border"));
    Some(warn(&source, Code::World, in_format.or_else(open)?))
}

fn warn(source: &Source, code: Code, (part, what): Objection) -> Report {
    let start = part.as_ptr().addr() - source.text().as_ptr().addr();
    let message = format!("this loads here, but the ENS Rennes course's simulator refuses {what}");
    Report::new(
        source.clone(),
        vec![Diagnostic::warning(code, Span::new(0, start..start + part.len()), message)],
    )
}

fn in_encoding<'a>(text: &'a str, bytes: &[u8]) -> Option<Objection<'a>> {
    if [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff"].iter().any(|mark| bytes.starts_with(mark)) {
        return Some((&text[..0], "a byte order mark"));
    }
    let before = &bytes[..bytes.iter().position(|&byte| byte == b'\r')?];
    let line = text.split('\n').nth(before.iter().filter(|&&byte| byte == b'\n').count())?;
    Some((&line[line.len()..], "CRLF and CR line ends"))
}

fn odd_space(line: &str) -> Option<Objection<'_>> {
    let is_odd = |letter: char| {
        letter != ' ' && (letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}' | '\u{1a}'))
    };
    let space = line.matches(is_odd).next()?;
    Some((space, if space == "\t" { "tabs" } else { "this invisible character" }))
}

fn in_instruction(code: &str) -> Option<Objection<'_>> {
    if let Some(objection) = odd_space(code) {
        return Some(objection);
    }
    if let Some(label) = code.trim().strip_suffix(':').map(str::trim_end) {
        return PROPERTIES.contains(&label).then_some((label, "a label that JavaScript keeps for itself"));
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

/// It counts lines, and takes any character of a row but a space for a cell.
fn in_rows<'a>(text: &'a str, world: &World) -> Option<Objection<'a>> {
    const HEADER: usize = 3;
    text.lines().take(HEADER + world.height()).enumerate().find_map(|(at, line)| {
        if line.split(';').next()?.trim().is_empty() || (at >= HEADER && line.contains(';')) {
            return Some((line, "comments and blank lines in a world"));
        }
        let short = (line.len() < 2 * world.width())
            .then_some((line, "a row with under two characters for each cell"));
        odd_space(line).or(short).filter(|_| at >= HEADER)
    })
}
