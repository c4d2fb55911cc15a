//! The ant language's compiler, and the two text formats of the tables that it makes.
//!
//! [`compile`] is the short way in, and [`emit`] prints each phase. In the source, `compiler` runs these
//! modules in turn:
//!
//! | Module | Makes |
//! |---|---|
//! | `syntax` | Tokens, then a syntax tree with each used file in it |
//! | `names` | The meaning of each name |
//! | `types` | The type of each variable and function |
//! | `cfg` | One control-flow graph with every call expanded, and what is live at each node |
//! | `explore` | A state for each instruction and the live values that reach it |
//! | `minimise` | The smallest [`Brain`] that runs the same instructions |
//! | [`table`] | Its text |

mod brain;
mod cfg;
mod compiler;
mod data;
mod diagnostic;
#[cfg(test)]
mod differential;
pub mod emit;
mod explore;
mod instruction;
mod limits;
mod lints;
mod load;
mod minimise;
mod names;
mod operands;
mod source;
mod source_map;
mod suggest;
mod syntax;
pub mod table;
mod types;
mod value;

pub use brain::{Brain, Comment, InvalidBrain};
pub use compiler::{Compiled, Loader, MAX_STATES, Options, Param, compile, compile_with};
pub use diagnostic::{Diagnostic, MAX_ERRORS, Report, Severity};
pub use instruction::{Cond, Instruction, MARKERS, Op, Place, REST_ROUNDS, Side, StateId};
pub use load::{Loaded, Origin, load};
pub use minimise::{Minimised, minimise};
pub use source::{FileId, Location, MAX_SOURCE_BYTES, Source, Sources, Span};
pub use source_map::{Call, Function, SourceMap};
