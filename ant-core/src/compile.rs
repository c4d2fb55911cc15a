//! The pipeline, from text to a brain.

use crate::analysis::{Analysis, Param, analyse_within, program_of};
use crate::base::{Budget, Diagnostic, Log, Options, Report, Source};
use crate::brain::Brain;
use crate::codegen::{SourceMap, Start, generate};

/// A compiled program, as [`compile_with`] returns it.
#[non_exhaustive]
#[derive(Clone, Debug)]
pub struct Compiled {
    /// The state machine that the ants run.
    pub brain: Brain,
    /// The warnings, if any.
    pub warnings: Report,
    /// The `param`s, in the order of declaration.
    pub params: Vec<Param>,
    /// The map from each state to the source code that it comes from.
    pub source_map: SourceMap,
}

/// Compiles a program with the default options. The program can use the standard library, but no files.
///
/// ```
/// # use ant_core as ant_lang;
/// let brain = ant_lang::compile("loop { move else { turn Left } }")?;
/// assert_eq!(brain.states().len(), 2);
///
/// let report = ant_lang::compile("mark 6").unwrap_err();
/// assert_eq!(report.to_string(), "<source>:1:6: error: `mark` takes a marker from 0 to 5, but this is 6");
/// # Ok::<(), ant_lang::Report>(())
/// ```
///
/// # Errors
///
/// Returns the program's errors, if it has any or needs more than 10,000 states.
pub fn compile(text: &str) -> Result<Brain, Report> {
    Ok(compile_with(Source::new("<source>", text), &Options::default())?.brain)
}

/// Compiles a program, and returns its brain with its warnings, `param`s and source map.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::{Options, Source, compile_with};
///
/// let source = Source::new("spin.ant", "param turns = 1 in 1..=5; loop { repeat turns { turn Left }; move }");
/// let options = Options { params: [("turns".into(), 3)].into(), ..Options::default() };
/// assert_eq!(compile_with(source, &options)?.brain.states().len(), 4);
/// # Ok::<(), ant_lang::Report>(())
/// ```
///
/// # Errors
///
/// Returns a report of errors if the program or a file that it uses is wrong or cannot be read, if `options`
/// sets a `param` wrongly, if a limit is exceeded, or if the compilation is cancelled.
pub fn compile_with(source: Source, options: &Options) -> Result<Compiled, Report> {
    compile_with_starts(source, options, &[])
}

/// Compiles a program. The unmerged brain in the source map also gets the states of ants that start in one of
/// the ways in `extra_starts`.
pub(crate) fn compile_with_starts(
    source: Source,
    options: &Options,
    extra_starts: &[Start],
) -> Result<Compiled, Report> {
    let starts = [&[Start::default()], extra_starts].concat();
    let ((brain, source_map), analysis, warnings) =
        run_pipeline(source, options, |analysis, log| generate(analysis, options.merge, &starts, log))?;
    let brain = brain.with_program(program_of(&analysis, options));
    Ok(Compiled { brain, warnings, params: analysis.constants.params, source_map })
}

/// Analyses a program and then runs `back_end` on the analysis, all under one budget. On success it returns
/// the warnings too. On failure it returns only the errors.
pub(crate) fn run_pipeline<T>(
    source: Source,
    options: &Options,
    back_end: impl FnOnce(&Analysis, &mut Log) -> Option<T>,
) -> Result<(T, Analysis, Report), Report> {
    let budget = Budget::new(options.max_states, options.cancel.clone());
    let analysis = analyse_within(source, options, &budget);
    let mut log = Log::new(&budget);
    let result = back_end(&analysis, &mut log);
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
