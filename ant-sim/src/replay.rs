//! A recorded match, in which any round is close at hand.

use ant_core::{REST_ROUNDS, StateId};

use crate::{AntId, Death, Game, Move, Observer, Outcome, Position, Step};

/// The most checkpoints that a replay keeps. A seek plays at most this share of the match.
const CHECKPOINTS: u32 = 200;

/// The most cells in all the checkpoints together, so that a large world keeps fewer of them.
const CHECKPOINT_CELLS: usize = 8_000_000;

/// The most moves that a replay keeps. Where a match could have more, a path is played again when asked for.
const MAX_MOVES: u64 = 4_000_000;

/// How many times in a match the score is noted.
const SCORES: u32 = 3 * CHECKPOINTS;

/// A match that has been played once, and left a checkpoint every so many rounds.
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
    scores: Vec<(u32, Outcome)>,
    log: Log,
    last: u32,
}

impl Replay {
    /// Plays `game` as far as round `last`.
    pub fn record(mut game: Game, last: u32) -> Self {
        let last = last.max(game.round());
        let stride = (last - game.round()).div_ceil(SCORES);
        let checkpoints = (CHECKPOINT_CELLS / game.world().tiles().len()).clamp(1, CHECKPOINTS as usize);
        let scores_per_checkpoint = (SCORES as usize).div_ceil(checkpoints);
        let ants = game.ants().len();
        let most_moves = ants as u64 * u64::from((last - game.round()).div_ceil(REST_ROUNDS + 1));
        let kept = if most_moves <= MAX_MOVES { ants } else { 0 };
        let log = Log { deaths: vec![], departures: vec![vec![]; kept] };
        let mut replay = Replay { checkpoints: vec![], scores: vec![], log, last };
        loop {
            if replay.scores.len().is_multiple_of(scores_per_checkpoint) {
                replay.checkpoints.push(game.clone());
            }
            replay.scores.push((game.round(), game.outcome()));
            if game.round() == last {
                return replay;
            }
            game.run_observed(stride.min(last - game.round()), &mut replay.log);
        }
    }

    /// The last round.
    pub fn rounds(&self) -> u32 {
        self.last
    }

    /// The score at some hundreds of evenly spaced rounds, the first and last among them.
    pub fn scores(&self) -> &[(u32, Outcome)] {
        &self.scores
    }

    /// Every death, in order.
    pub fn deaths(&self) -> &[Death] {
        &self.log.deaths
    }

    /// The last instruction that an ant ran, as far as `round`. For a dead ant it is the one that it died after.
    pub fn last_step(&self, ant: AntId, round: u32) -> Option<Step> {
        let death = self.deaths().iter().find(|death| death.ant == ant);
        let end = round.min(death.map_or(self.last, |death| death.round));
        let mut latest = Latest { ant, step: None };
        // An ant can be killed just before its turn, in the round after its rest.
        self.watch(end.saturating_sub(REST_ROUNDS + 2), end, &mut latest);
        latest.step
    }

    /// The cells that an ant left in the rounds after `from`, as far as round `to`.
    pub fn path(&self, ant: AntId, from: u32, to: u32) -> Vec<Position> {
        let Some(departures) = self.log.departures.get(ant) else {
            let mut path = Path { ant, cells: vec![] };
            self.watch(from, to, &mut path);
            return path.cells;
        };
        let later = departures[departures.partition_point(|it| it.round <= from)..].iter();
        later.take_while(|it| it.round <= to).map(|it| Position::new(it.x.into(), it.y.into())).collect()
    }

    /// The game after `round`, or after the nearest round that was recorded.
    pub fn seek(&self, round: u32) -> Game {
        let mut game = self.checkpoint_before(round).clone();
        game.run(round.min(self.last).saturating_sub(game.round()));
        game
    }

    /// The game after round `to`, having shown an observer the rounds that follow `from`.
    pub fn watch(&self, from: u32, to: u32, observer: &mut impl Observer) -> Game {
        let mut game = self.seek(from.min(to));
        game.run_observed(to.min(self.last).saturating_sub(game.round()), observer);
        game
    }

    /// The round nearest to `from` after which an ant is about to take a `wanted` step, and that step.
    ///
    /// It looks from `from`, which is left out, to `to`, which may be earlier. `wanted` is also given the state
    /// that the ant ran before. Of several steps in one round, it returns the first.
    pub fn find(
        &self,
        from: u32,
        to: u32,
        wanted: impl Fn(Step, Option<StateId>) -> bool,
    ) -> Option<(u32, Step)> {
        let forward = from < to;
        let (low, high) = if forward { (from + 1, to.saturating_add(1)) } else { (to, from) };
        let ends = self.checkpoints.iter().skip(1).map(Game::round).chain([self.last]);
        let stretches =
            self.checkpoints.iter().zip(ends).map(|(it, end)| (it.round().max(low), end.min(high)));
        let mut stretches: Vec<_> = stretches.filter(|(start, end)| start < end).collect();
        if !forward {
            stretches.reverse();
        }
        stretches.into_iter().find_map(|(start, end)| {
            let previous = vec![None; self.checkpoints[0].ants().len()];
            let mut search = Search { wanted: &wanted, start, forward, previous, found: None };
            // Every living ant takes a step in this many rounds, which gives each its previous state.
            self.watch(start.saturating_sub(REST_ROUNDS + 1), end, &mut search);
            search.found.map(|step| (step.round - 1, step))
        })
    }

    fn checkpoint_before(&self, round: u32) -> &Game {
        &self.checkpoints[self.checkpoints.partition_point(|it| it.round() <= round).saturating_sub(1)]
    }
}

#[derive(Clone, Debug)]
struct Log {
    deaths: Vec<Death>,
    /// Each ant's moves, or no ant's. Watching is several times slower than playing, so they are worth keeping.
    departures: Vec<Vec<Departure>>,
}

/// An ant left a cell. No world is too wide for 16 bits.
#[derive(Clone, Copy, Debug)]
struct Departure {
    round: u32,
    x: u16,
    y: u16,
}

impl Observer for Log {
    fn moved(&mut self, Move { round, ant, from, .. }: Move) {
        if let Some(departures) = self.departures.get_mut(ant) {
            departures.push(Departure { round, x: from.x as u16, y: from.y as u16 });
        }
    }

    fn died(&mut self, death: Death) {
        self.deaths.push(death);
    }
}

struct Latest {
    ant: AntId,
    step: Option<Step>,
}

impl Observer for Latest {
    fn stepped(&mut self, step: Step) {
        if step.ant == self.ant {
            self.step = Some(step);
        }
    }
}

struct Path {
    ant: AntId,
    cells: Vec<Position>,
}

impl Observer for Path {
    fn moved(&mut self, Move { ant, from, .. }: Move) {
        if ant == self.ant {
            self.cells.push(from);
        }
    }
}

/// Keeps the first wanted step after round `start`, or going backward the first in the last round with one.
struct Search<F> {
    wanted: F,
    start: u32,
    forward: bool,
    previous: Vec<Option<StateId>>,
    found: Option<Step>,
}

impl<F: Fn(Step, Option<StateId>) -> bool> Observer for Search<F> {
    fn stepped(&mut self, step: Step) {
        let previous = self.previous[step.ant].replace(step.state);
        let better = self.found.is_none_or(|found| !self.forward && found.round < step.round);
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
