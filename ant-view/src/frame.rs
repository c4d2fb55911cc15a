//! Builds a frame: the world after one round, with the debugger's details of the selected ant.

use ant_core::{Op, StateId};
use ant_sim::debug::{Inspection, Listing};
use ant_sim::{AntId, Cell, Colour, Game, Outcome, Position};

use crate::playthrough::Playthrough;
use crate::wire::{Ant, Call, Frame, MarkerRow, Point, Score, SelectedAnt, Step, Variable};

/// How many of an ant's last instructions are listed.
const MAX_HISTORY_STEPS: usize = 40;

pub fn frame(played: &Playthrough, round: u32, selected: Option<AntId>) -> Frame {
    match selected.and_then(|id| Some((id, played.debugger.inspect(id, round)?))) {
        Some((id, inspection)) => {
            board(played, &inspection.game, Some(selected_ant(played, id, &inspection)))
        }
        None => board(played, &played.debugger.replay().seek(round), None),
    }
}

fn board(played: &Playthrough, game: &Game, mind: Option<SelectedAnt>) -> Frame {
    let ants = game.ants().enumerate().filter(|(_, ant)| ant.alive).map(|(id, ant)| {
        let ant_sim::Ant { colour, position: Position { x, y }, direction, carrying, resting, state, .. } =
            ant;
        let role = played.survey.roles[colour as usize].as_ref().map(|roles| roles.of_state(state));
        Ant { id, colour: colour as u8, x, y, direction, carrying, resting, role }
    });
    let mut food = Vec::new();
    let mut markers = [Vec::new(), Vec::new()];
    for y in 0..game.world().height() {
        let row: Vec<Cell> = (0..game.world().width()).map(|x| game.cell(Position { x, y })).collect();
        for (x, cell) in row.iter().enumerate() {
            if cell.food > 0 {
                food.push((x, y, cell.food));
            }
        }
        for colour in Colour::ALL {
            markers[colour as usize].extend(marker_row(&row, y, colour));
        }
    }
    let Outcome { red, black } = game.outcome();
    Frame {
        version: played.setup.version,
        score: Score { round: game.round(), food: [red.food, black.food], alive: [red.alive, black.alive] },
        ants: ants.collect(),
        food,
        markers,
        mind,
    }
}

/// Encodes one colour's markers in a row. Returns `None` if the row has none.
fn marker_row(row: &[Cell], y: usize, colour: Colour) -> Option<MarkerRow> {
    let bits = |cell: &Cell| cell.markers[colour as usize];
    let first = row.iter().position(|cell| bits(cell) != 0)?;
    let last = row.iter().rposition(|cell| bits(cell) != 0)?;
    Some(MarkerRow {
        x: first,
        y,
        cells: row[first..=last].iter().map(|cell| char::from(b'0' + bits(cell))).collect(),
    })
}

fn selected_ant(
    played: &Playthrough,
    id: AntId,
    Inspection { ant, state, stack, history, path, .. }: &Inspection,
) -> SelectedAnt {
    let listing = played.debugger.listing(ant.colour);
    let place = |span| played.line_span(ant.colour, span);
    let variable = |ant_core::Variable { name, value, constant, .. }| Variable { name, value, constant };
    let stack = stack.iter().cloned().map(|frame| Call {
        function: frame.function,
        place: frame.span.map(place),
        variables: frame.variables.into_iter().map(variable).collect(),
    });
    let history = history.iter().rev().take(MAX_HISTORY_STEPS).map(|step| {
        let (instruction, can_fail) = instruction(listing, step.state);
        let place = listing.span(step.state).map(place);
        Step { round: step.round, instruction, outcome: can_fail.then_some(step.success), place }
    });
    SelectedAnt {
        id,
        colour: ant.colour as u8,
        state: state.map(|state| listing.merged(state)),
        instruction: state.map(|state| instruction(listing, state).0),
        stack: stack.collect(),
        history: history.collect(),
        path: path.iter().map(|&Position { x, y }| Point { x, y }).collect(),
    }
}

/// Returns the text of a state's instruction, and whether that instruction can fail.
fn instruction(listing: Listing, state: StateId) -> (String, bool) {
    let instruction = listing.brain().states()[state as usize];
    if instruction.op == Op::WAIT && instruction.yes == instruction.no {
        return ("wait".to_owned(), false);
    }
    (instruction.op.to_string(), instruction.op.is_test())
}
