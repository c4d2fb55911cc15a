//! How many ants are doing what, over time.

use ant_core::{SourceMap, StateId};
use serde::{Deserialize, Serialize};

use super::role_map::{self, RoleMap};
use super::series::Series;
use crate::{AntId, Colour, Death, Game, Observer, Step};

/// An observer that counts the living ants of one colony in each of its roles.
///
/// An ant's role is that of the state that it runs next. Roles are numbered in the order of their first
/// states, so the one that ants start in is 0.
///
/// ```
/// use ant_core::{Options, Source, compile_with};
/// use ant_sim::stats::Roles;
/// use ant_sim::{Colour, Game, World};
///
/// let program = "fun guard() { loop { turn Left } }  fun leave() { while move {}; become guard() }  leave()";
/// let map = compile_with(Source::new("colony.ant", program), &Options::default())?.source_map;
/// let world: World = "5\n1\n+ . . # +".parse()?;
/// let mut game = Game::new(&world, map.unmerged(), map.unmerged(), 1);
/// let mut roles = Roles::new(&game, Colour::Red, &map);
/// game.run_observed(20, &mut roles);
///
/// assert_eq!(roles.names(), ["leave", "guard"]);
/// assert_eq!(roles.census().ants, [1, 1]);
/// assert_eq!(roles.ants_in(1, &game).collect::<Vec<_>>(), [1]);
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug)]
pub struct Roles {
    colour: Colour,
    map: RoleMap,
    /// For each state, the role after a failure and after a success.
    after_state: Vec<[u32; 2]>,
    /// The role of each ant of this colour.
    of_ant: Vec<u32>,
    /// The role of the instruction that each ant ran last.
    last_of_ant: Vec<u32>,
    census: Census,
    series: Series<Census>,
    counters: Vec<RoleCounters>,
}

/// How many living ants were in each role after a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Census {
    /// How many rounds had been played.
    pub round: u32,
    /// A count for each role.
    pub ants: Vec<u32>,
}

/// One role over all the rounds so far. The figures are exact, not sampled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Role {
    /// The role's name.
    pub name: String,
    /// The rounds that ants began in this role, added up over the ants.
    pub rounds: u64,
    /// The most ants that were in this role between two rounds.
    pub peak: u32,
    /// How many ants are in this role now.
    pub ants: u32,
    /// How many ants died after an instruction of this role. An ant that was never seen to run an instruction
    /// counts for the role that it was in.
    pub deaths: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct RoleCounters {
    /// The rounds that ants began in the role, including the round that is about to begin.
    rounds: u64,
    peak: u32,
    deaths: u32,
}

impl Roles {
    /// The name of the role of an ant that is in no function.
    pub const TOP_LEVEL: &str = role_map::TOP_LEVEL;

    /// The name of the role of an ant whose program has ended.
    pub const ENDED: &str = role_map::ENDED;

    /// Creates a role for each function that the program's top level calls, and for each target of a
    /// `become`. A function that is called with several constants has a role for each, such as `follow(Soldier)`.
    ///
    /// # Panics
    ///
    /// Panics unless the colour plays [`SourceMap::unmerged`], because a merged state may belong to several
    /// functions.
    #[track_caller]
    pub fn new(game: &Game, colour: Colour, source_map: &SourceMap) -> Self {
        assert!(game.brain(colour) == source_map.unmerged(), "{colour} must play `source_map.unmerged()`");
        Roles::with_map(game, colour, RoleMap::of_program(source_map))
    }

    /// Creates roles from the labels of the table that a colour plays, or returns `None` if it has no label that a
    /// person chose.
    ///
    /// A role is a label, with the instructions under it. A compiler makes up most of its labels, as in `label_17`, and
    /// the instructions under those stay in the role above them.
    pub fn of_table(game: &Game, colour: Colour) -> Option<Self> {
        Some(Roles::with_map(game, colour, RoleMap::of_table(game.brain(colour))?))
    }

