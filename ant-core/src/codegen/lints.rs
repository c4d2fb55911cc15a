//! The warning for code that no ant can reach.

use super::explore::Explored;
use super::param_flow::dependent_variables;
use crate::analysis::Analysis;
use crate::analysis::names::{Symbol, VariableId};
use crate::base::{Code, Diagnostic, Log, Set, Span};
use crate::syntax::ast::{Block, Command, CommandKind};

/// Warns of the first command in each block that exploration never reached.
pub fn unreachable_code(analysis: &Analysis, Explored { cfg, graph, .. }: &Explored, log: &mut Log) {
    // An entry command leaves out most of the program on purpose.
    if analysis.program.entry.is_some() {
        return;
    }
    let reached =
        cfg.commands.iter().filter(|(_, node)| graph.reached[*node]).map(|(span, _)| *span).collect();
    let has_override = analysis.names.functions.values().any(|function| function.original.is_some());
    let from_params = dependent_variables(analysis, log.budget);
    let mut checker = ReachabilityChecker { analysis, reached, has_override, from_params, log };
    checker.block(&analysis.syntax(0).block);
    // A function that no ant enters is reported at its calls, or as unused.
    analysis.program.walk(&mut |command| command.each_held_block(&mut |block| checker.entered(block)));
}

struct ReachabilityChecker<'a, 'b> {
    analysis: &'a Analysis,
    reached: Set<Span>,
    has_override: bool,
    /// The variables whose values can come from a `param`.
    from_params: Set<VariableId>,
    log: &'a mut Log<'b>,
}

impl ReachabilityChecker<'_, '_> {
    /// Checks a block, but only if an ant enters it.
    fn entered(&mut self, block: &Block) {
        if block.commands.first().is_some_and(|first| self.reached.contains(&first.span)) {
            self.block(block);
        }
    }

    /// Returns whether a command is in an imported module, of which a program needs only a part. In a program with an
    /// override, that is so of every used file.
    fn is_exempt(&self, command: &Command) -> bool {
        let file = command.span.file;
        self.analysis.program.file(file).module != 0 || self.has_override && file != 0
    }

    fn block(&mut self, block: &Block) {
        for command in &block.commands {
            if self.is_exempt(command) {
                continue;
            }
            match command.kind {
                CommandKind::Declare(_)
                | CommandKind::Test(_)
                | CommandKind::Comment(_)
                | CommandKind::Assert(_) => {}
                _ if !self.reached.contains(&command.span) => {
                    self.log.push(Diagnostic::warning(
                        Code::Unreachable,
                        command.span,
                        "no ant can reach this",
                    ));
                    return;
                }
                CommandKind::Use(_) => {
                    self.analysis.program.loaded_by(command).for_each(|file| self.block(&file.block))
                }
                // A block that a constant switches off is reachable with another value of the constant.
                _ if self.depends_on_constant(command) => {
                    command.each_block(&mut |block| self.entered(block))
                }
                _ => command.each_block(&mut |block| self.block(block)),
            }
        }
    }

    fn depends_on_constant(&self, command: &Command) -> bool {
        let is_constant = |name| match self.analysis.names.symbol(name) {
            Symbol::Constant(_) => true,
            Symbol::Variable(id) => self.from_params.contains(&id),
            _ => false,
        };
        let mut found = false;
        command.walk_expressions(&mut |expr| found |= expr.name().is_some_and(is_constant));
        found
    }
}
