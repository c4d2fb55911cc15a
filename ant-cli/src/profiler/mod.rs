//! A profile of states, summed by the lines and functions that they come from.

mod text;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use ant_core::StateId;
use ant_sim::{Behaviour, Colour, DIRECTIONS, Position, Profile, Score, Tile, Usage, World};
use serde::Serialize;
pub use text::{annotate, summarise};

use crate::brains::Colony;
use crate::listing::{Line, Listing};

/// All that is reported about one colony. Each list has its largest entries first.
#[derive(Serialize)]
pub struct Report {
    colony: String,
    #[serde(flatten)]
    score: Score,
    states: usize,
    /// The rounds that its ants lived, all together.
    rounds: u64,
    lines: Vec<LineUse>,
    functions: Vec<FunctionUse>,
    /// The user's lines on which nothing ran, in order.
    unreached: Vec<Place>,
    deaths: Vec<Deaths>,
    stuck: Vec<StuckAnts>,
}

/// A line of a file.
#[derive(Clone, Serialize)]
struct Place {
    file: String,
    line: usize,
    #[serde(skip)]
    text: String,
}

#[derive(Serialize)]
struct LineUse {
    /// None for the rounds spent standing still after the program's end.
    place: Option<Place>,
    rounds: u64,
    runs: u64,
    failures: u64,
}

/// The `own` figures leave out the functions that it calls.
#[derive(Default, Serialize)]
struct FunctionUse {
    /// None for the top level of the program.
    name: Option<String>,
    rounds: u64,
    own_rounds: u64,
    states: usize,
    own_states: usize,
}

/// The ants whose last instruction was on one line.
#[derive(Serialize)]
struct Deaths {
    #[serde(flatten)]
    site: Site,
    /// False for those that died before their first instruction, and so on no line.
    started: bool,
    ants: Vec<Sighting>,
}

/// The ants that are stuck in one way on one line.
#[derive(Serialize)]
struct StuckAnts {
    #[serde(flatten)]
    site: Site,
    behaviour: &'static str,
    ants: Vec<Sighting>,
}

/// A line, and the calls that led to it, outermost first.
#[derive(Serialize)]
struct Site {
    place: Option<Place>,
    calls: Vec<String>,
}

/// Where an ant died or got stuck, and when.
#[derive(Serialize)]
struct Sighting {
    ant: usize,
    round: u32,
    #[serde(flatten)]
    position: Position,
    /// The hill that the cell is on or beside.
    hill: Option<Colour>,
}

impl Sighting {
    fn new(ant: usize, round: u32, position: Position, world: &World) -> Self {
        let mut near = [position].into_iter().chain((0..DIRECTIONS).filter_map(|it| position.neighbour(it)));
        let hill =
            near.find_map(|it| if let Tile::Hill(colour) = world.tile(it) { Some(colour) } else { None });
        Sighting { ant, round, position, hill }
    }
}

impl Report {
    pub fn new(colony: &Colony, colour: Colour, profile: &Profile, world: &World) -> Self {
        let listing = Listing(&colony.loaded);
        let texts = listing.sources().files().iter().map(|it| it.text().split('\n').collect()).collect();
        let summer = Summer { listing, texts, usage: profile.usage(colour) };
        let by_line = summer.by_line();

        let lines = by_line.iter().filter(|(_, usage)| usage.runs > 0).map(|(line, usage)| {
            let Usage { rounds, runs, failures } = *usage;
            LineUse { place: line.map(|it| summer.place(it)), rounds, runs, failures }
        });
        let deaths = profile.deaths.iter().filter(|it| it.colour == colour);
        let deaths = deaths.map(|death| {
            let state = profile.last_state(death.ant);
            (state.is_some(), state, Sighting::new(death.ant, death.round, death.position, world))
        });
        let stuck = profile.stuck.iter().filter(|it| it.colour == colour);
        let stuck = stuck
            .map(|it| (it.behaviour, Some(it.state), Sighting::new(it.ant, it.since, it.position, world)));

        Report {
            colony: colony.name.to_string(),
            score: profile.outcome[colour],
            states: colony.loaded.brain.states().len(),
            rounds: summer.usage.iter().map(|it| it.rounds).sum(),
            lines: largest_first(lines, |it| it.rounds),
            functions: if listing.is_table() { vec![] } else { summer.functions() },
            unreached: summer.unreached(),
            deaths: summer.group(deaths, |started, site, ants| Deaths { site, started, ants }),
            stuck: summer.group(stuck, |it, site, ants| StuckAnts { site, behaviour: describe(it), ants }),
        }
    }
}

