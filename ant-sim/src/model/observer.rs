//! Hooks for statistics, profiles and debuggers.

use ant_core::StateId;

use crate::{Colour, Death, Move, Step, Transfer};

/// Receives the events of [`Game::run_observed`](crate::Game::run_observed). Every method is optional.
///
/// Events come in the order of play. Each instruction gives a [`Step`], and then its effect if it has one: a
/// [`Transfer`], or a [`Move`] and a [`Death`] for each ant that it kills.
///
/// Tuples, arrays, slices, vectors, options, boxes and `&mut`s of observers are observers, and so is `dyn Observer`.
///
/// ```
/// use ant_core::{Brain, Instruction, Op};
/// use ant_sim::{Game, Observer, Step, World};
///
/// struct Failures(u32);
///
/// impl Observer for Failures {
///     fn stepped(&mut self, step: Step) {
///         self.0 += u32::from(!step.success);
///     }
/// }
///
/// let hungry = Brain::new(vec![Instruction::then(Op::PickUp, 0)])?;
/// let mut failures = Failures(0);
/// Game::new(&World::built_in(), &hungry, &hungry, 1).run_observed(10, &mut failures);
/// assert_eq!(failures.0, 10 * 182);
/// # Ok::<(), ant_core::InvalidBrain>(())
/// ```
pub trait Observer {
    /// Called when an ant has run an instruction.
    fn stepped(&mut self, _step: Step) {}

    /// Called when an ant has moved to another cell.
    fn moved(&mut self, _move: Move) {}

    /// Called when an ant has taken food from its cell.
    fn picked_up(&mut self, _pickup: Transfer) {}

    /// Called when an ant has put down the food that it carried.
    fn dropped(&mut self, _drop: Transfer) {}

    /// Called when an ant has been surrounded and killed.
    fn died(&mut self, _death: Death) {}

    /// Called when every ant has had its turn in `round`.
    fn round_ended(&mut self, _round: u32) {}

    /// Returns whether the observer needs [`stepped`](Self::stepped). If not, the engine skips the
    /// instructions that change nothing, and plays nearly as fast as with no observer. The engine asks once,
    /// at the start of a run.
    fn wants_steps(&self) -> bool {
        true
    }

    /// Returns whether the observer needs the steps of this colour and state that have this result. The engine may leave
    /// out the others, which is much faster if few are wanted. It asks at the start of a run.
    fn wants_step(&self, _colour: Colour, _state: StateId, _success: bool) -> bool {
        self.wants_steps()
    }

    /// Called with several steps that have no other event between them. The default calls
    /// [`stepped`](Self::stepped) for each, so only an observer that forwards events needs to override it.
    fn stepped_all(&mut self, mut steps: &[Step]) {
        // This is compiled in the observer's crate, where an unoptimised iterator would cost more than the game.
        while let [step, later @ ..] = steps {
            self.stepped(*step);
            steps = later;
        }
    }
}

/// Ignores every event.
impl Observer for () {
    fn wants_steps(&self) -> bool {
        false
    }
}

/// Defines the methods of an observer that forwards every event. `$each!(self, call)` makes the call on each
/// of the observers inside it, and `$each!(any self, call)` returns whether the call is true of any.
macro_rules! forward_events {
    ($each:ident) => {
        forward_events!($each: stepped(Step), stepped_all(&[Step]), moved(Move), picked_up(Transfer));
        forward_events!($each: dropped(Transfer), died(Death), round_ended(u32));

        fn wants_steps(&self) -> bool {
            $each!(any self, wants_steps())
        }

        fn wants_step(&self, colour: Colour, state: StateId, success: bool) -> bool {
            $each!(any self, wants_step(colour, state, success))
        }
    };
    ($each:ident: $($method:ident($event:ty)),*) => {$(
        fn $method(&mut self, event: $event) {
            $each!(self, $method(event));
        }
    )*};
}

macro_rules! on_pointee {
    (any $pointer:ident, $($call:tt)*) => { (**$pointer).$($call)* };
    ($pointer:ident, $($call:tt)*) => { (**$pointer).$($call)* };
}

macro_rules! on_items {
    (any $items:ident, $($call:tt)*) => { $items.iter().any(|item| item.$($call)*) };
    ($items:ident, $($call:tt)*) => { $items.iter_mut().for_each(|item| item.$($call)*) };
}

macro_rules! on_pair {
    (any $pair:ident, $($call:tt)*) => { $pair.0.$($call)* || $pair.1.$($call)* };
    ($pair:ident, $($call:tt)*) => {{ $pair.0.$($call)*; $pair.1.$($call)* }};
}

macro_rules! on_triple {
    (any $triple:ident, $($call:tt)*) => { on_pair!(any $triple, $($call)*) || $triple.2.$($call)* };
    ($triple:ident, $($call:tt)*) => {{ on_pair!($triple, $($call)*); $triple.2.$($call)* }};
}

impl<O: Observer + ?Sized> Observer for &mut O {
    forward_events!(on_pointee);
}

impl<O: Observer + ?Sized> Observer for Box<O> {
    forward_events!(on_pointee);
}

impl<O: Observer> Observer for Option<O> {
    forward_events!(on_items);
}

impl<O: Observer> Observer for [O] {
    forward_events!(on_items);
}

impl<O: Observer, const N: usize> Observer for [O; N] {
    forward_events!(on_items);
}

impl<O: Observer> Observer for Vec<O> {
    forward_events!(on_items);
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    forward_events!(on_pair);
}

impl<A: Observer, B: Observer, C: Observer> Observer for (A, B, C) {
    forward_events!(on_triple);
}
