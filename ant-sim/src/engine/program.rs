//! Both brains, decoded once for each direction.

use std::collections::BTreeSet;

use ant_core::{Brain, Cond, Instruction, Op, Place, Side, StateId};

use super::forecast;
use super::grid::{ALL_MARKERS, ANT, ANY_ANT, FIRST_MARKER, FOOD, HILL, LADEN, ROCK, Shape};
use super::node::{Branch, Effect, Node, Nodes, Pc, Tag};
use super::random::RANGE;
use crate::{Colour, DIRECTIONS};

/// A `Flip` at shorter odds would wake a sleeper too soon to repay its sleep.
const LONG_ODDS: u32 = 64;

pub struct Program {
    /// By colour, then direction, then state: states that follow each other share cache lines. Then the alarms.
    nodes: Vec<Node>,
    /// For each state of each brain, the cell that it tests.
    places: [Vec<Place>; 2],
    /// The reciprocals of the `Flip`s that an ant can sleep through, in order. Each has an alarm.
    long_odds: Vec<u32>,
    /// The grid whose offsets are in the nodes.
    shape: Shape,
}

impl Program {
    /// Decodes for worlds of this width.
    pub fn new(brains: &[Brain; 2], width: usize) -> Self {
        let places =
            brains.each_ref().map(|brain| brain.states().iter().map(|state| place(state.op)).collect());
        let long_odds = long_odds(brains);
        let mut program = Program { nodes: vec![], places, long_odds, shape: Shape::new(width) };
        let states = program.places[0].len() + program.places[1].len();
        let count = usize::from(DIRECTIONS) * states + program.long_odds.len();
        let bytes = count as u64 * size_of::<Node>() as u64;
        assert!(u32::try_from(bytes).is_ok(), "the brains have over 22 million states");
        program.nodes.reserve_exact(count);
        for (colour, brain) in Colour::ALL.into_iter().zip(brains) {
            program.add_brain(colour, brain);
        }
        program.add_alarms();
        program
    }

    fn add_brain(&mut self, colour: Colour, brain: &Brain) {
        let masks: Vec<u32> = brain.states().iter().map(|state| mask(state.op, colour)).collect();
        let (relevant, places) = (forecast::relevance(brain, &masks), &self.places[colour as usize]);
        let template = |(state, &instruction): (usize, &Instruction)| {
            let tag = Tag::new(colour, state as StateId, instruction.op);
            Template::new(instruction, tag, masks[state], relevant[instruction.yes as usize], places)
        };
        let templates: Vec<Template> = brain.states().iter().enumerate().map(template).collect();
        for direction in 0..DIRECTIONS {
            let firsts = [5, 0, 1].map(|turn| self.firsts(colour, (direction + turn) % DIRECTIONS));
            self.nodes.extend(templates.iter().map(|template| template.facing(&firsts)));
        }
    }

    fn add_alarms(&mut self) {
        let tag = Tag::new(Colour::Red, 0, Op::Flip(LONG_ODDS));
        for &reciprocal in &self.long_odds {
            let itself = Pc::new(self.nodes.len(), 0);
            let (hit, miss) = (Branch::new(itself, Some(Effect::Alarm)), Branch::new(itself, None));
            self.nodes.push(Node { tag, mask: 0, reciprocal, relevant: 0, hit, miss });
        }
    }

    /// Whether it was decoded for worlds of this width.
    pub fn fits(&self, width: usize) -> bool {
        self.shape == Shape::new(width)
    }

    #[inline(always)]
    pub fn nodes(&self) -> Nodes<'_> {
        Nodes(&self.nodes)
    }

    /// It panics unless the program has such a node, since the inner loop follows a `Pc` unchecked.
    pub fn pc(&self, colour: Colour, direction: u8, state: StateId) -> Pc {
        let place = self.places[colour as usize].get(state as usize).filter(|_| direction < DIRECTIONS);
        let Some(&place) = place else { panic!("the {colour} brain has no state {state}") };
        self.firsts(colour, direction)[place as usize].plus(state)
    }

    /// What a sleeper runs in place of a `Flip` at long odds: the same test, which wakes it on a hit.
    pub fn alarm(&self, flip: &Node) -> Option<Pc> {
        let index = self.long_odds.binary_search(&flip.reciprocal).ok()?;
        Some(Pc::new(self.nodes.len() - self.long_odds.len() + index, 0))
    }

    /// The reverse of [`Program::pc`].
    pub fn locate(&self, pc: Pc) -> (Colour, u8, StateId) {
        let tag = self.nodes().get(pc).tag;
        let direction = (pc.index() - self.first(tag.colour())) / self.places[tag.colour() as usize].len();
        (tag.colour(), direction as u8, tag.state())
    }

    /// The index of a colour's first node.
    fn first(&self, colour: Colour) -> usize {
        [0, usize::from(DIRECTIONS) * self.places[0].len()][colour as usize]
    }

    /// What the `Pc` of state 0 would be if it tested each [`Place`].
    fn firsts(&self, colour: Colour, direction: u8) -> [Pc; 4] {
        let index = self.first(colour) + usize::from(direction) * self.places[colour as usize].len();
        let neighbour = |turn: u8| self.shape.offsets()[usize::from((direction + turn) % DIRECTIONS)];
        Place::ALL.map(|place| match place {
            Place::Here => Pc::new(index, 0),
            Place::Ahead => Pc::new(index, neighbour(0)),
            Place::LeftAhead => Pc::new(index, neighbour(5)),
            Place::RightAhead => Pc::new(index, neighbour(1)),
        })
    }
}

