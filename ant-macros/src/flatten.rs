//! From Rust's tokens back to the text that was written, which is what the compiler reads.

use std::ops::Range;

use ant_core::syntax::token::FRAGMENT_MARKS;
use proc_macro::{Delimiter, Group, Spacing, Span, TokenStream, TokenTree};

use crate::tokens::{at, code, unquoted};

/// A text, with the way back to its tokens.
pub struct Flattened {
    /// The tokens at their own lines and columns, as far as their spans tell.
    pub text: String,
    /// A token in the Rust file that paths are relative to.
    pub home: Span,
    leaves: Vec<Leaf>,
    /// The bytes of each leaf.
    bytes: Vec<Range<usize>>,
}

impl Flattened {
    /// The first and last token under some bytes of the text. For a gap, that is the token before it.
    pub fn tokens_under(&self, bytes: Range<usize>) -> (Span, Span) {
        let end = bytes.end.max(bytes.start + 1);
        let last = self.bytes.partition_point(|leaf| leaf.start < end).saturating_sub(1);
        let first = self.bytes.partition_point(|leaf| leaf.end <= bytes.start).min(last);
        let span = |index: usize| self.leaves.get(index).map_or(self.home, |leaf| leaf.span);
        (span(first), span(last))
    }

    /// A Rust path as the text has it, so that it means what it does there and rustc's errors point at it.
    pub fn path(&self, path: &str) -> TokenStream {
        let spells_it = |start: usize| {
            let mut rest = path;
            let length = self.leaves[start..].iter().position(|leaf| {
                rest = rest.strip_prefix(&leaf.text).unwrap_or("?");
                matches!(rest, "" | "?")
            })?;
            self.leaves[start..=start + length]
                .iter()
                .map(|leaf| leaf.tree.clone().filter(|_| rest.is_empty()))
                .collect()
        };
        let mut after_use = (1..self.leaves.len()).filter(|&start| self.leaves[start - 1].text == "use");
        after_use.find_map(spells_it).unwrap_or_else(|| at(self.home, code(path, &[])))
    }
}

/// A token that is not a group, one delimiter of a group, or a doc comment.
struct Leaf {
    text: String,
    span: Span,
    tree: Option<TokenTree>,
    /// How many of another macro's fragments start at it, and how many end.
    fragments: [usize; 2],
}

impl Leaf {
    fn new(text: impl ToString, span: Span) -> Self {
        Leaf { text: text.to_string(), span, tree: None, fragments: [0; 2] }
    }

    /// Whether the next token follows with no space.
    fn is_joint(&self) -> bool {
        matches!(&self.tree, Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint)
    }

    fn is_doc(&self) -> bool {
        self.text.starts_with("//")
    }
}

pub fn flatten(input: TokenStream) -> Flattened {
    let leaves = leaves(input);
    let used_path = leaves.windows(2).find(|pair| pair[0].text == "use" && pair[1].text.ends_with('"'));
    let home =
        used_path.map(|pair| &pair[1]).or(leaves.first()).map_or_else(Span::call_site, |leaf| leaf.span);

    let (mut text, mut bytes) = (String::new(), Vec::new());
    let mut cursor = Cursor { line: 1, last: None, is_joint: true, must_break: false, is_held: false };
    let mut hashes = leaves.iter().filter(|leaf| leaf.text == "#").map(|leaf| leaf.span.line()).peekable();
    for leaf in &leaves {
        text += &cursor.gap_before(leaf);
        let start = text.len();
        text.extend(std::iter::repeat_n(FRAGMENT_MARKS[0], leaf.fragments[0]));
        text += &leaf.text;
        text.extend(std::iter::repeat_n(FRAGMENT_MARKS[1], leaf.fragments[1]));
        bytes.push(start..text.len());
        if leaf.text == "#" {
            let line = hashes.next();
            cursor.is_held = !cursor.is_held && hashes.peek() == line.as_ref();
        }
    }
    Flattened { text, home, leaves, bytes }
}

/// rustc takes time in proportion to a token's column to find it, so a longer line would take quadratic time.
const LONGEST_LINE: usize = 2_000;

/// A line and a column of the Rust file, both from 1.
type Place = (usize, usize);

fn place(span: Span) -> Place {
    (span.line(), span.column())
}

/// Where the text has got to.
struct Cursor {
    line: usize,
    /// Where the last token that was looked up starts and ends in the Rust file.
    last: Option<Range<Place>>,
    is_joint: bool,
    /// After a doc comment, which ends only with its line.
    must_break: bool,
    /// Between two `#` of one line, where what another macro has put in must stay on that line.
    is_held: bool,
}

