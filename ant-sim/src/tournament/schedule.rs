//! Who plays whom, and where. A match is computed from its number, so the schedule is never stored.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use ant_core::{Brain, minimise};

use super::error::Error;
use super::fingerprint::Fingerprint;
use super::identity::{self, Identity, Member, MemberList};
use super::named_world::NamedWorld;
use super::ranking::{EntrantInfo, MatchKey};
use super::record::{FORMAT, Fingerprints, Labels, Record};
use crate::{DEFAULT_SEED, MATCH_ROUNDS, World, play};

/// A brain with a name: an entrant of a tournament, or an opponent in a comparison or in tuning. Clones share the brain.
///
/// Every function that takes entrants or opponents also takes a plain [`Brain`], or a name and a brain.
///
/// ```
/// use ant_sim::tournament::Entrant;
///
/// let spinner = ant_core::compile("loop { turn Left }")?;
/// let named = Entrant::from(("spinner", spinner.clone()));
/// assert_eq!(named.name(), "spinner");
/// assert!(named.plays_like(&Entrant::from(spinner)));
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug)]
pub struct Entrant(Member<EntrantBrain>);

#[derive(Clone, Debug)]
struct EntrantBrain {
    brain: Arc<Brain>,
    minimised: Fingerprint,
}

impl Entrant {
    /// Creates an entrant called `name`, which is usually a path. Its label is a short form of that name.
    pub fn new(name: impl Into<String>, brain: Brain) -> Self {
        let name = name.into();
        let brain = brain.with_comments([]);
        let identity = Identity::new(&name, Fingerprint::of_brain(&brain));
        let minimised = Fingerprint::of_brain(&minimise(&brain).brain);
        Entrant(Member { name, identity, content: EntrantBrain { brain: brain.into(), minimised } })
    }

    /// Sets the label, which identifies the entrant within a tournament. A result belongs to the entrant with
    /// the same label and table, wherever its file was at the time.
    pub fn labelled(mut self, label: impl Into<String>) -> Self {
        self.0.identity.label = label.into();
        self
    }

    /// Returns the entrant's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Returns the entrant's brain, without comments.
    pub fn brain(&self) -> &Brain {
        &self.0.content.brain
    }

    /// Returns whether two entrants have the same table after minimising, and so play exactly alike.
    pub fn plays_like(&self, other: &Entrant) -> bool {
        self.0.content.minimised == other.0.content.minimised
    }
}

/// Names the brain after the fingerprint of its table, so that different tables get different names.
impl From<Brain> for Entrant {
    fn from(brain: Brain) -> Self {
        Entrant::new(format!("brain-{}", Fingerprint::of_brain(&brain)), brain)
    }
}

impl<Name: Into<String>> From<(Name, Brain)> for Entrant {
    fn from((name, brain): (Name, Brain)) -> Self {
        Entrant::new(name, brain)
    }
}

/// Converts each item of a list to an [`Entrant`].
pub(crate) fn entrants(opponents: &[impl Clone + Into<Entrant>]) -> Vec<Entrant> {
    opponents.iter().cloned().map(Into::into).collect()
}

/// The worlds, seeds and length of a tournament's matches. Each pair plays once in each colour, on each world
/// with each seed.
#[derive(Clone, Debug)]
pub struct Conditions {
    /// The worlds.
    pub named_worlds: Vec<NamedWorld>,
    /// The seeds of the matches' random numbers.
    pub seeds: RangeInclusive<u32>,
    /// The length of a match.
    pub rounds: u32,
}

impl Conditions {
    /// Creates the conditions for full matches on these worlds, with the default seed.
    pub fn on(named_worlds: impl IntoIterator<Item = NamedWorld>) -> Self {
        let named_worlds = named_worlds.into_iter().collect();
        Conditions { named_worlds, seeds: DEFAULT_SEED..=DEFAULT_SEED, rounds: MATCH_ROUNDS }
    }
}

/// All the matches of a tournament. The order in which entrants and worlds are given makes no difference.
///
/// The [module's documentation](super) has an example.
#[derive(Clone, Debug)]
pub struct Tournament {
    entrants: MemberList<EntrantBrain>,
    /// The indices in `entrants` of red and black, for each pair that plays. The list is sorted.
    pairs: Vec<[usize; 2]>,
    /// The indices in `entrants` of those that get a rank.
    ranked: BTreeSet<usize>,
    named_worlds: MemberList<NamedWorld>,
    seeds: RangeInclusive<u32>,
    pub(super) rounds: u32,
    fingerprint: Fingerprint,
}

