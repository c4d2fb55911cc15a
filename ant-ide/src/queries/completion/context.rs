//! Works out what kind of word belongs at the cursor. It looks at a copy of the program that has a placeholder name
//! there.
//!
//! With that name the text nearly always parses, so the analysis knows the scope and the type that is expected.

use ant_core::Span;
use ant_core::analysis::{DefinitionId, Ty};
use ant_core::syntax::ast::{Command, CommandKind, Declaration, Expr, ExprKind, Pattern, Setting};
use ant_core::syntax::token::Token;
use ant_core::syntax::token::TokenKind::{self, *};

use crate::workspace::AnalysedProgram;

/// What belongs at the cursor.
pub enum Context<'a> {
    /// The start of a command. After an `if` without an `else`, an `else` fits too.
    Command { may_be_else: bool },
    /// An expression. An operand of `sense`, `flip` or `Marker` is an atom, and cannot be a call.
    Value { expected: Option<Ty<'a>>, is_atom: bool },
    /// The pattern of an arm, for a value of this type.
    Pattern(Option<Ty<'a>>),
    /// The name of a type.
    Type,
    /// A member, after `name::`. `is_import` says whether the path is in a `use`.
    Member { of: DefinitionId, is_import: bool },
    /// A field, after a value of this type and a `.`.
    Field(Ty<'a>),
    /// A function, after `become`.
    Role,
    /// A function of another file, after `override fun`.
    Overridden,
    /// The name of a `def`, after `!`.
    Def,
    /// A label, after `break` or `continue`.
    Label,
    /// A module, after `use`.
    Import,
    /// A module of the standard library, after `use std::`.
    StandardModule,
    /// The name of a `param`, in the settings of a macro or a test.
    Param,
    /// A value of this type that must be written out, in the settings of a macro or a test.
    Literal(Ty<'a>),
    /// One of these keywords, and nothing else.
    Keywords(&'static [&'static str]),
}

/// Returns the context of the placeholder `name`. Returns `None` where a new name is declared, or the context is
/// unclear.
pub fn at(program: &AnalysedProgram, name: Span) -> Option<Context<'_>> {
    let syntax = program.analysis.syntax(name.file);
    let index = syntax.tokens.iter().position(|token| token.span == name)?;
    let mut command = None;
    syntax.block.walk(&mut |found| {
        if found.span.contains(name) {
            command = Some(found);
        }
    });
    let placeholder = Placeholder { program, name, before: &syntax.tokens[..index], command };
    if let Some(settings) = syntax.settings.as_ref().filter(|settings| settings.span.contains(name)) {
        return placeholder.in_settings(&settings.params);
    }
    if let Some(CommandKind::Test(test)) = command.map(|command| &command.kind)
        && name.end <= test.body.span.start
    {
        return placeholder.in_settings(&test.params);
    }
    match (syntax.tokens[index].kind, placeholder.kind_before(1)) {
        (Label, Break | Continue) | (Name, Break | Continue) => Some(Context::Label),
        (Label, _) => None,
        _ => placeholder.context(),
    }
}

/// The placeholder name, with the syntax around it.
struct Placeholder<'a> {
    program: &'a AnalysedProgram,
    name: Span,
    before: &'a [Token],
    /// The innermost command that contains the name.
    command: Option<&'a Command>,
}

impl<'a> Placeholder<'a> {
    fn token_before(&self, count: usize) -> Option<Token> {
        self.before.len().checked_sub(count).map(|index| self.before[index])
    }

    /// Returns the kind of the token `count` places before the name. The start of the file counts as a `;`.
    fn kind_before(&self, count: usize) -> TokenKind {
        self.token_before(count).map_or(Semicolon, |token| token.kind)
    }

    fn word_before(&self, count: usize) -> &str {
        self.token_before(count).map_or("", |token| self.program.text_of(token.span))
    }

    /// Returns whether the name directly follows `word`, and that word starts the command.
    fn follows_modifier(&self, word: &str) -> bool {
        let start = self.token_before(1).map(|token| token.span.start);
        self.word_before(1) == word && self.command.map(|command| command.span.start) == start
    }