impl Cursor {
    /// The white space that puts `leaf` at its own place, or else keeps it apart from the token before.
    ///
    /// Tokens that another macro has moved about come out of order, and only their line breaks count.
    fn gap_before(&mut self, leaf: &Leaf) -> String {
        let is_joint = std::mem::replace(&mut self.is_joint, leaf.is_joint());
        let must_break = std::mem::replace(&mut self.must_break, leaf.is_doc());
        let is_far_right = self.last.as_ref().is_some_and(|last| last.end.1 > LONGEST_LINE);
        if is_far_right && !self.is_held && !must_break {
            return " ".repeat(usize::from(!is_joint));
        }
        let start @ (line, column) = place(leaf.span);
        let (lines, spaces) = match self.last.replace(start..place(leaf.span.end())) {
            None => (line.saturating_sub(1), column.saturating_sub(1)),
            Some(_) if is_joint => (0, 0),
            Some(last) if must_break || line != last.end.0 && !self.is_held => {
                (line.saturating_sub(self.line).max(1), column.saturating_sub(1))
            }
            Some(last) if line == last.end.0 && start > last.start && start >= last.end => {
                (0, column - last.end.1)
            }
            Some(_) => (0, 1),
        };
        self.line += lines + leaf.text.matches('\n').count();
        "\n".repeat(lines) + &" ".repeat(spaces)
    }
}

/// How a group that is open ends.
enum Closing {
    Delimiter(Leaf),
    /// A fragment that starts at this leaf.
    Fragment(usize),
    Input,
}

/// The tokens in order. It does not recurse, since nesting is checked only later.
fn leaves(input: TokenStream) -> Vec<Leaf> {
    let mut leaves: Vec<Leaf> = Vec::new();
    let mut open = vec![(input.into_iter(), Closing::Input)];
    while let Some((trees, _)) = open.last_mut() {
        match trees.next() {
            Some(TokenTree::Group(group)) if take_doc_comment(&mut leaves, &group) => {}
            Some(TokenTree::Group(group)) => {
                let closing = match delimiters(&group) {
                    Some((left, right)) => {
                        leaves.push(Leaf::new(left, group.span_open()));
                        Closing::Delimiter(Leaf::new(right, group.span_close()))
                    }
                    None => Closing::Fragment(leaves.len()),
                };
                open.push((group.stream().into_iter(), closing));
            }
            Some(tree) => {
                let text = Some(tree.to_string())
                    .filter(|text| text != "$crate")
                    .unwrap_or_else(|| "crate".to_owned());
                leaves.push(Leaf { tree: Some(tree.clone()), ..Leaf::new(text, tree.span()) });
            }
            None => match (open.pop().map(|(_, closing)| closing), leaves.len()) {
                (Some(Closing::Delimiter(leaf)), _) => leaves.push(leaf),
                (Some(Closing::Fragment(first)), end) if end > first + 1 => {
                    leaves[first].fragments[0] += 1;
                    leaves[end - 1].fragments[1] += 1;
                }
                _ => {}
            },
        }
    }
    leaves
}

/// A doc comment reaches a macro as `#[doc = "..."]` or `#![doc = "..."]`. One that was a line is a line again.
fn take_doc_comment(leaves: &mut Vec<Leaf>, group: &Group) -> bool {
    let (start, marks) = match &leaves[..] {
        [.., hash] if hash.text == "#" => (leaves.len() - 1, "///"),
        [.., hash, bang] if hash.text == "#" && bang.text == "!" => (leaves.len() - 2, "//!"),
        _ => return false,
    };
    let [name, equals, words] = &Vec::from_iter(group.stream())[..] else { return false };
    if group.delimiter() != Delimiter::Bracket || name.to_string() != "doc" || equals.to_string() != "=" {
        return false;
    }
    leaves.truncate(start);
    let (span, line) = (group.span(), unquoted(words).map(|words| format!("{marks}{words}")));
    let width = span.end().column().checked_sub(span.column());
    let was_a_line = |line: &String| !line.contains(['\n', '\r']) && Some(line.chars().count()) == width;
    leaves.extend(line.filter(was_a_line).map(|line| Leaf::new(line, span)));
    true
}

fn delimiters(group: &Group) -> Option<(char, char)> {
    match group.delimiter() {
        Delimiter::Parenthesis => Some(('(', ')')),
        Delimiter::Brace => Some(('{', '}')),
        Delimiter::Bracket => Some(('[', ']')),
        Delimiter::None => None,
    }
}
