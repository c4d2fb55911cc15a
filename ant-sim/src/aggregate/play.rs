//! Plays the matches of an aggregate profile.

use std::sync::Mutex;

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::sums::{Played, Snapshot, Sums};
use crate::debug::{Listing, StepCounter};
use crate::stats::{Ledger, RoleMap};
use crate::tournament::{Conditions, Entrant, Error, MatchSide};
use crate::{Colour, Matchup};

/// The counted rounds are divided into this many equal parts, with a sample before and after each.
const SAMPLE_INTERVALS: u64 = 100;

/// Plays a colony against each opponent, in both colours, and returns the sums of the rounds after the first `skipped`.
///
/// It is not generic, so that it is compiled in this crate, which may be optimised when the caller's is not.
pub fn play_all(
    listing: Listing,
    roles: Option<&RoleMap>,
    opponents: &[Entrant],
    conditions: &Conditions,
    skipped: u32,
    finished: &(dyn Fn() + Sync),
) -> Result<Sums, Error> {
    let counted = u64::from(conditions.rounds - skipped);
    let mut sampled: Vec<u32> =
        (0..=SAMPLE_INTERVALS).map(|part| skipped + (counted * part / SAMPLE_INTERVALS) as u32).collect();
    sampled.dedup();
    let brain = listing.brain();
    let sums =
        Mutex::new(Sums::new(brain.states().len(), roles.map_or(0, |roles| roles.names.len()), &sampled));

    // The opponents are played one after another, so that only one's decoded brains are in memory.
    for (opponent, entrant) in (0..).zip(opponents) {
        let matchups = [Matchup::new(brain, entrant.brain()), Matchup::new(entrant.brain(), brain)];
        let worlds = (0..).zip(&conditions.named_worlds);
        let games = worlds.flat_map(|world| conditions.seeds.clone().map(move |seed| (world, seed)));
        let matches = games.flat_map(|game| Colour::ALL.map(|colour| (game, colour)));
        matches.par_bridge().try_for_each(|(((world, named_world), seed), colour)| {
            let mut game = matchups[colour as usize].game(&*named_world.world()?, seed);
            let mut counter = StepCounter::after(&mut game, skipped, &mut ());
            let mut ledger = Ledger::new(&game);
            let mut snapshots = Vec::new();
            for &round in &sampled {
                game.run_inlined(round - game.round(), &mut (&mut counter, &mut ledger));
                snapshots.push(Snapshot::new(&game, colour, roles));
            }
            let outcome = game.outcome();
            let result = MatchSide {
                entrant: 0,
                opponent,
                world,
                seed,
                colour,
                food: outcome[colour].food,
                food_against: outcome[colour.other()].food,
                kills: outcome[colour].kills,
            };
            let played = Played { result, game, counter, ledger, snapshots };
            sums.lock().expect("no other match has panicked").add(&played);
            finished();
            Ok::<_, Error>(())
        })?;
    }
    Ok(sums.into_inner().expect("no match has panicked"))
}
