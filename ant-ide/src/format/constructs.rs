//! Extracts what the layout needs from the syntax tree: the spans of commands, arms and chains of operators.
//!
//! The layout reads everything else from the tokens, so it cannot lose a token, and most new syntax needs no new rule.

use std::cmp::Reverse;

use ant_core::Span;
use ant_core::syntax::ast::{
    Block, BlockStyle, Command, CommandKind, Declaration, Expr, ExprKind, File, TestStep,
};

/// A part of the syntax tree that affects the layout.
pub struct Construct {
    pub span: Span,
    pub kind: ConstructKind,
}

pub enum ConstructKind {
    /// A command or an arm.
    Item(Terminator),
    /// A construct whose blocks are either all on one line or all broken, such as an `if` with its `else`.
    Compound,
    /// Operands with operators between them. The list has the byte offset at which each operand ends.
    Chain(Vec<u32>),
}

/// The rule for the `;` or `,` after an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Terminator {
    /// A `;` follows, unless the item is the last.
    Command,
    /// A `;` follows if the next item is on the same line.
    BlockCommand,
    /// A `;` always follows.
    Declaration,
    /// A `,` follows, unless the item is the last and shares its line with the closing bracket.
    Element,
    /// A `,` follows if the next item is on the same line.
    BlockArm,
    /// A `,` always follows, because it makes `[x,]` a list and `(x,)` a tuple.
    Comma,
    /// No separator follows.
    Nothing,
}

/// Returns the constructs of a file in the order in which they start, each before the constructs inside it.
pub fn constructs(file: &File) -> Vec<Construct> {
    let mut constructs = ConstructCollector(Vec::new());
    if let Some(settings) = &file.settings {
        constructs.add(settings.span, ConstructKind::Item(Terminator::Nothing));
    }
    constructs.block(&file.block);
    file.block.walk(&mut |command| constructs.command(command));
    constructs.0.sort_by_key(|construct| (construct.span.start, Reverse(construct.span.end)));
    constructs.0
}

struct ConstructCollector(Vec<Construct>);

impl ConstructCollector {
    fn add(&mut self, span: Span, kind: ConstructKind) {
        self.0.push(Construct { span, kind });
    }

    fn block(&mut self, block: &Block) {
        for command in
            block.commands.iter().filter(|command| !matches!(command.kind, CommandKind::Comment(_)))
        {
            self.add(command.span, ConstructKind::Item(terminator(command)));
        }
    }

    fn command(&mut self, command: &Command) {
        if terminator(command) == Terminator::BlockCommand {
            self.add(command.span, ConstructKind::Compound);
        }
        if let CommandKind::Match(_, arms) = &command.kind {
            for arm in arms {
                let terminator = if arm.body.style == BlockStyle::Bare {
                    Terminator::Element
                } else {
                    Terminator::BlockArm
                };
                self.add(arm.pattern.span.to(arm.body.span), ConstructKind::Item(terminator));
            }
        }
        for block in command.inner_blocks().into_iter().filter(|block| block.style != BlockStyle::Bare) {
            self.block(block);
        }
        command.all_expressions().for_each(|expr| self.expression(expr));
    }

    fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Logic(..) | ExprKind::Arithmetic(..) => {
                let ends = expr.children().into_iter().map(|operand| operand.outer.end);
                self.add(expr.span, ConstructKind::Chain(ends.collect()));
            }
            ExprKind::If(..) => self.add(expr.span, ConstructKind::Compound),
            ExprKind::Match(_, arms) => {
                self.add(expr.span, ConstructKind::Compound);
                for arm in arms {
                    self.add(arm.pattern.span.to(arm.body.outer), ConstructKind::Item(Terminator::Element));
                }
            }
            _ => {}
        }
    }
}

fn terminator(command: &Command) -> Terminator {
    use CommandKind::*;
    match &command.kind {
        If(..) | Match(..) | Loop(_) | Scope(_) | Exactly(..) | Test(_) => Terminator::BlockCommand,
        Step(step) if matches!(**step, TestStep::Colony { routine: Some(_), .. }) => Terminator::BlockCommand,
        Declare(declaration) => match **declaration {
            Declaration::Alias(..) | Declaration::Constant(_) => Terminator::Declaration,
            _ => Terminator::BlockCommand,
        },
        Use(_) | Let(_) | Def(..) => Terminator::Declaration,
        _ => Terminator::Command,
    }
}
