//! Runs one match in three steps: compiles the colonies, plays for the score, and plays again for the viewer.

use std::sync::Arc;

use ant_core::wording::thousands;
use ant_core::{Loaded, Source};
use ant_sim::{Outcome, Tile, World, WorldKind, play};
use ant_view::{MatchSetup, Playthrough, Settings, Side};

use crate::protocol::{MatchRequest, Score, ViewerRequest, WorldChoice};
use crate::{Result, files};

/// The limit on the number of ants times the number of rounds. It equals about twenty contest matches, which take
/// a few seconds.
const MAX_ANT_STEPS: usize = 400_000_000;

/// Holds a worker's match between the requests that load it, play it and look at it.
#[derive(Debug, Default)]
pub struct MatchRunner {
    loaded: Option<LoadedMatch>,
    playthrough: Option<Playthrough>,
}

/// A match whose colonies are compiled and whose world is built.
#[derive(Debug)]
struct LoadedMatch {
    /// The name and the compiled form of the red colony, and then of the black colony.
    colonies: [(String, Arc<Loaded>); 2],
    world: World,
    world_name: String,
    seed: u32,
    rounds: u32,
}

impl MatchRunner {
    /// Builds the world and compiles both colonies, replacing any earlier match.
    ///
    /// Fails if the world or a colony has errors, or if the match would take too long.
    pub fn load(&mut self, setup: MatchRequest) -> Result<()> {
        let MatchRequest { colonies: [red, black], world, seed, rounds } = setup;
        let (world, world_name) = build_world(world)?;
        check_length(&world, rounds)?;

        let compiled_red = Arc::new(files::compile(&red)?);
        let compiled_black =
            if black.files == red.files { compiled_red.clone() } else { Arc::new(files::compile(&black)?) };
        let colonies = [(red.name, compiled_red), (black.name, compiled_black)];
        self.loaded = Some(LoadedMatch { colonies, world, world_name, seed, rounds });
        self.playthrough = None;
        Ok(())
    }

    /// Plays the match and returns its score. This records nothing, so it is several times faster than
    /// [`Self::record`], and the page can show the result before the viewer is ready.
    pub fn score(&self) -> Result<Score> {
        let LoadedMatch { colonies: [(_, red), (_, black)], world, seed, rounds, .. } = self.loaded()?;
        let Outcome { red, black } = play(world, &red.brain, &black.brain, *seed, *rounds);
        Ok(Score { food: [red.food, black.food], alive: [red.alive, black.alive] })
    }

    /// Plays the match and records the checkpoints and charts that the viewer needs. The viewer tells one match
    /// from the next by `version`.
    pub fn record(&mut self, version: u64) -> Result<()> {
        let LoadedMatch { colonies, world, world_name, seed, rounds } = self.loaded()?;
        let sides = colonies
            .each_ref()
            .map(|(name, compiled)| Side::new(name, name, compiled.clone(), ToString::to_string));
        let settings = Settings { world, world_name, seed: *seed, rounds: *rounds };
        self.playthrough = Some(Playthrough::whole(MatchSetup::new(sides, settings, version)));
        Ok(())
    }

    /// Answers a request of the viewer about the recorded match, in JSON.
    pub fn answer_viewer(&self, request: ViewerRequest) -> Result<String> {
        let playthrough = self.playthrough.as_ref().ok_or("no match has been played")?;
        ant_view::answer(playthrough, &request.name, request.details).map_err(|cause| cause.to_string())
    }

    fn loaded(&self) -> Result<&LoadedMatch> {
        Ok(self.loaded.as_ref().ok_or("no match has been loaded")?)
    }
}

/// Returns the chosen world, and the name that the viewer shows for it.
fn build_world(choice: WorldChoice) -> Result<(World, String)> {
    match choice {
        WorldChoice::Builtin => Ok((World::built_in(), "the built-in world".to_owned())),
        WorldChoice::Generated(name) => {
            let (kind, seed) =
                WorldKind::parse_world_name(&name).ok_or("no generated world has that name")?;
            Ok((kind.generate(seed), name))
        }
        WorldChoice::File(file) => {
            let source = Source::new(&file.name, &file.text);
            let world = World::parse(&source).map_err(|errors| errors.to_string())?;
            Ok((world, file.name))
        }
    }
}

/// Refuses a match that is longer than [`MAX_ANT_STEPS`].
fn check_length(world: &World, rounds: u32) -> Result<()> {
    // One ant starts on each cell of an anthill.
    let ants = world.tiles().iter().filter(|tile| matches!(tile, Tile::Hill(_))).count();
    let max_rounds = MAX_ANT_STEPS / ants.max(1);
    if rounds as usize > max_rounds {
        return Err(format!(
            "With {} ants, the playground plays at most {} rounds. antsc has no such limit.",
            thousands(ants),
            thousands(max_rounds)
        ));
    }
    Ok(())
}
