//! The warning for code that no ant can reach.

use std::cell::OnceCell;

use super::cfg::{NodeId, NodeKind};
use super::command_index::CommandIndex;
use super::constant_flow::FromConstants;
use super::explore::Explored;
use crate::analysis::Analysis;
use crate::base::{Budget, Code, Diagnostic, Log, Map, Set, Span};
use crate::syntax::ast::{Block, Command, CommandKind};

/// Warns of the first command in each block that exploration never reached.
pub fn unreachable_code(analysis: &Analysis, explored: &Explored, log: &mut Log) {
    // An entry command leaves out most of the program on purpose.
    if analysis.program.entry.is_some() {
        return;
    }
    let Explored { cfg, graph, .. } = explored;
    let reached =
        cfg.commands.iter().filter(|(_, node)| graph.reached[*node]).map(|(span, _)| *span).collect();
    let has_override = analysis.names.functions.values().any(|function| function.original.is_some());
    let switched_off = OnceCell::new();
    let mut checker = ReachabilityChecker { analysis, explored, reached, has_override, switched_off, log };
    checker.block(&analysis.syntax(0).block);
    // A function that no ant enters is reported at its calls, or as unused.
    analysis.program.walk(&mut |command| command.each_held_block(&mut |block| checker.entered(block)));
}

struct ReachabilityChecker<'a, 'b> {
    analysis: &'a Analysis,
    explored: &'a Explored,
    reached: Set<Span>,
    has_override: bool,
    /// The commands that a constant switches off. Most programs have no unreached code, and never need them.
    switched_off: OnceCell<Set<Span>>,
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
                    let find = || switched_off(self.analysis, self.explored, self.log.budget);
                    if !self.switched_off.get_or_init(find).contains(&command.span) {
                        self.log.push(Diagnostic::warning(
                            Code::Unreachable,
                            command.span,
                            "no ant can reach this",
                        ));
                    }
                    return;
                }
                CommandKind::Use(_) => {
                    self.analysis.program.loaded_by(command).for_each(|file| self.block(&file.block))
                }
                _ => command.each_block(&mut |block| self.block(block)),
            }
        }
    }
}

/// Returns the unreached commands that ants might reach if a `param` or a constant had another value. They are those that
/// follow the unused side of a branch whose command depends on a constant.
fn switched_off(analysis: &Analysis, Explored { cfg, graph, .. }: &Explored, budget: &Budget) -> Set<Span> {
    let commands = CommandIndex::new(analysis);
    let from_constants = FromConstants::new(analysis, budget);
    let mut is_switch = Map::default();
    let unreached_successors =
        |id: NodeId| [cfg.nodes[id].yes, cfg.nodes[id].no].into_iter().filter(|&next| !graph.reached[next]);
    let mut nodes = Set::default();
    for (id, node) in cfg.nodes.iter() {
        if graph.reached[id]
            && matches!(node.kind, NodeKind::Branch(..) | NodeKind::BranchBelow(..))
            && unreached_successors(id).next().is_some()
            && let Some(command) = commands.innermost_around(node.span)
            && *is_switch.entry(command.span).or_insert_with(|| from_constants.reach(command))
        {
            nodes.extend(unreached_successors(id));
        }
    }
    let mut next = 0;
    while let Some(&node) = nodes.get_index(next) {
        nodes.extend(unreached_successors(node));
        next += 1;
    }
    cfg.commands.iter().filter(|(_, node)| nodes.contains(node)).map(|&(span, _)| span).collect()
}
