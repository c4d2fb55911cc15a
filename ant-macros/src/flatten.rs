//! From Rust's tokens back to the text that was written, which is what the compiler reads.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, LineColumn, Spacing, Span, TokenStream, TokenTree};

/// A program as text, with the way back to its tokens.
pub struct Program {
    /// The tokens at their own lines and columns, as far as their spans tell.
    pub text: String,
    /// A token in the Rust file that `use "..."` is relative to.
    pub home: Span,
    tokens: Vec<(Range<usize>, Span)>,
}

impl Program {
    /// The first and last token under some bytes of the text. For a gap, that is the token before it.
    pub fn tokens_under(&self, bytes: Range<usize>) -> (Span, Span) {
        let end = bytes.end.max(bytes.start + 1);
        let last = self.tokens.partition_point(|(range, _)| range.start < end).saturating_sub(1);
        let first = self.tokens.partition_point(|(range, _)| range.end <= bytes.start).min(last);
        let span = |index: usize| self.tokens.get(index).map_or(self.home, |&(_, span)| span);
        (span(first), span(last))
    }
}

/// A token that is not a group, or one delimiter of a group.
struct Leaf {
    text: String,
    span: Span,
    /// Whether the next token follows with no space.
    joint: bool,
}

impl Leaf {
    fn new(text: impl ToString, span: Span) -> Self {
        Leaf { text: text.to_string(), span, joint: false }
    }
}

pub fn flatten(input: TokenStream) -> Program {
    let leaves = leaves(input);
    let used_path = leaves.windows(2).find(|pair| pair[0].text == "use" && pair[1].text.ends_with('"'));
    let home =
        used_path.map(|pair| &pair[1]).or(leaves.first()).map_or_else(Span::call_site, |leaf| leaf.span);
    let mut program = Program { text: String::new(), home, tokens: Vec::new() };

    let mut pen = Pen { line: 1, last: None, joint: true };
    let mut hashes =
        leaves.iter().filter(|leaf| leaf.text == "#").map(|leaf| leaf.span.start().line).peekable();
    let mut is_held = false;
    for leaf in &leaves {
        program.text += &pen.gap_before(leaf, is_held);
        program.tokens.push((program.text.len()..program.text.len() + leaf.text.len(), leaf.span));
        program.text += &leaf.text;
        // What is between two `#` of one line stays on that line, though another macro may have put it there.
        if leaf.text == "#" {
            let line = hashes.next();
            is_held = !is_held && hashes.peek() == line.as_ref();
        }
    }
    program
}

/// rustc takes time in proportion to a token's column to find it, so a longer line would take quadratic time.
const LONGEST_LINE: usize = 2_000;

/// Where the text has got to.
struct Pen {
    line: usize,
    /// Where the last token that was looked up starts and ends in the Rust file.
    last: Option<Range<LineColumn>>,
    joint: bool,
}

impl Pen {
    /// The white space that puts `leaf` at its own place, or else keeps it apart from the token before.
    ///
    /// Tokens that another macro has moved about come out of order, and only their line breaks count.
    fn gap_before(&mut self, leaf: &Leaf, is_held: bool) -> String {
        let joint = std::mem::replace(&mut self.joint, leaf.joint);
        let far_right = self.last.as_ref().is_some_and(|last| last.end.column > LONGEST_LINE);
        if far_right && !is_held {
            return " ".repeat(usize::from(!joint));
        }
        let start = leaf.span.start();
        let (lines, spaces) = match self.last.replace(start..leaf.span.end()) {
            None => (start.line.saturating_sub(1), start.column),
            Some(_) if joint => (0, 0),
            Some(last) if start.line != last.end.line && is_held => (0, 1),
            Some(last) if start.line != last.end.line => {
                (start.line.saturating_sub(self.line).max(1), start.column)
            }
            Some(last) if start > last.start && start >= last.end => (0, start.column - last.end.column),
            Some(_) => (0, 1),
        };
        self.line += lines + leaf.text.matches('\n').count();
        "\n".repeat(lines) + &" ".repeat(spaces)
    }
}

/// The tokens in order, without doc comments. It does not recurse, since nesting is checked only later.
fn leaves(input: TokenStream) -> Vec<Leaf> {
    let mut leaves: Vec<Leaf> = Vec::new();
    let mut open = vec![(input.into_iter(), None)];
    while let Some((trees, closing)) = open.last_mut() {
        match trees.next() {
            Some(TokenTree::Group(group)) => {
                if let Some(before) = doc_comment_start(&leaves, &group) {
                    leaves.truncate(before);
                    continue;
                }
                let pair = delimiters(&group);
                leaves.extend(pair.map(|(left, _)| Leaf::new(left, group.span_open())));
                open.push((
                    group.stream().into_iter(),
                    pair.map(|(_, right)| Leaf::new(right, group.span_close())),
                ));
            }
            Some(TokenTree::Punct(punct)) => {
                leaves.push(Leaf {
                    joint: punct.spacing() == Spacing::Joint,
                    ..Leaf::new(&punct, punct.span())
                });
            }
            Some(word) => leaves.push(Leaf::new(&word, word.span())),
            None => {
                leaves.extend(closing.take());
                open.pop();
            }
        }
    }
    leaves
}

/// A doc comment reaches a macro as `#[doc = "..."]` or `#![doc = "..."]`. Gives the index of its `#`.
fn doc_comment_start(before: &[Leaf], group: &Group) -> Option<usize> {
    let start = match before {
        [.., hash] if hash.text == "#" => before.len() - 1,
        [.., hash, bang] if hash.text == "#" && bang.text == "!" => before.len() - 2,
        _ => return None,
    };
    let mut inside = group.stream().into_iter().map(|tree| tree.to_string());
    (group.delimiter() == Delimiter::Bracket && inside.next()? == "doc" && inside.next()? == "=")
        .then_some(start)
}

fn delimiters(group: &Group) -> Option<(char, char)> {
    match group.delimiter() {
        Delimiter::Parenthesis => Some(('(', ')')),
        Delimiter::Brace => Some(('{', '}')),
        Delimiter::Bracket => Some(('[', ']')),
        // An `$x:expr` of another macro keeps its precedence, as it does in Rust.
        Delimiter::None => {
            let is_operator = |tree| matches!(tree, TokenTree::Punct(it) if "+-*/".contains(it.as_char()));
            group.stream().into_iter().skip(1).any(is_operator).then_some(('(', ')'))
        }
    }
}
