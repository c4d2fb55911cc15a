//! The warning for code that no ant can reach.

use std::collections::HashSet;

use super::explore::Explored;
use crate::analysis::Analysis;
use crate::analysis::names::Symbol;
use crate::base::{Code, Diagnostic, Log, Span};
use crate::syntax::ast::{Block, Command, CommandKind, Expr};

pub fn unreachable_code(analysis: &Analysis, Explored { cfg, graph, .. }: &Explored, log: &mut Log) {
    // An entry leaves out most of the program on purpose.
    if analysis.program.entry.is_some() {
        return;
    }
    let reached =
        cfg.commands.iter().filter(|(_, node)| graph.reached[*node]).map(|(span, _)| *span).collect();
    let mut search = Search { analysis, reached, log };
    search.block(&analysis.syntax(0).block);
    // A function that no ant enters is reported at its calls, or as unused.
    analysis.program.walk(&mut |command| search.entered(command.held_blocks()));
}

struct Search<'a, 'b> {
    analysis: &'a Analysis,
    reached: HashSet<Span>,
    log: &'a mut Log<'b>,
}

impl Search<'_, '_> {
    /// Looks into those of the blocks that an ant enters.
    fn entered(&mut self, blocks: Vec<&Block>) {
        for block in blocks {
            if block.commands.first().is_some_and(|first| self.reached.contains(&first.span)) {
                self.block(block);
            }
        }
    }

    /// A module is a library, of which each user needs only a part.
    fn block(&mut self, block: &Block) {
        for command in
            block.commands.iter().filter(|command| self.analysis.program.unit(command.span.file).module == 0)
        {
            match command.kind {
                CommandKind::Declare(_) | CommandKind::Comment(_) | CommandKind::Assert(_) => {}
                _ if !self.reached.contains(&command.span) => {
                    return self.log.push(Diagnostic::warning(
                        Code::Unreachable,
                        command.span,
                        "no ant can reach this",
                    ));
                }
                CommandKind::Use(_) => self
                    .analysis
                    .program
                    .loaded_by(command)
                    .into_iter()
                    .for_each(|file| self.block(&file.block)),
                // What one value of a constant skips, another reaches.
                _ if self.depends_on_constant(command) => self.entered(command.blocks()),
                _ => command.blocks().into_iter().for_each(|block| self.block(block)),
            }
        }
    }

    fn depends_on_constant(&self, command: &Command) -> bool {
        let mut names = command.all_expressions().filter_map(Expr::name);
        names.any(|name| matches!(self.analysis.names.symbol(name), Symbol::Constant(_)))
    }
}
