//! Traversals of the syntax tree, and queries about its nodes.

use std::fmt;

use super::ast::{
    Arm, Block, Claim, Command, CommandKind, Declaration, Expr, ExprKind, File, Function, Import, ImportForm,
    Loop, LoopKind, Name, Path, Pattern, PatternKind, Range, TestStep, Use, UseRoot,
};
use crate::base::Span;

impl File {
    /// Returns whether the token at `span` is a keyword of a test, such as `expect`.
    pub fn is_test_word(&self, span: Span) -> bool {
        self.test_words.binary_search(&span).is_ok()
    }

    /// Returns whether `span` lies in a test or in a `test fun`.
    pub fn is_test_code(&self, span: Span) -> bool {
        let after = self.test_code.partition_point(|test| test.start <= span.start);
        self.test_code[..after].last().is_some_and(|test| span.start < test.end)
    }
}

impl Block {
    /// Visits every command in pre-order, including those in inner blocks, block arguments and functions.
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

/// Collects the nodes that one of the `each_` methods visits. Passes over a whole tree call those methods
/// directly, to avoid allocating a list for each node.
fn collect_visited<'a, T>(each: impl FnOnce(&mut dyn FnMut(&'a T))) -> Vec<&'a T> {
    let mut list = Vec::new();
    each(&mut |item| list.push(item));
    list
}

impl Command {
    /// Returns the blocks that run as part of this command. These exclude a function's body and block
    /// arguments.
    pub fn blocks(&self) -> Vec<&Block> {
        collect_visited(|visit| self.each_block(visit))
    }

    pub(crate) fn each_block<'a>(&'a self, visit: &mut dyn FnMut(&'a Block)) {
        match &self.kind {
            CommandKind::If(branches, otherwise) => {
                for branch in branches {
                    if let Some(body) = &branch.body {
                        visit(body);
                    }
                }
                if let Some(body) = otherwise {
                    visit(body);
                }
            }
            CommandKind::Match(_, arms) => arms.iter().for_each(|arm| visit(&arm.body)),
            CommandKind::Loop(repeated) => visit(&repeated.body),
            CommandKind::Exactly(_, body) | CommandKind::Scope(body) => visit(body),
            _ => {}
        }
    }

    /// Returns the blocks that this command contains but does not run itself: its block arguments, or the
    /// body of the function or test that it declares.
    pub fn held_blocks(&self) -> Vec<&Block> {
        collect_visited(|visit| self.each_held_block(visit))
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
        if let CommandKind::Test(test) = &self.kind {
            visit(&test.body);
        }
    }

    /// Returns the [held blocks](Self::held_blocks), followed by the [blocks that run](Self::blocks).
    pub fn inner_blocks(&self) -> Vec<&Block> {
        [self.held_blocks(), self.blocks()].concat()
    }

    /// Returns the function that this command declares, if any.
    pub fn function(&self) -> Option<&Function> {
        let CommandKind::Declare(declaration) = &self.kind else { return None };
        if let Declaration::Function(function) = &**declaration { Some(function) } else { None }
    }

    /// Returns the expressions that are directly in this command, except those in its types and patterns.
    pub fn expressions(&self) -> Vec<&Expr> {
        collect_visited(|visit| self.each_expression(visit))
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
                    if let Some(guard) = &arm.guard {
                        visit(guard);
                    }
                }
            }
            If(branches, _) => {
                for branch in branches {
                    if let Some(condition) = &branch.condition {
                        visit(condition);
                    }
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
                    constant.choices.iter().for_each(visit);
                }
            }
            Step(step) => match &**step {
                TestStep::World(_) => {}
                TestStep::Colony { routine, .. } => routine.iter().for_each(visit),
                TestStep::Seed(e) | TestStep::Run(e) => visit(e),
                TestStep::Expect { claim, within } => {
                    if let Claim::Condition(condition) = claim {
                        visit(condition);
                    }
                    within.iter().for_each(visit);
                }
            },
            _ => {}
        }
    }

    /// Visits the span of each instruction that this command runs, apart from those in its expressions and blocks.
    pub(crate) fn each_action(&self, visit: &mut dyn FnMut(Span)) {
        use CommandKind::*;
        match &self.kind {
            Turn(_) | Mark(_) | Unmark(_) | Drop | Wait(_) | MoveN | PickupN => visit(self.span),
            If(branches, _) => {
                // A branch with no condition is a `move` or a `pickup`.
                for branch in branches.iter().filter(|branch| branch.condition.is_none()) {
                    visit(branch.keyword.span);
                }
            }
            _ => {}
        }
    }

    /// Returns this command's [expressions](Self::expressions) and all their subexpressions, in source order.
    pub fn all_expressions(&self) -> impl Iterator<Item = &Expr> {
        collect_visited(|visit| self.walk_expressions(visit)).into_iter()
    }

    pub(crate) fn walk_expressions<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.each_expression(&mut |expr| expr.walk(visit));
    }
}

