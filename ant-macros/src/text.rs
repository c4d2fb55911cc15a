//! Turns Rust's tokens back into the text that was written, which is what the compiler reads.
//!
//! rustc gives each token a line and a column, and the text keeps them, so that messages and debuggers can name a
//! place in the Rust file. rust-analyzer gives none, so the meaning of the text never depends on them.

use std::ops::Range;

use ant_core::syntax::token::{FRAGMENT_MARKS, TokenKind};
use proc_macro2::{Delimiter, Group, Ident, LineColumn, Spacing, Span, TokenStream, TokenTree};
use syn::{Expr, ExprLit, Lit, MetaNameValue};

/// rustc takes time in proportion to a token's column to find it, so a longer line would take quadratic time.
const LONGEST_LINE: usize = 2_000;

/// A text, with the way back to its tokens.
pub struct Text {
    pub text: String,
    pub spans: SpanMap,
    /// A token in the Rust file that paths are relative to.
    pub origin: Span,
    /// Each `$crate` by its offset. The text spells it `crate`.
    crate_roots: Vec<(usize, Ident)>,
}

/// The offset in a text at which each token starts, in order, with the token's span.
#[derive(Clone, Default)]
pub struct SpanMap(pub Vec<(usize, Span)>);

impl SpanMap {
    /// Returns the span of the token that holds a byte. For white space, that is the token before it.
    pub fn at(&self, offset: usize) -> Option<Span> {
        let index = self.0.partition_point(|&(start, _)| start <= offset).saturating_sub(1);
        self.0.get(index).map(|&(_, span)| span)
    }

    /// Returns the spans of the first and the last token under some bytes.
    pub fn ends_of(&self, bytes: Range<usize>) -> Option<(Span, Span)> {
        let last = bytes.end.saturating_sub(1).max(bytes.start);
        self.at(bytes.start).zip(self.at(last))
    }
}

impl Text {
    pub fn new(tokens: TokenStream) -> Text {
        let leaves = leaves(tokens);
        let used_file = leaves.windows(2).find(|pair| pair[0].text == "use" && pair[1].text.ends_with('"'));
        let origin = used_file.map(|pair| &pair[1]).or(leaves.first());
        let origin = origin.map_or_else(Span::call_site, |leaf| leaf.span);

        let mut result =
            Text { text: String::new(), spans: SpanMap::default(), origin, crate_roots: Vec::new() };
        let mut layout =
            Layout { line: 1, last: None, is_joint: true, must_break: false, is_in_comment: false };
        let hashes = leaves.iter().filter(|leaf| leaf.text == "#");
        let mut hash_lines = hashes.map(|leaf| leaf.span.start().line).peekable();
        for leaf in &leaves {
            result.text += &layout.gap_before(leaf);
            result.push(leaf);
            if leaf.text == "#" {
                let line = hash_lines.next();
                layout.is_in_comment = !layout.is_in_comment && hash_lines.peek() == line.as_ref();
            }
        }
        result
    }

    fn push(&mut self, leaf: &Leaf) {
        let [opening, closing] = FRAGMENT_MARKS;
        self.spans.0.push((self.text.len(), leaf.span));
        self.text.extend(std::iter::repeat_n(opening, leaf.opens_fragments));
        if let Some(root) = &leaf.crate_root {
            self.crate_roots.push((self.text.len(), root.clone()));
        }
        self.text += &leaf.text;
        self.text.extend(std::iter::repeat_n(closing, leaf.closes_fragments));
    }

    /// Returns the `$crate` at this offset, if there is one.
    pub fn crate_root_at(&self, offset: usize) -> Option<&Ident> {
        self.crate_roots.iter().find(|(start, _)| *start == offset).map(|(_, root)| root)
    }
}

/// A token that is not a group, one delimiter of a group, or one line of a doc comment.
struct Leaf {
    text: String,
    span: Span,
    /// Whether the next token follows with no space.
    is_joint: bool,
    crate_root: Option<Ident>,
    /// How many fragments of a `macro_rules!`, such as an `$e:expr`, start and end at it.
    opens_fragments: usize,
    closes_fragments: usize,
}

impl Leaf {
    fn new(text: impl Into<String>, span: Span) -> Self {
        Leaf {
            text: text.into(),
            span,
            is_joint: false,
            crate_root: None,
            opens_fragments: 0,
            closes_fragments: 0,
        }
    }

