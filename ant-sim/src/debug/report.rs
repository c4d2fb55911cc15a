//! A [`Profile`] of states, summed by the lines and functions that they come from.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ant_core::StateId;
use serde::Serialize;

use super::listing::{Line, Listing};
use super::profile::{Behaviour, Profile, Usage};
use crate::{AntId, Colour, DIRECTIONS, Position, Score, Tile, World};

/// How many characters of a line a [`FileLine`] keeps.
const QUOTED_CHARACTERS: usize = 200;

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
}

impl AntLocation {
    fn new(ant: usize, round: u32, position: Position, world: &World) -> Self {
        let neighbours = (0..DIRECTIONS).filter_map(|direction| position.neighbour(direction));
        let hill = [position].into_iter().chain(neighbours).find_map(|cell| match world.tile(cell) {
            Tile::Hill(colour) => Some(colour),
            _ => None,
        });
        AntLocation { ant, round, position, hill }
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
        let texts = listing.sources().files().iter().map(|file| file.text().split('\n').collect()).collect();
        let attribution = Attribution { listing, texts, usage: profile.usage(colour) };
        let by_line = attribution.by_line();

        let lines = by_line.iter().filter(|(_, usage)| usage.runs > 0).map(|(line, usage)| {
            let Usage { rounds, runs, failures } = *usage;
            LineUse { place: line.map(|line| attribution.place(line)), rounds, runs, failures }
        });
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
            rounds: attribution.usage.iter().map(|usage| usage.rounds).sum(),
            lines: largest_first(lines, |line| line.rounds),
            functions: if listing.is_table() { vec![] } else { attribution.functions() },
            labels: attribution.labels(),
            unreached: attribution.unreached(),
            deaths: attribution.group(deaths, |started, site, ants| LineDeaths { site, started, ants }),
            stuck: attribution.group(stuck, |behaviour, site, ants| StuckAnts { site, behaviour, ants }),
        }
    }
}

/// Charges each state's usage to its line and its functions.
struct Attribution<'a> {
    listing: Listing<'a>,
    /// The lines of each file.
    texts: Vec<Vec<&'a str>>,
    usage: &'a [Usage],
}

impl Attribution<'_> {
    /// Returns the line of a state's instruction, and then the lines of the calls that led to it, or its line in the
    /// table.
    fn lines(&self, state: StateId) -> impl Iterator<Item = Line> + use<'_> {
        let sites = self.listing.calls(state).into_iter().filter_map(|call| call.site);
        let spans = self.listing.span(state).into_iter().chain(sites).chain(self.listing.table_span(state));
        spans.map(|span| self.listing.line(span))
    }

    /// Returns the line that a state is charged to, which is the innermost one in the user's own files.
    fn line(&self, state: StateId) -> Option<Line> {
        self.listing.span(state)?;
        self.lines(state).min_by_key(|&(file, _)| !self.listing.is_own(file))
    }

    /// Returns the user's lines that hold an instruction or a call, none of which ran.
    fn unreached(&self) -> Vec<FileLine> {
        let written = self.listing.instructions().iter().map(|&span| self.listing.line(span));
        let mut lines: BTreeSet<Line> =
            written.chain(self.listing.states().flat_map(|state| self.lines(state))).collect();
        let ran = self.listing.states().filter(|&state| self.usage[state as usize].runs > 0);
        for line in ran.flat_map(|state| self.lines(state)) {
            lines.remove(&line);
        }
        lines
            .into_iter()
            .filter(|&(file, _)| self.listing.is_own(file))
            .map(|line| self.place(line))
            .collect()
    }

    /// Returns the functions that a state is inside, outermost first, without those that the library calls. For a
    /// table, this is the state's label.
    fn call_path(&self, state: StateId) -> Vec<String> {
        let calls = self.listing.calls(state).into_iter().rev();
        calls
            .filter(|call| call.site.is_none_or(|site| self.listing.is_own(site.file)))
            .map(|call| call.function)
            .chain(self.listing.label(state).map(str::to_owned))
            .collect()
    }

    fn place(&self, (file, line): Line) -> FileLine {
        let text = self.texts[file as usize][line - 1].trim_start().chars().take(QUOTED_CHARACTERS).collect();
        FileLine { file: self.listing.sources()[file].name().to_owned(), line, text }
    }

    fn by_line(&self) -> BTreeMap<Option<Line>, Usage> {
        let mut sums = BTreeMap::<_, Usage>::new();
        for (state, usage) in self.listing.states().zip(self.usage) {
            let sum = sums.entry(self.line(state)).or_default();
            sum.rounds += usage.rounds;
            sum.runs += usage.runs;
            sum.failures += usage.failures;
        }
        sums
    }

    fn functions(&self) -> Vec<FunctionUse> {
        let mut sums = BTreeMap::<Option<String>, (FunctionUse, [BTreeSet<StateId>; 2])>::new();
        for (state, usage) in self.listing.states().zip(self.usage) {
            let calls: Vec<_> =
                self.listing.calls(state).into_iter().map(|call| Some(call.function)).chain([None]).collect();
            // A recursive function is on the stack several times, but counts once.
            for name in BTreeSet::from_iter(&calls) {
                let (sum, [states, own_states]) = sums.entry(name.clone()).or_default();
                sum.rounds += usage.rounds;
                states.insert(self.listing.merged(state));
                if *name == calls[0] {
                    sum.own_rounds += usage.rounds;
                    own_states.insert(self.listing.merged(state));
                }
            }
        }
        let functions = sums.into_iter().map(|(name, (sum, [states, own_states]))| FunctionUse {
            name,
            states: states.len(),
            own_states: own_states.len(),
            ..sum
        });
        largest_first(functions, |function| function.rounds)
    }

    fn labels(&self) -> Vec<FunctionUse> {
        let mut sums = BTreeMap::<&str, (u64, usize)>::new();
        for (state, usage) in self.listing.states().zip(self.usage) {
            if let Some(label) = self.listing.label(state) {
                let (rounds, states) = sums.entry(label).or_default();
                *rounds += usage.rounds;
                *states += 1;
            }
        }
        let labels = sums.into_iter().map(|(label, (rounds, states))| FunctionUse {
            name: Some(label.to_owned()),
            rounds,
            own_rounds: rounds,
            states,
            own_states: states,
        });
        largest_first(labels, |label| label.rounds)
    }

    /// Groups the ants that have the same key, line and calls, largest group first.
    fn group<K: Ord, T>(
        &self,
        ants: impl Iterator<Item = (K, Option<StateId>, AntLocation)>,
        entry: impl Fn(K, CallPath, Vec<AntLocation>) -> T,
    ) -> Vec<T> {
        let mut groups = BTreeMap::<_, Vec<AntLocation>>::new();
        for (key, state, ant) in ants {
            let (line, calls) =
                state.map(|state| (self.line(state), self.call_path(state))).unwrap_or_default();
            groups.entry((key, line, calls)).or_default().push(ant);
        }
        let site = |line: Option<Line>, calls| CallPath { place: line.map(|line| self.place(line)), calls };
        let groups = largest_first(groups.into_iter(), |(_, ants)| ants.len() as u64);
        groups.into_iter().map(|((key, line, calls), ants)| entry(key, site(line, calls), ants)).collect()
    }
}

fn largest_first<T>(items: impl Iterator<Item = T>, size: impl Fn(&T) -> u64) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_by_key(|item| Reverse(size(item)));
    items
}
