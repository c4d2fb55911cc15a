//! Warnings for an empty program, for names that nothing uses, and for code that no ant can reach.

use std::collections::HashSet;

use crate::base::{Code, Diagnostic};
use crate::base::{Sources, Span};
use crate::explore::Explored;
use crate::names::{Names, Symbol};
use crate::syntax::ast::{Block, Command, CommandKind, Declaration, Expr, ExprKind, Program};
use crate::syntax::modules::is_standard;

/// A used file is a library, and its globals are there for whoever wants them.
pub fn unused_names(names: &Names) -> impl Iterator<Item = Diagnostic> {
    names.unused.iter().filter(|it| it.span.file == 0 || !it.global).map(|it| {
        let warning = Diagnostic::warning(Code::UnusedName, it.span, format!("`{}` is never used", it.name));
        warning.help(format!("remove it, or name it `_{}`", it.name))
    })
}

/// An empty file is more often a failed copy than a colony.
pub fn empty_program(program: &Program) -> Option<Diagnostic> {
    let warning = || {
        Diagnostic::warning(
            Code::UnusedName,
            program.main.span,
            "this program is empty, so its ants stand still",
        )
    };
    program.main.commands.is_empty().then(|| warning().help("if that is meant, write `loop { }`"))
}

pub fn unreachable_code(
    program: &Program,
    names: &Names,
    explored: &Explored,
    sources: &Sources,
) -> Vec<Diagnostic> {
    let Explored { cfg, graph, .. } = explored;
    let reached =
        cfg.commands.iter().filter(|(_, node)| graph.reached[*node]).map(|(span, _)| *span).collect();
    let mut search = Search { names, reached, warnings: vec![] };
    search.block(&program.main);
    program.main.walk(&mut |command| {
        let arguments = command.expressions().into_iter().flat_map(Expr::descendants);
        let blocks =
            arguments.filter_map(|it| if let ExprKind::Block(block) = &it.kind { Some(block) } else { None });
        for block in blocks.chain(function_body(command)) {
            // A function that no ant enters is reported at its calls, or as unused.
            if block.commands.first().is_some_and(|first| search.reached.contains(&first.span)) {
                search.block(block);
            }
        }
    });
    search.warnings.retain(|it| !is_standard(&sources[it.span.file]));
    search.warnings
}

fn function_body(command: &Command) -> Option<&Block> {
    let CommandKind::Declare(declaration) = &command.kind else { return None };
    if let Declaration::Function(function) = &**declaration { Some(&function.body) } else { None }
}

struct Search<'a> {
    names: &'a Names<'a>,
    reached: HashSet<Span>,
    warnings: Vec<Diagnostic>,
}

impl Search<'_> {
    fn block(&mut self, block: &Block) {
        for command in &block.commands {
            match command.kind {
                CommandKind::Declare(_) | CommandKind::Comment(_) | CommandKind::Assert(_) => {}
                _ if !self.reached.contains(&command.span) => {
                    return self.warnings.push(Diagnostic::warning(
                        Code::UnusedName,
                        command.span,
                        "no ant can reach this",
                    ));
                }
                // What one value of a `param` skips, another reaches.
                _ if self.depends_on_param(command) => {
                    let mut blocks = command.blocks();
                    blocks.retain(|it| {
                        it.commands.first().is_some_and(|first| self.reached.contains(&first.span))
                    });
                    blocks.into_iter().for_each(|it| self.block(it));
                }
                _ => command.blocks().into_iter().for_each(|it| self.block(it)),
            }
        }
    }

    fn depends_on_param(&self, command: &Command) -> bool {
        let mut names = command.expressions().into_iter().flat_map(Expr::descendants).filter_map(Expr::name);
        names.any(|name| matches!(self.names.symbol(name), Symbol::Param(_)))
    }
}
