//! Searches a program's `param`s for the values that play best against a field.
//!
//! ```
//! use ant_core::{Options, Source, compile};
//! use ant_sim::tune::{Settings, tune};
//!
//! let text = "param odds = 2 in 2..=30; loop { if flip odds { turn Left }; move; pickup }";
//! let field = [compile("loop { wait }")?];
//! let settings = Settings { budget: 40, holdout: 4, rounds: 200, ..Settings::default() };
//! let tuned = tune(&Source::new("walker.ant", text), &Options::default(), &field, &settings, |_| {})?;
//! assert!((2..=30).contains(&tuned.values["odds"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod belief;
mod search;
mod trials;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use ant_core::{Brain, Options, Param, Source, Sources, compile_with};
use rayon::prelude::*;
use serde::Serialize;

use self::search::{Arena, Search};
use self::trials::{Duel, Trials};
use crate::tournament::{Error, Estimate, Venue};
use crate::{DEFAULT_SEED, MATCH_ROUNDS};

/// Values of `param`s, by name.
pub type Values = BTreeMap<String, i64>;

/// What to search, and how hard.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The `param`s to search. Empty means all.
    pub only: Vec<String>,
    /// About how many matches the search plays.
    pub budget: u32,
    /// On how many unseen worlds the result is then compared with the start, in four matches each.
    pub holdout: u32,
    /// The worlds to play on, with a new seed each time. Empty means a new generated world each time.
    pub venues: Vec<Venue>,
    /// Decides the guesses, the worlds and the matches' seeds.
    pub seed: u32,
    /// The length of a match.
    pub rounds: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            only: vec![],
            budget: 4000,
            holdout: 100,
            venues: vec![],
            seed: DEFAULT_SEED,
            rounds: MATCH_ROUNDS,
        }
    }
}

/// What happens during [`tune`].
#[derive(Clone, Debug)]
pub enum Progress {
    /// A match has ended.
    Match,
    /// A generation of the search has ended.
    Generation {
        /// Which, from 1.
        number: u64,
        /// How many there will be.
        of: u64,
        /// The best guess so far.
        best: Values,
    },
}

/// The result of [`tune`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tuned {
    /// The best values: of the searched `param`s, and of any other that the options set.
    pub values: Values,
    /// The same `param`s at the start.
    pub start: Values,
    /// How many matches the search played.
    pub matches: u64,
    /// How many guesses did not compile.
    pub skipped: u64,
    /// The share of the points, from 0 to 1, on the unseen worlds.
    pub share: Change,
    /// Its own food less the opponent's, in a match on the unseen worlds.
    pub lead: Change,
    /// Its own food, in a match on the unseen worlds.
    pub food: Change,
}

/// A figure before and after tuning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Change {
    /// The mean with the starting values.
    pub before: f64,
    /// The mean with the best values.
    pub after: f64,
    /// The difference, world by world.
    pub gain: Estimate,
}

/// Searches from the values in `options` and the program's own, on rayon's current pool.
///
/// The result depends on the arguments alone, and not on the number of threads.
pub fn tune(
    source: &Source,
    options: &Options,
    field: &[Brain],
    settings: &Settings,
    progress: impl Fn(Progress) + Sync,
) -> Result<Tuned, Error> {
    if field.is_empty() || settings.holdout == 0 {
        return Err(Error::Setup("tuning needs at least one opponent and one unseen world".into()));
    }
    let original = compile_with(source.clone(), options)?;
    let params = searched(original.params, &settings.only, source.name())?;
    let options = &frozen(options, original.source_map.sources());
    let trials = Trials { source, options, params: &params, field, settings, progress: &progress };

    let mut search = Search::new(&trials, &params, settings.seed.into());
    let best = search.run(u64::from(settings.budget) / 2, |number, of, best| {
        progress(Progress::Generation { number, of, best: trials.named(best) });
    })?;
    let tuned = trials.build(&best).expect("the best values have compiled before");

    let unseen =
        (0..settings.holdout).into_par_iter().map(|number| trials.unseen(number, &[&original.brain, &tuned]));
    let unseen = unseen.collect::<Result<Vec<_>, _>>()?;
    Ok(Tuned {
        values: trials.named(&best),
        start: trials.named(&params.iter().map(|it| it.value).collect::<Vec<_>>()),
        matches: 2 * search.spent,
        skipped: search.skipped,
        share: Change::of(&unseen, Duel::share),
        lead: Change::of(&unseen, Duel::lead),
        food: Change::of(&unseen, Duel::food),
    })
}

/// Options that find used files as they were first read, so that an edit during the search changes nothing.
fn frozen(options: &Options, sources: &Sources) -> Options {
    let (sources, original) = (sources.clone(), options.loader.clone());
    let loader = move |path: &Path| match sources.files().iter().find(|file| file.path() == Some(path)) {
        Some(file) => Ok(file.clone()),
        None => original.as_ref().map_or_else(|| Source::read(path), |load| load(path)),
    };
    Options { loader: Some(Arc::new(loader)), ..options.clone() }
}

fn searched(mut params: Vec<Param>, only: &[String], file: &str) -> Result<Vec<Param>, Error> {
    if let Some(unknown) = only.iter().find(|name| params.iter().all(|it| it.name != **name)) {
        return Err(Error::Setup(format!("{file} has no `param` named `{unknown}`")));
    }
    params.retain(|it| (only.is_empty() || only.contains(&it.name)) && it.range.start() < it.range.end());
    if params.is_empty() {
        return Err(Error::Setup(format!(
            "{file} has no `param` to search, such as `param odds = 4 in 2..=20`"
        )));
    }
    Ok(params)
}

impl Change {
    /// `worlds` holds the duel before and the duel after, for each world.
    fn of(worlds: &[Vec<Duel>], figure: fn(&Duel) -> f64) -> Self {
        let estimate =
            |each: &dyn Fn(&Vec<Duel>) -> f64| Estimate::of(&worlds.iter().map(each).collect::<Vec<_>>());
        Change {
            before: estimate(&|it| figure(&it[0])).mean,
            after: estimate(&|it| figure(&it[1])).mean,
            gain: estimate(&|it| figure(&it[1]) - figure(&it[0])),
        }
    }
}
