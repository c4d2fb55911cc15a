//! A recorded match, in which any round can be reached quickly.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ant_core::{REST_ROUNDS, StateId};

use crate::{AntId, Death, Game, Move, Observer, Outcome, Position, Step};

/// The most checkpoints that a replay keeps. A seek plays at most the rounds between two of them.
const CHECKPOINTS: u32 = 200;

/// The most cells in all the checkpoints together, so that a large world keeps fewer of them.
const CHECKPOINT_CELLS: usize = 8_000_000;

/// The most moves that a replay keeps. Where a match could have more, a path is played again when asked for.
const MAX_MOVES: u64 = 4_000_000;

/// How many times in a match the score is noted.
const SCORES: u32 = 3 * CHECKPOINTS;

/// The most rounds between two reports of progress.
const PROGRESS_ROUNDS: u32 = 10_000;

/// A seek that plays more rounds than this caches a game, so that the next seek nearby is quick.
const CACHE_ROUNDS: u32 = 1000;

/// How many games are cached: enough for a round, and for an ant's history and path before that round.
const CACHED_GAMES: usize = 4;

/// How many rounds a search looks through at first.
const SEARCH_ROUNDS: u32 = 32;

/// A match that has been played once, with a checkpoint saved every so many rounds.
///
/// ```
/// use ant_sim::{Replay, Scenario};
///
/// let start = Scenario::new("r0 . . .").red("Move 0 0").run(0);
/// let replay = Replay::record(start.game().clone(), 100);
/// assert_eq!(replay.seek(100).ant(0).position.x, 3);
/// assert_eq!(replay.seek(16).ant(0).position.x, 2);
/// ```
#[derive(Clone, Debug)]
pub struct Replay {
    checkpoints: Vec<Game>,
    /// The games that long seeks have cached. The most recently used is at the back.
    seek_cache: Arc<Mutex<VecDeque<Game>>>,
    scores: Vec<(u32, Outcome)>,
    log: EventLog,
    last: u32,
}

impl Replay {
    /// Plays `game` as far as round `last`.
    pub fn record(game: Game, last: u32) -> Self {
        let ControlFlow::Continue(replay) =
            Replay::record_observed(game, last, &mut (), |_| ControlFlow::<Infallible>::Continue(()));
        replay
    }

    /// Plays `game` as far as round `last`, while an observer watches. `progress` is called with the round
    /// every so often, and can end the recording by returning `Break`.
    pub fn record_observed<B>(
        mut game: Game,
        last: u32,
        observer: &mut impl Observer,
        mut progress: impl FnMut(u32) -> ControlFlow<B>,
    ) -> ControlFlow<B, Self> {
        let last = last.max(game.round());
        let stride = (last - game.round()).div_ceil(SCORES);
        let checkpoints = (CHECKPOINT_CELLS / game.world().tiles().len()).clamp(1, CHECKPOINTS as usize);
        let scores_per_checkpoint = (SCORES as usize).div_ceil(checkpoints);
        let ants = game.ants().len();
        let most_moves = ants as u64 * u64::from((last - game.round()).div_ceil(REST_ROUNDS + 1));
        let kept = if most_moves <= MAX_MOVES { ants } else { 0 };
        let log = EventLog { deaths: vec![], departures: vec![vec![]; kept] };
        let mut replay =
            Replay { checkpoints: vec![], seek_cache: Arc::default(), scores: vec![], log, last };
        let subscription = game.subscribe(&(&mut replay.log, &mut *observer));
        loop {
            if replay.scores.len().is_multiple_of(scores_per_checkpoint) {
                replay.checkpoints.push(game.clone());
            }
            replay.scores.push((game.round(), game.outcome()));
            if game.round() == last {
                return ControlFlow::Continue(replay);
            }
            let next = last.min(game.round().saturating_add(stride));
            while game.round() < next {
                let rounds = PROGRESS_ROUNDS.min(next - game.round());
                game.run_subscribed(rounds, &mut (&mut replay.log, &mut *observer), &subscription);
                progress(game.round())?;
            }
        }
    }

    /// Returns the number of the last round.
    pub fn rounds(&self) -> u32 {
        self.last
    }

    /// Returns the score at some hundreds of evenly spaced rounds, including the first and the last.
    pub fn scores(&self) -> &[(u32, Outcome)] {
        &self.scores
    }

