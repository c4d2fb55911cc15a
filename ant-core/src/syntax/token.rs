//! The words of the language. This is the one list of its keywords.

use crate::base::Span;

/// A word or a symbol.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// Which.
    pub kind: TokenKind,
    /// Where.
    pub span: Span,
    /// Whether no token comes before it on its line.
    pub starts_line: bool,
}

/// A comment that the compiler drops. One that it keeps is a [`Token`].
#[derive(Clone, Copy, Debug)]
pub struct Comment {
    /// Which form it has.
    pub kind: CommentKind,
    /// All of it, without the end of the line.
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
            /// Something that the lexer has reported.
            Bad,
            /// The end of the file.
            End,
            $(#[doc = concat!("`", $word, "`")] $keyword,)*
            $(#[doc = concat!("`", $sign, "`")] $symbol,)*
        }

        impl TokenKind {
            /// Every word that cannot be a name.
            pub const KEYWORDS: &[TokenKind] = &[$(TokenKind::$keyword),*];

            /// Every symbol, before any that it starts with.
            pub const SYMBOLS: &[TokenKind] = &[$(TokenKind::$symbol),*];

            /// The keyword that is spelled `word`.
            pub fn keyword(word: &str) -> Option<TokenKind> {
                match word {
                    $($word => Some(TokenKind::$keyword),)*
                    _ => None,
                }
            }

            /// The longest symbol that `text` starts with.
            pub(crate) fn symbol_at(text: &str) -> Option<TokenKind> {
                Self::SYMBOLS.iter().copied().find(|symbol| text.starts_with(symbol.spelling()))
            }

            /// The text of a keyword or a symbol. For other kinds it is empty.
            pub fn spelling(self) -> &'static str {
                match self {
                    $(TokenKind::$keyword => $word,)*
                    $(TokenKind::$symbol => $sign,)*
                    _ => "",
                }
            }

            /// Whether it is one of [`Self::KEYWORDS`].
            pub fn is_keyword(self) -> bool {
                matches!(self, $(TokenKind::$keyword)|*)
            }
        }
    };
}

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

/// What a macro puts around a `macro_rules!` fragment in its text. No token of Rust's can have them.
pub const FRAGMENT_MARKS: [char; 2] = ['⟦', '⟧'];

/// Words that have a meaning in one place, and are names everywhere else.
pub const CONTEXTUAL_KEYWORDS: &[&str] = &["const", "as"];

impl TokenKind {
    /// Whether it is a keyword that starts a command and nothing else.
    pub fn is_command_keyword(self) -> bool {
        (TokenKind::Turn as u8..=TokenKind::Use as u8).contains(&(self as u8))
    }

    /// Whether an expression can start with it.
    pub fn starts_expression(self) -> bool {
        use TokenKind::*;
        matches!(self, Name | Number | OpenParen | OpenBracket | Bang | Minus)
            || (Move as u8..=Not as u8).contains(&(self as u8))
    }

    pub(crate) fn opens_block(self) -> bool {
        matches!(self, TokenKind::OpenBrace | TokenKind::Do)
    }

    pub(crate) fn closes_block(self) -> bool {
        matches!(self, TokenKind::CloseBrace | TokenKind::Done)
    }

    pub(crate) fn assigns(self) -> bool {
        matches!(self, TokenKind::Equal | TokenKind::PlusEqual | TokenKind::MinusEqual)
    }
}
