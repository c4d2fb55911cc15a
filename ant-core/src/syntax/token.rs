//! The tokens of the language. This file has the only list of its keywords.

use crate::base::Span;

/// A word or a symbol.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// The kind of token.
    pub kind: TokenKind,
    /// The token's text in the source.
    pub span: Span,
    /// Whether this is the first token on its line.
    pub starts_line: bool,
}

/// A comment that the compiler drops. A kept comment, `# words #`, which goes into the table, is a [`Token`]
/// instead.
#[derive(Clone, Copy, Debug)]
pub struct Comment {
    /// The form of the comment.
    pub kind: CommentKind,
    /// The whole comment, without the line break after it.
    pub span: Span,
}

/// The forms of a [`Comment`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommentKind {
    /// `// words`
    Line,
    /// `/* words */`
    Block,
    /// `/// words`, about the declaration after it.
    Doc,
    /// `//! words`, about the file.
    FileDoc,
}

macro_rules! token_kinds {
    (keywords { $($keyword:ident $word:literal)* } symbols { $($symbol:ident $sign:literal)* }) => {
        /// The kinds of [`Token`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum TokenKind {
            /// `name`, and each of [`CONTEXTUAL_KEYWORDS`].
            Name,
            /// `12`, `0xff`
            Number,
            /// `"text"`
            Text,
            /// `'name`
            Label,
            /// `# words #`
            KeptComment,
            /// The `#![` that starts a macro's settings.
            Settings,
            /// Invalid text, for which the lexer has already reported an error.
            Bad,
            /// The end of the file.
            End,
            $(#[doc = concat!("`", $word, "`")] $keyword,)*
            $(#[doc = concat!("`", $sign, "`")] $symbol,)*
        }

        impl TokenKind {
            /// Every word that cannot be a name.
            pub const KEYWORDS: &[TokenKind] = &[$(TokenKind::$keyword),*];

            /// Every symbol. Each comes before any shorter symbol that is a prefix of it.
            pub const SYMBOLS: &[TokenKind] = &[$(TokenKind::$symbol),*];

            /// Returns the keyword that is spelled `word`, if there is one.
            pub fn keyword(word: &str) -> Option<TokenKind> {
                match word {
                    $($word => Some(TokenKind::$keyword),)*
                    _ => None,
                }
            }

            /// Returns the longest symbol that `text` starts with.
            pub(super) fn symbol_at(text: &str) -> Option<TokenKind> {
                Self::SYMBOLS.iter().copied().find(|symbol| text.starts_with(symbol.spelling()))
            }

            /// Returns the text of a keyword or a symbol, or an empty string for any other kind.
            pub fn spelling(self) -> &'static str {
                match self {
                    $(TokenKind::$keyword => $word,)*
                    $(TokenKind::$symbol => $sign,)*
                    _ => "",
                }
            }

            /// Returns whether this is one of [`Self::KEYWORDS`].
            pub fn is_keyword(self) -> bool {
                matches!(self, $(TokenKind::$keyword)|*)
            }
        }
    };
}

// `is_command_keyword` and `starts_expression` rely on the order of the first two groups of keywords.
token_kinds! {
    keywords {
        Turn "turn" Mark "mark" Unmark "unmark" Drop "drop" Wait "wait" MoveN "moven" PickupN "pickupn"
        MovIf "movif" PickupIf "pickupif" IfN "ifn" While "while" Repeat "repeat" Def "def" Fun "fun" Let "let"
        Loop "loop" For "for" Break "break" Continue "continue" Return "return" Become "become" Enum "enum"
        Struct "struct" Type "type" Exactly "exactly" Assert "assert" Param "param" Use "use"

        Move "move" Pickup "pickup" If "if" Match "match" Sense "sense" Flip "flip" True "true" False "false"
        Not "not"

        Then "then" Else "else" Do "do" Done "done" And "and" Or "or" Mod "mod" In "in"
    }
    symbols {
        DotDotEqual "..=" DotDot ".." EqualEqual "==" NotEqual "!=" LessEqual "<=" GreaterEqual ">="
        PlusEqual "+=" MinusEqual "-=" Arrow "->" FatArrow "=>" ColonColon "::"
        OpenBrace "{" CloseBrace "}" OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]"
        Semicolon ";" Comma "," Colon ":" Dot "." Equal "=" Less "<" Greater ">"
        Plus "+" Minus "-" Star "*" Slash "/" Bang "!" Bar "|"
    }
}

/// The brackets that our macros put around a `macro_rules!` fragment when they turn their input into text. No
/// Rust token can contain these characters.
pub const FRAGMENT_MARKS: [char; 2] = ['⟦', '⟧'];

/// Words that have a meaning in one place, and are names everywhere else.
pub const CONTEXTUAL_KEYWORDS: &[&str] = &["const", "as", "pub", "override"];

impl TokenKind {
    /// Returns whether this is a keyword that can only start a command.
    pub fn is_command_keyword(self) -> bool {
        (TokenKind::Turn as u8..=TokenKind::Use as u8).contains(&(self as u8))
    }

    /// Returns whether an expression can start with this token.
    pub fn starts_expression(self) -> bool {
        use TokenKind::*;
        matches!(self, Name | Number | OpenParen | OpenBracket | Bang | Minus)
            || (Move as u8..=Not as u8).contains(&(self as u8))
    }

    pub(super) fn opens_block(self) -> bool {
        matches!(self, TokenKind::OpenBrace | TokenKind::Do)
    }

    pub(super) fn closes_block(self) -> bool {
        matches!(self, TokenKind::CloseBrace | TokenKind::Done)
    }

    pub(super) fn is_assignment(self) -> bool {
        matches!(self, TokenKind::Equal | TokenKind::PlusEqual | TokenKind::MinusEqual)
    }
}