    /// Returns every death, in order.
    pub fn deaths(&self) -> &[Death] {
        &self.log.deaths
    }

    /// Returns the last instruction that an ant ran, up to `round` or to the ant's death.
    pub fn last_step(&self, ant: AntId, round: u32) -> Option<Step> {
        let end = self.end_of_life(ant, round);
        // An ant can be killed just before its turn, in the round after its rest.
        self.steps(ant, end.saturating_sub(REST_ROUNDS + 2), end).1.pop()
    }

    /// Returns the earliest of `round`, the round of the ant's death and the last round.
    pub(super) fn end_of_life(&self, ant: AntId, round: u32) -> u32 {
        let death = self.deaths().iter().find(|death| death.ant == ant);
        round.min(death.map_or(self.last, |death| death.round))
    }

    /// Returns the game after round `to`, and an ant's steps since round `from`.
    pub(super) fn steps(&self, ant: AntId, from: u32, to: u32) -> (Game, Vec<Step>) {
        let mut collector = StepCollector { ant, steps: vec![] };
        (self.watch(from, to, &mut collector), collector.steps)
    }

    /// Returns the cells that an ant left in the rounds after `from`, as far as round `to`.
    pub fn path(&self, ant: AntId, from: u32, to: u32) -> Vec<Position> {
        let Some(departures) = self.log.departures.get(ant) else {
            let mut path = PathCollector { ant, cells: vec![] };
            self.watch(from, to, &mut path);
            return path.cells;
        };
        let first = departures.partition_point(|departure| departure.round <= from);
        let wanted = departures[first..].iter().take_while(|departure| departure.round <= to);
        wanted.map(|departure| Position::new(departure.x.into(), departure.y.into())).collect()
    }

    /// Returns the game after `round`, or after the nearest round that was recorded.
    pub fn seek(&self, round: u32) -> Game {
        let round = round.min(self.last);
        let checkpoint = self.checkpoint_before(round);
        let is_near = round.saturating_sub(checkpoint.round()) <= CACHE_ROUNDS;
        let mut game = if is_near { checkpoint.clone() } else { self.cached_game(checkpoint, round) };
        game.run(round.saturating_sub(game.round()));
        game
    }

    /// Shows an observer the rounds after `from`, as far as round `to`, and returns the game after them.
    pub fn watch(&self, from: u32, to: u32, observer: &mut impl Observer) -> Game {
        let mut game = self.seek(from.min(to));
        game.run_observed(to.min(self.last).saturating_sub(game.round()), observer);
        game
    }

    /// Returns the round nearest to `from` after which an ant is about to take a `wanted` step, and that
    /// step.
    ///
    /// The search excludes `from`, and goes backward if `to` is earlier. `wanted` is also given the state
    /// that the ant ran before. Of several steps in one round, the first is returned.
    pub fn find(
        &self,
        from: u32,
        to: u32,
        wanted: impl Fn(Step, Option<StateId>) -> bool,
    ) -> Option<(u32, Step)> {
        let wanted = |step, previous: Option<Step>| wanted(step, previous.map(|previous| previous.state));
        let rounds = if from < to {
            from + 1..to.saturating_add(1)
        } else {
            let round = self.nearest(to..from, true, wanted)?.round;
            round - 1..round
        };
        self.nearest(rounds, false, wanted).map(|step| (step.round - 1, step))
    }

    /// Returns the first `wanted` step that an ant is about to take after one of `rounds`, or the last such
    /// step if the search is `backward`. `wanted` is also given the ant's previous step.
    pub(super) fn nearest(
        &self,
        rounds: Range<u32>,
        backward: bool,
        wanted: impl Fn(Step, Option<Step>) -> bool,
    ) -> Option<Step> {
        let mut left = rounds.start..rounds.end.min(self.last);
        let mut length = SEARCH_ROUNDS;
        // Each stretch is twice as long as the last, so the work is in proportion to the distance.
        while !left.is_empty() {
            let taken = length.min(left.end - left.start);
            let stretch = if backward {
                left.end -= taken;
                left.end..left.end + taken
            } else {
                left.start += taken;
                left.start - taken..left.start
            };
            let previous = vec![None; self.checkpoints[0].ants().len()];
            let mut search =
                StepSearch { wanted: &wanted, start: stretch.start, backward, previous, found: None };
            // Every living ant takes a step in this many rounds, which gives each its previous one.
            self.watch(stretch.start.saturating_sub(REST_ROUNDS + 1), stretch.end, &mut search);
            if search.found.is_some() {
                return search.found;
            }
            length = length.saturating_mul(2);
        }
        None
    }