    /// Creates roles from any grouping of states, which also works for a table. The states to which `name_of`
    /// gives the same name form one role.
    pub fn by(game: &Game, colour: Colour, name_of: impl FnMut(StateId) -> String) -> Self {
        Roles::with_map(game, colour, RoleMap::by(game.brain(colour), name_of))
    }

    fn with_map(game: &Game, colour: Colour, map: RoleMap) -> Self {
        let states = game.brain(colour).states();
        let role = |state: StateId| map.of(state) as u32;
        let mut census = Census { round: game.round(), ants: vec![0; map.names.len()] };
        let mut of_ant = vec![0; game.ants().len()];
        for (id, ant) in game.ants().enumerate().filter(|(_, ant)| ant.colour == colour && ant.alive) {
            of_ant[id] = role(ant.state);
            census.ants[role(ant.state) as usize] += 1;
        }
        let mut roles = Roles {
            colour,
            after_state: states.iter().map(|state| [state.no, state.yes].map(role)).collect(),
            last_of_ant: of_ant.clone(),
            of_ant,
            series: Series::new(census.round, &census),
            census,
            counters: vec![RoleCounters::default(); map.names.len()],
            map,
        };
        roles.add_census_to_counters();
        roles
    }

    /// Returns the colony whose ants are counted.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// Returns the name of each role.
    pub fn names(&self) -> &[String] {
        &self.map.names
    }

    /// Returns the number of the role that a state belongs to.
    ///
    /// # Panics
    ///
    /// Panics if the colony's brain has no such state.
    pub fn of_state(&self, state: StateId) -> usize {
        self.map.of(state)
    }

    /// Returns the living ants in a role. `game` may be this match at any round, as from a replay.
    ///
    /// # Panics
    ///
    /// May panic if the colony plays another brain in `game`.
    pub fn ants_in(&self, role: usize, game: &Game) -> impl Iterator<Item = AntId> {
        let living = game.ants().enumerate().filter(|(_, ant)| ant.colour == self.colour && ant.alive);
        living.filter(move |(_, ant)| self.of_state(ant.state) == role).map(|(id, _)| id)
    }

    /// Returns the counts now.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// Returns the counts over time, from the first round to now, in at most
    /// [`MAX_SAMPLES`](super::MAX_SAMPLES) samples.
    pub fn series(&self) -> impl Iterator<Item = &Census> + Clone {
        self.series.samples_ending_with(self.census.round, &self.census)
    }

    /// Returns the figures of each role.
    pub fn totals(&self) -> Vec<Role> {
        let mut roles = Vec::new();
        for (number, name) in self.names().iter().enumerate() {
            let RoleCounters { rounds, peak, deaths } = self.counters[number];
            let ants = self.census.ants[number];
            roles.push(Role { name: name.clone(), rounds: rounds - u64::from(ants), peak, ants, deaths });
        }
        roles
    }

    fn add_census_to_counters(&mut self) {
        for (counter, &ants) in self.counters.iter_mut().zip(&self.census.ants) {
            counter.rounds += u64::from(ants);
            counter.peak = counter.peak.max(ants);
        }
    }
}

impl Observer for Roles {
    fn stepped(&mut self, Step { ant, colour, state, success, .. }: Step) {
        if colour != self.colour {
            return;
        }
        let old = self.of_ant[ant];
        let new = self.after_state[state as usize][usize::from(success)];
        self.last_of_ant[ant] = old;
        if new != old {
            self.of_ant[ant] = new;
            self.census.ants[old as usize] -= 1;
            self.census.ants[new as usize] += 1;
        }
    }

    fn died(&mut self, Death { ant, colour, .. }: Death) {
        if colour == self.colour {
            self.census.ants[self.of_ant[ant] as usize] -= 1;
            self.counters[self.last_of_ant[ant] as usize].deaths += 1;
        }
    }

    fn round_ended(&mut self, round: u32) {
        assert_eq!(round - 1, self.census.round, "roles must see every round of their game");
        self.census.round = round;
        self.add_census_to_counters();
        self.series.sample_if_due(round, &self.census);
    }
}
