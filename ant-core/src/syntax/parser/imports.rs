//! The grammar of `use`.

use super::Parser;
use crate::base::{Code, Diagnostic};
use crate::syntax::ast::{self, CommandKind, UseForm, UseTarget};
use crate::syntax::lexer::literals::unquote;
use crate::syntax::token::TokenKind::*;

impl Parser<'_, '_> {
    pub(super) fn import(&mut self) -> CommandKind {
        let keyword = self.bump();
        let target = match self.peek() {
            Text => UseTarget::File(unquote(self.token_text()), self.bump()),
            Name => UseTarget::Path(self.module_path()),
            _ => {
                self.expected("a quoted file name, or a module such as `std::compass`", None);
                self.shared.is_incomplete = true;
                return CommandKind::Error;
            }
        };
        let form = self.use_form();
        if self.depth > 0 {
            let message = "`use` belongs at the top level of a file";
            self.report(Diagnostic::error(Code::Syntax, self.since(keyword), message));
            self.trouble.is_broken = true;
        }
        self.shared.is_incomplete |= self.trouble.is_broken;
        CommandKind::Use(Box::new(ast::Use { target, form }))
    }

    fn module_path(&mut self) -> Vec<ast::Name> {
        let mut names = vec![self.name()];
        while !matches!(self.peek_ahead(1), OpenBrace | Star) && self.eat(ColonColon) {
            names.push(self.name());
        }
        names
    }

    fn use_form(&mut self) -> UseForm {
        if !self.eat(ColonColon) {
            self.new_name_after_as().map_or(UseForm::Plain, UseForm::As)
        } else if self.eat(Star) {
            UseForm::Star
        } else {
            UseForm::Chosen(
                self.list(OpenBrace, CloseBrace, |parser| (parser.name(), parser.new_name_after_as())),
            )
        }
    }

    fn new_name_after_as(&mut self) -> Option<ast::Name> {
        self.at_word("as").then(|| {
            self.bump();
            self.name()
        })
    }
}