/// The world that a thread last played on, and its index.
pub(super) type LastWorld = Option<(u32, Arc<World>)>;

impl Tournament {
    /// Creates a tournament in which every entrant meets every other.
    ///
    /// # Errors
    ///
    /// Fails for the same reasons as [`against`](Self::against).
    pub fn round_robin(entrants: Vec<impl Into<Entrant>>, conditions: Conditions) -> Result<Self, Error> {
        let entrants: Vec<Entrant> = entrants.into_iter().map(Into::into).collect();
        Tournament::against(entrants.clone(), entrants, conditions)
    }

    /// Creates a tournament in which each entrant meets each member of the field but itself. The field is not
    /// ranked: its members are the [`opponents`](super::Standings::opponents) of the standings.
    ///
    /// An entrant that is in the field too meets all the other entrants. It counts as an opponent unless they
    /// also all meet each other.
    ///
    /// # Errors
    ///
    /// Fails if there is no pair of entrants, no world or no seed, if a world lacks a hill, if two different
    /// brains or worlds have the same name, or if the number of matches overflows a `u64`.
    pub fn against(
        entrants: Vec<impl Into<Entrant>>,
        field: Vec<impl Into<Entrant>>,
        conditions: Conditions,
    ) -> Result<Self, Error> {
        let entrants: Vec<Entrant> = entrants.into_iter().map(Into::into).collect();
        let field: Vec<Entrant> = field.into_iter().map(Into::into).collect();
        let Conditions { named_worlds, seeds, rounds } = conditions;
        named_worlds.iter().try_for_each(NamedWorld::check_hills)?;
        let all = MemberList::new(entrants.iter().chain(&field).map(|entrant| entrant.0.clone()))?;
        let named_worlds = MemberList::new(named_worlds.into_iter().map(|named_world| Member {
            name: named_world.name().to_owned(),
            identity: Identity::new(named_world.name(), named_world.fingerprint),
            content: named_world,
        }))?;

        let indices = |list: &[Entrant]| -> BTreeSet<usize> {
            list.iter().filter_map(|entrant| all.named(entrant.name())).collect()
        };
        let entrants = indices(&entrants);
        let field = indices(&field);
        let meetings = entrants.iter().flat_map(|&a| field.iter().flat_map(move |&b| [[a, b], [b, a]]));
        let pairs: BTreeSet<_> = meetings.filter(|[a, b]| a != b).collect();
        let pairs: Vec<_> = pairs.into_iter().collect();
        if pairs.is_empty() {
            return Err(Error::Setup("a tournament needs at least two entrants".into()));
        }
        let ranked = ranked(entrants, &field);
        let size = [named_worlds.members.len() as u64, count(&seeds)];
        match size.into_iter().try_fold(pairs.len() as u64, u64::checked_mul) {
            Some(0) => Err(Error::Setup("a tournament needs at least one world and one seed".into())),
            None => Err(Error::Setup("the tournament has too many matches to count".into())),
            Some(_) => {
                let meetings = pairs.iter().copied();
                let fingerprint = identity::of_tournament(
                    all.identities(),
                    meetings,
                    named_worlds.identities(),
                    &seeds,
                    rounds,
                    identity::Accents::Composed,
                );
                Ok(Tournament { entrants: all, pairs, ranked, named_worlds, seeds, rounds, fingerprint })
            }
        }
    }

    /// Returns how many matches the tournament has.
    pub fn matches(&self) -> u64 {
        self.named_worlds.members.len() as u64 * count(&self.seeds) * self.pairs.len() as u64
    }

    /// Returns match number `index`. Matches are numbered by world, then by seed, then by pair.
    pub(super) fn match_key(&self, index: u64) -> MatchKey {
        let pairs = self.pairs.len() as u64;
        let seeds = count(&self.seeds);
        MatchKey {
            sides: self.pairs[(index % pairs) as usize].map(|entrant| entrant as u32),
            world: (index / pairs / seeds) as u32,
            seed: self.seeds.start() + (index / pairs % seeds) as u32,
        }
    }

