//! The state machine that an ant runs.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::instruction::{Cond, Instruction, MARKERS, Op, StateId};
use super::program::Program;
use crate::base::{Map, Set};

/// A comment that is written beside a state.
pub type StateComment = (StateId, Cow<'static, str>);

/// A finite state machine that every ant of a colony runs.
///
/// A brain has at least one state, every target is a state, and every operand is in range. The constructors
/// check this, and the simulator relies on it. A compiled brain keeps its [`Program`]. Two brains are equal
/// if their states are.
///
/// A brain displays as a numbered table, and parses from a program or from a table in either format.
///
/// ```
/// # use ant_core as ant_lang;
/// use ant_lang::{Brain, Instruction, Op, Side};
///
/// const SPINNER: Brain = Brain::from_static(&[Instruction::then(Op::Turn(Side::Left), 0)], &[]);
/// assert_eq!(SPINNER, ant_lang::compile("loop { turn Left }")?);
/// # Ok::<(), ant_lang::Report>(())
/// ```
#[derive(Clone)]
pub struct Brain {
    // The field is public for the macros alone. Rust lets `&COLONY` live for `'static` only if it can see that the
    // constant needs no destructor, and it cannot see into the result of a `const fn`.
    #[doc(hidden)]
    pub storage: Storage,
}

/// The storage of a brain's parts. The fields of both variants are private, so no brain escapes the checks.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum Storage {
    Static(StaticBrain),
    Owned(OwnedBrain),
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct StaticBrain {
    states: &'static [Instruction],
    comments: &'static [StateComment],
    program: Option<&'static Program>,
}

impl StaticBrain {
    pub const fn new(
        states: &'static [Instruction],
        comments: &'static [StateComment],
        program: Option<&'static Program>,
    ) -> Self {
        if let Err(invalid) = check(states) {
            panic!("{}", invalid.cause);
        }
        StaticBrain { states, comments, program }
    }
}

#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct OwnedBrain {
    states: Vec<Instruction>,
    comments: Vec<StateComment>,
    labels: Vec<(StateId, String)>,
    program: Option<Arc<Program>>,
}

impl From<OwnedBrain> for Brain {
    fn from(owned: OwnedBrain) -> Self {
        Brain { storage: Storage::Owned(owned) }
    }
}

impl Brain {
    /// Checks `states` and makes a brain of them.
    ///
    /// # Errors
    ///
    /// Fails if there is no state, a jump leads to no state, an operand is out of range, or an instruction
    /// that cannot fail has two different targets.
    pub fn new(states: Vec<Instruction>) -> Result<Self, InvalidBrain> {
        check(&states)?;
        Ok(OwnedBrain { states, comments: Vec::new(), labels: Vec::new(), program: None }.into())
    }

    /// Makes a brain in a `const`. The `comments` are in the order of their states.
    ///
    /// # Panics
    ///
    /// Panics if [`Brain::new`] would reject the states. In a `const`, that is a compile error.
    pub const fn from_static(states: &'static [Instruction], comments: &'static [StateComment]) -> Self {
        Brain { storage: Storage::Static(StaticBrain::new(states, comments, None)) }
    }

    fn into_owned(self) -> OwnedBrain {
        match self.storage {
            Storage::Owned(owned) => owned,
            Storage::Static(StaticBrain { states, comments, program }) => OwnedBrain {
                states: states.to_vec(),
                comments: comments.to_vec(),
                labels: Vec::new(),
                program: program.cloned().map(Arc::new),
            },
        }
    }

    /// Attaches the program that the brain was compiled from.
    pub(crate) fn with_program(self, program: Program) -> Self {
        OwnedBrain { program: Some(Arc::new(program)), ..self.into_owned() }.into()
    }

    /// Attaches the program of `other`, which must run the same instructions.
    pub(super) fn with_program_of(self, other: &Brain) -> Self {
        let program = match &other.storage {
            Storage::Owned(owned) => owned.program.clone(),
            Storage::Static(constant) => constant.program.cloned().map(Arc::new),
        };
        OwnedBrain { program, ..self.into_owned() }.into()
    }

    /// Returns the program that this brain was compiled from. A brain that was read from a table has none.
    pub fn program(&self) -> Option<&Program> {
        match &self.storage {
            Storage::Static(constant) => constant.program,
            Storage::Owned(owned) => owned.program.as_deref(),
        }
    }

