//! One way in for every kind of file that describes a brain.

use crate::analysis::Param;
use crate::base::Options;
use crate::base::Report;
use crate::base::{Source, Span};
use crate::brain::Brain;
use crate::brain::StateId;
use crate::brain::table::{self, Format, Table};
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
/// A table keeps its states as they are written; of the options, only `max_states` applies to it.
///
/// ```
/// use ant_core::{Options, Source, load};
///
/// let loaded = load(Source::new("spin.ant", "Turn Left 0"), &Options::default())?;
/// assert_eq!(loaded.brain.states().len(), 1);
/// # Ok::<(), ant_core::Report>(())
/// ```
pub fn load(source: Source, options: &Options) -> Result<Loaded, Report> {
    let Some(format) = table::detect(&source) else {
        let Compiled { brain, warnings, params, source_map } = compile_with(source, options)?;
        let origin = Origin::Program { params, source_map: Box::new(source_map) };
        return Ok(Loaded { brain, warnings, origin });
    };
    let Table { brain, warnings, spans } = match format {
        Format::Numbered => table::read_numbered(source, options.max_states)?,
        Format::Labelled => table::read_labelled(source)?,
    };
    Ok(Loaded { brain, warnings, origin: Origin::Table { format, spans } })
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
