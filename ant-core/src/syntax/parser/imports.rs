//! The grammar of `use`. A tree such as `lib::{a, b::{f, g}}` is flattened into one import for each of its leaves.

use super::Parser;
use crate::base::{Code, Diagnostic};
use crate::syntax::ast::{self, CommandKind, Import, ImportForm, UseRoot};
use crate::syntax::lexer::literals::unquote;
use crate::syntax::token::TokenKind::*;

impl Parser<'_, '_> {
    pub(super) fn use_command(&mut self) -> CommandKind {
        let keyword = self.bump();
        let root = match self.peek() {
            Text => UseRoot::File(unquote(self.token_text()), self.bump()),
            ColonColon => self.bump_as(UseRoot::Crates),
            Name | OpenBrace => UseRoot::Scope,
            _ if self.at_keyword_in_path() => UseRoot::Scope,
            _ => {
                self.expected("a quoted file name, or a module such as `std::compass`", None);
                self.session.is_incomplete = true;
                return CommandKind::Error;
            }
        };
        let mut tree = ast::Use { root, imports: Vec::new() };
        if matches!(tree.root, UseRoot::File(..)) && !self.eat(ColonColon) {
            tree.imports.push(Import {
                path: Vec::new(),
                form: self.plain_or_renamed(),
                is_in_braces: false,
            });
        } else {
            self.use_tree(&mut tree, Vec::new(), false);
        }
        if self.depth > 0 {
            let message = "`use` belongs at the top level of a file";
            self.report(Diagnostic::error(Code::Syntax, self.span_from(keyword), message));
            self.recovery.has_error = true;
        }
        self.session.is_incomplete |= self.recovery.has_error;
        CommandKind::Use(Box::new(tree))
    }

    /// Parses what follows `path` and its `::`, and adds each leaf to `tree`.
    fn use_tree(&mut self, tree: &mut ast::Use, mut path: Vec<ast::Name>, is_in_braces: bool) {
        let is_file = matches!(tree.root, UseRoot::File(..));
        let form = loop {
            let has_module = is_file || !path.is_empty();
            match self.peek() {
                OpenBrace if self.peek_ahead(1) == CloseBrace && has_module => {
                    self.bump();
                    break self.bump_as(ImportForm::Nothing);
                }
                OpenBrace => return self.use_branches(tree, &path),
                Star if has_module => break self.bump_as(ImportForm::Star),
                Name if is_in_braces && !is_file && has_module && self.at_word("self") => {
                    self.bump();
                    break self.plain_or_renamed();
                }
                _ if self.at_keyword_in_path() => path.push(self.take_name()),
                _ => path.push(self.name()),
            }
            if !self.eat(ColonColon) {
                break self.plain_or_renamed();
            }
        };
        tree.imports.push(Import { path, form, is_in_braces });
    }

    /// Parses the `{ ... }` of a `use` tree, in which each branch continues `prefix`.
    fn use_branches(&mut self, tree: &mut ast::Use, prefix: &[ast::Name]) {
        let prefix_bytes: usize = prefix.iter().map(|name| size_of::<ast::Name>() + name.text.len()).sum();
        self.nested(|parser| {
            parser.list(OpenBrace, CloseBrace, |parser| {
                parser.log.budget.keep(prefix_bytes);
                parser.charge_for_node::<Import>();
                parser.use_tree(tree, prefix.to_vec(), true);
            })
        });
    }

    /// Returns whether a keyword is next as a segment of a path. A Rust module may be named with a keyword of
    /// the ant language, as in `crate::sense::nav`.
    fn at_keyword_in_path(&self) -> bool {
        self.peek().is_keyword() && self.peek_ahead(1) == ColonColon
    }

    fn plain_or_renamed(&mut self) -> ImportForm {
        if !self.at_word("as") {
            return ImportForm::Plain;
        }
        self.bump();
        ImportForm::As(self.name())
    }
}
