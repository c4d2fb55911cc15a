//! The ant language's compiler, and the two text formats of the tables that it makes.

mod brain;
mod compiler;
mod diagnostic;
mod instruction;
mod load;
mod minimise;
mod source;
mod source_map;
pub mod table;

pub use brain::{Brain, Comment, InvalidBrain};
pub use compiler::{Compiled, Loader, MAX_STATES, Options, Param, Phase, compile, compile_with, emit};
pub use diagnostic::{Diagnostic, MAX_ERRORS, Report, Severity};
pub use instruction::{Cond, Instruction, MARKERS, Op, Place, REST_ROUNDS, Side, StateId};
pub use load::{Loaded, Origin, load};
pub use minimise::{Minimised, minimise};
pub use source::{FileId, Location, MAX_SOURCE_BYTES, Source, Sources, Span};
pub use source_map::{Call, Function, SourceMap};
