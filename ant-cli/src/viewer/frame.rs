//! One round as the page shows it, with the mind of the selected ant.

use ant_core::{Call, Op, Span, StateId};
use ant_sim::{AntId, Game, Observer, Position, Replay, Step};
use serde::Serialize;
use serde_json::{Value, json};

use super::recording::{Recording, score};
use ant_sim::debug::Listing;

/// How far back an ant's path goes: a hundred moves at full speed.
const PATH_ROUNDS: u32 = 1500;

/// How many of its last instructions are listed, and from how many rounds. Those are played again for each frame.
const HISTORY: usize = 40;
const HISTORY_ROUNDS: u32 = 200;

#[derive(Serialize)]
pub struct Frame {
    version: u64,
    score: Value,
    ants: Vec<Ant>,
    /// Each cell that has food or markers: x, y, food, red's markers and black's.
    cells: Vec<(usize, usize, u32, u8, u8)>,
    mind: Option<Value>,
}

#[derive(Serialize)]
struct Ant {
    id: AntId,
    colour: u8,
    #[serde(flatten)]
    position: Position,
    direction: u8,
    carrying: bool,
    resting: u32,
}

impl Frame {
    pub fn new(recording: &Recording, round: u32, selected: Option<AntId>) -> Self {
        let round = round.min(recording.replay.rounds());
        let (game, mind) = match selected.map(|id| follow(&recording.replay, round, id)) {
            Some((game, trail)) => {
                let mind = (trail.ant < game.ants().len()).then(|| mind(recording, &game, &trail));
                (game, mind)
            }
            None => (recording.replay.seek(round), None),
        };
        let ants = game.ants().enumerate().filter(|(_, ant)| ant.alive).map(|(id, ant)| {
            let ant_sim::Ant { colour, position, direction, carrying, resting, .. } = ant;
            Ant { id, colour: colour as u8, position, direction, carrying, resting }
        });
        let cells = game.world().positions().filter_map(|at| {
            let cell = game.cell(at);
            let [red, black] = cell.markers;
            (cell.food > 0 || red | black != 0).then_some((at.x, at.y, cell.food, red, black))
        });
        Frame {
            version: recording.version,
            score: score(game.round(), game.outcome()),
            ants: ants.collect(),
            cells: cells.collect(),
            mind,
        }
    }
}

/// The game after a round, and an ant's last steps before that round or its death.
fn follow(replay: &Replay, round: u32, ant: AntId) -> (Game, Trail) {
    let end = replay.deaths().iter().find(|it| it.ant == ant).map_or(round, |it| it.round.min(round));
    let mut trail = Trail { ant, end, steps: vec![] };
    let game = replay.watch(end.saturating_sub(HISTORY_ROUNDS), end, &mut trail);
    (if end == round { game } else { replay.seek(round) }, trail)
}

/// The page's `Mind`.
fn mind(recording: &Recording, game: &Game, trail: &Trail) -> Value {
    let ant = game.ant(trail.ant);
    let listing = recording.listing(ant.colour);
    let mut path = recording.replay.path(trail.ant, trail.end.saturating_sub(PATH_ROUNDS), trail.end);
    path.push(ant.position);
    // A dead ant never runs its next instruction.
    let state = if ant.alive { Some(ant.state) } else { trail.steps.last().map(|step| step.state) };

    let history = trail.steps.iter().rev().take(HISTORY).map(|step| {
        let (instruction, can_fail) = instruction(listing, step.state);
        let (outcome, place) = (can_fail.then_some(step.success), place(listing, listing.span(step.state)));
        json!({ "round": step.round, "instruction": instruction, "outcome": outcome, "place": place })
    });
    let call = |it: Call| json!({ "function": it.function, "site": place(listing, it.site) });
    json!({
        "id": trail.ant,
        "colour": ant.colour as u8,
        "state": state.map(|state| listing.merged(state)),
        "instruction": state.map(|state| instruction(listing, state).0),
        "place": place(listing, state.and_then(|state| listing.span(state))),
        "calls": state.into_iter().flat_map(|state| listing.calls(state)).map(call).collect::<Value>(),
        "variables": state.zip(listing.source_map()).map(|(state, map)| map.variables(state)).unwrap_or_default(),
        "history": history.collect::<Value>(),
        "path": path,
    })
}

/// How a state's instruction is spelled, and whether it has an outcome.
fn instruction(listing: Listing, state: StateId) -> (String, bool) {
    match listing.brain().states()[state as usize] {
        it if it.op == Op::WAIT && it.yes == it.no => ("wait".to_owned(), false),
        it => (it.op.to_string(), it.op.is_test()),
    }
}

/// The page's `Place`: the part of a span that is on its first line.
fn place(listing: Listing, span: Option<Span>) -> Option<Value> {
    let (sources, span) = (listing.sources(), span?);
    let at = sources.locate(span);
    let length = sources.text(span).chars().take_while(|&it| it != '\n').count();
    Some(json!({ "file": span.file, "line": at.line, "start": at.column - 1, "end": at.column - 1 + length }))
}

/// What one ant did as far as round `end`.
struct Trail {
    ant: AntId,
    end: u32,
    steps: Vec<Step>,
}

impl Observer for Trail {
    fn stepped(&mut self, step: Step) {
        if step.ant == self.ant {
            self.steps.push(step);
        }
    }
}
