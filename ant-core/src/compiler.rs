//! The pipeline, from text to a brain.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::base::{Diagnostic, Report};
use crate::base::{Label, Loader, Source, Sources, Span};
use crate::brain::Brain;
use crate::brain::StateId;
use crate::brain::{Minimised, minimise};
use crate::cfg::liveness;
use crate::cfg::lower::Lowering;
use crate::explore::{Explored, blame, explore};
use crate::limits::{Budget, Limits, thousands};
use crate::names::{self, Names};
use crate::source_map::SourceMap;
use crate::syntax::ast::Program;
use crate::syntax::modules;
use crate::types::{self, Types};
use crate::{lints, operands};

/// The contest's limit on the states of a brain, and the default of [`Options::max_states`].
pub const MAX_STATES: usize = 10_000;

/// How to compile.
#[derive(Clone)]
pub struct Options {
    /// The most states that the brain may have. The limits on the compiler's work scale with it.
    pub max_states: usize,
    /// Whether equal states are merged.
    pub merge: bool,
    /// Values that override the program's `param`s.
    pub params: BTreeMap<String, i64>,
    /// Reads used files. Without one they come from the disk, if the source has a [path](Source::path).
    pub loader: Option<Loader>,
}

impl Default for Options {
    fn default() -> Self {
        Options { max_states: MAX_STATES, merge: true, params: BTreeMap::new(), loader: None }
    }
}

/// A `param` of a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Param {
    /// Its name.
    pub name: String,
    /// The value that was used.
    pub value: i64,
    /// The values that it may take.
    pub range: RangeInclusive<i64>,
    /// Whether it is a `bool`, with 0 for `false` and 1 for `true`.
    pub is_bool: bool,
    /// Where its value is written.
    pub span: Span,
}

impl Param {
    /// A value for it, as a program would spell it.
    pub fn spell(&self, value: i64) -> String {
        if self.is_bool { (value != 0).to_string() } else { value.to_string() }
    }
}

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
/// assert_eq!(report.to_string(), "<source>:1:1: error: `mark` takes a marker from 0 to 5, but this is 6");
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
    let (compiled, report) = Job::run(source, options, |job| {
        let program = job.parse()?;
        let (names, types) = job.check(&program)?;
        let explored = job.explore(&program, &names, &types)?;
        job.lint(&program, &names, &explored);
        let unmerged = explored.graph.brain(&explored.cfg);
        let (brain, merged) = job.merge(&unmerged, &explored)?;
        Some((brain, names.params, SourceMap::new(job.sources.clone(), &program, explored, unmerged, merged)))
    })?;
    let (brain, params, source_map) = compiled;
    Ok(Compiled { brain, warnings: report, params, source_map })
}

/// One run of the pipeline. Each stage gives `None` if it, or one before it, found errors that stop the next.
pub(crate) struct Job<'a> {
    options: &'a Options,
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Job<'a> {
    /// The result of `stages` with the warnings, or the errors.
    pub fn run<T>(
        source: Source,
        options: &'a Options,
        stages: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Result<(T, Report), Report> {
        let mut job = Job { options, sources: source.into(), diagnostics: vec![] };
        match stages(&mut job).filter(|_| job.is_clean()) {
            Some(result) => Ok((result, Report::new(job.sources, job.diagnostics))),
            None => {
                job.diagnostics.retain(Diagnostic::is_error);
                job.diagnostics.iter_mut().for_each(|error| point_at_caller(error, &job.sources));
                Err(Report::new(job.sources, job.diagnostics))
            }
        }
    }

    fn is_clean(&self) -> bool {
        !self.diagnostics.iter().any(Diagnostic::is_error)
    }

    pub fn parse(&mut self) -> Option<Program> {
        modules::load(&mut self.sources, self.options.loader.as_ref(), &mut self.diagnostics)
    }

    pub fn check<'p>(&mut self, program: &'p Program) -> Option<(Names<'p>, Types)> {
        let names = names::resolve(program, &self.options.params, &mut self.diagnostics);
        let types = types::infer(program, &names, &mut self.diagnostics);
        if !self.is_clean() {
            self.diagnostics.extend(operands::literal_errors(&program.main));
            return None;
        }
        Some((names, types))
    }

    /// Lowers and explores in turn, until no ant reaches a call that is not expanded. Only recursion, or a
    /// huge program, takes more than one round.
    pub fn explore(&mut self, program: &Program, names: &Names, types: &Types) -> Option<Explored> {
        let limits = Limits::new(self.options.max_states);
        let mut budget = Budget { limits, spent: 0 };
        let mut lowering = Lowering::new(program, names, types, limits);
        loop {
            let cfg = &lowering.cfg;
            let analysed = if lowering.is_too_large() { None } else { liveness::analyse(cfg, &mut budget) };
            let Some(liveness) = analysed else {
                self.diagnostics.push(blame::too_much_code(cfg));
                return None;
            };
            let mut graph = explore(cfg, &liveness, &mut budget, false);
            if graph.unexpanded.is_empty() || graph.exhausted.is_some() {
                self.diagnostics.append(&mut graph.diagnostics);
                self.diagnostics.extend(blame::exhausted(cfg, &liveness, &graph, limits));
                return self.is_clean().then_some(Explored { cfg: lowering.cfg, liveness, graph });
            }
            lowering.expand(&graph.unexpanded, graph.reached.iter().filter(|&&it| it).count());
        }
    }

    fn lint(&mut self, program: &Program, names: &Names, explored: &Explored) {
        self.diagnostics.extend(lints::empty_program(program));
        self.diagnostics.extend(lints::unused_names(names));
        self.diagnostics.extend(lints::unreachable_code(program, names, explored, &self.sources));
    }

    /// The finished brain, and the state of it that each explored state became.
    fn merge(&mut self, unmerged: &Brain, explored: &Explored) -> Option<(Brain, Vec<StateId>)> {
        let (brain, merged) = if self.options.merge {
            let Minimised { brain, merged } = minimise(unmerged);
            (brain, merged.into_iter().flatten().collect())
        } else {
            (unmerged.clone(), (0..unmerged.states().len() as StateId).collect())
        };
        let (count, limit) = (brain.states().len(), self.options.max_states);
        if count > limit {
            let headline = format!(
                "this program has {} states, and the limit is {}",
                thousands(count),
                thousands(limit)
            );
            let Explored { cfg, liveness, graph } = explored;
            self.diagnostics.push(blame::too_many_states(headline, cfg, liveness, graph));
            return None;
        }
        Some((brain, merged))
    }
}

/// Moves an error in the standard library to the call that the user wrote, where it can be fixed.
fn point_at_caller(error: &mut Diagnostic, sources: &Sources) {
    let is_standard = |span: Span| modules::is_standard(&sources[span.file]);
    if is_standard(error.span)
        && let Some(index) =
            error.labels.iter().position(|(span, text)| !is_standard(*span) && matches!(text, Label::Call(_)))
    {
        let (call, text) = error.labels.remove(index);
        error.message = format!("{text}, {}", error.message);
        error.labels.insert(0, (std::mem::replace(&mut error.span, call), "here".into()));
    }
}