    /// Replaces the comments. The comments of a state stay in the order given, without duplicates.
    ///
    /// A comment on a state that the brain does not have is dropped.
    pub fn with_comments(self, comments: impl IntoIterator<Item = StateComment>) -> Self {
        let mut comments: Vec<_> = comments.into_iter().collect();
        comments.retain(|(state, _)| (*state as usize) < self.states().len());
        // The comments of a table are usually one to a state and in order, and then they need no hashing.
        if !comments.is_sorted_by(|a, b| a.0 < b.0) {
            let distinct: Set<StateComment> = comments.into_iter().collect();
            comments = distinct.into_iter().collect();
            comments.sort_by_key(|(state, _)| *state);
        }
        OwnedBrain { comments, ..self.into_owned() }.into()
    }

    /// Replaces the labels. A label is dropped if the brain does not have its state, if an earlier label has its
    /// name, or if a table could not hold it because it is empty or has a `;`.
    pub(crate) fn with_labels(self, labels: impl IntoIterator<Item = (StateId, String)>) -> Self {
        let mut by_name = Map::default();
        for (state, name) in labels {
            if (state as usize) < self.states().len() && !name.is_empty() && !name.contains(';') {
                by_name.entry(name).or_insert(state);
            }
        }
        let mut labels: Vec<_> = by_name.into_iter().map(|(name, state)| (state, name)).collect();
        labels.sort_by_key(|(state, _)| *state);
        OwnedBrain { labels, ..self.into_owned() }.into()
    }

    /// Returns the instruction of each state.
    pub fn states(&self) -> &[Instruction] {
        match &self.storage {
            Storage::Static(constant) => constant.states,
            Storage::Owned(owned) => &owned.states,
        }
    }

    /// Returns the comments of all states, in the order of the states. They come from a program's `# ... #`
    /// comments, or from a table's `;` comments.
    pub fn comments(&self) -> &[StateComment] {
        match &self.storage {
            Storage::Static(constant) => constant.comments,
            Storage::Owned(owned) => &owned.comments,
        }
    }

    /// Returns the comments of one state.
    pub fn comments_of(&self, state: StateId) -> impl Iterator<Item = &str> {
        let first = self.comments().partition_point(|(at, _)| *at < state);
        self.comments()[first..].iter().take_while(move |(at, _)| *at == state).map(|(_, text)| &**text)
    }

    /// Returns the labels of the table that the brain was read from, in the order of their states. No two have the
    /// same name. A compiled program has none.
    ///
    /// ```
    /// # use ant_core as ant_lang;
    /// let brain: ant_lang::Brain = "walk:\n Move walk\n Goto walk".parse()?;
    /// assert_eq!(brain.labels(), [(0, "walk".to_owned())]);
    /// # Ok::<(), ant_lang::Report>(())
    /// ```
    pub fn labels(&self) -> &[(StateId, String)] {
        match &self.storage {
            Storage::Static(_) => &[],
            Storage::Owned(owned) => &owned.labels,
        }
    }

    /// Returns the labels of one state.
    pub fn labels_of(&self, state: StateId) -> impl Iterator<Item = &str> {
        let first = self.labels().partition_point(|(at, _)| *at < state);
        self.labels()[first..].iter().take_while(move |(at, _)| *at == state).map(|(_, name)| name.as_str())
    }
}

impl fmt::Debug for Brain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Brain").field("states", &self.states()).field("comments", &self.comments()).finish()
    }
}

impl PartialEq for Brain {
    fn eq(&self, other: &Self) -> bool {
        self.states() == other.states()
    }
}

impl Eq for Brain {}

impl Hash for Brain {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.states().hash(hasher);
    }
}

/// The reason why a list of instructions is not a brain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidBrain {
    /// The first state at fault.
    pub state: usize,
    cause: &'static str,
}

impl fmt::Display for InvalidBrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "state {}: {}", self.state, self.cause)
    }
}

impl std::error::Error for InvalidBrain {}

const fn check(states: &[Instruction]) -> Result<(), InvalidBrain> {
    let count = states.len();
    if count == 0 {
        return Err(InvalidBrain { state: 0, cause: "a brain needs at least one state" });
    }
    let mut state = 0;
    while state < count {
        let Instruction { op, yes, no } = states[state];
        let cause = match op {
            _ if yes as usize >= count || no as usize >= count => "a jump goes past the last state",
            Op::Mark(MARKERS..) | Op::Unmark(MARKERS..) | Op::Sense(_, Cond::Marker(MARKERS..)) => {
                "markers go from 0 to 5"
            }
            Op::Flip(0) => "`Flip` needs odds of at least 1",
            _ if yes != no && !op.is_test() => "an instruction that cannot fail has one target",
            _ => {
                state += 1;
                continue;
            }
        };
        return Err(InvalidBrain { state, cause });
    }
    Ok(())
}
