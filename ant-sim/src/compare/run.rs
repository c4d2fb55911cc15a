//! Plays the trials of a comparison.

use ant_core::Brain;
use rayon::prelude::*;

use super::comparison::{Comparison, Figures};
use super::sequential_test::SequentialTest;
use super::settings::{CompareSettings, MAX_MATCHES};
use super::sums::Trial;
use crate::WorldKind;
use crate::tournament::{Entrant, Error, MAX_GENERATED_WORLDS, NamedWorld, entrants};
use crate::trials::{ALPHA, MatchPair, Stream, TrialRng};

/// Plays both versions against each named opponent in turn, on rayon's current pool, until there is a
/// [verdict](super::CompareVerdict). `progress` gets the figures so far whenever every opponent has had a turn.
///
/// The result depends on the arguments alone, and not on the number of threads. The [module's
/// documentation](super) has an example.
///
/// # Errors
///
/// Fails if the field is empty, if a margin is out of its range, or if the budget is below four matches
/// for each opponent. It also fails if a world lacks a hill, or if its file has changed or cannot be read.
pub fn compare(
    old: &Brain,
    new: &Brain,
    field: &[impl Clone + Into<Entrant>],
    settings: &CompareSettings,
    mut progress: impl FnMut(&Figures),
) -> Result<Comparison, Error> {
    let report = |_, figures: &Figures| progress(figures);
    Ok(compare_many(old, std::slice::from_ref(new), field, settings, report)?.remove(0))
}

/// [Compares](compare) each of several new versions with the old one, which plays each match only once. A version stops
/// playing when it has a verdict. `progress` gets the position of a version in `new`, and its figures so far.
///
/// The intervals are wider than those of a single comparison, so that they all hold together 19 times in 20.
///
/// ```
/// use ant_sim::compare::{CompareSettings, CompareVerdict, Measure, compare_many};
///
/// let colony = |body| ant_core::compile(&format!("use std::walk; loop {{ wander(4); {body} }}"));
/// let old = colony("")?;
/// let new = [colony("if sense Here Home { drop } else { pickup }")?, colony("mark 0")?];
/// let mut settings = CompareSettings::default();
/// settings.by = Measure::Lead;
/// settings.rounds = 5_000;
/// let comparisons = compare_many(&old, &new, &[old.clone()], &settings, |_, _| {})?;
/// assert_eq!(comparisons[0].verdict, CompareVerdict::Better);
/// assert_eq!(comparisons[1].verdict, CompareVerdict::Same);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Fails for the same reasons as [`compare`].
pub fn compare_many(
    old: &Brain,
    new: &[Brain],
    field: &[impl Clone + Into<Entrant>],
    settings: &CompareSettings,
    mut progress: impl FnMut(usize, &Figures),
) -> Result<Vec<Comparison>, Error> {
    play_until_decided(old, new, &entrants(field), settings, &mut progress)
}

/// This is not generic, so that it is compiled in this crate, which may be optimised when the caller's is not.
fn play_until_decided(
    old: &Brain,
    new: &[Brain],
    field: &[Entrant],
    settings: &CompareSettings,
    progress: &mut dyn FnMut(usize, &Figures),
) -> Result<Vec<Comparison>, Error> {
    settings.named_worlds.iter().try_for_each(NamedWorld::check_hills)?;
    let mut fixtures = fixtures(settings, field.len())?;
    let names = || field.iter().map(|opponent| opponent.name().to_owned()).collect();
    let alpha = ALPHA / new.len() as f64;
    let mut tests: Vec<_> = new.iter().map(|_| SequentialTest::new(names(), settings, alpha)).collect();
    loop {
        let open: Vec<usize> = (0..new.len()).filter(|&version| !tests[version].is_decided()).collect();
        let batch: Vec<Fixture> = fixtures.by_ref().take(2 * rayon::current_num_threads()).collect();
        if open.is_empty() || batch.is_empty() {
            return Ok(tests.into_iter().map(SequentialTest::finish).collect());
        }
        let brains: Vec<&Brain> = open.iter().map(|&version| &new[version]).collect();
        let played: Vec<_> =
            batch.par_iter().map(|fixture| fixture.play(old, &brains, field, settings)).collect();
        // Trials are played in batches but counted in order, and those past a verdict are thrown away.
        for trials in played {
            for (&version, trial) in open.iter().zip(trials?) {
                let test = &mut tests[version];
                if !test.is_decided() {
                    test.add(&trial);
                    if test.has_ended_a_cycle() {
                        progress(version, &test.total());
                    }
                }
            }
        }
    }
}

/// The conditions of one trial.
struct Fixture {
    opponent: usize,
    named_world: NamedWorld,
    seed: u32,
}

impl Fixture {
    /// Returns the trial of each of the `new` versions.
    fn play(
        &self,
        old: &Brain,
        new: &[&Brain],
        field: &[Entrant],
        settings: &CompareSettings,
    ) -> Result<Vec<Trial>, Error> {
        let Fixture { opponent, ref named_world, seed } = *self;
        let world = named_world.world()?;
        let pair =
            |brain: &Brain| MatchPair::play(&world, brain, field[opponent].brain(), seed, settings.rounds);
        let (old, new) =
            rayon::join(|| pair(old), || new.par_iter().map(|brain| pair(brain)).collect::<Vec<_>>());
        let trial = |new| Trial { opponent, world: named_world.name().to_owned(), seed, old, new };
        Ok(new.into_iter().map(trial).collect())
    }
}

/// Returns the conditions of all the trials that the budget allows.
fn fixtures(settings: &CompareSettings, opponents: usize) -> Result<impl Iterator<Item = Fixture>, Error> {
    let count = most_trials(settings, opponents)?;
    let first_seed = u64::from(settings.seed) * u64::from(MAX_GENERATED_WORLDS);
    Ok((0..count).map(move |number| {
        let mut random = TrialRng::new(settings.seed, Stream::Comparison, number.into());
        let named_world = match &settings.named_worlds[..] {
            [] => {
                let (kind, _) = WorldKind::in_turn(&settings.kinds, u64::from(number) / opponents as u64);
                NamedWorld::of_kind(kind, first_seed + u64::from(number))
            }
            given => given[random.below(given.len())].clone(),
        };
        Fixture { opponent: number as usize % opponents, named_world, seed: random.bits() as u32 }
    }))
}

/// Checks the settings, and returns the most trials that the budget allows, in whole cycles.
fn most_trials(settings: &CompareSettings, opponents: usize) -> Result<u32, Error> {
    let trials = (settings.budget.min(MAX_MATCHES) / Trial::MATCHES) as usize;
    let cycle = settings.trials_in_a_cycle(opponents);
    let problem = if opponents == 0 {
        "a comparison needs at least one opponent".to_owned()
    } else if !(settings.margin > 0.0 && settings.margin < 1.0) {
        format!("the margin is a share between 0 and 1, but this is {}", settings.margin)
    } else if !(settings.lead_margin > 0.0 && settings.lead_margin.is_finite()) {
        format!("the margin of the lead is an amount of food above 0, but this is {}", settings.lead_margin)
    } else if trials < cycle {
        let least = Trial::MATCHES as usize * cycle;
        format!(
            "the budget must be at least {least} matches, which is four for each opponent on each kind of world"
        )
    } else {
        return Ok((trials - trials % cycle) as u32);
    };
    Err(Error::Setup(problem))
}
