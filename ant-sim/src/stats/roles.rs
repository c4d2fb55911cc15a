//! How many ants are doing what, over time.

use ant_core::{Brain, Op, REST_ROUNDS, SourceMap, StateId};
use serde::{Deserialize, Serialize};

use super::role_map::{self, RoleMap};
use super::series::Series;
use crate::{AntId, Colour, Death, Game, Move, Observer, Step};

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
    brain: Brain,
    /// The role of each ant of this colour.
    of_ant: Vec<u32>,
    /// The last step that changed each ant's role.
    last_changes: Vec<Option<Step>>,
    /// The ant that moved last, in whose turn any death happens.
    last_mover: AntId,
    census: Census,
    series: Series<Census>,
    counters: Vec<RoleCounters>,
    /// The roles that an ant has entered in this round.
    entered: Vec<u32>,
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
    /// The sum of the rounds in which ants left the role, minus the sum of those in which they entered it.
    rounds: i64,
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
        let after_state: Vec<_> = states.iter().map(|state| [state.no, state.yes].map(role)).collect();
        let counters = |&ants: &u32| RoleCounters {
            rounds: -i64::from(ants) * i64::from(census.round),
            peak: ants,
            deaths: 0,
        };
        Roles {
            colour,
            after_state,
            brain: game.brain(colour).clone(),
            last_changes: vec![None; of_ant.len()],
            last_mover: 0,
            of_ant,
            series: Series::new(census.round, &census),
            counters: census.ants.iter().map(counters).collect(),
            entered: Vec::new(),
            census,
            map,
        }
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
            let rounds = (rounds + i64::from(ants) * i64::from(self.census.round)) as u64;
            roles.push(Role { name: name.clone(), rounds, peak, ants, deaths });
        }
        roles
    }

    /// Returns the role of the last instruction of an ant that dies in `round`. That is its present role, unless it has had
    /// no turn since the step that led there.
    fn role_of_last_step(&self, ant: AntId, round: u32) -> usize {
        let was_last = |step: &Step| {
            let rests = step.success && self.brain.states()[step.state as usize].op == Op::Move;
            let next_turn = u64::from(step.round) + 1 + if rests { REST_ROUNDS.into() } else { 0 };
            (next_turn, ant) > (round.into(), self.last_mover)
        };
        self.last_changes[ant]
            .filter(was_last)
            .map_or(self.of_ant[ant] as usize, |step| self.map.of(step.state))
    }

    /// Changes the number of ants in a role, during `round`.
    fn add(&mut self, role: u32, ants: i32, round: u32) {
        let count = &mut self.census.ants[role as usize];
        *count = count.wrapping_add_signed(ants);
        self.counters[role as usize].rounds -= i64::from(ants) * i64::from(round);
    }
}

impl Observer for Roles {
    #[inline]
    fn stepped(&mut self, step @ Step { round, ant, colour, state, success }: Step) {
        if colour != self.colour {
            return;
        }
        let old = self.of_ant[ant];
        let new = self.after_state[state as usize][usize::from(success)];
        if new != old {
            self.of_ant[ant] = new;
            self.add(old, -1, round);
            self.add(new, 1, round);
            self.entered.push(new);
            self.last_changes[ant] = Some(step);
        }
    }

    fn wants_step(&self, colour: Colour, state: StateId, success: bool) -> bool {
        colour == self.colour
            && self.after_state[state as usize][usize::from(success)] as usize != self.map.of(state)
    }

    fn moved(&mut self, Move { ant, .. }: Move) {
        self.last_mover = ant;
    }

    fn died(&mut self, Death { round, ant, colour, .. }: Death) {
        if colour == self.colour {
            self.add(self.of_ant[ant], -1, round);
            let role = self.role_of_last_step(ant, round);
            self.counters[role].deaths += 1;
        }
    }

    fn round_ended(&mut self, round: u32) {
        assert_eq!(round - 1, self.census.round, "roles must see every round of their game");
        self.census.round = round;
        for role in self.entered.drain(..) {
            let peak = &mut self.counters[role as usize].peak;
            *peak = self.census.ants[role as usize].max(*peak);
        }
        self.series.sample_if_due(round, &self.census);
    }
}
