//! Ways round the tree, and questions about its shape.

use std::fmt;

use super::ast::{
    Arm, Block, Command, CommandKind, Declaration, Expr, ExprKind, Function, Loop, LoopKind, Name, Path,
    Pattern, PatternKind, Range,
};
use crate::base::Span;

impl Block {
    /// Visits every command, each before those inside it: in inner blocks, block arguments and functions too.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Command)) {
        for command in &self.commands {
            visit(command);
            for block in command.inner_blocks() {
                block.walk(visit);
            }
        }
    }
}

impl Command {
    /// The blocks that run as part of this command. A function's body and a block argument are not.
    pub fn blocks(&self) -> Vec<&Block> {
        match &self.kind {
            CommandKind::If(branches, otherwise) => {
                branches.iter().flat_map(|branch| &branch.body).chain(otherwise).collect()
            }
            CommandKind::Match(_, arms) => arms.iter().map(|arm| &arm.body).collect(),
            CommandKind::Loop(repeated) => vec![&repeated.body],
            CommandKind::Exactly(_, body) | CommandKind::Scope(body) => vec![body],
            _ => vec![],
        }
    }

    /// The blocks that it only holds: its block arguments, or the body of its function.
    pub fn held_blocks(&self) -> Vec<&Block> {
        let arguments = self.all_expressions().filter_map(|expr| match &expr.kind {
            ExprKind::Block(block) => Some(block),
            _ => None,
        });
        arguments.chain(self.function().map(|function| &function.body)).collect()
    }

    /// Both kinds of block.
    pub fn inner_blocks(&self) -> Vec<&Block> {
        let mut blocks = self.held_blocks();
        blocks.extend(self.blocks());
        blocks
    }

    /// The function that it declares.
    pub fn function(&self) -> Option<&Function> {
        let CommandKind::Declare(declaration) = &self.kind else { return None };
        if let Declaration::Function(function) = &**declaration { Some(function) } else { None }
    }

    /// The expressions that are directly in this command. Those of its types and patterns are not.
    pub fn expressions(&self) -> Vec<&Expr> {
        use CommandKind::*;
        match &self.kind {
            Turn(e) | Mark(e) | Unmark(e) | Wait(Some(e)) | Run(e) | Return(Some(e)) | Assert(e) => vec![e],
            Become(e) | Exactly(e, _) | Def(_, e) => vec![e],
            Let(declared) => vec![&declared.value],
            Match(value, arms) => [value].into_iter().chain(arms.iter().flat_map(|arm| &arm.guard)).collect(),
            If(branches, _) => branches.iter().flat_map(|branch| &branch.condition).collect(),
            Assign(place, _, value) => vec![place, value],
            Loop(repeated) => match &repeated.kind {
                LoopKind::Forever => vec![],
                LoopKind::While(e) | LoopKind::Repeat(e) | LoopKind::ForList(_, e) => vec![e],
                LoopKind::ForRange(_, range) => range.ends().to_vec(),
            },
            Declare(declaration) => match &**declaration {
                Declaration::Constant(constant) => vec![&constant.value],
                _ => vec![],
            },
            _ => vec![],
        }
    }

    /// Those expressions and all that are in them, in reading order.
    pub fn all_expressions(&self) -> impl Iterator<Item = &Expr> {
        self.expressions().into_iter().flat_map(Expr::descendants)
    }
}

impl Expr {
    /// Whether it is a test, which takes a round.
    pub fn is_test(&self) -> bool {
        matches!(self.kind, ExprKind::Sense(..) | ExprKind::Flip(_) | ExprKind::Move | ExprKind::PickUp)
    }

    /// The expressions that are directly in this one, in reading order.
    pub fn children(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Flip(e) | Not(e) | Negate(e) | Field(e, _) | Part(e, _) => vec![e],
            Sense(a, b) | Compare(_, a, b) | Index(a, b) | Filled(a, b) => vec![a, b],
            Logic(_, items) | List(items) | Tuple(items) => items.iter().collect(),
            Call(call) => call.arguments.iter().collect(),
            Arithmetic(first, rest) => [&**first].into_iter().chain(rest.iter().map(|(_, e)| e)).collect(),
            If(arms, otherwise) => arms.iter().flat_map(|(a, b)| [a, b]).chain([&**otherwise]).collect(),
            Match(value, arms) => {
                let parts = arms.iter().flat_map(|Arm { guard, body, .. }| guard.iter().chain([body]));
                [&**value].into_iter().chain(parts).collect()
            }
            Int(_) | Bool(_) | Name(_) | Def(_) | Argument(_) | Move | PickUp | Block(_) | Error => vec![],
        }
    }

    /// This expression and all that are in it, in reading order. It does not go into a block.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        let (mut first, mut stack) = (Some(self), Vec::new());
        std::iter::from_fn(move || {
            let next = first.take().or_else(|| stack.pop())?;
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
            ExprKind::Name(path) | ExprKind::Def(path) => Some(&path.name),
            ExprKind::Argument(name) => Some(name),
            _ => None,
        }
    }
}

impl Pattern {
    /// The patterns that are directly in this one.
    pub fn children(&self) -> &[Pattern] {
        match &self.kind {
            PatternKind::Named(_, parts) | PatternKind::Tuple(parts) | PatternKind::Either(parts) => parts,
            _ => &[],
        }
    }

    /// The variables that it declares in a `let` or a `for`.
    pub fn variables(&self) -> Vec<&Name> {
        match &self.kind {
            PatternKind::Variable(name) => vec![name],
            _ => self.children().iter().flat_map(Pattern::variables).collect(),
        }
    }
}

impl Declaration {
    /// What it declares.
    pub fn name(&self) -> &Name {
        match self {
            Declaration::Function(function) => &function.name,
            Declaration::Constant(constant) => &constant.name,
            Declaration::Enum(name, _) | Declaration::Struct(name, _) | Declaration::Alias(name, _) => name,
        }
    }
}

impl Loop {
    /// Whether it is `loop` or `while true`.
    pub fn is_endless(&self) -> bool {
        matches!(self.kind, LoopKind::Forever | LoopKind::While(Expr { kind: ExprKind::Bool(true), .. }))
    }
}

impl Range {
    /// Its start and its end.
    pub fn ends(&self) -> [&Expr; 2] {
        [&self.start, &self.end]
    }

    /// All of it.
    pub fn span(&self) -> Span {
        self.start.outer.to(self.end.outer)
    }
}

impl Path {
    /// All of it.
    pub fn span(&self) -> Span {
        self.prefix.first().unwrap_or(&self.name).span.to(self.name.span)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.prefix.iter().try_for_each(|name| write!(f, "{}::", name.text))?;
        f.write_str(&self.name.text)
    }
}
