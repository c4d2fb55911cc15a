//! The syntax tree.
//!
//! Chains (`a + b + c`, `else if`) are flat lists, so the parser's nesting limit bounds the depth of the
//! tree, and every later pass may recurse over it.

use crate::base::Span;

/// A whole program, with each used file inside its first `use`.
#[derive(Debug)]
pub struct Program {
    pub main: Block,
    /// One more than the largest [`Name::id`].
    pub name_count: usize,
    /// Names in code that did not parse. They may be declared there, so no later pass calls them unknown.
    pub skipped_names: std::collections::HashSet<String>,
}

/// One occurrence of a name. Later passes keep what they learn in tables indexed by `id`.
#[derive(Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
    pub id: usize,
}

#[derive(Debug, Default)]
pub struct Block {
    pub commands: Vec<Command>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Command {
    pub kind: CommandKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum CommandKind {
    Turn(Expr),
    Mark(Expr),
    Unmark(Expr),
    Drop,
    Wait(Option<Expr>),
    /// A call, a test or an `[argument]`, whose value is ignored.
    Run(Expr),
    Comment(String),
    /// Also `ifn`, `movif`, `pickupif`, `move else`, and a block on its own, which is all `else`.
    If(Vec<(Expr, Block)>, Option<Block>),
    Match(Expr, Vec<(Pattern, Block)>),
    Loop(Box<Loop>),
    Break(Option<Name>),
    Continue(Option<Name>),
    Return(Option<Expr>),
    Become(Call),
    Exactly(Expr, Block),
    Assert(Expr),
    Def(Name, Expr),
    Let(Binding, Expr),
    Assign(Expr, Option<Arithmetic>, Expr),
    /// The file's commands, if this `use` is the one that loads it.
    Use(Import, Option<Block>),
    Declare(Box<Declaration>),
    /// It did not parse.
    Error,
}

#[derive(Debug)]
pub struct Loop {
    pub label: Option<Name>,
    pub kind: LoopKind,
    /// From the keyword up to the body.
    pub header: Span,
    pub body: Block,
}

#[derive(Debug)]
pub enum LoopKind {
    Forever,
    While(Expr),
    Repeat(Expr),
    ForRange(Name, Range),
    ForList(Name, Expr),
}

#[derive(Debug)]
pub struct Range {
    pub start: Expr,
    pub end: Expr,
    pub inclusive: bool,
}

#[derive(Debug)]
pub enum Import {
    File(String),
    Standard(String),
}

/// Something global, wherever it is written.
#[derive(Debug)]
pub enum Declaration {
    Function(Function),
    Enum(Name, Vec<(Name, Vec<TypeExpr>)>),
    Struct(Name, Vec<(Name, TypeExpr)>),
    Alias(Name, TypeExpr),
    Param(Name, Expr, Range),
}

#[derive(Debug)]
pub struct Function {
    pub name: Name,
    pub arguments: Vec<Binding>,
    pub result: Option<TypeExpr>,
    pub body: Block,
}

/// A new variable, with its annotation.
#[derive(Debug)]
pub struct Binding {
    pub name: Name,
    pub ty: Option<TypeExpr>,
}

#[derive(Debug)]
pub enum TypeExpr {
    Named(Name),
    List(Box<TypeExpr>),
    Range(Box<Range>),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    Int(i64),
    Bool(bool),
    /// A variable, a `param` or a constant such as `Left`.
    Name(Name),
    /// `!name`
    Def(Name),
    /// `[name]`
    Argument(Name),
    Sense(Box<Expr>, Box<Expr>),
    Flip(Box<Expr>),
    Move,
    PickUp,
    Not(Box<Expr>),
    Logic(Logic, Vec<Expr>),
    Compare(Comparison, Box<Expr>, Box<Expr>),
    /// Operators of one precedence, from the left. `-x` is `0 - x`.
    Arithmetic(Box<Expr>, Vec<(Arithmetic, Expr)>),
    List(Vec<Expr>),
    Index(Box<Expr>, Box<Expr>),
    Field(Box<Expr>, Name),
    /// Of a function, of `len`, or of a constructor such as `Marker`.
    Call(Call),
    If(Vec<(Expr, Expr)>, Box<Expr>),
    Match(Box<Expr>, Vec<(Pattern, Expr)>),
    /// Only as an argument.
    Block(Block),
    /// It did not parse.
    Error,
}

#[derive(Debug)]
pub struct Call {
    pub name: Name,
    pub arguments: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

#[derive(Debug)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum PatternKind {
    Any,
    Int(i64),
    Bool(bool),
    /// A constructor with its fields, a `param`, or a new variable.
    Named(Name, Vec<Pattern>),
    Either(Vec<Pattern>),
}

impl Logic {
    pub fn symbol(self) -> &'static str {
        if self == Logic::And { "and" } else { "or" }
    }
}

impl Comparison {
    pub const ALL: [Self; 6] =
        [Self::Equal, Self::NotEqual, Self::Less, Self::AtMost, Self::Greater, Self::AtLeast];

