//! A [`Profile`] of states, summed by the lines and functions that they come from.

use std::collections::BTreeMap;

use ant_core::StateId;
use serde::Serialize;

use super::attribution::{Attribution, largest_first};
use super::listing::Listing;
use super::profile::{Behaviour, Profile};
use crate::{AntId, Colour, DIRECTIONS, Position, Score, Tile, World};

/// One colony's profile, by line and by function. Each list has its largest entries first.
///
/// ```
/// use ant_core::{Options, Source, load};
/// use ant_sim::debug::report::ProfileReport;
/// use ant_sim::debug::{Listing, Profile};
/// use ant_sim::{Colour, World};
///
/// let colony = load(Source::new("spinner.ant", "loop { turn Left }"), &Options::default())?;
/// let listing = Listing(&colony);
/// let world: World = "1\n1\n+".parse()?;
/// let profile = Profile::record(&world, listing.brain(), listing.brain(), 1, 100);
/// let report = ProfileReport::new(listing, Colour::Red, &profile, &world);
/// assert_eq!(report.lines[0].rounds, 100);
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ProfileReport {
    /// The colony's final score.
    #[serde(flatten)]
    pub score: Score,
    /// The number of states in the colony's finished table.
    pub states: usize,
    /// The rounds that the colony's ants lived, added up.
    pub rounds: u64,
    /// The lines that ran. Time in the standard library is charged to the user's line that called it.
    pub lines: Vec<LineUse>,
    /// The program's functions. A table has none.
    pub functions: Vec<FunctionUse>,
    /// The table's labels, each with the instructions under it. A program has none.
    pub labels: Vec<FunctionUse>,
    /// How often ants passed from one role to another.
    pub role_changes: Vec<RoleChange>,
    /// The user's lines on which nothing ran, in order.
    pub unreached: Vec<FileLine>,
    /// The colony's dead ants, grouped by line.
    pub deaths: Vec<LineDeaths>,
    /// The colony's stuck ants, grouped by line.
    pub stuck: Vec<StuckAnts>,
}

/// The name under which earlier manuals list [`ProfileReport`].
#[doc(hidden)]
pub type Report = ProfileReport;

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FileLine {
    /// The file's name.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The start of the line's text.
    #[serde(skip)]
    pub text: String,
}

/// What the ants did on one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LineUse {
    /// The line, or `None` for the rounds spent standing still after the program's end.
    pub place: Option<FileLine>,
    /// The rounds that the line's instructions took, including the rest after a move.
    pub rounds: u64,
    /// How many times those instructions ran.
    pub runs: u64,
    /// How many of those runs failed.
    pub failures: u64,
    /// How many times ants made a call on the line, or a `become`.
    pub calls: u64,
}

/// How often ants passed from one role to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RoleChange {
    /// The role that the ants left.
    pub from: String,
    /// The role that they took.
    pub to: String,
    /// How many times that happened.
    pub count: u64,
}

/// What one function, or one label of a table, costs. A merged state counts for every function that has a part in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FunctionUse {
    /// The function's name, or `None` for the top level of the program.
    pub name: Option<String>,
    /// The rounds spent inside the function, including the functions that it calls.
    pub rounds: u64,
    /// The rounds spent on the function's own instructions.
    pub own_rounds: u64,
    /// The states of the finished table that are inside the function, including the functions that it calls.
    pub states: usize,
    /// The states of the finished table that run the function's own instructions.
    pub own_states: usize,
}

/// The ants that died with their last instruction on one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LineDeaths {
    /// The line.
    #[serde(flatten)]
    pub site: CallPath,
    /// Whether the ants had started. This is false for ants that died before their first instruction, and so
    /// have no line.
    pub started: bool,
    /// The ants.
    pub ants: Vec<AntLocation>,
}

/// The ants that are stuck in one way on one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StuckAnts {
    /// The line.
    #[serde(flatten)]
    pub site: CallPath,
    /// The way in which the ants are stuck.
    pub behaviour: Behaviour,
    /// The ants.
    pub ants: Vec<AntLocation>,
}

/// A line, and the calls that led to it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CallPath {
    /// The line, or `None` after the program's end.
    pub place: Option<FileLine>,
    /// The functions, outermost first, without those that the standard library calls. For a table, the label.
    pub calls: Vec<String>,
}

/// Where an ant died or got stuck, and when.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct AntLocation {
    /// The ant.
    pub ant: AntId,
    /// The round.
    pub round: u32,
    /// The cell.
    #[serde(flatten)]
    pub position: Position,
    /// The hill that the cell is on or beside.
    pub hill: Option<Colour>,
    /// Whether the cell is on that hill, and not only beside it.
    pub on_hill: bool,
}

impl AntLocation {
    fn new(ant: usize, round: u32, position: Position, world: &World) -> Self {
        let neighbours = (0..DIRECTIONS).filter_map(|direction| position.neighbour(direction));
        let hill = [position].into_iter().chain(neighbours).find_map(|cell| match world.tile(cell) {
            Tile::Hill(colour) => Some(colour),
            _ => None,
        });
        AntLocation { ant, round, position, hill, on_hill: matches!(world.tile(position), Tile::Hill(_)) }
    }
}

impl ProfileReport {
    /// Sums a profile in which `colour` played the [`brain`](Listing::brain) of `listing`.
    ///
    /// # Panics
    ///
    /// Panics if the colour played a brain with another number of states.
    #[track_caller]
    pub fn new(listing: Listing, colour: Colour, profile: &Profile, world: &World) -> Self {
        let states = listing.brain().states().len();
        assert_eq!(profile.usage(colour).len(), states, "{colour} must play its listing's brain");
        let attribution = Attribution::new(listing, profile.usage(colour), profile.starts[colour as usize]);
        let deaths = profile.deaths.iter().filter(|death| death.colour == colour);
        let deaths = deaths.map(|death| {
            let state = profile.last_state(death.ant);
            (state.is_some(), state, AntLocation::new(death.ant, death.round, death.position, world))
        });
        let stuck = profile.stuck.iter().filter(|stuck| stuck.colour == colour);
        let stuck = stuck.map(|stuck| {
            (
                stuck.behaviour,
                Some(stuck.state),
                AntLocation::new(stuck.ant, stuck.since, stuck.position, world),
            )
        });

        ProfileReport {
            score: profile.outcome[colour],
            states: listing.0.brain.states().len(),
            rounds: attribution.rounds(),
            lines: attribution.lines(),
            functions: attribution.functions(),
            role_changes: listing.roles().map(|roles| attribution.role_changes(&roles)).unwrap_or_default(),
            labels: attribution.labels(),
            unreached: attribution.unreached(),
            deaths: group(&attribution, deaths, |started, site, ants| LineDeaths { site, started, ants }),
            stuck: group(&attribution, stuck, |behaviour, site, ants| StuckAnts { site, behaviour, ants }),
        }
    }
}

/// Groups the ants that have the same key, line and calls, largest group first.
fn group<K: Ord, T>(
    attribution: &Attribution,
    ants: impl Iterator<Item = (K, Option<StateId>, AntLocation)>,
    entry: impl Fn(K, CallPath, Vec<AntLocation>) -> T,
) -> Vec<T> {
    let mut groups = BTreeMap::<_, Vec<AntLocation>>::new();
    for (key, state, ant) in ants {
        groups.entry((key, attribution.site(state))).or_default().push(ant);
    }
    let groups = largest_first(groups.into_iter(), |(_, ants)| ants.len() as u64);
    groups.into_iter().map(|((key, site), ants)| entry(key, attribution.call_path(site), ants)).collect()
}
