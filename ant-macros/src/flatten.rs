//! From Rust's tokens back to the text that was written, which is what the compiler reads.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, LineColumn, Spacing, Span, TokenStream, TokenTree};

/// A program as text, with the way back to its tokens.
pub struct Program {
    /// The tokens at their own lines and columns, as far as their spans tell.
    pub text: String,
    /// A token in the Rust file that `use "..."` is relative to.
    pub home: Span,
    /// Mistakes that the text does not show.
    pub errors: Vec<syn::Error>,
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
    let mut program = Program { text: String::new(), home, errors: Vec::new(), tokens: Vec::new() };

    let mut line = 1;
    let mut end = LineColumn { line: 1, column: 0 };
    let mut joint = true;
    let mut open_comment = None;
    for (index, leaf) in leaves.iter().enumerate() {
        let start = leaf.span.start();
        // Tokens that another macro has moved about come out of order, and only their line breaks count.
        let (lines, spaces) = match start.column.checked_sub(end.column) {
            _ if start.line != end.line && (index == 0 || !joint) => {
                (start.line.saturating_sub(line).max(1), start.column)
            }
            Some(spaces) if index == 0 || (!joint && start != leaves[index - 1].span.start()) => (0, spaces),
            _ => (0, usize::from(!joint)),
        };
        program.text += &"\n".repeat(lines);
        program.text += &" ".repeat(spaces);
        program.tokens.push((program.text.len()..program.text.len() + leaf.text.len(), leaf.span));
        program.text += &leaf.text;
        line += lines + leaf.text.matches('\n').count();
        (end, joint) = (leaf.span.end(), leaf.joint);

        if leaf.text == "#" {
            open_comment = open_comment.xor(Some(leaf.span));
        }
        if let Some(opening) = open_comment
            && leaves.get(index + 1).is_none_or(|next| next.span.start().line != end.line)
            && hides_closing_hash(leaf.span)
        {
            program.errors.push(syn::Error::new(opening, HIDDEN_HASH));
            program.text += " #";
            open_comment = None;
        }
    }
    program
}

const HIDDEN_HASH: &str = "this comment is not closed: Rust drops the `//` on its line, and the `#` after it\n\
                           help: quote the comment, as in `# \"see http://example.org\" #`";

/// Whether a `#` follows the last token of a line, and so is in one of Rust's comments.
fn hides_closing_hash(last_token: Span) -> bool {
    let LineColumn { line, column } = last_token.end();
    let file =
        last_token.local_file().and_then(|path| std::fs::read_to_string(path).ok()).unwrap_or_default();
    let text = file.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let rest: String = text.chars().skip(column).collect();
    rest.trim_start().starts_with("//") && rest.contains('#')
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
