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
        self.walk_commands(visit);
    }

    fn walk_commands<'a>(&'a self, visit: &mut dyn FnMut(&'a Command)) {
        for command in &self.commands {
            visit(command);
            command.each_held_block(&mut |block| block.walk_commands(visit));
            command.each_block(&mut |block| block.walk_commands(visit));
        }
    }
}

/// What one of the `each_` methods visits. They are for the passes over a whole tree, where lists would cost more
/// than the pass itself.
fn listed<'a, T>(each: impl FnOnce(&mut dyn FnMut(&'a T))) -> Vec<&'a T> {
    let mut list = Vec::new();
    each(&mut |item| list.push(item));
    list
}

impl Command {
    /// The blocks that run as part of this command. A function's body and a block argument are not.
    pub fn blocks(&self) -> Vec<&Block> {
        listed(|visit| self.each_block(visit))
    }

    pub(crate) fn each_block<'a>(&'a self, visit: &mut dyn FnMut(&'a Block)) {
        match &self.kind {
            CommandKind::If(branches, otherwise) => {
                for branch in branches {
                    branch.body.iter().for_each(&mut *visit);
                }
                otherwise.iter().for_each(visit);
            }
            CommandKind::Match(_, arms) => arms.iter().for_each(|arm| visit(&arm.body)),
            CommandKind::Loop(repeated) => visit(&repeated.body),
            CommandKind::Exactly(_, body) | CommandKind::Scope(body) => visit(body),
            _ => {}
        }
    }

    /// The blocks that it only holds: its block arguments, or the body of its function.
    pub fn held_blocks(&self) -> Vec<&Block> {
        listed(|visit| self.each_held_block(visit))
    }

    pub(crate) fn each_held_block<'a>(&'a self, visit: &mut dyn FnMut(&'a Block)) {
        self.walk_expressions(&mut |expr| {
            if let ExprKind::Block(block) = &expr.kind {
                visit(block);
            }
        });
        if let Some(function) = self.function() {
            visit(&function.body);
        }
    }

    /// Both kinds of block.
    pub fn inner_blocks(&self) -> Vec<&Block> {
        [self.held_blocks(), self.blocks()].concat()
    }

    /// The function that it declares.
    pub fn function(&self) -> Option<&Function> {
        let CommandKind::Declare(declaration) = &self.kind else { return None };
        if let Declaration::Function(function) = &**declaration { Some(function) } else { None }
    }

    /// The expressions that are directly in this command. Those of its types and patterns are not.
    pub fn expressions(&self) -> Vec<&Expr> {
        listed(|visit| self.each_expression(visit))
    }

    pub(crate) fn each_expression<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        use CommandKind::*;
        match &self.kind {
            Turn(e) | Mark(e) | Unmark(e) | Wait(Some(e)) | Run(e) | Return(Some(e)) | Assert(e) => visit(e),
            Become(e) | Exactly(e, _) | Def(_, e) => visit(e),
            Let(declared) => visit(&declared.value),
            Match(value, arms) => {
                visit(value);
                for arm in arms {
                    arm.guard.iter().for_each(&mut *visit);
                }
            }
            If(branches, _) => {
                for branch in branches {
                    branch.condition.iter().for_each(&mut *visit);
                }
            }
            Assign(place, _, value) => {
                visit(place);
                visit(value);
            }
            Loop(repeated) => match &repeated.kind {
                LoopKind::Forever => {}
                LoopKind::While(e) | LoopKind::Repeat(e) | LoopKind::ForList(_, e) => visit(e),
                LoopKind::ForRange(_, range) => {
                    visit(&range.start);
                    visit(&range.end);
                }
            },
            Declare(declaration) => {
                if let Declaration::Constant(constant) = &**declaration {
                    visit(&constant.value);
                }
            }
            _ => {}
        }
    }

    /// Those expressions and all that are in them, in reading order.
    pub fn all_expressions(&self) -> impl Iterator<Item = &Expr> {
        listed(|visit| self.walk_expressions(visit)).into_iter()
    }

    pub(crate) fn walk_expressions<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.each_expression(&mut |expr| expr.walk(visit));
    }
}

impl Expr {
    /// Whether it is a test, which takes a round.
    pub fn is_test(&self) -> bool {
        matches!(self.kind, ExprKind::Sense(..) | ExprKind::Flip(_) | ExprKind::Move | ExprKind::PickUp)
    }

    /// The expressions that are directly in this one, in reading order.
    pub fn children(&self) -> Vec<&Expr> {
        listed(|visit| self.each_child(visit))
    }

    pub(crate) fn each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        use ExprKind::*;
        match &self.kind {
            Flip(e) | Not(e) | Negate(e) | Field(e, _) | Part(e, _) => visit(e),
            Sense(a, b) | Compare(_, a, b) | Index(a, b) | Filled(a, b) => {
                visit(a);
                visit(b);
            }
            Logic(_, items) | List(items) | Tuple(items) => items.iter().for_each(visit),
            Call(call) => call.arguments.iter().for_each(visit),
            Arithmetic(first, rest) => {
                visit(first);
                for (_, term) in rest {
                    visit(term);
                }
            }
            If(arms, otherwise) => {
                for (condition, value) in arms {
                    visit(condition);
                    visit(value);
                }
                visit(otherwise);
            }
            Match(value, arms) => {
                visit(value);
                for Arm { guard, body, .. } in arms {
                    guard.iter().for_each(&mut *visit);
                    visit(body);
                }
            }
            Int(_) | Bool(_) | Name(_) | Def(_) | Argument(_) | Move | PickUp | Block(_) | Error => {}
        }
    }

    /// This expression and all that are in it, in reading order. It does not go into a block.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        listed(|visit| self.walk(visit)).into_iter()
    }

    fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.each_child(&mut |child| child.walk(visit));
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
