//! The ant language's compiler, and the two text formats of the tables that it makes.
//!
//! [`compile()`] is the short way in, [`analyse`] stops where an editor does, and [`emit`] prints each phase.
//! In the source, each folder imports only from those before it:
//!
//! | Folder | Holds |
//! |---|---|
//! | `base` | Text and places in it, the [`loader`]s of files, diagnostics, the budget, typed ids |
//! | `brain` | [`Brain`], merging its states, and its two [`table`] formats |
//! | [`syntax`] | Text to tokens, and those to a tree of what was written |
//! | [`analysis`] | The tree to modules, names, types, constants and lints |
//! | `codegen` | That to one control-flow graph, then to states, and the [`SourceMap`] |
//!
//! The Cargo feature `serde` makes the data types serialisable.

#![warn(missing_debug_implementations)]

pub mod analysis;
mod base;
mod brain;
mod codegen;
mod compile;
pub mod emit;
mod load;
mod measure;
mod outline;
mod recompile;
pub mod syntax;

pub use analysis::{Analysis, Param, analyse};
pub use base::{
    Cancel, Code, Diagnostic, Edit, FileId, Fix, Label, Loader, Location, MAX_DIAGNOSTICS, MAX_ERRORS,
    MAX_SOURCE_BYTES, MAX_STATES, Options, Report, Severity, Source, SourceKey, Sources, Span, loader,
};
#[doc(hidden)]
pub use base::{markdown, wording};
pub use brain::{
    Brain, Cond, Instruction, InvalidBrain, MARKERS, Minimised, Op, Place, Program, REST_ROUNDS, Side,
    StateComment, StateId, minimise, table,
};
pub use codegen::{
    ActiveCall, CallMade, Costs, Frame, FunctionCost, FunctionInfo, Rounds, SourceMap, Start, Variable,
};
pub use compile::{Compiled, compile, compile_with};
pub use load::{Loaded, Origin, load};
pub use measure::{Measured, measure};
pub use outline::{FileKind, Outline};

/// What the macros' expansions name, so that they depend on nothing in the caller's scope.
#[doc(hidden)]
pub mod __expansion {
    pub use std::borrow::Cow::Borrowed;
    pub use std::option::Option::{None, Some};

    pub use crate::base::loader::Request;
    pub use crate::brain::{Brain, Program, ProgramFile, StaticBrain, Storage};

    /// The names in a table. It has thousands of rows, so it imports them instead of repeating their paths.
    pub mod table {
        pub use crate::brain::{Cond::*, Op::*, Place::*, Side::*};
        use crate::brain::{Instruction, Op, StateId};

        pub const fn state(op: Op, yes: StateId, no: StateId) -> Instruction {
            Instruction { op, yes, no }
        }
    }
}
