//! The compiler's half of running `test` blocks. `ant_sim::testing` has the other half, and the interface for users.

use crate::analysis::{Analysis, Param, analyse};
use crate::base::{Diagnostic, Options, Report, Span};
pub use crate::codegen::{ColonyCompiler, Reply, Routine, Simulator, SimulatorRequest};
use crate::codegen::{Start, run_test};
use crate::compile::Compiled;
use crate::load::Loaded;

/// Runs the test at `span` in a program that has no errors, and that was analysed with `options`.
///
/// # Errors
///
/// Returns the error that ended the test.
///
/// # Panics
///
/// Panics if `span` is not that of one of the program's own tests.
pub fn run(
    analysis: &Analysis,
    options: &Options,
    span: Span,
    simulator: &mut dyn Simulator,
) -> Result<(), Report> {
    let index =
        analysis.test_blocks().position(|(found, _)| found == span).expect("the program has this test");
    let test_of = |analysis| Analysis::test_blocks(analysis).nth(index).expect("the text is the same").1;
    let settings = &test_of(analysis).params;
    let with_settings;
    let analysis = if settings.is_empty() {
        analysis
    } else {
        let given = settings.iter().filter_map(|setting| Some((&setting.name, setting.value.as_ref()?)));
        let values = options.params.iter().chain(given);
        let options = Options {
            params: Param::qualify_names(analysis.params(), values),
            loader: Some(analysis.sources().snapshot()),
            ..options.clone()
        };
        with_settings = analyse(analysis.sources()[0].clone(), &options);
        &with_settings
    };
    let mut errors: Vec<Diagnostic> =
        analysis.diagnostics().iter().filter(|found| found.is_error()).cloned().collect();
    if errors.is_empty() {
        errors.extend(run_test(analysis, test_of(analysis), &options.cancel, simulator));
    }
    if errors.is_empty() { Ok(()) } else { Err(Report::new(analysis.sources().clone(), errors)) }
}

impl ColonyCompiler<'_> {
    /// Compiles a routine, or else the whole program. The source map has a first state for each of `starts`.
    ///
    /// # Errors
    ///
    /// Returns the errors on the paths of the code.
    pub fn compile(&self, routine: Option<&Routine>, starts: &[Start]) -> Result<Loaded, Report> {
        let (brain, source_map) = self.generate(routine, starts)?;
        let warnings = Report::new(self.analysis().sources().clone(), vec![]);
        Ok(Compiled { brain, warnings, params: self.analysis().params().to_vec(), source_map }.into())
    }
}
