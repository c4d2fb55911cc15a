//! The pipeline, from text to a brain.

use crate::analysis::{Analysis, Param, analyse_within, program_of};
use crate::base::{Budget, Diagnostic, Log, Options, Report, Source};
use crate::brain::Brain;
use crate::codegen::{SourceMap, Start, generate};

/// A compiled program.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The table.
    pub brain: Brain,
    /// The warnings, if any.
    pub warnings: Report,
    /// The `param`s, in the order of declaration.
    pub params: Vec<Param>,
    /// Where each state comes from.
    pub source_map: SourceMap,
}

/// Compiles a program with the default options. It reads no files.
///
/// ```
/// let brain = ant_core::compile("loop { move else { turn Left } }")?;
/// assert_eq!(brain.states().len(), 2);
///
/// let report = ant_core::compile("mark 6").unwrap_err();
/// assert_eq!(report.to_string(), "<source>:1:6: error: `mark` takes a marker from 0 to 5, but this is 6");
/// # Ok::<(), ant_core::Report>(())
/// ```
pub fn compile(text: &str) -> Result<Brain, Report> {
    Ok(compile_with(Source::new("<source>", text), &Options::default())?.brain)
}

/// Compiles a program, and keeps its warnings, `param`s and source map.
///
/// ```
/// use ant_core::{Options, Source, compile_with};
///
/// let source = Source::new("spin.ant", "param turns = 1 in 1..=5; loop { repeat turns { turn Left }; move }");
/// let options = Options { params: [("turns".into(), 3)].into(), ..Options::default() };
/// assert_eq!(compile_with(source, &options)?.brain.states().len(), 4);
/// # Ok::<(), ant_core::Report>(())
/// ```
pub fn compile_with(source: Source, options: &Options) -> Result<Compiled, Report> {
    compile_for(source, options, &[])
}

/// The unmerged brain also has the states of ants that start in these ways.
pub(crate) fn compile_for(source: Source, options: &Options, others: &[Start]) -> Result<Compiled, Report> {
    let starts = [&[Start::default()], others].concat();
    let ((brain, source_map), analysis, warnings) =
        run(source, options, |analysis, log| generate(analysis, options.merge, &starts, log))?;
    let brain = brain.remembering(program_of(&analysis, options));
    Ok(Compiled { brain, warnings, params: analysis.constants.params, source_map })
}

/// Analyses a program and goes on to `rest`, all under one budget. Gives the warnings too, or else only the errors.
pub(crate) fn run<T>(
    source: Source,
    options: &Options,
    rest: impl FnOnce(&Analysis, &mut Log) -> Option<T>,
) -> Result<(T, Analysis, Report), Report> {
    let budget = Budget::new(options.max_states, options.cancel.clone());
    let (analysis, mut log) = (analyse_within(source, options, &budget), Log::new(&budget));
    let result = rest(&analysis, &mut log);
    let mut diagnostics = [analysis.diagnostics(), &log.diagnostics].concat();
    match result.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)) {
        Some(result) => {
            let warnings = Report::new(analysis.sources().clone(), diagnostics);
            Ok((result, analysis, warnings))
        }
        None => {
            diagnostics.retain(Diagnostic::is_error);
            Err(Report::new(analysis.program.sources, diagnostics))
        }
    }
}
