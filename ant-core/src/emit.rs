//! Each phase of the compiler, printed for a person to read.
//!
//! A function here runs the pipeline only as far as its phase, so `tokens` works on a program that does
//! not parse. The layout of the text may change in any release.
//!
//! ```
//! use ant_core::{Options, Source, emit};
//!
//! let source = Source::new("pick.ant", "fun first(xs) { return xs[0] }  turn first([Left, Right])");
//! assert_eq!(emit::types(source, &Options::default())?, "fun first(xs: [T]) -> T\n");
//! # Ok::<(), ant_core::Report>(())
//! ```

use crate::base::Report;
use crate::base::Source;
use crate::brain::{Instruction, Op};
use crate::compiler::{Job, Options, compile_with};
use crate::syntax::{lexer, print};

fn printed(
    source: Source,
    options: &Options,
    stages: impl FnOnce(&mut Job) -> Option<String>,
) -> Result<String, Report> {
    Ok(Job::run(source, options, stages)?.0)
}

/// The tokens of the first file, each with its line and column.
pub fn tokens(source: Source, options: &Options) -> Result<String, Report> {
    printed(source, options, |job| {
        Some(print::tokens(&lexer::lex(0, job.sources[0].text(), &mut job.diagnostics), &job.sources))
    })
}

/// The syntax tree of the first file.
pub fn ast(source: Source, options: &Options) -> Result<String, Report> {
    printed(source, options, |job| Some(print::tree(&job.parse()?.main)))
}

/// The type of every function and variable.
pub fn types(source: Source, options: &Options) -> Result<String, Report> {
    printed(source, options, |job| {
        let program = job.parse()?;
        let (names, types) = job.check(&program)?;
        Some(crate::types::print::declarations(&types, &names))
    })
}

/// The control-flow graph, with every call expanded, and what is live at each instruction.
pub fn cfg(source: Source, options: &Options) -> Result<String, Report> {
    printed(source, options, |job| {
        let program = job.parse()?;
        let (names, types) = job.check(&program)?;
        let explored = job.explore(&program, &names, &types)?;
        Some(crate::cfg::print::graph(&explored.cfg, &explored.liveness, &job.sources))
    })
}

/// The states before merging: the instruction, the state that it is merged into, its place and its values.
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
            format!("{} {targets}", spelled(op, yes == no)),
            map.merged(id)
        )
    };
    Ok((0..).zip(map.unmerged().states()).map(line).collect())
}

/// The finished brain as a Graphviz graph. A dashed arrow is a failure.
pub fn dot(source: Source, options: &Options) -> Result<String, Report> {
    let brain = compile_with(source, options)?.brain;
    let mut out = "digraph brain {\n  node [shape=box, fontname=monospace];\n".to_owned();
    for (id, &Instruction { op, yes, no }) in (0..).zip(brain.states()) {
        let escaped = |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let comments: String =
            brain.comments_of(id).map(|text| format!("\\n# {} #", escaped(text))).collect();
        let start = if id == 0 { ", peripheries=2" } else { "" };
        out += &format!(
            "  {id} [label=\"{id}: {}{comments}\"{start}];\n  {id} -> {yes};\n",
            spelled(op, yes == no)
        );
        if no != yes {
            out += &format!("  {id} -> {no} [style=dashed];\n");
        }
    }
    Ok(out + "}\n")
}

fn spelled(op: Op, one_target: bool) -> String {
    if op == Op::WAIT && one_target { "wait".to_owned() } else { op.to_string() }
}