    pub(super) fn play_match(
        &self,
        match_key: MatchKey,
        last_world: &mut LastWorld,
    ) -> Result<Record, Error> {
        let MatchKey { sides, world: at, seed } = match_key;
        let [red, black] = sides.map(|side| &*self.entrants.members[side as usize].content.brain);
        let (_, world) = match last_world {
            Some(last) if last.0 == at => last,
            _ => last_world.insert((at, self.named_worlds.members[at as usize].content.world()?)),
        };
        let outcome = play(world, red, black, seed, self.rounds);
        let scores = [outcome.red, outcome.black].map(|score| [score.food, score.alive, score.kills]);
        Ok(self.record(match_key, scores))
    }

    /// Rewrites another tournament's result as a result of this tournament.
    pub(super) fn import_record(&self, match_key: MatchKey, record: &Record) -> Record {
        let red = [record.red_food, record.red_alive, record.red_kills];
        self.record(match_key, [red, [record.black_food, record.black_alive, record.black_kills]])
    }

    /// Builds a match's record. `scores` has the food, the living ants and the kills of red and of black.
    fn record(&self, match_key: MatchKey, scores: [[u32; 3]; 2]) -> Record {
        let [[red_food, red_alive, red_kills], [black_food, black_alive, black_kills]] = scores;
        let [red, black] = match_key.sides.map(|side| &self.entrants.members[side as usize]);
        let world = &self.named_worlds.members[match_key.world as usize];
        Record {
            format: FORMAT,
            red: red.name.clone(),
            black: black.name.clone(),
            world: world.name.clone(),
            seed: match_key.seed,
            rounds: self.rounds,
            red_food,
            black_food,
            red_alive,
            black_alive,
            red_kills,
            black_kills,
            matches: self.matches(),
            fingerprints: Fingerprints {
                red: red.identity.fingerprint,
                black: black.identity.fingerprint,
                world: world.identity.fingerprint,
                tournament: self.fingerprint,
                minimised: Some([red.content.minimised, black.content.minimised]),
            },
            labels: Some(Labels {
                red: red.identity.label.clone(),
                black: black.identity.label.clone(),
                world: world.identity.label.clone(),
            }),
            opponents: match_key.sides.map(|side| !self.ranked.contains(&(side as usize))),
        }
    }

    /// Returns the number of the match that a result belongs to, or a message that says why there is none.
    pub(super) fn find(&self, record: &Record) -> Result<u64, String> {
        let [red, black, world] = record.identities();
        let pair = [self.entrants.find(red.0, &red.1)?, self.entrants.find(black.0, &black.1)?];
        let seeds = &self.seeds;
        let rounds = self.rounds;
        if !seeds.contains(&record.seed) {
            return Err(format!("this match has seed {}, which the tournament does not use", record.seed));
        }
        if record.rounds != rounds {
            return Err(format!("this match has {} rounds, and the tournament has {rounds}", record.rounds));
        }
        let named_world = self.named_worlds.find(world.0, &world.1)?;
        let pair = self.pairs.binary_search(&pair);
        let pair =
            pair.map_err(|_| format!("{} does not meet {} in this tournament", record.red, record.black))?;
        let round = named_world as u64 * count(seeds) + u64::from(record.seed - seeds.start());
        Ok(round * self.pairs.len() as u64 + pair as u64)
    }

    /// Returns the entrants and the worlds' names, in the order in which a [`MatchKey`] numbers them.
    pub(super) fn participants(&self) -> (Vec<EntrantInfo<'_>>, Vec<&str>) {
        let entrants = self.entrants.members.iter().enumerate().map(|(place, member)| EntrantInfo {
            name: &member.name,
            label: &member.identity.label,
            minimised: member.content.minimised,
            is_opponent: !self.ranked.contains(&place),
        });
        (entrants.collect(), self.named_worlds.members.iter().map(|member| &*member.name).collect())
    }
}

/// Returns the entrants that play the same matches as each other.
fn ranked(entrants: BTreeSet<usize>, field: &BTreeSet<usize>) -> BTreeSet<usize> {
    let outside_the_field = &entrants - field;
    // Two entrants outside the field do not meet, though an entrant inside it meets both.
    if outside_the_field.len() > 1 { outside_the_field } else { entrants }
}

fn count(seeds: &RangeInclusive<u32>) -> u64 {
    (u64::from(*seeds.end()) + 1).saturating_sub(u64::from(*seeds.start()))
}
