//! Finds the command that a node of the control-flow graph was lowered from.

use crate::analysis::Analysis;
use crate::base::Span;
use crate::syntax::ast::Command;

/// Every command of a program, in source order.
pub struct CommandIndex<'a> {
    /// Each command, with the position of the command around it.
    commands: Vec<(&'a Command, Option<usize>)>,
}

impl<'a> CommandIndex<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let mut sorted = Vec::new();
        analysis.program.walk(&mut |command| sorted.push(command));
        // The sort is stable, so a command stays before the commands inside it.
        sorted.sort_by_key(|command| (command.span.file, command.span.start));
        let mut index = CommandIndex { commands: Vec::with_capacity(sorted.len()) };
        for command in sorted {
            let outer = index.position_around(index.commands.len(), command.span);
            index.commands.push((command, outer));
        }
        index
    }

    /// Returns the innermost command that contains `span`.
    pub fn innermost_around(&self, span: Span) -> Option<&'a Command> {
        let starts_earlier =
            |(command, _): &(&Command, _)| (command.span.file, command.span.start) <= (span.file, span.start);
        let position = self.position_around(self.commands.partition_point(starts_earlier), span)?;
        Some(self.commands[position].0)
    }

    /// Returns the position of the innermost command that contains `span`, among the first `count` commands.
    fn position_around(&self, count: usize, span: Span) -> Option<usize> {
        let mut outwards = std::iter::successors(count.checked_sub(1), |&position| self.commands[position].1);
        outwards.find(|&position| self.commands[position].0.span.contains(span))
    }
}
