//! A plain simulator that follows the rules step by step. It is the oracle for results and the baseline for
//! speed.

use ant_core::{Brain, Cond, Op, Place, Side};
use ant_sim::{Ant, Cell, Death, Game, Move, Observer, Position, Step, Transfer};

const EVEN_ROW: [(isize, isize); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)];
const ODD_ROW: [(isize, isize); 6] = [(1, 0), (1, 1), (0, 1), (-1, 0), (0, -1), (1, -1)];

pub struct Plain<'a> {
    pub cells: Vec<Cell>,
    pub ants: Vec<Ant>,
    brains: [&'a Brain; 2],
    width: usize,
    height: usize,
    random: u32,
    round: u32,
}

impl<'a> Plain<'a> {
    /// Copies the cells and ants of a game that has not begun.
    pub fn new(start: &Game, brains: [&'a Brain; 2], seed: u32) -> Self {
        let world = start.world();
        let cells = world.positions().map(|it| start.cell(it)).collect();
        let ants = start.ants().collect();
        let mut plain = Plain {
            cells,
            ants,
            brains,
            width: world.width(),
            height: world.height(),
            random: seed,
            round: 0,
        };
        for _ in 0..3 {
            plain.draw();
        }
        plain
    }

    /// Returns whether every cell and every ant is as in `game`.
    pub fn agrees_with(&self, game: &Game) -> bool {
        let cells = game.world().positions().map(|it| game.cell(it));
        game.ants().eq(self.ants.iter().copied()) && cells.eq(self.cells.iter().copied())
    }

    pub fn run(&mut self, rounds: u32, observer: &mut impl Observer) {
        for _ in 0..rounds {
            self.round += 1;
            for id in 0..self.ants.len() {
                if self.ants[id].resting > 0 {
                    self.ants[id].resting -= 1;
                } else if self.ants[id].alive {
                    self.act(id, observer);
                }
            }
            observer.round_ended(self.round);
        }
    }

    fn draw(&mut self) -> u32 {
        self.random = self.random.wrapping_mul(22_695_477).wrapping_add(1);
        self.random >> 16 & 16383
    }

    fn cell(&mut self, position: Position) -> &mut Cell {
        &mut self.cells[position.y * self.width + position.x]
    }

    /// Returns the neighbour in a direction, unless it is rock or outside the world.
    fn clear_neighbour(&mut self, Position { x, y }: Position, direction: u8) -> Option<Position> {
        let (dx, dy) = if y % 2 == 0 { &EVEN_ROW } else { &ODD_ROW }[usize::from(direction % 6)];
        let next = Position::new(x.checked_add_signed(dx)?, y.checked_add_signed(dy)?);
        (next.x < self.width && next.y < self.height && !self.cell(next).rock).then_some(next)
    }

    fn act(&mut self, id: usize, observer: &mut impl Observer) {
        let Ant { colour, position: from, state, carrying, .. } = self.ants[id];
        let instruction = self.brains[colour as usize].states()[state as usize];
        let success = self.execute(id, instruction.op);
        self.ants[id].state = if success { instruction.yes } else { instruction.no };
        observer.stepped(Step { round: self.round, ant: id, colour, state, success });
        let transfer = Transfer { round: self.round, ant: id, colour, position: from };
        if instruction.op == Op::PickUp && success {
            observer.picked_up(transfer);
        } else if instruction.op == Op::Drop && carrying {
            observer.dropped(transfer);
        } else if instruction.op == Op::Move && success {
            let to = self.ants[id].position;
            observer.moved(Move { round: self.round, ant: id, colour, from, to });
            self.kill_if_surrounded(to, observer);
            for direction in 0..6 {
                if let Some(next) = self.clear_neighbour(to, direction) {
                    self.kill_if_surrounded(next, observer);
                }
            }
        }
    }

    fn execute(&mut self, id: usize, op: Op) -> bool {
        let Ant { colour, position, direction, carrying, .. } = self.ants[id];
        match op {
            Op::Sense(place, cond) => return self.sense(id, place, cond),
            Op::Mark(bit) => self.cell(position).markers[colour as usize] |= 1 << bit,
            Op::Unmark(bit) => self.cell(position).markers[colour as usize] &= !(1 << bit),
            Op::PickUp if carrying || self.cell(position).food == 0 => return false,
            Op::PickUp => {
                self.cell(position).food -= 1;
                self.ants[id].carrying = true;
            }
            Op::Drop => {
                self.cell(position).food += u32::from(carrying);
                self.ants[id].carrying = false;
            }
            Op::Turn(Side::Left) => self.ants[id].direction = (direction + 5) % 6,
            Op::Turn(Side::Right) => self.ants[id].direction = (direction + 1) % 6,
            Op::Move => match self.clear_neighbour(position, direction) {
                Some(to) if self.cell(to).ant.is_none() => {
                    self.cell(to).ant = self.cell(position).ant.take();
                    self.ants[id].position = to;
                    self.ants[id].resting = 14;
                }
                _ => return false,
            },
            Op::Flip(odds) => return self.draw().is_multiple_of(odds),
            Op::Goto => {}
        }
        true
    }

    fn sense(&mut self, id: usize, place: Place, cond: Cond) -> bool {
        let Ant { colour: own, position, direction, .. } = self.ants[id];
        let sensed = match place {
            Place::Here => Some(position),
            Place::Ahead => self.clear_neighbour(position, direction),
            Place::LeftAhead => self.clear_neighbour(position, direction + 5),
            Place::RightAhead => self.clear_neighbour(position, direction + 1),
        };
        let Some(sensed) = sensed else { return cond == Cond::Rock };
        let cell = *self.cell(sensed);
        let ant = cell.ant.map(|id| &self.ants[id]);
        match cond {
            Cond::Friend => ant.is_some_and(|it| it.colour == own),
            Cond::Foe => ant.is_some_and(|it| it.colour != own),
            Cond::FriendWithFood => ant.is_some_and(|it| it.colour == own && it.carrying),
            Cond::FoeWithFood => ant.is_some_and(|it| it.colour != own && it.carrying),
            Cond::Food => cell.food > 0,
            Cond::Rock => false,
            Cond::FoeMarker => cell.markers[own.other() as usize] != 0,
            Cond::Home => cell.hill == Some(own),
            Cond::FoeHome => cell.hill == Some(own.other()),
            Cond::Marker(bit) => cell.markers[own as usize] >> bit & 1 == 1,
        }
    }

    fn kill_if_surrounded(&mut self, position: Position, observer: &mut impl Observer) {
        let Some(id) = self.cell(position).ant else { return };
        let ant = self.ants[id];
        let mut foes = 0;
        for direction in 0..6 {
            let other = self.clear_neighbour(position, direction).and_then(|it| self.cell(it).ant);
            foes += u32::from(other.is_some_and(|it| self.ants[it].colour != ant.colour));
        }
        if foes >= 5 {
            self.cell(position).ant = None;
            self.cell(position).food += 3 + u32::from(ant.carrying);
            self.ants[id] = Ant { alive: false, carrying: false, resting: 0, ..ant };
            observer.died(Death {
                round: self.round,
                ant: id,
                colour: ant.colour,
                position,
                state: ant.state,
            });
        }
    }
}
