//! What the layout needs of the tree: where commands, arms and chains of operators start and end.
//!
//! The rest it reads from the tokens, so it cannot lose one, and most new syntax needs no rule.

use std::cmp::Reverse;

use ant_core::Span;
use ant_core::syntax::ast::{Block, BlockStyle, Command, CommandKind, Declaration, Expr, ExprKind, File};

pub struct Shape {
    pub span: Span,
    pub kind: ShapeKind,
}

pub enum ShapeKind {
    /// A command or an arm.
    Item(Ending),
    /// Something whose blocks are all on one line, or all broken, such as an `if` with its `else`.
    Compound,
    /// Operands with an operator between each two. It holds where each ends.
    Chain(Vec<u32>),
}

/// What follows an item.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// A `;` unless it is the last.
    Command,
    /// A `;` if the next is on the same line.
    BlockCommand,
    /// A `;`.
    Declaration,
    /// A `,` unless it is the last on a line with others.
    Element,
    /// A `,` if the next is on the same line.
    BlockArm,
    /// A `,` that makes a list of `[x,]`, or a tuple of `(x,)`.
    Comma,
    Nothing,
}

/// In the order in which they start, each before those inside it.
pub fn shapes(file: &File) -> Vec<Shape> {
    let mut shapes = Shapes(Vec::new());
    if let Some(settings) = &file.settings {
        shapes.add(settings.span, ShapeKind::Item(Ending::Nothing));
    }
    shapes.block(&file.block);
    file.block.walk(&mut |command| shapes.command(command));
    shapes.0.sort_by_key(|shape| (shape.span.start, Reverse(shape.span.end)));
    shapes.0
}

struct Shapes(Vec<Shape>);

impl Shapes {
    fn add(&mut self, span: Span, kind: ShapeKind) {
        self.0.push(Shape { span, kind });
    }

    fn block(&mut self, block: &Block) {
        for command in
            block.commands.iter().filter(|command| !matches!(command.kind, CommandKind::Comment(_)))
        {
            self.add(command.span, ShapeKind::Item(ending(command)));
        }
    }

    fn command(&mut self, command: &Command) {
        if ending(command) == Ending::BlockCommand {
            self.add(command.span, ShapeKind::Compound);
        }
        if let CommandKind::Match(_, arms) = &command.kind {
            for arm in arms {
                let ending =
                    if arm.body.style == BlockStyle::Bare { Ending::Element } else { Ending::BlockArm };
                self.add(arm.pattern.span.to(arm.body.span), ShapeKind::Item(ending));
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
                self.add(expr.span, ShapeKind::Chain(ends.collect()));
            }
            ExprKind::If(..) => self.add(expr.span, ShapeKind::Compound),
            ExprKind::Match(_, arms) => {
                self.add(expr.span, ShapeKind::Compound);
                for arm in arms {
                    self.add(arm.pattern.span.to(arm.body.outer), ShapeKind::Item(Ending::Element));
                }
            }
            _ => {}
        }
    }
}

fn ending(command: &Command) -> Ending {
    use CommandKind::*;
    match &command.kind {
        If(..) | Match(..) | Loop(_) | Scope(_) | Exactly(..) => Ending::BlockCommand,
        Declare(declaration) => match **declaration {
            Declaration::Alias(..) | Declaration::Constant(_) => Ending::Declaration,
            _ => Ending::BlockCommand,
        },
        Use(_) | Let(_) | Def(..) => Ending::Declaration,
        _ => Ending::Command,
    }
}
