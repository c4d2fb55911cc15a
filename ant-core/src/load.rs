//! One way in for every kind of file that describes a brain.

use std::path::Path;
use std::str::FromStr;

use crate::analysis::{Param, analyse};
use crate::base::{Code, Diagnostic, MAX_STATES, Options, Report, Source, Span};
use crate::brain::table::{self, Format, Table};
use crate::brain::{Brain, StateId};
use crate::codegen::SourceMap;
use crate::compile::{Compiled, compile_with};

/// A brain, from a program or from a table.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The brain.
    pub brain: Brain,
    /// The warnings, if any. Its `sources` hold every file that was read.
    pub warnings: Report,
    /// What kind of file it was, and where each state comes from.
    pub origin: Origin,
}

/// What a [`Loaded`] brain was made from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A program in the ant language.
    Program {
        /// The `param`s, in the order of declaration.
        params: Vec<Param>,
        /// Where each state comes from.
        source_map: Box<SourceMap>,
    },
    /// A numbered table or a `.brain`.
    Table {
        /// Which of the two.
        format: Format,
        /// The instruction of each state.
        spans: Vec<Span>,
    },
}

/// Compiles a program or reads a table, whichever [the content](table::detect) says that `source` is.
///
/// A table keeps its states as they are written; of the options, only the limit on states applies to it.
///
/// ```
/// use ant_core::{Options, Source, load};
///
/// let loaded = load(Source::new("spin.ant", "Turn Left 0"), &Options::default())?;
/// assert_eq!(loaded.brain.states().len(), 1);
/// # Ok::<(), ant_core::Report>(())
/// ```
pub fn load(source: Source, options: &Options) -> Result<Loaded, Report> {
    let Some(recognised) = table::recognise(&source) else {
        return compile_with(source, options).map(Loaded::from);
    };
    let max_states = limit_of_table(&source, options)?;
    let format = recognised.0;
    let Table { brain, warnings, spans } = match recognised {
        (_, Some(table)) => table,
        (Format::Numbered, None) => table::read_numbered(source, max_states)?,
        (Format::Labelled, None) => table::read_labelled(source)?,
    };
    Ok(Loaded { brain, warnings, origin: Origin::Table { format, spans } })
}

/// A table's settings are those of a program with no `param`s.
fn limit_of_table(table: &Source, options: &Options) -> Result<usize, Report> {
    let Some(settings) = table.settings() else { return Ok(options.max_states) };
    let nothing = Source::new(table.name(), "").with_settings(settings.clone());
    let limits = Options {
        max_states: options.max_states,
        prefer_macro_limit: options.prefer_macro_limit,
        ..Options::default()
    };
    let analysis = analyse(nothing, &limits);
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
    pub fn read(path: impl AsRef<Path>) -> Result<Brain, Report> {
        let source = Source::read(&path).map_err(|cause| {
            let error =
                Diagnostic::error(Code::UnreadableFile, Span::default(), format!("cannot read it: {cause}"));
            Report::new(Source::new(path.as_ref().display().to_string(), ""), vec![error])
        })?;
        Ok(load(source, &Options::default())?.brain)
    }
}

/// Reads a program, or a table of any size in either format.
///
/// ```
/// use ant_core::Brain;
///
/// let walker: Brain = "loop { move else { turn Left } }".parse()?;
/// assert_eq!(walker.to_string(), "Move 0 1\nTurn Left 0\n");
/// assert_eq!(walker.to_string().parse::<Brain>()?, walker);
/// # Ok::<(), ant_core::Report>(())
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
    /// A place in `warnings.sources` for each state: the first, where a merged state has several.
    ///
    /// A state in which the ant stands still for good has none.
    pub fn spans(&self) -> Vec<Option<Span>> {
        match &self.origin {
            Origin::Table { spans, .. } => spans.iter().copied().map(Some).collect(),
            Origin::Program { source_map, .. } => {
                let mut spans = vec![None; self.brain.states().len()];
                for state in 0..source_map.unmerged().states().len() as StateId {
                    let span = &mut spans[source_map.merged(state) as usize];
                    *span = span.or(source_map.span(state));
                }
                spans
            }
        }
    }
}