impl Expr {
    /// Returns whether this is a test: a `sense`, `flip`, `move` or `pickup`, which takes a round.
    pub fn is_test(&self) -> bool {
        matches!(self.kind, ExprKind::Sense(..) | ExprKind::Flip(_) | ExprKind::Move | ExprKind::PickUp)
    }

    /// Returns the arguments, if this expression is a call.
    pub fn arguments(&self) -> Option<&[Expr]> {
        match &self.kind {
            ExprKind::Call(call) => Some(&call.arguments),
            ExprKind::Apply(_, arguments) => Some(arguments),
            _ => None,
        }
    }

    /// Returns the direct subexpressions, in source order.
    pub fn children(&self) -> Vec<&Expr> {
        collect_visited(|visit| self.each_child(visit))
    }

    pub(crate) fn each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        use ExprKind::*;
        match &self.kind {
            Flip(e) | Not(e) | Negate(e) | Field(e, _) | Part(e, _) => visit(e),
            Sense(a, b) | Compare(_, a, b) | Index(a, b) | Repeat(a, b) => {
                visit(a);
                visit(b);
            }
            Logic(_, items) | List(items) | Tuple(items) => items.iter().for_each(visit),
            Call(call) => call.arguments.iter().for_each(visit),
            Apply(callee, arguments) => {
                visit(callee);
                arguments.iter().for_each(visit);
            }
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
                    if let Some(guard) = guard {
                        visit(guard);
                    }
                    visit(body);
                }
            }
            Int(_) | Bool(_) | Name(_) | Def(_) | Argument(_) | Move | PickUp | Block(_) | Error => {}
        }
    }

    /// Returns this expression and all its subexpressions, in source order, without entering blocks.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        collect_visited(|visit| self.walk(visit)).into_iter()
    }

    fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.each_child(&mut |child| child.walk(visit));
    }

    /// Returns the operands that `not`, `and` and `or` combine in this expression, at any depth.
    pub fn terms(&self) -> Vec<&Expr> {
        match self.kind {
            ExprKind::Not(_) | ExprKind::Logic(..) => {
                self.children().into_iter().flat_map(Expr::terms).collect()
            }
            _ => vec![self],
        }
    }

    /// Returns the name, if this expression is just `name`, `!name` or `[name]`.
    pub fn name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Name(path) | ExprKind::Def(path) => Some(&path.name),
            ExprKind::Argument(name) => Some(name),
            _ => None,
        }
    }
}

impl Pattern {
    /// Returns the direct subpatterns.
    pub fn children(&self) -> &[Pattern] {
        match &self.kind {
            PatternKind::Named(_, parts) | PatternKind::Tuple(parts) | PatternKind::Either(parts) => parts,
            _ => &[],
        }
    }

    /// Returns the variables that this pattern declares in a `let` or a `for`.
    pub fn variables(&self) -> Vec<&Name> {
        match &self.kind {
            PatternKind::Variable(name) => vec![name],
            _ => self.children().iter().flat_map(Pattern::variables).collect(),
        }
    }
}

impl Declaration {
    /// Returns the name that is declared.
    pub fn name(&self) -> &Name {
        match self {
            Declaration::Function(function) => &function.name,
            Declaration::Constant(constant) => &constant.name,
            Declaration::Enum(name, _) | Declaration::Struct(name, _) | Declaration::Alias(name, _) => name,
        }
    }
}

impl Use {
    /// Returns whether this is a plain `use "..."`, which makes the file a part of the module that uses it.
    pub fn is_include(&self) -> bool {
        let is_plain = |import: &Import| import.path.is_empty() && matches!(import.form, ImportForm::Plain);
        matches!(self.root, UseRoot::File(..)) && self.imports.iter().any(is_plain)
    }
}

impl Loop {
    /// Returns whether this is a `loop` or a `while true`.
    pub fn is_endless(&self) -> bool {
        matches!(self.kind, LoopKind::Forever | LoopKind::While(Expr { kind: ExprKind::Bool(true), .. }))
    }
}

impl Range {
    /// Returns the start and the end.
    pub fn ends(&self) -> [&Expr; 2] {
        [&self.start, &self.end]
    }

    /// Returns the span of the whole range.
    pub fn span(&self) -> Span {
        self.start.outer.to(self.end.outer)
    }
}

impl Path {
    /// Returns the span of the whole path.
    pub fn span(&self) -> Span {
        self.prefix.first().unwrap_or(&self.name).span.to(self.name.span)
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for name in &self.prefix {
            write!(f, "{}::", name.text)?;
        }
        f.write_str(&self.name.text)
    }
}
