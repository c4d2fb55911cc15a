//! Plays the trials of a comparison.

use ant_core::Brain;
use rayon::prelude::*;

use super::comparison::{Comparison, Figures};
use super::sequential_test::{SequentialTest, Trial};
use super::settings::{CompareSettings, MAX_MATCHES};
use crate::tournament::{Entrant, Error, NamedWorld, entrants};
use crate::trials::{MatchPair, Stream, TrialRng};

/// Plays both versions against each named opponent in turn, on rayon's current pool, until there is a
/// [verdict](super::CompareVerdict). `progress` gets the figures so far whenever every opponent has had a turn.
///
/// The result depends on the arguments alone, and not on the number of threads. The [module's
/// documentation](super) has an example.
///
/// # Errors
///
/// Fails if the field is empty, if the margin is not between 0 and 1, or if the budget is below four matches
/// for each opponent. It also fails if a world lacks a hill, or if its file has changed or cannot be read.
pub fn compare(
    old: &Brain,
    new: &Brain,
    field: &[impl Clone + Into<Entrant>],
    settings: &CompareSettings,
    mut progress: impl FnMut(&Figures),
) -> Result<Comparison, Error> {
    let field = entrants(field);
    settings.named_worlds.iter().try_for_each(NamedWorld::check_hills)?;
    let count = most_trials(settings, field.len())?;
    let mut generated = NamedWorld::series(settings.seed, count);
    let mut draw = |number: u32| {
        let mut random = TrialRng::new(settings.seed, Stream::Comparison, number.into());
        let named_world = match &settings.named_worlds[..] {
            [] => generated.next().expect("the series has a world for each trial"),
            given => given[random.below(given.len())].clone(),
        };
        (number as usize % field.len(), named_world, random.bits() as u32)
    };
    let play = |(opponent, named_world, seed): (usize, NamedWorld, u32)| {
        let world = named_world.world()?;
        let pair = |brain| MatchPair::play(&world, brain, field[opponent].brain(), seed, settings.rounds);
        let (old, new) = rayon::join(|| pair(old), || pair(new));
        Ok(Trial { opponent, world: named_world.name().to_owned(), seed, old, new })
    };
    // Trials are played in batches but counted in order, and those past the verdict are thrown away.
    let batch = 2 * rayon::current_num_threads();
    let trials = (0..count).step_by(batch).flat_map(|first| {
        let drawn: Vec<_> = (first..count).take(batch).map(&mut draw).collect();
        drawn.into_par_iter().map(play).collect::<Vec<_>>()
    });
    let mut test = SequentialTest::new(
        field.iter().map(|opponent| opponent.name().to_owned()).collect(),
        settings.margin,
    );
    test.add_until_decided(trials, |test| progress(&test.total()))?;
    Ok(test.finish())
}

/// Checks the settings, and returns the most trials that the budget allows, with equally many for each
/// opponent.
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
