//! The methods of a brain that compile its program again.

use crate::analysis::{Param, analyse};
use crate::base::{Code, Diagnostic, Options, ParamValue, Report, Source, Span};
use crate::brain::Brain;
use crate::codegen::{SourceMap, Start};
use crate::compile::{compile_with, compile_with_starts};
use crate::load::{Loaded, load};

/// These methods compile the brain's [program](Brain::program) again. They read no file.
impl Brain {
    /// Compiles this brain's program with other values for some of its `param`s. The other `param`s keep the
    /// values that they have in this brain.
    ///
    /// To give values of several types at once, convert each to a [`ParamValue`].
    ///
    /// ```
    /// # use ant_core as ant_lang;
    /// let painter = ant_lang::compile("param colour = 0 in 0..=5; mark colour")?;
    /// assert_eq!(painter.with_params([("colour", 4)])?, ant_lang::compile("mark 4")?);
    /// assert!(painter.with_params([("colour", 9)]).is_err());
    /// # Ok::<(), ant_lang::Report>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns a report if the brain has no program, if a name is not that of a `param`, if a value is not one
    /// that its `param` can take, or if the program does not compile with these values.
    pub fn with_params(
        &self,
        values: impl IntoIterator<Item = (impl AsRef<str>, impl Into<ParamValue>)>,
    ) -> Result<Brain, Report> {
        let (source, mut options) = self.source_and_options()?;
        options.params.extend(Param::qualify_names(&self.params(), values));
        Ok(compile_with(source, &options)?.brain)
    }

    /// Compiles this brain's program with `command` as its main code, so that one routine can be tested
    /// alone.
    ///
    /// The top-level `let`s and `def`s run first, and the other top-level commands do not run.
    ///
    /// ```
    /// # use ant_core as ant_lang;
    /// let colony = ant_lang::compile("let colour = 2; fun paint() { mark colour } loop { paint(); move }")?;
    /// assert_eq!(colony.entry("paint(); drop")?, ant_lang::compile("mark 2; drop")?);
    /// # Ok::<(), ant_lang::Report>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns a report if the brain has no program, or if `command` does not compile.
    pub fn entry(&self, command: &str) -> Result<Brain, Report> {
        let (source, options) = self.source_and_options()?;
        Ok(compile_with(source, &Options { entry: Some(command.to_owned()), ..options })?.brain)
    }

    /// Returns the program's `param`s, with the values that they have in this brain. A table has none.
    pub fn params(&self) -> Vec<Param> {
        self.program()
            .map_or(vec![], |program| analyse(program.source(), &program.options()).params().to_vec())
    }

    /// Returns the map from each state to the source code that it comes from.
    ///
    /// # Errors
    ///
    /// Returns a report if the brain has no program, as when it was read from a table.
    pub fn source_map(&self) -> Result<SourceMap, Report> {
        self.source_map_for(&[])
    }

    /// Returns a source map that also has a [first state](SourceMap::start) for each of `starts`. These
    /// describe ants that start otherwise than in a match.
    ///
    /// # Errors
    ///
    /// Returns a report if the brain has no program, or if the program has an error on a path that only such
    /// an ant can take.
    pub fn source_map_for(&self, starts: &[Start]) -> Result<SourceMap, Report> {
        let (source, options) = self.source_and_options()?;
        Ok(compile_with_starts(source, &options, starts)?.source_map)
    }

    /// Returns this brain with its sources, as the debugger and the profiler take it. For a brain with no
    /// program, the source is its numbered table.
    ///
    /// # Errors
    ///
    /// Returns a report if the brain's program no longer compiles, which can happen to a brain that another
    /// release serialised.
    pub fn loaded(&self) -> Result<Loaded, Report> {
        let Ok((source, options)) = self.source_and_options() else {
            let options = Options { max_states: usize::MAX, ..Options::default() };
            return Ok(Loaded {
                brain: self.clone(),
                ..load(Source::new("<table>", &self.to_string()), &options)?
            });
        };
        compile_with(source, &options).map(Loaded::from)
    }

    fn source_and_options(&self) -> Result<(Source, Options), Report> {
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
