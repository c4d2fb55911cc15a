//! Finds the commands that read each variable, and the instructions at which each of them keeps it live.

use super::savings::SlotPart;
use crate::analysis::Analysis;
use crate::analysis::names::VariableId;
use crate::base::{Budget, Map, PrimaryMap, Set, Span, filled};
use crate::codegen::cfg::{NodeId, NodeKind, Slot};
use crate::codegen::command_index::CommandIndex;
use crate::codegen::demand::Demand;
use crate::codegen::explore::Explored;
use crate::codegen::liveness::Liveness;
use crate::syntax::ast::{Command, CommandKind, Expr};

/// One command in the user's files that reads a variable, itself or through the standard library.
pub struct Read<'a> {
    pub command: &'a Command,
    /// The variable's name in the command, or the call of the library.
    pub span: Span,
    /// The nodes that read the variable, in all the copies of the command, each with what it reads.
    uses: Vec<(NodeId, SlotPart)>,
}

/// Returns the reads of each variable that ants can reach.
///
/// A command that only updates the variable is left out, as is a check. Neither tells merged states apart.
pub fn reads_by_variable<'a>(
    analysis: &'a Analysis,
    Explored { cfg, liveness, graph }: &Explored,
) -> Map<VariableId, Vec<Read<'a>>> {
    let commands = CommandIndex::new(analysis);
    let mut reads = Map::<_, Read>::default();
    for &(id, slot, demand) in &liveness.uses {
        let node = &cfg.nodes[id];
        if !graph.reached[id] || node.span == Span::default() || matches!(node.kind, NodeKind::Check(_)) {
            continue;
        }
        let Some(variable) = cfg.slots[slot].name.and_then(|name| name.variable(&analysis.names)) else {
            continue;
        };
        let span = cfg.span_in_user_code(analysis, node.span, node.frame);
        let Some(command) = commands.innermost_around(span) else { continue };
        let read = reads.entry((variable, command.span)).or_insert(Read { command, span, uses: vec![] });
        read.uses.push((id, demanded_part(liveness, (slot, demand))));
    }
    let mut by_variable = Map::<_, Vec<_>>::default();
    for ((variable, _), mut read) in reads {
        let is_variable =
            |expr: &&Expr| expr.name().and_then(|name| analysis.names.variable(name)) == Some(variable);
        let has_effect = |expr: &Expr| expr.is_test() || analysis.names.calls_function(expr);
        let tells_states_apart = match &read.command.kind {
            CommandKind::Assert(_) => false,
            CommandKind::Assign(place, ..)
                if place.descendants().find(|part| part.name().is_some()).iter().any(is_variable) =>
            {
                read.command.all_expressions().any(has_effect)
            }
            _ => true,
        };
        if tells_states_apart {
            read.span = read.command.all_expressions().find(is_variable).map_or(read.span, |name| name.span);
            by_variable.entry(variable).or_default().push(read);
        }
    }
    by_variable
}

fn demanded_part(liveness: &Liveness, (slot, demand): (Slot, Demand)) -> SlotPart {
    SlotPart { slot, field: liveness.demands.split(demand).map(|(field, _)| field) }
}

/// Searches the control-flow graph backwards from a read.
pub struct LiveRanges<'a> {
    explored: &'a Explored,
    /// The predecessors of each node, among the nodes that ants reach.
    predecessors: PrimaryMap<NodeId, Vec<NodeId>>,
}

impl<'a> LiveRanges<'a> {
    pub fn new(explored: &'a Explored) -> Self {
        let mut predecessors = filled::<NodeId, _>(explored.cfg.nodes.len(), Vec::new());
        for (id, node) in explored.cfg.nodes.iter().filter(|&(id, _)| explored.graph.reached[id]) {
            predecessors[node.yes].push(id);
            if node.no != node.yes {
                predecessors[node.no].push(id);
            }
        }
        LiveRanges { explored, predecessors }
    }

    /// Returns each instruction at which `read` keeps a part of a slot live, with that part.
    ///
    /// The search stops at an instruction where the part is dead, and not at an assignment. It therefore follows a
    /// variable through the commands that update it.
    pub fn of(&self, read: &Read, budget: &Budget) -> Vec<(NodeId, SlotPart)> {
        let Explored { cfg, liveness, .. } = self.explored;
        let mut range = Vec::new();
        let mut seen = Set::from_iter(read.uses.iter().copied());
        let mut next = 0;
        while let Some(&(node, part)) = seen.get_index(next) {
            next += 1;
            budget.spend(1);
            if budget.is_spent() {
                break;
            }
            if let NodeKind::Instruction(..) = cfg.nodes[node].kind {
                let facts = liveness.at(node);
                let from_slot = &facts[facts.partition_point(|&(slot, _)| slot < part.slot)..];
                let mut of_slot = from_slot.iter().take_while(|&&(slot, _)| slot == part.slot);
                if !of_slot.any(|&fact| demanded_part(liveness, fact).overlaps(part)) {
                    continue;
                }
                range.push((node, part));
            }
            seen.extend(self.predecessors[node].iter().map(|&earlier| (earlier, part)));
        }
        range
    }
}
