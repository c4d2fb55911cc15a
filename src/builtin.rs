//! The example colonies, as opponents that need no files.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use ant_core::{Brain, Loader, Options, Source, compile_with};

/// A colony that comes with the library. Each variant beats the ones before it. A variant displays as `builtin:NAME`,
/// which is its name in `antsc`.
///
/// ```
/// use ant_lang::Builtin;
/// use ant_lang::sim::{DEFAULT_SEED, World, play};
///
/// let outcome = play(&World::built_in(), &Builtin::Homer.brain(), &Builtin::Idle.brain(), DEFAULT_SEED, 10_000);
/// assert!(outcome.red.food > outcome.black.food);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Builtin {
    /// Stands still.
    Idle,
    /// Walks at random, and marks nothing.
    Wanderer,
    /// Finds food by chance, and carries it home along a trail.
    Homer,
    /// Also lays a trail back to the food.
    Forager,
    /// Heaps up each patch of food and sits on it, and keeps its own in a trap.
    Champion,
}

macro_rules! champion_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../examples/champion/", $name)))),*] };
}

const CHAMPION_MODULES: &[(&str, &str)] = &champion_files![
    "fetch.ant",
    "ground.ant",
    "haul.ant",
    "hoard.ant",
    "muster.ant",
    "scout.ant",
    "snare.ant",
    "store.ant",
    "trail.ant"
];

impl Builtin {
    /// Every built-in colony, weakest first.
    pub const ALL: &[Builtin] =
        &[Builtin::Idle, Builtin::Wanderer, Builtin::Homer, Builtin::Forager, Builtin::Champion];

    /// Returns the colony with this name, such as `forager`, in any letter case.
    pub fn named(name: &str) -> Option<Builtin> {
        Builtin::ALL.iter().copied().find(|builtin| builtin.name().eq_ignore_ascii_case(name))
    }

    /// Returns the colony's name, such as `forager`.
    pub fn name(self) -> &'static str {
        self.name_and_text().0
    }

    /// Compiles the colony. Each call compiles it again.
    pub fn brain(self) -> Brain {
        let options = Options { loader: Some(self.loader()), ..Options::default() };
        compile_with(self.source(), &options).expect("the tests compile every one").brain
    }

    /// Returns the colony's program. To compile it, put [`Builtin::loader`] in the options.
    pub fn source(self) -> Source {
        Source::new(self.to_string(), self.name_and_text().1)
    }

    /// Returns a loader of the files that the colony's program uses.
    pub fn loader(self) -> Arc<dyn Loader> {
        Arc::new(move |path: &Path| {
            let modules = if self == Builtin::Champion { CHAMPION_MODULES } else { &[] };
            let (name, text) =
                modules.iter().find(|(name, _)| path.as_os_str() == *name).ok_or(io::ErrorKind::NotFound)?;
            Ok(Source::new(format!("{self}/{name}"), text))
        })
    }

    fn name_and_text(self) -> (&'static str, &'static str) {
        match self {
            Builtin::Idle => ("idle", include_str!("../examples/opponents/idle.ant")),
            Builtin::Wanderer => ("wanderer", include_str!("../examples/opponents/wanderer.ant")),
            Builtin::Homer => ("homer", include_str!("../examples/opponents/homer.ant")),
            Builtin::Forager => ("forager", include_str!("../examples/forager.ant")),
            Builtin::Champion => ("champion", include_str!("../examples/champion/main.ant")),
        }
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "builtin:{}", self.name())
    }
}

/// Names the colony as `antsc` does, such as `builtin:forager`.
#[cfg(feature = "tournaments")]
impl From<Builtin> for ant_sim::tournament::Entrant {
    fn from(builtin: Builtin) -> Self {
        Self::new(builtin.to_string(), builtin.brain())
    }
}