    pub fn symbol(self) -> &'static str {
        ["==", "!=", "<", "<=", ">", ">="][self as usize]
    }
}

impl Arithmetic {
    pub const ALL: [Self; 5] = [Self::Add, Self::Subtract, Self::Multiply, Self::Divide, Self::Modulo];

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/", "mod"][self as usize]
    }

    /// The result, or the message of the error.
    pub fn apply(self, left: i64, right: i64) -> Result<i64, String> {
        let result = match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div_euclid(right),
            Self::Modulo => left.checked_rem_euclid(right),
        };
        result.ok_or_else(|| {
            let cause = if right == 0 { "is a division by zero" } else { "overflows a 64-bit `int`" };
            format!("`{left} {} {right}` {cause}", self.symbol())
        })
    }
}

impl Command {
    /// The blocks that run as part of this command. A function's body and a block argument are not.
    pub fn blocks(&self) -> Vec<&Block> {
        match &self.kind {
            CommandKind::If(arms, otherwise) => arms.iter().map(|(_, body)| body).chain(otherwise).collect(),
            CommandKind::Match(_, arms) => arms.iter().map(|(_, body)| body).collect(),
            CommandKind::Loop(it) => vec![&it.body],
            CommandKind::Exactly(_, body) | CommandKind::Use(_, Some(body)) => vec![body],
            _ => vec![],
        }
    }

    /// The expressions that are directly in this command.
    pub fn expressions(&self) -> Vec<&Expr> {
        use CommandKind::*;
        match &self.kind {
            Turn(e) | Mark(e) | Unmark(e) | Wait(Some(e)) | Run(e) | Return(Some(e)) | Assert(e) => vec![e],
            Match(e, _) | Exactly(e, _) | Def(_, e) | Let(_, e) => vec![e],
            If(arms, _) => arms.iter().map(|(condition, _)| condition).collect(),
            Become(call) => call.arguments.iter().collect(),
            Assign(place, _, value) => vec![place, value],
            Loop(it) => match &it.kind {
                LoopKind::Forever => vec![],
                LoopKind::While(e) | LoopKind::Repeat(e) | LoopKind::ForList(_, e) => vec![e],
                LoopKind::ForRange(_, range) => vec![&range.start, &range.end],
            },
            _ => vec![],
        }
    }
}

impl Block {
    /// Visits every command: in inner blocks, block arguments, functions and used files too.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Command)) {
        for command in &self.commands {
            visit(command);
            for expr in command.expressions().into_iter().flat_map(Expr::descendants) {
                if let ExprKind::Block(block) = &expr.kind {
                    block.walk(visit);
                }
            }
            for block in command.blocks() {
                block.walk(visit);
            }
            if let CommandKind::Declare(declaration) = &command.kind
                && let Declaration::Function(function) = &**declaration
            {
                function.body.walk(visit);
            }
        }
    }
}

impl Expr {
    pub fn is_test(&self) -> bool {
        matches!(self.kind, ExprKind::Sense(..) | ExprKind::Flip(_) | ExprKind::Move | ExprKind::PickUp)
    }

    /// The expressions that are directly in this one.
    pub fn children(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Flip(e) | Not(e) | Field(e, _) => vec![e],
            Sense(a, b) | Compare(_, a, b) | Index(a, b) => vec![a, b],
            Logic(_, items) | List(items) => items.iter().collect(),
            Call(call) => call.arguments.iter().collect(),
            Arithmetic(first, rest) => [&**first].into_iter().chain(rest.iter().map(|(_, e)| e)).collect(),
            If(arms, otherwise) => arms.iter().flat_map(|(a, b)| [a, b]).chain([&**otherwise]).collect(),
            Match(value, arms) => [&**value].into_iter().chain(arms.iter().map(|(_, e)| e)).collect(),
            Int(_) | Bool(_) | Name(_) | Def(_) | Argument(_) | Move | PickUp | Block(_) | Error => vec![],
        }
    }

    /// This expression and all that are in it, in reading order.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let next = stack.pop()?;
            stack.extend(next.children().into_iter().rev());
            Some(next)
        })
    }

    /// What `not`, `and` and `or` combine in this expression.
    pub fn terms(&self) -> Vec<&Expr> {
        match self.kind {
            ExprKind::Not(_) | ExprKind::Logic(..) => {
                self.children().into_iter().flat_map(Expr::terms).collect()
            }
            _ => vec![self],
        }
    }

    /// The name that it reads, bare or in a sigil, if that is all it does.
    pub fn name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(name) | ExprKind::Def(name) | ExprKind::Argument(name) => Some(name),
            _ => None,
        }
    }
}

impl Loop {
    /// Whether it is `loop` or `while true`.
    pub fn is_endless(&self) -> bool {
        matches!(self.kind, LoopKind::Forever | LoopKind::While(Expr { kind: ExprKind::Bool(true), .. }))
    }
}
