//! Finds the first ants that get to a line or take a role.

use std::ops::RangeInclusive;
use std::path::Path;

use ant_core::loader::identify;
use ant_core::{FileId, Loaded, REST_ROUNDS};
use serde::Serialize;

use crate::debug::{BreakpointLines, LineTriggers, Listing};
use crate::{AntId, Colour, Game, Observer, Step, World};

/// How many rounds are played between two checks of whether enough ants have been found.
const ROUNDS_PER_CHECK: u32 = 500;

/// A place in a colony's source that an ant can get to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target<'a> {
    /// A line of a file, counted from 1. The end of the file's path is enough. An ant gets there when it runs an
    /// instruction on the line, or the first instruction after a call on it.
    Line(&'a Path, usize),
    /// A role. A function's name stands for all its roles, so `follow` includes `follow(Soldier)`.
    Role(&'a str),
}

/// The first time that one ant gets to a [`Target`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Arrival {
    /// The ant.
    pub ant: AntId,
    /// The ant's colour.
    pub colour: Colour,
    /// The round of the ant's first instruction there.
    pub round: u32,
}

/// The error for a [`Target`] that neither colony has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NoSuchTarget(String);

/// An iterator over the ants that get to a [`Target`], in the order of their first arrivals. It plays the match only as
/// far as it must.
///
/// ```
/// use ant_core::{Options, Source, load};
/// use ant_sim::life::{Arrivals, Target};
///
/// let program = "fun rest() { loop { wait } }  while move {}; become rest()";
/// let colony = load(Source::new("runner.ant", program), &Options::default())?;
/// let world = "3\n1\n+ . #".parse()?;
/// let mut arrivals = Arrivals::new(&world, &colony, &colony, 1, Target::Role("rest"), 1..=100)?;
/// assert_eq!(arrivals.next().map(|first| (first.ant, first.round)), Some((0, 17)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Arrivals {
    game: Game,
    last_round: u32,
    watcher: ArrivalWatcher,
    /// How many of the watcher's arrivals have been returned.
    returned: usize,
}

/// What a target means for one colony.
#[derive(Debug)]
enum Trigger {
    Line(LineTriggers),
    /// Whether each state belongs to the role.
    Role(Vec<bool>),
}

#[derive(Debug)]
struct ArrivalWatcher {
    triggers: [Option<Trigger>; 2],
    first_round: u32,
    previous_steps: Vec<Option<Step>>,
    has_arrived: Vec<bool>,
    arrivals: Vec<Arrival>,
}

impl Arrivals {
    /// Searches some rounds of a match. An ant that is in a role when they begin has not just got there, and is not
    /// found until it takes the role again.
    ///
    /// # Errors
    ///
    /// Fails if neither colony has the role or the file, or if no ant could ever get to the line.
    pub fn new(
        world: &World,
        red: &Loaded,
        black: &Loaded,
        seed: u32,
        target: Target,
        rounds: RangeInclusive<u32>,
    ) -> Result<Self, NoSuchTarget> {
        let listings = [Listing(red), Listing(black)];
        let triggers = match target {
            Target::Line(path, line) => line_triggers(listings, path, line),
            Target::Role(name) => role_triggers(listings, name),
        };
        let triggers = triggers.map_err(NoSuchTarget)?;
        let (first_round, last_round) = rounds.into_inner();
        let mut game = Game::new(world, listings[0].brain(), listings[1].brain(), seed);
        // The watcher must see each ant's step before the first round, which may be a move and its rest earlier.
        game.run(first_round.min(last_round).saturating_sub(REST_ROUNDS + 2));
        let ants = game.ants().len();
        let watcher = ArrivalWatcher {
            triggers,
            first_round,
            previous_steps: vec![None; ants],
            has_arrived: vec![false; ants],
            arrivals: vec![],
        };
        Ok(Arrivals { game, last_round, watcher, returned: 0 })
    }
}

impl Iterator for Arrivals {
    type Item = Arrival;

    fn next(&mut self) -> Option<Arrival> {
        while self.returned == self.watcher.arrivals.len() && self.game.round() < self.last_round {
            self.game
                .run_observed(ROUNDS_PER_CHECK.min(self.last_round - self.game.round()), &mut self.watcher);
        }
        let arrival = *self.watcher.arrivals.get(self.returned)?;
        self.returned += 1;
        Some(arrival)
    }
}