/// See [`Node::reciprocal`].
fn reciprocal(op: Op) -> u32 {
    // Odds of `RANGE` or more all divide only 0.
    if let Op::Flip(odds @ 2..) = op { u32::MAX / odds.min(RANGE) + 1 } else { 0 }
}

fn long_odds(brains: &[Brain; 2]) -> Vec<u32> {
    let ops = brains.iter().flat_map(Brain::states).map(|state| state.op);
    let flips = ops.filter(|op| matches!(op, Op::Flip(LONG_ODDS..)));
    flips.map(reciprocal).collect::<BTreeSet<_>>().into_iter().collect()
}

/// The cell that an instruction tests.
fn place(op: Op) -> Place {
    match op {
        Op::Sense(place, _) => place,
        Op::Move => Place::Ahead,
        _ => Place::Here,
    }
}

/// The flags that an instruction tests. One that changes the world tests whether there is anything to do.
fn mask(op: Op, colour: Colour) -> u32 {
    let (own, foe) = (colour as usize, colour.other() as usize);
    match op {
        Op::Sense(_, Cond::Friend) => ANT[own],
        Op::Sense(_, Cond::Foe) => ANT[foe],
        Op::Sense(_, Cond::FriendWithFood) | Op::Drop => LADEN[own],
        Op::Sense(_, Cond::FoeWithFood) => LADEN[foe],
        Op::Sense(_, Cond::Food) | Op::PickUp => FOOD,
        Op::Sense(_, Cond::Rock) => ROCK,
        Op::Sense(_, Cond::FoeMarker) => ALL_MARKERS * FIRST_MARKER[foe],
        Op::Sense(_, Cond::Home) => HILL[own],
        Op::Sense(_, Cond::FoeHome) => HILL[foe],
        Op::Sense(_, Cond::Marker(bit)) | Op::Mark(bit) | Op::Unmark(bit) => FIRST_MARKER[own] << bit,
        Op::Move => ROCK | ANY_ANT,
        Op::Turn(_) | Op::Flip(_) | Op::Goto => 0,
    }
}

/// A node with no direction yet. Its branches count from state 0, and test the ant's own cell.
struct Template {
    node: Node,
    /// The cells that are really tested after a hit and after a miss.
    next_places: [Place; 2],
    /// Whether the ant then faces left, ahead or right.
    faces: usize,
}

impl Template {
    fn new(
        Instruction { op, yes, no }: Instruction,
        tag: Tag,
        mask: u32,
        relevant: u32,
        places: &[Place],
    ) -> Self {
        let branches = match op {
            Op::Move => [(no, None), (yes, Some(Effect::Move))],
            Op::Mark(_) => [(yes, None), (yes, Some(Effect::Toggle))],
            Op::Unmark(_) => [(yes, Some(Effect::Toggle)), (yes, None)],
            Op::PickUp => [(yes, Some(Effect::PickUp)), (no, None)],
            Op::Drop => [(yes, Some(Effect::Drop)), (yes, None)],
            Op::Flip(1) => [(yes, None); 2],
            _ => [(yes, None), (no, None)],
        };
        let [hit, miss] = branches.map(|(state, effect)| Branch::new(Pc::default().plus(state), effect));
        let faces = match op {
            Op::Turn(Side::Left) => 0,
            Op::Turn(Side::Right) => 2,
            _ => 1,
        };
        let reciprocal = reciprocal(op);
        let next_places = branches.map(|(state, _)| places[state as usize]);
        Template { node: Node { tag, mask, reciprocal, relevant, hit, miss }, next_places, faces }
    }

    /// `firsts` are the [`Program::firsts`] to the left, ahead and to the right.
    fn facing(&self, firsts: &[[Pc; 4]; 3]) -> Node {
        let [after_hit, after_miss] = self.next_places.map(|place| firsts[self.faces][place as usize]);
        Node {
            hit: self.node.hit.counted_from(after_hit),
            miss: self.node.miss.counted_from(after_miss),
            ..self.node
        }
    }
}
