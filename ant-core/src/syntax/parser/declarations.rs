//! The grammar of declarations and types.

use std::sync::Arc;

use super::Parser;
use crate::base::EntityRef;
use crate::syntax::ast::{
    self, CommandKind, Constant, Declaration, Expr, ExprKind, Function, Range, RangeId, TypeExpr, TypeKind,
};
use crate::syntax::token::TokenKind::*;

impl Parser<'_, '_> {
    /// Returns whether a `const` declaration is next. The word `const` is an ordinary name, unless the tokens
    /// after it would make no sense after a name.
    pub(super) fn at_const(&self) -> bool {
        let next = self.peek_ahead(1);
        self.at_word("const") && (next == Name || next.is_keyword() && self.peek_ahead(2) == Equal)
    }

    /// Returns whether `word` is next, as a modifier of a declaration. The word is an ordinary name, unless the token
    /// after it would make no sense after a name.
    pub(super) fn at_modifier(&self, word: &str) -> bool {
        let next = self.peek_ahead(1);
        self.at_word(word) && (next == Name || next.is_command_keyword())
    }

    pub(super) fn function(&mut self) -> CommandKind {
        self.bump();
        let name = self.name();
        self.rest_of_function(name, None)
    }

    pub(super) fn override_function(&mut self) -> CommandKind {
        self.bump();
        if !self.eat_past_comments(Fun) {
            self.expected("`fun`, since only a function can be overridden", Some(Fun));
            return CommandKind::Error;
        }
        let path = self.path();
        self.rest_of_function(path.name.clone(), Some(path))
    }

    fn rest_of_function(&mut self, name: ast::Name, overrides: Option<ast::Path>) -> CommandKind {
        let arguments = self.list(OpenParen, CloseParen, |parser| {
            parser.recover_mut();
            (parser.name(), parser.annotation())
        });
        let result = self.eat(Arrow).then(|| self.type_expr());
        let function = Arc::new(Function { name, overrides, arguments, result, body: self.block() });
        CommandKind::Declare(Box::new(Declaration::Function(function)))
    }

    pub(super) fn declaration(&mut self) -> CommandKind {
        let keyword = self.peek();
        self.bump();
        let name = self.name();
        CommandKind::Declare(Box::new(match keyword {
            Enum => Declaration::Enum(name, self.list(OpenBrace, CloseBrace, Self::variant)),
            Struct => Declaration::Struct(name, self.list(OpenBrace, CloseBrace, Self::field)),
            Type => {
                self.expect(Equal);
                Declaration::Alias(name, self.type_expr())
            }
            _ => Declaration::Constant(Arc::new(self.constant(name, keyword == Param))),
        }))
    }

    fn constant(&mut self, name: ast::Name, is_param: bool) -> Constant {
        let ty = self.annotation();
        self.expect(Equal);
        let value = self.constant_expression();
        let mut constant = Constant { is_param, name, ty, value, range: None, choices: None };
        if is_param && self.eat(In) {
            self.range_or_choices(&mut constant);
        }
        constant
    }

    /// Parses what follows the `in` of a `param`.
    fn range_or_choices(&mut self, param: &mut Constant) {
        if self.at_parenthesised_range() {
            param.range = Some(Arc::new(self.range()));
            return;
        }
        let first = self.constant_expression();
        let is_number =
            matches!(first.kind, ExprKind::Int(_) | ExprKind::Negate(_) | ExprKind::Arithmetic(..));
        if is_number || matches!(self.peek(), DotDot | DotDotEqual) {
            param.range = Some(Arc::new(self.range_from(first)));
        } else {
            param.choices = Some(first);
        }
    }

    /// Parses an expression that can read no argument, so that `[name]` in it is a list of one.
    pub(super) fn constant_expression(&mut self) -> Expr {
        let was_inside = std::mem::replace(&mut self.in_constant, true);
        let expr = self.expression();
        self.in_constant = was_inside;
        expr
    }

    fn variant(&mut self) -> (ast::Name, Vec<TypeExpr>) {
        let name = self.name();
        let fields =
            if self.peek() == OpenParen { self.list(OpenParen, CloseParen, Self::type_expr) } else { vec![] };
        (name, fields)
    }

    fn field(&mut self) -> (ast::Name, TypeExpr) {
        let name = self.name();
        self.expect(Colon);
        (name, self.type_expr())
    }

