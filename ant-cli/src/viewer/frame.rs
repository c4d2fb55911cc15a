//! One round as the page shows it, with the mind of the selected ant.

use ant_core::{Op, Span};
use ant_sim::{AntId, Game, Move, Observer, Position, Step};
use serde::Serialize;
use serde_json::{Value, json};

use super::recording::{Recording, score};
use crate::listing::Listing;

/// How far back an ant's path goes: a hundred moves at full speed.
const PATH_ROUNDS: u32 = 1500;

/// How many of its last instructions are listed.
const HISTORY: usize = 40;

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
        let game = recording.replay.seek(round);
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
            mind: selected.filter(|&id| id < game.ants().len()).map(|id| mind(recording, &game, id)),
        }
    }
}

/// The page's `Mind`.
fn mind(recording: &Recording, game: &Game, id: AntId) -> Value {
    let ant = game.ant(id);
    let listing = recording.listing(ant.colour);
    let death = recording.replay.deaths().iter().find(|it| it.ant == id);
    let end = death.map_or(game.round(), |it| it.round.min(game.round()));
    let mut trail = Trail { ant: id, steps: vec![], path: vec![] };
    recording.replay.watch(end.saturating_sub(PATH_ROUNDS), end, &mut trail);
    trail.path.push(ant.position);

    let history = trail.steps.iter().rev().take(HISTORY).map(|step| {
        let (instruction, can_fail) = instruction(listing, step.state);
        let (outcome, place) = (can_fail.then_some(step.success), place(listing, listing.span(step.state)));
        json!({ "round": step.round, "instruction": instruction, "outcome": outcome, "place": place })
    });
    let calls = listing.calls(ant.state).into_iter();
    json!({
        "id": id,
        "colour": ant.colour as u8,
        "state": listing.merged(ant.state),
        "instruction": instruction(listing, ant.state).0,
        "place": place(listing, listing.span(ant.state)),
        "calls": calls.map(|it| json!({ "function": it.function, "site": place(listing, it.site) })).collect::<Value>(),
        "variables": listing.variables(ant.state),
        "history": history.collect::<Value>(),
        "path": trail.path,
    })
}

/// How a state's instruction is spelled, and whether it has an outcome.
fn instruction(listing: Listing, state: u32) -> (String, bool) {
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

/// What one ant did, and the cells that it left.
struct Trail {
    ant: AntId,
    steps: Vec<Step>,
    path: Vec<Position>,
}

impl Observer for Trail {
    fn stepped(&mut self, step: Step) {
        if step.ant == self.ant {
            self.steps.push(step);
        }
    }

    fn moved(&mut self, Move { ant, from, .. }: Move) {
        if ant == self.ant {
            self.path.push(from);
        }
    }
}
