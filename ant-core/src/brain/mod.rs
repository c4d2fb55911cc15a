//! The table that an ant runs, and its two text formats. Nothing here knows the language.

mod instruction;
mod machine;
mod minimise;
mod program;
#[cfg(feature = "serde")]
mod stored;
pub mod table;

pub use instruction::{Cond, Instruction, MARKERS, Op, Place, REST_ROUNDS, Side, StateId};
pub use machine::{Brain, InvalidBrain, StateComment, StaticBrain, Storage};
pub use minimise::{Minimised, minimise};
pub use program::{Program, ProgramFile};
