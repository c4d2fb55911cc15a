//! Tells whether a new version of a colony is better than the old, in no more matches than that takes.
//!
//! ```
//! use ant_core::compile;
//! use ant_sim::compare::{CompareSettings, CompareVerdict, compare};
//!
//! let old = compile("loop { wait }")?;
//! let new = compile(
//!     "use std::walk;
//!      loop { wander(4); if sense Here Home { drop } else { pickup } }",
//! )?;
//! let field = [("idler".to_owned(), old.clone())];
//! let mut settings = CompareSettings::default();
//! settings.rounds = 5_000;
//! let comparison = compare(&old, &new, &field, &settings, |_| {})?;
//! assert_eq!(comparison.verdict, CompareVerdict::Better);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod comparison;
pub(crate) mod duel;
pub(crate) mod evidence;
pub(crate) mod random;
#[cfg(test)]
mod simulation;
mod tally;

use ant_core::Brain;
use rayon::prelude::*;

pub use self::comparison::{Against, ChangedMatch, CompareVerdict, Comparison, Figures};
use self::duel::Duel;
pub use self::duel::Food;
use self::random::{Random, Stream};
use self::tally::{Tally, Trial};
use crate::tournament::{Entrant, Error, MAX_GENERATED_WORLDS, Venue, entrants};
use crate::{DEFAULT_SEED, MATCH_ROUNDS};

/// The most matches that a comparison plays: four on each world of a [series](Venue::series).
pub const MAX_MATCHES: u32 = Trial::MATCHES * MAX_GENERATED_WORLDS;

/// How small a difference to look for, and where.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CompareSettings {
    /// The difference in share, between 0 and 1, that is too small to matter. Ruling out one of half the
    /// size takes about four times the matches.
    pub margin: f64,
    /// After how many matches to give up, at most [`MAX_MATCHES`].
    pub budget: u32,
    /// The worlds to draw from, with a new seed each time. Empty means a new generated world each time.
    pub venues: Vec<Venue>,
    /// Decides the worlds and the matches' seeds.
    pub seed: u32,
    /// The length of a match.
    pub rounds: u32,
}

impl Default for CompareSettings {
    fn default() -> Self {
        CompareSettings {
            margin: 0.05,
            budget: MAX_MATCHES,
            venues: vec![],
            seed: DEFAULT_SEED,
            rounds: MATCH_ROUNDS,
        }
    }
}

/// Plays both versions against each named opponent in turn, on rayon's current pool, until there is a
/// [`CompareVerdict`]. `progress` gets the figures so far whenever every opponent has had a turn.
///
/// The result depends on the arguments alone, and not on the number of threads.
pub fn compare(
    old: &Brain,
    new: &Brain,
    field: &[impl Clone + Into<Entrant>],
    settings: &CompareSettings,
    mut progress: impl FnMut(&Figures),
) -> Result<Comparison, Error> {
    let field = entrants(field);
    settings.venues.iter().try_for_each(Venue::check_hills)?;
    let count = most_trials(settings, field.len())?;
    let mut generated = Venue::series(settings.seed, count);
    let mut draw = |number: u32| {
        let mut random = Random::new(settings.seed, Stream::Comparison, number.into());
        let venue = match &settings.venues[..] {
            [] => generated.next().expect("the series has a world for each trial"),
            given => given[random.below(given.len())].clone(),
        };
        (number as usize % field.len(), venue, random.bits() as u32)
    };
    let play = |(opponent, venue, seed): (usize, Venue, u32)| {
        let world = venue.world()?;
        let duel = |brain| Duel::play(&world, brain, field[opponent].brain(), seed, settings.rounds);
        let (old, new) = rayon::join(|| duel(old), || duel(new));
        Ok(Trial { opponent, world: venue.name().to_owned(), seed, old, new })
    };
    // Trials are played in batches but counted in order, and those past the verdict are thrown away.
    let batch = 2 * rayon::current_num_threads();
    let trials = (0..count).step_by(batch).flat_map(|first| {
        let drawn: Vec<_> = (first..count).take(batch).map(&mut draw).collect();
        drawn.into_par_iter().map(play).collect::<Vec<_>>()
    });
    let mut tally =
        Tally::new(field.iter().map(|opponent| opponent.name().to_owned()).collect(), settings.margin);
    tally.add_until_decided(trials, |tally| progress(&tally.total()))?;
    Ok(tally.finish())
}

/// As many whole rounds of the opponents as the budget allows.
fn most_trials(settings: &CompareSettings, opponents: usize) -> Result<u32, Error> {
    let trials = (settings.budget.min(MAX_MATCHES) / Trial::MATCHES) as usize;
    let problem = if opponents == 0 {
        "a comparison needs at least one opponent".to_owned()
    } else if !(settings.margin > 0.0 && settings.margin < 1.0) {
        format!("the margin is a share between 0 and 1, but this is {}", settings.margin)
    } else if trials < opponents {
        let least = Trial::MATCHES as usize * opponents;
        format!("the budget must be at least {least} matches, which is four for each opponent")
    } else {
        return Ok((trials - trials % opponents) as u32);
    };
    Err(Error::Setup(problem))
}
