//! The grammar of declarations, types and patterns.

use super::{Parsed, Parser};
use crate::base::Span;
use crate::base::{Code, Diagnostic};
use crate::syntax::ast::{
    Binding, CommandKind, Declaration, Expr, ExprKind, Function, Import, Name, Pattern, PatternKind, Range,
    TypeExpr,
};
use crate::syntax::lexer::unquote;
use crate::syntax::token::{Kind, Kind::Fixed};

impl Parser<'_> {
    pub(super) fn declaration(&mut self) -> Parsed<CommandKind> {
        let keyword = self.token_text();
        self.bump();
        let name = self.name()?;
        let declaration = match keyword {
            "enum" | "struct" | "type" | "param" => self.data_declaration(keyword, name),
            _ => self.function(name),
        };
        Ok(CommandKind::Declare(declaration?))
    }

    fn function(&mut self, name: Name) -> Parsed<Box<Declaration>> {
        let arguments = self.list("(", ")", Self::binding)?;
        let result = self.eat("->").then(|| self.type_expr()).transpose()?;
        Ok(Box::new(Declaration::Function(Function { name, arguments, result, body: self.block()? })))
    }

    fn data_declaration(&mut self, keyword: &str, name: Name) -> Parsed<Box<Declaration>> {
        Ok(Box::new(match keyword {
            "enum" => Declaration::Enum(name, self.list("{", "}", Self::variant)?),
            "struct" => Declaration::Struct(name, self.list("{", "}", Self::field)?),
            "type" => {
                self.expect("=")?;
                Declaration::Alias(name, self.type_expr()?)
            }
            _ => {
                self.expect("=")?;
                let value = self.expression()?;
                if !self.eat("in") {
                    return Err(self.expected("`in` and the range of the `param`, such as `in 1..=10`"));
                }
                let start = self.expression()?;
                Declaration::Param(name, value, self.range_from(start)?)
            }
        }))
    }

    fn variant(&mut self) -> Parsed<(Name, Vec<TypeExpr>)> {
        let name = self.name()?;
        let fields = if self.peek() == Fixed("(") { self.list("(", ")", Self::type_expr)? } else { vec![] };
        Ok((name, fields))
    }

    fn field(&mut self) -> Parsed<(Name, TypeExpr)> {
        let name = self.name()?;
        self.expect(":")?;
        Ok((name, self.type_expr()?))
    }

    pub(super) fn binding(&mut self) -> Parsed<Binding> {
        if self.token_text() == "mut" && self.peek_ahead(1) == Kind::Name {
            let span = self.bump();
            self.report(
                Diagnostic::error(Code::Syntax, span, "every variable can be changed").help("remove `mut`"),
            );
        }
        Ok(Binding { name: self.name()?, ty: self.eat(":").then(|| self.type_expr()).transpose()? })
    }

    pub(super) fn import(&mut self, keyword: Span) -> Parsed<CommandKind> {
        let import = if self.peek() == Kind::Text {
            Import::File(unquote(self.token_text()))
        } else if self.token_text() == "std"
            && self.peek_ahead(1) == Fixed("::")
            && self.peek_ahead(2) == Kind::Name
        {
            self.at += 2;
            Import::Standard(self.token_text().to_owned())
        } else {
            let failed = self.expected("a quoted file name, or one module such as `std::compass`");
            self.state.incomplete = true;
            return Err(failed);
        };
        self.bump();
        if self.depth > 0 {
            self.report(Diagnostic::error(
                Code::Syntax,
                self.since(keyword),
                "`use` belongs at the top level of a file",
            ));
            self.state.incomplete = true;
        }
        Ok(CommandKind::Use(import, None))
    }

    fn type_expr(&mut self) -> Parsed<TypeExpr> {
        if self.eat("[") {
            let item = self.nested(Self::type_expr)?;
            self.expect("]")?;
            return Ok(TypeExpr::List(Box::new(item)));
        }
        if !matches!(self.peek(), Kind::Name | Kind::Int(_) | Fixed("-" | "(")) {
            return Err(self.expected("a type"));
        }
        match self.expression()? {
            Expr { kind: ExprKind::Name(name), .. } if !matches!(self.peek(), Fixed(".." | "..=")) => {
                Ok(TypeExpr::Named(name))
            }
            start => Ok(TypeExpr::Range(Box::new(self.range_from(start)?))),
        }
    }

    pub(super) fn range_from(&mut self, start: Expr) -> Parsed<Range> {
        let inclusive = self.eat("..=");
        if !inclusive && !self.eat("..") {
            return Err(self.expected("`..` or `..=`"));
        }
        Ok(Range { start, end: self.expression()?, inclusive })
    }

    /// The braces of a `match`, and each arm in them.
    pub(super) fn arms<T>(&mut self, arm: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.expect("{")?;
        let mut arms = Vec::new();
        while !self.eat_past_comments("}") {
            arms.push(arm(self)?);
            let closed = matches!(self.previous().kind, Fixed("}" | "done"));
            if !self.eat_past_comments(",") && !closed && self.peek() != Fixed("}") {
                return Err(self.expected("`,` or `}`"));
            }
        }
        Ok(arms)
    }

    pub(super) fn arm_pattern(&mut self) -> Parsed<Pattern> {
        let pattern = self.pattern()?;
        self.expect("=>")?;
        Ok(pattern)
    }

    fn pattern(&mut self) -> Parsed<Pattern> {
        let start = self.span();
        let mut choices = vec![self.single_pattern()?];
        while self.eat("|") {
            choices.push(self.single_pattern()?);
        }
        if choices.len() == 1 {
            return Ok(choices.remove(0));
        }
        Ok(Pattern { kind: PatternKind::Either(choices), span: self.since(start) })
    }

    fn single_pattern(&mut self) -> Parsed<Pattern> {
        let start = self.span();
        let kind = match (self.peek(), self.peek_ahead(1)) {
            (Kind::Name, _) if self.token_text() != "_" => return self.named_pattern(),
            (Kind::Name, _) => PatternKind::Any,
            (Kind::Int(value), _) => PatternKind::Int(value),
            (Fixed("-"), Kind::Int(value)) => {
                self.bump();
                PatternKind::Int(-value)
            }
            (Fixed(word @ ("true" | "false")), _) => PatternKind::Bool(word == "true"),
            _ => return Err(self.expected("a pattern")),
        };
        Ok(Pattern { kind, span: start.to(self.bump()) })
    }

    fn named_pattern(&mut self) -> Parsed<Pattern> {
        let name = self.unqualified_name()?;
        let fields = match self.peek() {
            Fixed("(") => self.nested(|parser| parser.list("(", ")", Self::pattern))?,
            _ if name.text == "Marker" => vec![self.nested(Self::single_pattern)?],
            _ => vec![],
        };
        Ok(Pattern { span: self.since(name.span), kind: PatternKind::Named(name, fields) })
    }

    /// A name, after any `Role::` that a Rust programmer put before it.
    pub(super) fn unqualified_name(&mut self) -> Parsed<Name> {
        let first = self.name()?;
        if !self.eat("::") {
            return Ok(first);
        }
        let name = self.name()?;
        let error =
            Diagnostic::error(Code::Syntax, self.since(first.span), "names are global, and take no path");
        self.report(error.help(format!("write `{}`", name.text)));
        Ok(name)
    }
}
