//! The grammar of `pub`.

use super::Parser;
use crate::base::{Code, Diagnostic, Fix};
use crate::syntax::ast::{CommandKind, Declaration};
use crate::syntax::token::TokenKind::*;

impl Parser<'_, '_> {
    /// Parses a command, and returns whether it is marked `pub`.
    pub(super) fn command_with_visibility(&mut self) -> (CommandKind, bool) {
        if !self.at_pub() {
            return (self.command(), false);
        }
        let keyword = self.bump();
        self.recover_restriction();
        let with_space = keyword.to(self.span().before());
        let kind = self.command();
        if let Some(message) = self.why_not_public(&kind) {
            let error = Diagnostic::error(Code::Syntax, keyword, message);
            self.report(error.fix(Fix::new("remove `pub`", with_space, "")));
            return (kind, false);
        }
        self.has_pub = true;
        (kind, true)
    }

    /// Returns whether the keyword `pub` is next, alone or as Rust's `pub(crate)`.
    fn at_pub(&self) -> bool {
        let is_restricted = [1, 2, 3].map(|ahead| self.peek_ahead(ahead)) == [OpenParen, Name, CloseParen]
            && (self.peek_ahead(4) == Name || self.peek_ahead(4).is_command_keyword());
        self.at_modifier("pub") || self.at_word("pub") && is_restricted
    }

    /// Reports and skips the `(crate)` of Rust's `pub(crate)`, if it is next.
    fn recover_restriction(&mut self) {
        if self.peek() == OpenParen {
            let span = self.span().to(self.tokens[self.position + 2].span);
            let error = Diagnostic::error(Code::ForeignSyntax, span, "`pub` takes no restriction");
            self.report(error.fix(Fix::new("write a plain `pub`", span, "")));
            self.position += 3;
        }
    }

    /// Returns the reason why a command cannot be marked `pub`, if there is one.
    fn why_not_public(&self, command: &CommandKind) -> Option<&'static str> {
        match command {
            CommandKind::Let(_) if self.depth > 0 => Some("only a `let` at the top level can be `pub`"),
            CommandKind::Declare(declaration) => match &**declaration {
                Declaration::Function(function) if function.overrides.is_some() => {
                    Some("an override declares no new name, so it cannot be `pub`")
                }
                _ => None,
            },
            CommandKind::Use(tree) if tree.is_include() => {
                Some("this file becomes part of the module, so `pub` goes on its declarations")
            }
            CommandKind::Def(..) | CommandKind::Let(_) | CommandKind::Use(_) | CommandKind::Error => None,
            _ => Some("`pub` goes before a declaration, a `let`, a `def` or a `use`"),
        }
    }
}
