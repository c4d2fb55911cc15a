//! Loading a brain from any kind of file: a program, a numbered table or a `.brain`.

use std::path::Path;
use std::str::FromStr;

use crate::analysis::{Param, analyse};
use crate::base::loader::Disk;
use crate::base::wording::path_name;
use crate::base::{Code, Diagnostic, Loader, MAX_STATES, Options, Report, Source, Span};
use crate::brain::table::{self, Format, Table};
use crate::brain::{Brain, StateId};
use crate::codegen::SourceMap;
use crate::compile::{Compiled, compile_with};

/// A brain that [`load`] made from a program or from a table.
#[non_exhaustive]
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The state machine that the ants run.
    pub brain: Brain,
    /// The warnings, if any. The report's `sources` hold every file that was read.
    pub warnings: Report,
    /// The kind of file that was loaded, and where in it each state comes from.
    pub origin: Origin,
}

/// The kind of file that a [`Loaded`] brain was made from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A program in the ant language.
    #[non_exhaustive]
    Program {
        /// The `param`s, in the order of declaration.
        params: Vec<Param>,
        /// The map from each state to the source code that it comes from.
        source_map: Box<SourceMap>,
    },
    /// A numbered table or a `.brain`.
    #[non_exhaustive]
    Table {
        /// The format of the table.
        format: Format,
        /// The span of each state's instruction.
        spans: Vec<Span>,
        /// The line that each state was compiled from, if its comment names one. This is empty until
        /// [`Loaded::read_table_sources`] has found such a comment.
        source_lines: Vec<Option<Span>>,
    },
}

/// Compiles `source` if it is a program, or reads it if it is a table. Its [content](table::detect) decides
/// which.
///
/// A table keeps its states as they are written; of the options, only the limit on states applies to it.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::{Options, Source, load};
///
/// let loaded = load(Source::new("spin.ant", "Turn Left 0"), &Options::default())?;
/// assert_eq!(loaded.brain.states().len(), 1);
/// # Ok::<(), ant_lang::Report>(())
/// ```
///
/// # Errors
///
/// For a program, this fails as [`compile_with`] does. For a table, it returns the table's mistakes, or an
/// error if the table has too many states.
pub fn load(source: Source, options: &Options) -> Result<Loaded, Report> {
    let Some((format, already_read)) = table::recognise(&source) else {
        return compile_with(source, options).map(Loaded::from);
    };
    let max_states = max_states_of_table(&source, options)?;

    let Table { brain, warnings, spans } = match (format, already_read) {
        (_, Some(table)) => table,
        (Format::Numbered, None) => table::read_numbered(source, max_states)?,
        (Format::Labelled, None) => table::read_labelled(source)?,
    };
    Ok(Loaded { brain, warnings, origin: Origin::Table { format, spans, source_lines: Vec::new() } })
}

/// Returns the limit on a table's states. An `include_ant!` may attach settings to a table, and they are
/// checked by analysing an empty program with those settings.
fn max_states_of_table(table: &Source, options: &Options) -> Result<usize, Report> {
    let Some(settings) = table.settings() else { return Ok(options.max_states) };
    let empty_program = Source::new(table.name(), "").with_settings(settings.clone());
    let limits = Options {
        max_states: options.max_states,
        prefer_macro_limit: options.prefer_macro_limit,
        ..Options::default()
    };
    let analysis = analyse(empty_program, &limits);
    let errors: Vec<_> = analysis.diagnostics().iter().filter(|found| found.is_error()).cloned().collect();
    if errors.is_empty() {
        Ok(analysis.max_states())
    } else {
        Err(Report::new(analysis.sources().clone(), errors))
    }
}

impl From<Compiled> for Loaded {
    fn from(Compiled { brain, warnings, params, source_map }: Compiled) -> Self {
        Loaded { brain, warnings, origin: Origin::Program { params, source_map: Box::new(source_map) } }
    }
}

impl Brain {
    /// Reads a file with the default options: a program, with the files that it uses, or a table in either format.
    ///
    /// # Errors
    ///
    /// Returns a report if the file cannot be read, or if [`load`] fails on it.
    pub fn read(path: impl AsRef<Path>) -> Result<Brain, Report> {
        let source = Disk.read(path.as_ref()).map_err(|cause| {
            let error =
                Diagnostic::error(Code::UnreadableFile, Span::default(), format!("cannot read it: {cause}"));
            Report::new(Source::new(path_name(path.as_ref()), ""), vec![error])
        })?;
        Ok(load(source, &Options::default())?.brain)
    }
}

/// Reads a program, or a table of any size in either format.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::Brain;
///
/// let walker: Brain = "loop { move else { turn Left } }".parse()?;
/// assert_eq!(walker.to_string(), "Move 0 1\nTurn Left 0\n");
/// assert_eq!(walker.to_string().parse::<Brain>()?, walker);
/// # Ok::<(), ant_lang::Report>(())
/// ```
impl FromStr for Brain {
    type Err = Report;

    fn from_str(text: &str) -> Result<Brain, Report> {
        let source = Source::new("<source>", text);
        let max_states = if table::detect(&source).is_some() { usize::MAX } else { MAX_STATES };
        Ok(load(source, &Options { max_states, ..Options::default() })?.brain)
    }
}

impl Loaded {
    /// Returns the program's `param`s, in the order of declaration. A table has none.
    pub fn params(&self) -> &[Param] {
        match &self.origin {
            Origin::Program { params, .. } => params,
            Origin::Table { .. } => &[],
        }
    }

    /// Returns the span in `warnings.sources` of each state. A state that was merged from several gets the
    /// first of their spans.
    ///
    /// A state in which the ant stands still for ever has no span.
    pub fn spans(&self) -> Vec<Option<Span>> {
        match &self.origin {
            Origin::Table { spans, .. } => spans.iter().copied().map(Some).collect(),
            Origin::Program { source_map, .. } => {
                let mut spans = vec![None; self.brain.states().len()];
                for state in 0..source_map.explored_states() as StateId {
                    let span = &mut spans[source_map.merged(state) as usize];
                    *span = span.or(source_map.span(state));
                }
                spans
            }
        }
    }
}
