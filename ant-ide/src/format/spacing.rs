//! Decides which neighbouring tokens on a line have a space between them.

use ant_core::syntax::token::TokenKind::{self, *};

use super::tokens::Token;

/// The state after some tokens of one command, element or operand. It does not see the tokens inside nested brackets.
#[derive(Default)]
pub struct Spacing {
    last: Option<TokenKind>,
    /// Whether the last token ends a value, so that `-` subtracts, `(` calls and `[` indexes.
    follows_value: bool,
    /// Whether the last token is a unary minus.
    follows_sign: bool,
    follows_marker: bool,
    /// Whether the tokens are operands of `sense`. Those stand side by side, so `sense place (cond)` is not a call.
    is_in_sense: bool,
}

impl Spacing {
    /// Updates the state with the next token.
    pub fn advance(&mut self, kind: TokenKind, text: &str) {
        self.follows_sign = kind == Minus && !self.follows_value;
        self.follows_marker = text == "Marker";
        let ends_atom = matches!(kind, Name | Number | True | False | CloseParen | CloseBracket);
        self.follows_value =
            (ends_atom || matches!(kind, CloseBrace | Move | Pickup)) && !self.follows_marker;
        self.is_in_sense =
            kind == Sense || self.is_in_sense && (ends_atom || matches!(kind, ColonColon | Bang));
        self.last = Some(kind);
    }

    /// Returns whether a `(` here would start the arguments of a call.
    pub fn expects_arguments(&self) -> bool {
        self.last == Some(Name) && self.follows_value && !self.is_in_sense
    }

    pub fn wants_space(&self, next: &Token) -> bool {
        match (self.last, next.kind) {
            (Some(Use), _) => true,
            (Some(Fun), OpenParen) => false,
            (None | Some(ColonColon | Dot | Bang), _) | (_, Comma | Semicolon | Colon | ColonColon | Dot) => {
                false
            }
            _ if self.follows_sign => false,
            (Some(DotDot | DotDotEqual), next) => next == If || !next.starts_expression(),
            (_, DotDot | DotDotEqual) => !self.follows_value,
            // Both `Marker(3)` and `Marker (n + 1)` are usual.
            (_, OpenParen) if self.follows_marker => !next.gap.is_tight,
            (_, OpenParen | OpenBracket) => !self.follows_value || self.is_in_sense,
            _ => true,
        }
    }
}
