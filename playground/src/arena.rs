//! One match: compiled, played for its score, and played for the viewer.

use std::sync::Arc;

use ant_core::wording::thousands;
use ant_core::{Loaded, Source};
use ant_sim::{Outcome, Tile, World, play};
use ant_view::{Edition, Playthrough, Settings, Side};

use crate::protocol::{Fixture, Question, Score, Venue};
use crate::{Result, files};

/// The most ants times rounds: some twenty contest matches, and some seconds.
const MAX_TURNS: usize = 400_000_000;

#[derive(Debug, Default)]
pub struct Arena {
    ready: Option<Ready>,
    played: Option<Playthrough>,
}

#[derive(Debug)]
struct Ready {
    colonies: [(String, Arc<Loaded>); 2],
    world: World,
    world_name: String,
    seed: u32,
    rounds: u32,
}

impl Arena {
    pub fn load(&mut self, Fixture { colonies: [red, black], world, seed, rounds }: Fixture) -> Result<()> {
        let (world, world_name) = match world {
            Venue::Builtin => (World::built_in(), "the built-in world".to_owned()),
            Venue::Generated(seed) => (World::generate(seed), format!("generated:{seed}")),
            Venue::File(file) => {
                let world = World::parse(&Source::new(&file.name, &file.text));
                (world.map_err(|errors| errors.to_string())?, file.name)
            }
        };
        let ants = world.tiles().iter().filter(|tile| matches!(tile, Tile::Hill(_))).count();
        let most_rounds = MAX_TURNS / ants.max(1);
        if rounds as usize > most_rounds {
            let [ants, rounds] = [ants, most_rounds].map(thousands);
            return Err(format!(
                "With {ants} ants, the playground plays at most {rounds} rounds. antsc has no such limit."
            ));
        }
        let loaded = Arc::new(files::load(&red)?);
        let other = if black.files == red.files { loaded.clone() } else { Arc::new(files::load(&black)?) };
        let colonies = [(red.name, loaded), (black.name, other)];
        *self = Arena { ready: Some(Ready { colonies, world, world_name, seed, rounds }), played: None };
        Ok(())
    }

    /// It needs no observer, so it is known several times as soon as the viewer's charts.
    pub fn score(&self) -> Result<Score> {
        let Ready { colonies: [(_, red), (_, black)], world, seed, rounds, .. } = self.ready()?;
        let Outcome { red, black } = play(world, &red.brain, &black.brain, *seed, *rounds);
        Ok(Score { food: [red.food, black.food], alive: [red.alive, black.alive] })
    }

    pub fn record(&mut self, version: u64) -> Result<()> {
        let Ready { colonies, world, world_name, seed, rounds } = self.ready()?;
        let sides = colonies
            .each_ref()
            .map(|(name, loaded)| Side::new(name, name, loaded.clone(), ToString::to_string));
        let settings = Settings { world, world_name, seed: *seed, rounds: *rounds };
        self.played = Some(Playthrough::whole(Edition::new(sides, settings, version)));
        Ok(())
    }

    pub fn view(&self, Question { name, details }: Question) -> Result<String> {
        let played = self.played.as_ref().ok_or("no match has been played")?;
        ant_view::answer(played, &name, details).map_err(|cause| cause.to_string())
    }

    fn ready(&self) -> Result<&Ready> {
        Ok(self.ready.as_ref().ok_or("no match has been loaded")?)
    }
}