    /// Returns and caches the game at the last multiple of [`CACHE_ROUNDS`] up to `round`. That multiple
    /// must be later than `checkpoint`.
    fn cached_game(&self, checkpoint: &Game, round: u32) -> Game {
        let wanted = round - round % CACHE_ROUNDS;
        let mut game = {
            let seek_cache = self.seek_cache();
            let earlier = seek_cache.iter().filter(|game| game.round() <= wanted);
            earlier
                .fold(checkpoint, |best, game| if game.round() > best.round() { game } else { best })
                .clone()
        };
        game.run(wanted - game.round());
        let mut seek_cache = self.seek_cache();
        seek_cache.retain(|other| other.round() != wanted);
        if seek_cache.len() == CACHED_GAMES {
            seek_cache.pop_front();
        }
        seek_cache.push_back(game.clone());
        game
    }

    fn seek_cache(&self) -> MutexGuard<'_, VecDeque<Game>> {
        self.seek_cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn checkpoint_before(&self, round: u32) -> &Game {
        &self.checkpoints[self.checkpoints.partition_point(|game| game.round() <= round).saturating_sub(1)]
    }
}

/// The observer that records a match's deaths and moves.
#[derive(Clone, Debug)]
struct EventLog {
    deaths: Vec<Death>,
    /// Each ant's moves, which save playing a path again for each frame. This is empty if the match could
    /// have more than [`MAX_MOVES`].
    departures: Vec<Vec<Departure>>,
}

/// A cell that an ant left. The coordinates of every world fit in 16 bits.
#[derive(Clone, Copy, Debug)]
struct Departure {
    round: u32,
    x: u16,
    y: u16,
}

impl Observer for EventLog {
    fn moved(&mut self, Move { round, ant, from, .. }: Move) {
        if let Some(departures) = self.departures.get_mut(ant) {
            departures.push(Departure { round, x: from.x as u16, y: from.y as u16 });
        }
    }

    fn died(&mut self, death: Death) {
        self.deaths.push(death);
    }

    fn wants_steps(&self) -> bool {
        false
    }
}

/// Collects the steps of one ant.
struct StepCollector {
    ant: AntId,
    steps: Vec<Step>,
}

impl Observer for StepCollector {
    fn stepped(&mut self, step: Step) {
        if step.ant == self.ant {
            self.steps.push(step);
        }
    }
}

/// Collects the cells that one ant leaves.
struct PathCollector {
    ant: AntId,
    cells: Vec<Position>,
}

impl Observer for PathCollector {
    fn moved(&mut self, Move { ant, from, .. }: Move) {
        if ant == self.ant {
            self.cells.push(from);
        }
    }

    fn wants_steps(&self) -> bool {
        false
    }
}

/// Finds the first wanted step after round `start`, or the last if the search is `backward`.
struct StepSearch<F> {
    wanted: F,
    start: u32,
    backward: bool,
    previous: Vec<Option<Step>>,
    found: Option<Step>,
}

impl<F: Fn(Step, Option<Step>) -> bool> Observer for StepSearch<F> {
    fn stepped(&mut self, step: Step) {
        let previous = self.previous[step.ant].replace(step);
        let better = self.backward || self.found.is_none();
        if better && step.round > self.start && (self.wanted)(step, previous) {
            self.found = Some(step);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;

    #[test]
    fn a_path_is_the_same_whether_it_was_kept_or_is_played_again() {
        let start = Scenario::new("r0 . . . . .").red("Move 0 0").run(0);
        let kept = Replay::record(start.game().clone(), 100);
        let mut forgotten = kept.clone();
        forgotten.log.departures.clear();
        for replay in [kept, forgotten] {
            assert_eq!(replay.path(0, 1, 46), [1, 2, 3].map(|x| Position::new(x, 0)));
            assert_eq!(replay.path(0, 61, 100), []);
        }
    }
}
