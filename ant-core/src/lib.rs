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

mod base;
mod brain;
mod cfg;
mod compiler;
mod data;
#[cfg(test)]
mod differential;
pub mod emit;
mod explore;
mod limits;
mod lints;
mod load;
mod names;
mod operands;
mod outline;
mod source_map;
mod syntax;
mod types;
mod value;

pub use base::{
    Code, Diagnostic, Edit, FileId, Fix, Label, Loader, Location, MAX_DIAGNOSTICS, MAX_ERRORS,
    MAX_SOURCE_BYTES, Report, Severity, Source, Sources, Span, confined, loader,
};
pub use brain::{
    Brain, Comment, Cond, Instruction, InvalidBrain, MARKERS, Minimised, Op, Place, REST_ROUNDS, Side,
    StateId, minimise, table,
};
pub use compiler::{Compiled, MAX_STATES, Options, Param, compile, compile_with};
pub use load::{Loaded, Origin, load};
pub use outline::{FileKind, Outline};
pub use source_map::{Call, CallMade, Frame, Function, SourceMap, Variable};
