//! Chooses and compiles the code that each colour of a test runs.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use ant_core::testing::{ColonyCompiler, Routine};
use ant_core::wording::thousands;
use ant_core::{Loaded, Options, Origin, Report, Source, Start, load};

use crate::Colour;

/// The most times that one test may compile the code of a colour.
const MAX_COMPILATIONS: usize = 1_000;

static STANDS_STILL: LazyLock<Arc<Loaded>> = LazyLock::new(|| {
    Arc::new(
        load(Source::new("<stands still>", "loop { }"), &Options::default()).expect("it is a valid program"),
    )
});

/// A whole program, compiled for each list of unusual starts that it has been needed for.
#[derive(Debug, Default)]
pub struct ProgramCache(Mutex<HashMap<Vec<Start>, Arc<Loaded>>>);

/// The code that the ants of a colour run.
#[derive(Clone, PartialEq)]
pub enum Code {
    Nothing,
    Program,
    Routine(Routine),
}

/// The reason why a colour has no brain.
pub enum CompileError {
    /// The code of the suite has errors on its paths.
    InSuite(Report),
    Other(String),
}

/// A routine, compiled for ants that start in the ways in `starts`.
struct CompiledRoutine {
    routine: Routine,
    starts: Vec<Start>,
    loaded: Arc<Loaded>,
}

/// The code of both colours.
pub struct Colonies<'a> {
    pub code: [Code; 2],
    programs: &'a ProgramCache,
    /// The colony that plays in place of the suite's own program.
    substitute: Option<&'a Loaded>,
    /// The last routine that was compiled for each colour.
    routines: [Option<CompiledRoutine>; 2],
    compilations: usize,
}

impl<'a> Colonies<'a> {
    pub fn new(programs: &'a ProgramCache, substitute: Option<&'a Loaded>) -> Self {
        Colonies {
            code: [Code::Program, Code::Nothing],
            programs,
            substitute,
            routines: [None, None],
            compilations: 0,
        }
    }

    /// Returns whether there is a substitute for the program, and neither colour would run it.
    pub fn leave_out_substitute(&self) -> bool {
        self.substitute.is_some() && !self.code.contains(&Code::Program)
    }

    /// Returns the brain of a colour, some of whose ants start in the ways in `starts`.
    pub fn compile(
        &mut self,
        colour: Colour,
        starts: Vec<Start>,
        compiler: &ColonyCompiler,
    ) -> Result<Arc<Loaded>, CompileError> {
        let side = colour as usize;
        match (self.code[side].clone(), &self.routines[side]) {
            (Code::Nothing, _) => Ok(STANDS_STILL.clone()),
            (Code::Program, _) => self.program(starts, compiler),
            (Code::Routine(routine), Some(last)) if last.routine == routine && last.starts == starts => {
                Ok(last.loaded.clone())
            }
            (Code::Routine(routine), _) => {
                self.count_compilation()?;
                let loaded =
                    Arc::new(compiler.compile(Some(&routine), &starts).map_err(CompileError::InSuite)?);
                self.routines[side] = Some(CompiledRoutine { routine, starts, loaded: loaded.clone() });
                Ok(loaded)
            }
        }
    }

    fn program(
        &mut self,
        starts: Vec<Start>,
        compiler: &ColonyCompiler,
    ) -> Result<Arc<Loaded>, CompileError> {
        let mut cache = self.programs.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(loaded) = cache.get(&starts) {
            return Ok(loaded.clone());
        }
        let loaded = match self.substitute {
            Some(colony) => with_starts(colony, &starts)?,
            None => compiler.compile(None, &starts).map_err(CompileError::InSuite)?,
        };
        Ok(cache.entry(starts).or_insert(Arc::new(loaded)).clone())
    }

    fn count_compilation(&mut self) -> Result<(), CompileError> {
        self.compilations += 1;
        if self.compilations > MAX_COMPILATIONS {
            let message = format!("a test may compile at most {} routines", thousands(MAX_COMPILATIONS));
            return Err(CompileError::Other(message));
        }
        Ok(())
    }
}

/// Returns a colony whose source map has a first state for each of `starts`. The ants of a table all start in state 0.
fn with_starts(colony: &Loaded, starts: &[Start]) -> Result<Loaded, CompileError> {
    let mut colony = colony.clone();
    if let Origin::Program { source_map, .. } = &mut colony.origin
        && !starts.is_empty()
    {
        **source_map = colony.brain.source_map_for(starts).map_err(|errors| {
            let first = &errors.diagnostics[0];
            let place = errors.sources.locate(first.span);
            let cause = format!("{place}: {}", first.message);
            CompileError::Other(format!(
                "for an ant that starts turned or with food, the colony has an error at {cause}"
            ))
        })?;
    }
    Ok(colony)
}