impl Observer for ArrivalWatcher {
    fn stepped(&mut self, step: Step) {
        let Step { ant, colour, round, .. } = step;
        let previous = self.previous_steps[ant].replace(step);
        if self.has_arrived[ant] || round < self.first_round {
            return;
        }
        let arrives = match &self.triggers[colour as usize] {
            None => false,
            Some(Trigger::Line(triggers)) => triggers.include(step, previous),
            Some(Trigger::Role(is_in_role)) => {
                is_in_role[step.state as usize]
                    && !previous.is_some_and(|previous| is_in_role[previous.state as usize])
            }
        };
        if arrives {
            self.has_arrived[ant] = true;
            self.arrivals.push(Arrival { ant, colour, round });
        }
    }
}

/// Returns each colony's trigger for a line, or the reason why neither has one.
fn line_triggers(listings: [Listing; 2], path: &Path, line: usize) -> Result<[Option<Trigger>; 2], String> {
    let mut triggers = [None, None];
    let mut reachable_lines = None;
    for (colour, file) in find_file(listings, path)? {
        let listing = listings[colour];
        let lines = BreakpointLines::new(listing);
        triggers[colour] = lines.triggers_of((file, line)).cloned().map(Trigger::Line);
        reachable_lines.get_or_insert_with(|| lines.lines(file).collect::<Vec<_>>());
    }
    if triggers.iter().any(Option::is_some) {
        return Ok(triggers);
    }
    let path = path.display();
    let Some(reachable_lines) = reachable_lines else {
        let files = listings.into_iter().flat_map(|listing| {
            let own = (0..).zip(listing.sources().files()).filter(move |&(file, _)| listing.is_own(file));
            own.map(|(_, source)| source.name().to_owned())
        });
        return Err(format!("neither colony has a file {path}; their files are {}", listed(files)));
    };
    let mut message = format!("{path}:{line} has no instruction or call that an ant can reach");
    if let Some(nearest) = reachable_lines.into_iter().rev().min_by_key(|other| other.abs_diff(line)) {
        message += &format!("; the nearest line that has one is {nearest}");
    }
    Err(message)
}

/// Finds the file that `path` names, or else the one whose name ends with it. Returns each colony that has that file, with
/// the file's id there.
fn find_file(listings: [Listing; 2], path: &Path) -> Result<Vec<(usize, FileId)>, String> {
    let source = |&(colour, file): &(usize, FileId)| &listings[colour].sources()[file];
    let ids = |colour: usize| {
        (0..listings[colour].sources().files().len() as FileId).map(move |file| (colour, file))
    };
    let files = || ids(0).chain(ids(1));
    let identity = identify(path);
    let named: Vec<_> = files().filter(|file| source(file).identity() == Some(&identity)).collect();
    if !named.is_empty() {
        return Ok(named);
    }
    let fitting = files().filter(|file| Path::new(source(file).name()).ends_with(path));
    let (own, standard): (Vec<_>, Vec<_>) =
        fitting.partition(|&(colour, file)| listings[colour].is_own(file));
    if own.iter().any(|file| source(file).identity() != source(&own[0]).identity()) {
        let names = listed(own.iter().map(|file| source(file).name().to_owned()));
        return Err(format!("{} could be any of {names}; write more of its path", path.display()));
    }
    Ok(if own.is_empty() { standard } else { own })
}

/// Returns each colony's trigger for a role, or the reason why neither has one.
fn role_triggers(listings: [Listing; 2], wanted: &str) -> Result<[Option<Trigger>; 2], String> {
    let without_spaces = |name: &str| name.replace(' ', "");
    let is_wanted = |name: &String| {
        without_spaces(name) == without_spaces(wanted)
            || name.split_once('(').is_some_and(|(function, _)| function == wanted && !wanted.is_empty())
    };
    let role_maps = listings.map(Listing::roles);
    let triggers = [0, 1].map(|colour| {
        let roles = role_maps[colour].as_ref()?;
        let fits: Vec<bool> = roles.names.iter().map(is_wanted).collect();
        let is_in_role = listings[colour].states().map(|state| fits[roles.of(state)]);
        fits.contains(&true).then(|| Trigger::Role(is_in_role.collect()))
    });
    if triggers.iter().any(Option::is_some) {
        return Ok(triggers);
    }
    match listed(role_maps.into_iter().flatten().flat_map(|roles| roles.names)) {
        names if names.is_empty() => Err("a table with no labels has no roles".to_owned()),
        names => Err(format!("neither colony has a role `{wanted}`; their roles are {names}")),
    }
}

/// Joins the distinct names with commas.
fn listed(names: impl Iterator<Item = String>) -> String {
    Vec::from_iter(names.collect::<indexmap::IndexSet<_>>()).join(", ")
}
