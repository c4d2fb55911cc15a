//! The verdict on two files, in their own lines, with the evidence of real matches.

use ant_core::{Brain, Loaded, Op, Span, StateId};
use serde::Serialize;

use super::decide::{EquivVerdict, Equivalence, equiv};
use super::path::{Activity, PathStep, Visit};
use super::witness::Witness;
use crate::debug::Listing;
use crate::{BUILT_IN_WORLD_SEED, Colour, DEFAULT_SEED, Game, MATCH_ROUNDS, Profile, World, WorldKind};

/// The matches that an [`EquivReport`] plays. They never change the verdict.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EquivSettings {
    /// The world of every match. By default the first match is on the built-in world, and the later ones are on the
    /// worlds that are generated from 1, 2 and so on.
    pub world: Option<World>,
    /// The kinds of the worlds that are generated if there is no `world`. They take turns, and each starts from the seed
    /// of the built-in world. Empty means contest worlds.
    pub kinds: Vec<WorldKind>,
    /// The brain that plays black. By default each brain plays itself.
    pub opponent: Option<Brain>,
    /// The seed of the first match. Each later match takes the next seed.
    pub seed: u32,
    /// The length of a match.
    pub rounds: u32,
    /// The most matches to search for an ant that comes to a difference.
    pub matches: u32,
}

impl Default for EquivSettings {
    fn default() -> Self {
        EquivSettings {
            world: None,
            kinds: Vec::new(),
            opponent: None,
            seed: DEFAULT_SEED,
            rounds: MATCH_ROUNDS,
            matches: 10,
        }
    }
}

impl EquivSettings {
    /// Returns the kind and the seed of the world of the match with this `index`, unless that is the settings' world or
    /// the built-in one.
    fn generated_world(&self, index: u32) -> Option<(WorldKind, u64)> {
        let (kind, number) = WorldKind::in_turn(&self.kinds, index.into());
        let is_built_in = kind == WorldKind::Contest && number == 0;
        let seed = if number == 0 { BUILT_IN_WORLD_SEED } else { number };
        (self.world.is_none() && !is_built_in).then_some((kind, seed))
    }

    fn world_of(&self, index: u32) -> World {
        match self.generated_world(index) {
            Some((kind, seed)) => kind.generate(seed),
            None => self.world.clone().unwrap_or_else(World::built_in),
        }
    }
}

/// What `antsc equiv` prints. It displays as text, and serialises as that command's JSON.
///
/// ```
/// use ant_core::{Options, Source, load};
/// use ant_sim::equiv::{EquivReport, EquivSettings};
///
/// let old = load(Source::new("old.ant", "move;\nturn Left"), &Options::default())?;
/// let new = load(Source::new("new.ant", "move;\n\nturn Right"), &Options::default())?;
/// let report = EquivReport::new([("old", &old), ("new", &new)], &EquivSettings::default());
/// let difference = report.path.last().unwrap();
/// assert_eq!((difference.a.line, difference.b.line), (2, 3));
/// assert!(report.to_string().starts_with("different"));
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EquivReport {
    /// How alike the two brains are.
    pub verdict: EquivVerdict,
    /// The names of the two brains.
    pub names: [String; 2],
    /// For `Timing`, the rounds that each brain loses in a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle_rounds: Option<[IdleRounds; 2]>,
    /// For `Different`, [the path to the difference](Equivalence::path).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<PathStep<VisitedLine>>,
    /// For `Different`, a match in which an ant comes to a difference, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub real_match: Option<RealMatch>,
    /// How many matches were played.
    pub matches: u32,
}

/// The rounds that the red ants of one match lose to idle instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct IdleRounds {
    /// The idle rounds of all the ants together. Those of an ant that has stopped for good do not count.
    pub idle: u64,
    /// The rounds that those ants lived, including their rests.
    pub total: u64,
}

/// A match of the first brain, as red, in which an ant comes to a difference.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RealMatch {
    /// The seed from which the world was generated. `None` stands for the settings' world, or else the built-in one.
    pub generated_world: Option<u64>,
    /// The kind of that generated world.
    pub kind: Option<WorldKind>,
    /// The seed of the match.
    pub seed: u32,
    /// The ant, and the difference. That may be another one than the path's.
    #[serde(flatten)]
    pub witness: Witness<VisitedLine>,
}

/// A [`Visit`] in terms of a brain's file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct VisitedLine {
    /// The name of the file.
    pub file: String,
    /// The instruction's line, from 1. Inside the standard library, this is the user's line that called it. For a
    /// program that has ended, it is the last line.
    pub line: usize,
    /// The label that a table's instruction is under, or the function that a program's is in.
    pub label: Option<String>,
    /// The line that a table's comment names as the instruction's source, as in `strategy.fml:12`.
    pub source: Option<String>,
    /// The instruction, with the values of its operands: `sense Ahead Marker 2`.
    pub instruction: String,
    /// What the brain does there.
    pub activity: Activity,
}

