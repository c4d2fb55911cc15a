//! The rules in motion.

use std::sync::Arc;

use ant_core::{Brain, Cond, Op, Place, REST_ROUNDS, Side};

use crate::{Ant, AntId, Cell, Colour, Death, Move, Observer, Position, Setup, Step, Tile};

#[derive(Clone)]
pub(crate) struct Engine {
    brains: Arc<[Brain; 2]>,
    width: usize,
    cells: Vec<Cell>,
    ants: Vec<Ant>,
    random: u32,
    round: u32,
}

impl Engine {
    pub fn new(setup: &Setup, brains: [&Brain; 2], seed: u32) -> Self {
        let width = setup.world.width();
        let cell = |&tile| match tile {
            Tile::Rock => Cell { rock: true, ..Cell::default() },
            Tile::Clear { food } => Cell { food: food.into(), ..Cell::default() },
            Tile::Hill(colour) => Cell { hill: Some(colour), ..Cell::default() },
        };
        let cells = setup.world.tiles().iter().map(cell).collect();
        let ants = setup.ants.values().copied().collect();
        let mut engine =
            Engine { brains: Arc::new(brains.map(Brain::clone)), width, cells, ants, random: seed, round: 0 };
        for (id, ant) in setup.ants.values().enumerate() {
            engine.at(ant.position).ant = Some(id);
        }
        for &(position, food) in &setup.food {
            engine.at(position).food = food.into();
        }
        for &(position, colour, marker) in &setup.markers {
            engine.at(position).markers[colour as usize] |= 1 << marker;
        }
        for _ in 0..3 {
            engine.draw();
        }
        engine
    }

    fn draw(&mut self) -> u32 {
        self.random = self.random.wrapping_mul(22_695_477).wrapping_add(1);
        self.random >> 16 & 16383
    }

    fn at(&mut self, position: Position) -> &mut Cell {
        &mut self.cells[position.y * self.width + position.x]
    }

    fn next(&self, position: Position, direction: u8) -> Option<Position> {
        let next = position.neighbour(direction)?;
        (next.x < self.width && next.y * self.width < self.cells.len() && !self.cell(next).rock)
            .then_some(next)
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn cell(&self, position: Position) -> Cell {
        self.cells[position.y * self.width + position.x]
    }

    pub fn ant(&self, id: AntId) -> Ant {
        self.ants[id]
    }

    pub fn ant_count(&self) -> usize {
        self.ants.len()
    }

    pub fn hill_food(&self) -> [u32; 2] {
        Colour::ALL
            .map(|colour| self.cells.iter().filter(|it| it.hill == Some(colour)).map(|it| it.food).sum())
    }

    pub fn run(&mut self, rounds: u32) {
        self.run_observed(rounds, &mut ());
    }

    pub fn run_observed(&mut self, rounds: u32, observer: &mut impl Observer) {
        for _ in 0..rounds.min(u32::MAX - self.round) {
            self.round += 1;
            for id in 0..self.ants.len() {
                if self.ants[id].resting > 0 {
                    self.ants[id].resting -= 1;
                } else if self.ants[id].alive {
                    self.act(id, observer);
                }
            }
        }
    }

    fn act(&mut self, id: AntId, observer: &mut impl Observer) {
        let mut ant = self.ants[id];
        let Ant { colour, position: from, state, .. } = ant;
        let instruction = self.brains[colour as usize].states()[state as usize];
        let mut success = true;
        match instruction.op {
            Op::Sense(place, cond) => success = self.sense(&ant, place, cond),
            Op::Mark(bit) => self.at(from).markers[colour as usize] |= 1 << bit,
            Op::Unmark(bit) => self.at(from).markers[colour as usize] &= !(1 << bit),
            Op::PickUp => {
                success = !ant.carrying && self.cell(from).food > 0;
                self.at(from).food -= u32::from(success);
                ant.carrying |= success;
            }
            Op::Drop => self.at(from).food += u32::from(std::mem::take(&mut ant.carrying)),
            Op::Turn(side) => ant.direction = (ant.direction + if side == Side::Left { 5 } else { 1 }) % 6,
            Op::Move => match self.next(from, ant.direction).filter(|&to| self.cell(to).ant.is_none()) {
                Some(to) => (ant.position, ant.resting) = (to, REST_ROUNDS),
                None => success = false,
            },
            Op::Flip(odds) => success = self.draw().is_multiple_of(odds),
            Op::Goto => {}
        }
        ant.state = if success { instruction.yes } else { instruction.no };
        self.ants[id] = ant;
        observer.stepped(Step { round: self.round, ant: id, colour, state, success });
        let to = ant.position;
        if to != from {
            self.at(to).ant = self.at(from).ant.take();
            observer.moved(Move { round: self.round, ant: id, colour, from, to });
            self.kill_if_surrounded(to, observer);
            for direction in 0..6 {
                if let Some(next) = self.next(to, direction) {
                    self.kill_if_surrounded(next, observer);
                }
            }
        }
    }

    fn sense(&self, ant: &Ant, place: Place, cond: Cond) -> bool {
        let position = match place {
            Place::Here => Some(ant.position),
            Place::Ahead => self.next(ant.position, ant.direction),
            Place::LeftAhead => self.next(ant.position, ant.direction + 5),
            Place::RightAhead => self.next(ant.position, ant.direction + 1),
        };
        let Some(cell) = position.map(|it| self.cell(it)) else { return cond == Cond::Rock };
        let (own, foe) = (ant.colour, ant.colour.other());
        let other = cell.ant.map(|id| (self.ants[id].colour, self.ants[id].carrying));
        match cond {
            Cond::Friend => other.is_some_and(|it| it.0 == own),
            Cond::Foe => other.is_some_and(|it| it.0 == foe),
            Cond::FriendWithFood => other == Some((own, true)),
            Cond::FoeWithFood => other == Some((foe, true)),
            Cond::Food => cell.food > 0,
            Cond::Rock => false,
            Cond::FoeMarker => cell.markers[foe as usize] != 0,
            Cond::Home => cell.hill == Some(own),
            Cond::FoeHome => cell.hill == Some(foe),
            Cond::Marker(bit) => cell.has_marker(own, bit),
        }
    }

    fn kill_if_surrounded(&mut self, position: Position, observer: &mut impl Observer) {
        let Some(id) = self.cell(position).ant else { return };
        let ant = self.ants[id];
        let around = (0..6).filter_map(|direction| self.cell(self.next(position, direction)?).ant);
        if around.filter(|&other| self.ants[other].colour != ant.colour).count() >= 5 {
            self.at(position).ant = None;
            self.at(position).food += 3 + u32::from(ant.carrying);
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