struct Summer<'a> {
    listing: Listing<'a>,
    /// The lines of each file.
    texts: Vec<Vec<&'a str>>,
    usage: &'a [Usage],
}

impl Summer<'_> {
    /// The line of a state's instruction, and then those of the calls that led to it.
    fn lines(&self, state: StateId) -> impl Iterator<Item = Line> + use<'_> {
        let sites = self.listing.calls(state).into_iter().filter_map(|call| call.site);
        self.listing.span(state).into_iter().chain(sites).map(|span| self.listing.line(span))
    }

    /// The line that a state is charged to. The library's work goes to the user's line that asked for it.
    fn line(&self, state: StateId) -> Option<Line> {
        self.listing.span(state)?;
        self.lines(state).min_by_key(|&(file, _)| !self.listing.is_own(file))
    }

    /// The user's lines that hold an instruction or a call, of which none ran.
    fn unreached(&self) -> Vec<Place> {
        let written = self.listing.instructions().iter().map(|&span| self.listing.line(span));
        let mut lines: BTreeSet<Line> =
            written.chain(self.listing.states().flat_map(|it| self.lines(it))).collect();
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

    /// The functions that a state is inside, outermost first, without those that the library calls.
    fn call_path(&self, state: StateId) -> Vec<String> {
        let calls = self.listing.calls(state).into_iter().rev();
        calls
            .filter(|it| it.site.is_none_or(|site| self.listing.is_own(site.file)))
            .map(|it| it.function)
            .collect()
    }

    fn place(&self, (file, line): Line) -> Place {
        let text = self.texts[file as usize][line - 1].trim_start().chars().take(200).collect();
        Place { file: self.listing.sources()[file].name().to_owned(), line, text }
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

    /// A merged state counts for every function that has a part in it.
    fn functions(&self) -> Vec<FunctionUse> {
        let mut sums = BTreeMap::<Option<String>, (FunctionUse, [BTreeSet<StateId>; 2])>::new();
        for (state, usage) in self.listing.states().zip(self.usage) {
            let calls: Vec<_> =
                self.listing.calls(state).into_iter().map(|it| Some(it.function)).chain([None]).collect();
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
        largest_first(functions, |it| it.rounds)
    }

    /// Gathers the ants that have the same key, line and calls.
    fn group<K: Ord, T>(
        &self,
        ants: impl Iterator<Item = (K, Option<StateId>, Sighting)>,
        entry: impl Fn(K, Site, Vec<Sighting>) -> T,
    ) -> Vec<T> {
        let mut groups = BTreeMap::<_, Vec<Sighting>>::new();
        for (key, state, ant) in ants {
            let (line, calls) =
                state.map(|state| (self.line(state), self.call_path(state))).unwrap_or_default();
            groups.entry((key, line, calls)).or_default().push(ant);
        }
        let site = |line: Option<Line>, calls| Site { place: line.map(|it| self.place(it)), calls };
        let groups = largest_first(groups.into_iter(), |(_, ants)| ants.len() as u64);
        groups.into_iter().map(|((key, line, calls), ants)| entry(key, site(line, calls), ants)).collect()
    }
}

fn describe(behaviour: Behaviour) -> &'static str {
    match behaviour {
        Behaviour::Blocked => "blocked",
        Behaviour::Circling => "circling",
        Behaviour::Standing => "standing",
    }
}

fn largest_first<T>(items: impl Iterator<Item = T>, size: impl Fn(&T) -> u64) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_by_key(|it| Reverse(size(it)));
    items
}