    pub(super) fn annotation(&mut self) -> Option<TypeExpr> {
        self.eat(Colon).then(|| self.type_expr())
    }

    fn type_expr(&mut self) -> TypeExpr {
        let start = self.span();
        self.charge_for_node::<TypeExpr>();
        let kind = match self.peek() {
            OpenBracket => {
                self.bump();
                let item = self.nested(Self::type_expr);
                self.expect(CloseBracket);
                TypeKind::List(Box::new(item))
            }
            OpenParen if !self.at_parenthesised_bound() => {
                let mut parts = self.list(OpenParen, CloseParen, |parser| parser.nested(Self::type_expr));
                if self.is_tuple(parts.len()) { TypeKind::Tuple(parts) } else { parts.remove(0).kind }
            }
            Fun => {
                self.bump();
                let arguments = self.list(OpenParen, CloseParen, |parser| parser.nested(Self::type_expr));
                let result = self.eat(Arrow).then(|| Box::new(self.nested(Self::type_expr)));
                TypeKind::Function(arguments, result)
            }
            Name | Number | Minus | OpenParen => self.name_or_range(),
            _ => {
                self.expected("a type", None);
                return TypeExpr { kind: TypeKind::Error, span: self.after_previous() };
            }
        };
        TypeExpr { kind, span: self.span_from(start) }
    }

    fn name_or_range(&mut self) -> TypeKind {
        match self.expression() {
            Expr { kind: ExprKind::Name(path), .. } if !matches!(self.peek(), DotDot | DotDotEqual) => {
                TypeKind::Named(*path)
            }
            start => TypeKind::Range(Arc::new(self.range_from(start))),
        }
    }

    /// Returns whether the next `(` starts the lower bound of a range, as in `(1 + 2)..5`, rather than a
    /// tuple.
    fn at_parenthesised_bound(&self) -> bool {
        let mut depth = 0;
        let length = self.tokens[self.position..].iter().position(|token| {
            depth += i32::from(token.kind == OpenParen) - i32::from(token.kind == CloseParen);
            depth == 0 || matches!(token.kind, Semicolon | OpenBrace | Equal | End)
        });
        let length = length.unwrap_or_default();
        self.log.budget.spend(length);
        matches!(self.peek_ahead(length + 1), DotDot | DotDotEqual | Plus | Minus | Star | Slash | Mod)
    }

    /// Returns whether the parentheses that have just closed, around `count` items, make a tuple. Empty
    /// parentheses are reported as an error.
    pub(super) fn is_tuple(&mut self, count: usize) -> bool {
        if count == 0 && !self.recovery.in_panic_mode {
            self.position -= 1;
            self.expected("something between the parentheses", None);
        }
        count != 1 || self.tokens[self.position.saturating_sub(2)].kind == Comma
    }

    /// Returns whether a range in parentheses is next. Finding a `..` settles this, because no expression has
    /// one outside braces.
    pub(super) fn at_parenthesised_range(&self) -> bool {
        if self.peek() != OpenParen {
            return false;
        }
        let mut depth = 1;
        let mut braces = 0;
        for token in &self.tokens[self.position + 1..] {
            self.log.budget.spend(1);
            match token.kind {
                DotDot | DotDotEqual if braces == 0 => return true,
                OpenParen => depth += 1,
                CloseParen if depth == 1 => break,
                CloseParen => depth -= 1,
                OpenBrace => braces += 1,
                CloseBrace => braces -= 1,
                For => break,
                _ => {}
            }
        }
        false
    }

    /// Parses a range, which may be in parentheses as in Rust.
    pub(super) fn range(&mut self) -> Range {
        if self.at_parenthesised_range() {
            self.bump();
            let range = self.nested(Self::range);
            self.expect(CloseParen);
            return range;
        }
        let start = self.expression();
        self.range_from(start)
    }

    pub(super) fn range_from(&mut self, start: Expr) -> Range {
        let inclusive = self.eat(DotDotEqual);
        if !inclusive && !self.eat(DotDot) {
            self.expected("`..` or `..=`", Some(DotDot));
        }
        let end = self.expression();
        self.new_range(start, end, inclusive)
    }

    pub(super) fn new_range(&mut self, start: Expr, end: Expr, inclusive: bool) -> Range {
        let id = RangeId::new(self.session.ranges);
        self.session.ranges += 1;
        Range { start, end, inclusive, id }
    }
}