    /// Returns the innermost expression that contains the name.
    fn expression(&self) -> Option<&'a Expr> {
        self.command?.all_expressions().filter(|expr| expr.span.contains(self.name)).last()
    }

    fn context(&self) -> Option<Context<'a>> {
        let analysis = &self.program.analysis;
        match (self.kind_before(1), self.command.map(|command| &command.kind)) {
            (Use, _) => Some(Context::Import),
            (_, Some(CommandKind::Use(_))) => self.in_import(),
            (ColonColon, _) => self.member(2, false),
            (Fun, _) if self.word_before(2) == "override" => Some(Context::Overridden),
            (Name, _) if self.follows_modifier("override") => Some(Context::Keywords(&["fun"])),
            (Fun | Let | For | Def | Enum | Struct | Type | Param, _) => None,
            (Name, _) if self.word_before(1) == "const" => None,
            (Name, _) if self.follows_modifier("pub") => Some(Context::Keywords(&[
                "fun", "const", "param", "enum", "struct", "type", "let", "def", "use",
            ])),
            (Become, _) => Some(Context::Role),
            (Bang, _) => Some(Context::Def),
            (Dot, _) => match &self.expression()?.kind {
                ExprKind::Field(base, _) => analysis.type_of(base).map(Context::Field),
                _ => None,
            },
            (Else, _) => Some(Context::Keywords(&["if"])),
            (Name, _) if self.kind_before(2) == For => Some(Context::Keywords(&["in"])),
            _ if self.is_in_type() => Some(Context::Type),
            _ => self.in_arms().or_else(|| self.in_code()),
        }
    }

    /// Returns the context for a member of the module or type whose name is `back` tokens before the placeholder.
    fn member(&self, back: usize, is_import: bool) -> Option<Context<'a>> {
        let holder = self.token_before(back)?.span;
        let (_, of) = self.program.name_at(holder.file, holder.start)?;
        Some(Context::Member { of, is_import })
    }

    fn in_settings(&self, settings: &'a [Setting]) -> Option<Context<'a>> {
        let values = settings.iter().flat_map(|setting| setting.expr.descendants());
        if let Some(value) = values.filter(|value| value.span.contains(self.name)).last() {
            return self.program.analysis.expected_type(value).map(Context::Literal);
        }
        let count = |kind| self.before.iter().filter(|token| token.kind == kind).count();
        let is_in_params = count(OpenParen) == count(CloseParen) + 1;
        (is_in_params && matches!(self.kind_before(1), OpenParen | Comma)).then_some(Context::Param)
    }

    fn in_import(&self) -> Option<Context<'a>> {
        match self.kind_before(1) {
            ColonColon if self.word_before(2) == "std" => Some(Context::StandardModule),
            ColonColon => self.member(2, true),
            OpenBrace | Comma => {
                let since_colons = self.before.iter().rev().position(|token| token.kind == ColonColon)?;
                self.member(since_colons + 2, true)
            }
            _ if self.word_before(1) == "as" => None,
            _ => Some(Context::Keywords(&["as"])),
        }
    }

    fn is_in_type(&self) -> bool {
        let types = match self.command.map(|command| &command.kind) {
            Some(CommandKind::Let(declared)) => Vec::from_iter(&declared.ty),
            Some(CommandKind::Declare(declaration)) => match &**declaration {
                Declaration::Function(function) => {
                    function.arguments.iter().flat_map(|(_, ty)| ty).chain(&function.result).collect()
                }
                Declaration::Enum(_, variants) => variants.iter().flat_map(|(_, fields)| fields).collect(),
                Declaration::Struct(_, fields) => fields.iter().map(|(_, ty)| ty).collect(),
                Declaration::Alias(_, ty) => vec![ty],
                Declaration::Constant(constant) => Vec::from_iter(&constant.ty),
            },
            _ => vec![],
        };
        types.iter().any(|ty| ty.span.contains(self.name))
    }

    fn in_arms(&self) -> Option<Context<'a>> {
        let (value, patterns): (_, Vec<&Pattern>) =
            match (self.expression().map(|expr| &expr.kind), &self.command?.kind) {
                (Some(ExprKind::Match(value, arms)), _) => {
                    (&**value, arms.iter().map(|arm| &arm.pattern).collect())
                }
                (None, CommandKind::Match(value, arms)) => {
                    (value, arms.iter().map(|arm| &arm.pattern).collect())
                }
                _ => return None,
            };
        let is_whole = matches!(self.kind_before(1), OpenBrace | CloseBrace | Done | Comma | Bar);
        let is_nested = patterns.iter().any(|pattern| is_in_field(pattern, self.name));
        let ty = self.program.analysis.type_of(value).filter(|_| !is_nested);
        (is_whole || is_nested).then_some(Context::Pattern(ty))
    }

    fn in_code(&self) -> Option<Context<'a>> {
        let previous = self.kind_before(1);
        let starts_command = self.command.is_none_or(|command| command.span.start == self.name.start);
        if starts_command {
            let mut previous_command = None;
            self.program.analysis.syntax(self.name.file).block.walk(&mut |command| {
                let is_previous =
                    self.token_before(1).is_some_and(|token| token.span.end == command.span.end);
                if is_previous && previous_command.is_none() {
                    previous_command = Some(command);
                }
            });
            let may_be_else =
                previous_command.is_some_and(|command| matches!(command.kind, CommandKind::If(_, None)));
            return Some(Context::Command { may_be_else });
        }
        match self.expression().filter(|expr| expr.name().is_some() || matches!(expr.kind, ExprKind::Call(_)))
        {
            Some(expr)
                if expr.span.start == self.name.start || matches!(expr.kind, ExprKind::Argument(_)) =>
            {
                let is_atom = matches!(previous, Sense | Flip)
                    || self.kind_before(2) == Sense && previous == Name
                    || self.word_before(1) == "Marker";
                Some(Context::Value { expected: self.program.analysis.expected_type(expr), is_atom })
            }
            _ if matches!(previous, Move | Pickup) => Some(Context::Keywords(&["else", "and", "or"])),
            _ if self.is_declaring() => None,
            _ if matches!(previous, Name | Number | CloseParen | CloseBracket | True | False) => {
                Some(Context::Keywords(&["and", "or", "mod", "in"]))
            }
            _ => Some(Context::Value { expected: None, is_atom: false }),
        }
    }

    /// Returns whether the placeholder declares an argument, a variant, a field or a variable of a pattern.
    fn is_declaring(&self) -> bool {
        let named = self.program.name_at(self.name.file, self.name.start);
        named.is_some_and(|(span, id)| self.program.analysis.definition(id).span == Some(span))
    }
}

/// Returns whether `name` is inside a field or an element of a pattern, and so is not matched against the whole value.
fn is_in_field(pattern: &Pattern, name: Span) -> bool {
    let is_choice = matches!(pattern.kind, ant_core::syntax::ast::PatternKind::Either(_));
    pattern
        .children()
        .iter()
        .any(|part| if is_choice { is_in_field(part, name) } else { part.span.contains(name) })
}
