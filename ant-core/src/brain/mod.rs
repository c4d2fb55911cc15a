//! The state machine that an ant runs, and its two text formats. Nothing here depends on the ant language.

mod instruction;
mod machine;
mod minimise;
mod program;
#[cfg(feature = "serde")]
mod serialise;
pub mod table;

pub use instruction::{Cond, Instruction, MARKERS, Op, Place, REST_ROUNDS, Side, StateId};
pub use machine::{Brain, InvalidBrain, StateComment, StaticBrain, Storage};
pub use minimise::{Minimised, minimise};
pub use program::{Program, ProgramFile};