impl EquivReport {
    /// Compares two named brains. Unless they are the same, this plays up to [`EquivSettings::matches`] matches, or two
    /// for `Timing`.
    pub fn new(brains: [(&str, &Loaded); 2], settings: &EquivSettings) -> Self {
        let listings = brains.map(|(_, loaded)| Listing(loaded));
        let found = equiv(listings[0].brain(), listings[1].brain());
        let in_lines = |step: &PathStep| PathStep {
            a: VisitedLine::new(listings[0], step.a),
            b: VisitedLine::new(listings[1], step.b),
            success: step.success,
        };
        let mut report = EquivReport {
            verdict: found.verdict(),
            names: brains.map(|(name, _)| name.to_owned()),
            idle_rounds: None,
            path: found.path().iter().map(in_lines).collect(),
            real_match: None,
            matches: 0,
        };
        match report.verdict {
            EquivVerdict::Same => {}
            EquivVerdict::Timing => {
                report.idle_rounds =
                    Some([0, 1].map(|side| idle_rounds(&found, side, listings[side], settings)));
                report.matches = 2;
            }
            EquivVerdict::Different => {
                while report.real_match.is_none() && report.matches < settings.matches {
                    report.real_match = search_match(&found, listings, settings, report.matches);
                    report.matches += 1;
                }
            }
        }
        report
    }
}

fn idle_rounds(
    found: &Equivalence,
    side: usize,
    listing: Listing<'_>,
    settings: &EquivSettings,
) -> IdleRounds {
    let world = settings.world_of(0);
    let red = listing.brain();
    let black = settings.opponent.as_ref().unwrap_or(red);
    let profile = Profile::record(&world, red, black, settings.seed, settings.rounds);
    let usage = profile.usage(Colour::Red);
    let delays = listing.states().filter(|&state| found.is_delay(side, state));
    IdleRounds {
        idle: delays.map(|state| usage[state as usize].runs).sum(),
        total: usage.iter().map(|usage| usage.rounds).sum(),
    }
}

/// Searches the match with this `index`, from 0, for an ant that comes to a difference.
fn search_match(
    found: &Equivalence,
    listings: [Listing<'_>; 2],
    settings: &EquivSettings,
    index: u32,
) -> Option<RealMatch> {
    let world = settings.world_of(index);
    let seed = settings.seed.wrapping_add(index);
    let red = listings[0].brain();
    let (black, colours) = match &settings.opponent {
        Some(opponent) => (opponent, &[Colour::Red][..]),
        None => (red, &Colour::ALL[..]),
    };
    let Witness { ant, round, a, b } =
        found.witness(Game::new(&world, red, black, seed), colours, settings.rounds)?;
    let a = VisitedLine::new(listings[0], a);
    let b = VisitedLine::new(listings[1], b);
    let (kind, generated_world) = settings.generated_world(index).unzip();
    Some(RealMatch { generated_world, kind, seed, witness: Witness { ant, round, a, b } })
}

impl VisitedLine {
    fn new(listing: Listing<'_>, Visit { state, activity }: Visit) -> Self {
        let file_and_line =
            |span: Span| (listing.sources()[span.file].name().to_owned(), listing.line(span).1);
        let (span, label) = match listing.table_span(state) {
            Some(span) => (span, listing.label(state).map(str::to_owned)),
            None => place_in_program(listing, state),
        };
        let source = listing.span(state).filter(|&source| listing.is_table() && source != span);
        let source = source.map(file_and_line).map(|(file, line)| format!("{file}:{line}"));
        let (file, line) = file_and_line(span);
        let instruction = listing.brain().states()[state as usize];
        let is_wait = !listing.is_table() && instruction.op == Op::WAIT && instruction.yes == instruction.no;
        let instruction = if is_wait { "wait".to_owned() } else { instruction.op.to_string() };
        VisitedLine { file, line, label, source, instruction, activity }
    }
}

/// Returns the innermost place of a state that is in the user's own files, and the function there.
fn place_in_program(listing: Listing<'_>, state: StateId) -> (Span, Option<String>) {
    let frames = listing.stack(state).into_iter();
    let places: Vec<_> = frames.filter_map(|frame| Some((frame.span?, frame.function))).collect();
    let own = places.iter().find(|(span, _)| listing.is_own(span.file));
    own.or(places.first()).cloned().unwrap_or_else(|| {
        let end = listing.sources()[0].text().trim_end().len() as u32;
        (Span { file: 0, start: end, end }, None)
    })
}
