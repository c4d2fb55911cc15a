//! The pipeline, from text to a brain.

use std::collections::BTreeMap;
use std::io;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use crate::brain::Brain;
use crate::diagnostic::Report;
use crate::source::Source;
use crate::source_map::SourceMap;

/// The contest's limit on the states of a brain, and the default of [`Options::max_states`].
pub const MAX_STATES: usize = 10_000;

/// Finds the file of a `use "..."`, given its path from the folder of the file that uses it.
pub type Loader = Arc<dyn Fn(&Path) -> io::Result<Source> + Send + Sync>;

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

/// A stage of the pipeline that [`emit`] can print.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The tokens of the first file.
    Tokens,
    /// The syntax tree of the first file.
    Ast,
    /// The type of every function and variable.
    Types,
    /// The control-flow graph, with what is live at each instruction.
    Cfg,
    /// The explored states before merging.
    States,
    /// The finished brain as a Graphviz graph.
    Dot,
}

/// Compiles a program with the default options. It reads no files.
pub fn compile(text: &str) -> Result<Brain, Report> {
    Ok(compile_with(Source::new("<source>", text), &Options::default())?.brain)
}

/// Compiles a program, and keeps its warnings, `param`s and source map.
pub fn compile_with(_source: Source, _options: &Options) -> Result<Compiled, Report> {
    todo!()
}

/// Runs the pipeline as far as `phase`, and prints that stage for a person to read.
pub fn emit(_source: Source, _options: &Options, _phase: Phase) -> Result<String, Report> {
    todo!()
}
