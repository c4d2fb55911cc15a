//! What a brain can do with the program that it remembers.

use crate::analysis::{Param, analyse};
use crate::base::{Code, Diagnostic, Options, Report, Source, Span};
use crate::brain::Brain;
use crate::codegen::{SourceMap, Start};
use crate::compile::{compile_for, compile_with};
use crate::load::{Loaded, load};

/// All of these compile the [program](Brain::program) again, and read no file.
impl Brain {
    /// The same program with other values for some of its `param`s. The rest keep the values that they have here.
    ///
    /// ```
    /// let painter = ant_core::compile("param colour = 0 in 0..=5; mark colour")?;
    /// assert_eq!(painter.with_params([("colour", 4)])?, ant_core::compile("mark 4")?);
    /// assert!(painter.with_params([("colour", 9)]).is_err());
    /// # Ok::<(), ant_core::Report>(())
    /// ```
    pub fn with_params(
        &self,
        values: impl IntoIterator<Item = (impl AsRef<str>, impl Into<i64>)>,
    ) -> Result<Brain, Report> {
        let (source, mut options) = self.ingredients()?;
        let values = values.into_iter().map(|(name, value)| (name, value.into()));
        options.params.extend(Param::by_full_name(&self.params(), values));
        Ok(compile_with(source, &options)?.brain)
    }

    /// The program's declarations, started at a command, so that one routine can be tested alone.
    ///
    /// The top-level `let`s and `def`s run first, and the other top-level commands do not run.
    ///
    /// ```
    /// let colony = ant_core::compile("let colour = 2; fun paint() { mark colour } loop { paint(); move }")?;
    /// assert_eq!(colony.entry("paint(); drop")?, ant_core::compile("mark 2; drop")?);
    /// # Ok::<(), ant_core::Report>(())
    /// ```
    pub fn entry(&self, command: &str) -> Result<Brain, Report> {
        let (source, options) = self.ingredients()?;
        Ok(compile_with(source, &Options { entry: Some(command.to_owned()), ..options })?.brain)
    }

    /// Its `param`s, with the values that they have here. A table has none.
    pub fn params(&self) -> Vec<Param> {
        self.program()
            .map_or(vec![], |program| analyse(program.source(), &program.options()).params().to_vec())
    }

    /// Where each state comes from.
    pub fn source_map(&self) -> Result<SourceMap, Report> {
        self.source_map_for(&[])
    }

    /// The same, with [first states](SourceMap::start) for ants that do not start as a match has them.
    ///
    /// It fails if the program has an error on a path that only such an ant can take.
    pub fn source_map_for(&self, starts: &[Start]) -> Result<SourceMap, Report> {
        let (source, options) = self.ingredients()?;
        Ok(compile_for(source, &options, starts)?.source_map)
    }

    /// What the debugger and the profiler take. For a brain with no program, the source is its numbered table.
    pub fn loaded(&self) -> Result<Loaded, Report> {
        let Ok((source, options)) = self.ingredients() else {
            let options = Options { max_states: usize::MAX, ..Options::default() };
            return Ok(Loaded {
                brain: self.clone(),
                ..load(Source::new("<table>", &self.to_string()), &options)?
            });
        };
        compile_with(source, &options).map(Loaded::from)
    }

    fn ingredients(&self) -> Result<(Source, Options), Report> {
        let program = self.program().ok_or_else(|| {
            let error = Diagnostic::error(
                Code::BadOption,
                Span::default(),
                "this brain is a table, and has no program",
            );
            Report::new(Source::new("<table>", ""), vec![error])
        })?;
        Ok((program.source(), program.options()))
    }
}