    fn of(tree: TokenTree) -> Self {
        let leaf = Leaf::new(tree.to_string(), tree.span());
        match tree {
            TokenTree::Punct(punct) => Leaf { is_joint: punct.spacing() == Spacing::Joint, ..leaf },
            TokenTree::Ident(root) if leaf.text == "$crate" => {
                Leaf { text: "crate".to_owned(), crate_root: Some(root), ..leaf }
            }
            _ => leaf,
        }
    }

    fn is_name(&self) -> bool {
        self.text.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && TokenKind::keyword(&self.text).is_none()
    }
}

/// Chooses the white space between tokens.
struct Layout {
    /// The line of the text that is being written.
    line: usize,
    /// Where the last token that was looked up starts and ends in the Rust file.
    last: Option<Range<LineColumn>>,
    is_joint: bool,
    /// It is set after a doc comment, which ends only with its line.
    must_break: bool,
    /// It is set between two `#` of one line, where tokens that another macro has put in must stay on that line.
    is_in_comment: bool,
}

impl Layout {
    /// Returns the white space that puts `leaf` at its own place, or else keeps it apart from the token before.
    ///
    /// Tokens that another macro has moved about come out of order, and only their line breaks count.
    fn gap_before(&mut self, leaf: &Leaf) -> String {
        let is_joint = std::mem::replace(&mut self.is_joint, leaf.is_joint);
        let must_break = std::mem::replace(&mut self.must_break, leaf.text.starts_with("//"));
        let is_far_right = self.last.as_ref().is_some_and(|last| last.end.column > LONGEST_LINE);
        if is_far_right && !self.is_in_comment && !must_break {
            return " ".repeat(usize::from(!is_joint));
        }
        let start = leaf.span.start();
        let (lines, spaces) = match self.last.replace(start..leaf.span.end()) {
            None => (start.line.saturating_sub(1), start.column),
            Some(_) if is_joint => (0, 0),
            Some(last) if must_break || start.line != last.end.line && !self.is_in_comment => {
                (start.line.saturating_sub(self.line).max(1), start.column)
            }
            Some(last) if start.line == last.end.line && start > last.start && start >= last.end => {
                (0, start.column - last.end.column)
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
    /// A fragment that starts at the leaf with this index.
    Fragment(usize),
    Input,
}

/// Lists the tokens in order. It does not recurse, since the compiler checks the depth of nesting only later.
fn leaves(input: TokenStream) -> Vec<Leaf> {
    let mut leaves: Vec<Leaf> = Vec::new();
    let mut open = vec![(input.into_iter(), Closing::Input)];
    while let Some((trees, _)) = open.last_mut() {
        match trees.next() {
            Some(TokenTree::Group(group)) if take_doc_comment(&mut leaves, &group) => {}
            Some(TokenTree::Group(group)) => {
                let closing = match delimiters(&group, leaves.last()) {
                    Some((left, right)) => {
                        leaves.push(Leaf::new(left, group.span_open()));
                        Closing::Delimiter(Leaf::new(right, group.span_close()))
                    }
                    None => Closing::Fragment(leaves.len()),
                };
                open.push((group.stream().into_iter(), closing));
            }
            Some(tree) => leaves.push(Leaf::of(tree)),
            None => match (open.pop().map(|(_, closing)| closing), leaves.len()) {
                (Some(Closing::Delimiter(leaf)), _) => leaves.push(leaf),
                (Some(Closing::Fragment(first)), end) if end > first + 1 => {
                    leaves[first].opens_fragments += 1;
                    leaves[end - 1].closes_fragments += 1;
                }
                _ => {}
            },
        }
    }
    leaves
}

/// Returns the delimiters of a group, or `None` for a fragment.
fn delimiters(group: &Group, previous: Option<&Leaf>) -> Option<(char, char)> {
    match group.delimiter() {
        Delimiter::Parenthesis if may_be_fragment(group, previous) => None,
        Delimiter::Parenthesis => Some(('(', ')')),
        Delimiter::Brace => Some(('{', '}')),
        Delimiter::Bracket => Some(('[', ']')),
        Delimiter::None => None,
    }
}

/// rust-analyzer puts parentheses round an `$e:expr`, which may be a command or a callee and so cannot take them.
/// Nothing distinguishes those from the user's own. But the compiler gives a fragment its parentheses back
/// wherever they group operands, so it is safe to take any pair for a fragment's, unless it could hold a list.
fn may_be_fragment(parentheses: &Group, previous: Option<&Leaf>) -> bool {
    if previous.is_some_and(Leaf::is_name)
        || parentheses.span_open().start() != parentheses.span_close().start()
    {
        return false;
    }
    let inside: Vec<_> = parentheses.stream().into_iter().collect();
    let is_comma = |tree: &TokenTree| matches!(tree, TokenTree::Punct(punct) if punct.as_char() == ',');
    let is_block = matches!(&inside[..], [TokenTree::Group(block)] if block.delimiter() == Delimiter::Brace);
    is_block || inside.len() > 1 && !inside.iter().any(is_comma)
}

/// A doc comment reaches a macro as `#[doc = "..."]` or `#![doc = "..."]`. This turns it back into comment lines, if
/// `group` is the brackets of one.
fn take_doc_comment(leaves: &mut Vec<Leaf>, group: &Group) -> bool {
    let (start, marker) = match &leaves[..] {
        _ if group.delimiter() != Delimiter::Bracket => return false,
        [.., hash] if hash.text == "#" => (leaves.len() - 1, "///"),
        [.., hash, bang] if hash.text == "#" && bang.text == "!" => (leaves.len() - 2, "//!"),
        _ => return false,
    };
    let Ok(MetaNameValue { path, value, .. }) = syn::parse2(group.stream()) else { return false };
    if !path.is_ident("doc") {
        return false;
    }
    leaves.truncate(start);
    let Expr::Lit(ExprLit { lit: Lit::Str(words), .. }) = value else { return true };
    let line = format!("{marker}{}", words.value());
    // Any other form of the comment would move the tokens after it off their line, so it is dropped.
    let span = group.span();
    let has_no_place = span.start() == span.end();
    let was_a_line = span.end().column.checked_sub(span.start().column) == Some(line.chars().count());
    if (was_a_line || has_no_place) && !line.contains(['\n', '\r']) {
        leaves.push(Leaf::new(line, span));
    }
    true
}

#[cfg(test)]
mod tests {
    use ant_core::{Options, Source, compile, compile_with};
    use quote::quote;

    use super::*;

    #[test]
    fn tokens_keep_their_lines_and_columns() {
        let written = "\n  /// Steps.\n  fun go(n) { mark n+1;\n\n      # go  home # 'a: loop { } }";
        assert_eq!(Text::new(written.parse().unwrap()).text, written);
    }

    #[test]
    fn a_span_map_leads_from_bytes_to_tokens() {
        let text = Text::new("mark  odds + 1".parse().unwrap());
        let columns =
            |bytes| text.spans.ends_of(bytes).map(|(first, last)| (first.start().column, last.end().column));
        assert_eq!(columns(6..14), Some((6, 14)));
        assert_eq!(columns(4..4), Some((0, 4)));
    }

    /// The tokens of `quote!` have no places, like those of rust-analyzer.
    #[test]
    fn tokens_without_places_mean_the_same() {
        let cases = [
            (quote! { #![params(n = (1))] param n = 0 in (0..=5); mark n }, "mark 1"),
            (quote! { for bit in (0..1 + 1) { mark bit } }, "mark 0; mark 1"),
            (quote! { mark (1 + 1) * 2; mark 5 - (2 - 1); mark -(1 + 2) + 5 }, "mark 4; mark 4; mark 2"),
            (quote! { let n = 1; (n += 2); mark n }, "mark 3"),
            (quote! { (if true { drop } else { wait }); ({ drop }) }, "drop; drop"),
            (quote! { fun role(n) { loop { mark n } } become (role(1 + 1)) }, "loop { mark 2 }"),
            (quote! { use std::compass; mark (compass::opposite)(0 + 1) }, "mark 4"),
            (quote! { let (a, b) = (1, 2); let xs = [(a)]; mark xs[0] + b }, "mark 3"),
            (quote! { enum E { V(0..3) } match V(2) { V(..1) => drop, _ => wait } }, "wait"),
            (quote! { sense Here (Marker 1) }, "sense Here Marker 1"),
            (quote! { #[doc = " Acts."] fun act() { drop } act() }, "drop"),
        ];
        for (tokens, plain) in cases {
            let text = Text::new(tokens).text;
            let compiled = compile_with(Source::new("", &text).in_rust(), &Options::default());
            assert_eq!(
                compiled.unwrap_or_else(|errors| panic!("{text}\n{errors}")).brain,
                compile(plain).unwrap()
            );
        }
    }
}
