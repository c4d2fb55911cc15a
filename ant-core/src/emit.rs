//! Prints the output of each phase of the compiler for a person to read.
//!
//! A function here runs the pipeline only as far as its phase, so `tokens` works on a program that does
//! not parse. The layout of the text may change in any release.
//!
//! ```
//! # use ant_core as ant_lang;
//! use ant_lang::{Options, Source, emit};
//!
//! let source = Source::new("pick.ant", "fun first(xs) { return xs[0] }  turn first([Left, Right])");
//! assert_eq!(emit::types(source, &Options::default())?, "fun first(xs: [T]) -> T\n");
//! # Ok::<(), ant_lang::Report>(())
//! ```

use crate::analysis::Kind;
use crate::base::{Budget, Log, Options, Report, Source};
use crate::brain::{Instruction, Op};
use crate::codegen::{self, Start};
use crate::compile::{compile_with, run_pipeline};
use crate::load::load;
use crate::syntax::{self, lexer};

/// Lists the tokens of `source`, each with its line and column.
///
/// # Errors
///
/// Returns the lexer's errors, such as an unknown character or an unclosed comment.
pub fn tokens(source: Source, options: &Options) -> Result<String, Report> {
    let budget = Budget::new(options.max_states, options.cancel.clone());
    let mut log = Log::new(&budget);
    let tokens = lexer::lex(0, &source, &mut log).tokens;
    if log.has_errors() {
        Err(Report::new(source, log.diagnostics))
    } else {
        Ok(syntax::print::tokens(&tokens, source.text()))
    }
}

/// Prints the syntax tree of `source`, without the files that it uses.
///
/// # Errors
///
/// Returns the syntax errors of `source`.
pub fn ast(source: Source, _options: &Options) -> Result<String, Report> {
    match syntax::parse(&source) {
        (file, errors) if errors.is_empty() => Ok(syntax::print::tree(&file.block, source.text())),
        (_, errors) => Err(Report::new(source, errors)),
    }
}

/// Lists the type of every constant, function and variable.
///
/// # Errors
///
/// Returns the errors that [`analyse`](crate::analyse) finds.
pub fn types(source: Source, options: &Options) -> Result<String, Report> {
    let ((), analysis, _) = run_pipeline(source, options, |_, _| Some(()))?;
    let mut lines = Vec::new();
    for (id, definition) in analysis.definitions() {
        let is_shown = matches!(
            analysis.kind(id),
            Kind::Const | Kind::Param | Kind::Function | Kind::Variable | Kind::Def
        );
        if is_shown && let Some(span) = definition.span {
            let indent = if definition.scope.is_some() { "    " } else { "" };
            lines.push((span, format!("{indent}{}\n", analysis.signature(id))));
        }
    }
    lines.sort_by_key(|(span, _)| *span);
    Ok(lines.into_iter().map(|(_, line)| line).collect())
}

/// Prints the control-flow graph, with every call expanded, and the live variables at each instruction.
///
/// # Errors
///
/// Returns the errors that [`analyse`](crate::analyse) finds, or those on a path that an ant can take.
pub fn cfg(source: Source, options: &Options) -> Result<String, Report> {
    let (explored, analysis, _) = run_pipeline(source, options, |analysis, log| {
        codegen::follow_all_paths(analysis, &[Start::default()], log)
    })?;
    Ok(codegen::print::graph(&explored, analysis.sources()))
}

/// Lists the states before merging. Each line has the instruction, the state that it is merged into, its
/// source line, and the values of its variables.
///
/// # Errors
///
/// Fails as [`compile_with`] does.
pub fn states(source: Source, options: &Options) -> Result<String, Report> {
    let map = compile_with(source, options)?.source_map;
    let line = |(id, &Instruction { op, yes, no }): (u32, &Instruction)| {
        let targets = if yes == no { format!("-> {yes}") } else { format!("? {yes} : {no}") };
        let place = map.span(id).map_or("standing still".to_owned(), |span| {
            let source = &map.sources()[span.file];
            format!("{}:{}", source.name(), source.line_of(span.start))
        });
        let values: String =
            map.variables(id).iter().map(|(name, value)| format!(", {name} = {value}")).collect();
        format!(
            "{id:>4}  {:<32}; becomes {}, {place}{values}\n",
            format!("{} {targets}", op_text(op, yes == no)),
            map.merged(id)
        )
    };
    Ok((0..).zip(map.unmerged().states()).map(line).collect())
}

/// Prints the finished brain as a Graphviz graph. A dashed arrow is the way taken when an instruction fails.
///
/// `source` may also be a table, which is drawn as it is written, with its labels.
///
/// # Errors
///
/// Fails as [`load`] does.
pub fn dot(source: Source, options: &Options) -> Result<String, Report> {
    let brain = load(source, options)?.brain;
    let mut out = "digraph brain {\n  node [shape=box, fontname=monospace];\n".to_owned();
    for (id, &Instruction { op, yes, no }) in (0..).zip(brain.states()) {
        let escaped = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let comments: String =
            brain.comments_of(id).map(|text| format!("\\n# {} #", escaped(text))).collect();
        let labels: String = brain.labels_of(id).map(|name| format!("{}:\\n", escaped(name))).collect();
        let start = if id == 0 { ", peripheries=2" } else { "" };
        out += &format!(
            "  {id} [label=\"{labels}{id}: {}{comments}\"{start}];\n  {id} -> {yes};\n",
            op_text(op, yes == no)
        );
        if no != yes {
            out += &format!("  {id} -> {no} [style=dashed];\n");
        }
    }
    Ok(out + "}\n")
}

/// Spells an operation as the ant language does.
fn op_text(op: Op, one_target: bool) -> String {
    if op == Op::WAIT && one_target { "wait".to_owned() } else { op.to_string() }
}
