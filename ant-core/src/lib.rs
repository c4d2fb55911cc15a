//! The compiler of the ant language, and the two text formats of the tables that it makes.
//!
//! [`compile()`] turns a program into a [`Brain`]. [`analyse`] only checks a program, as an editor does, and
//! [`emit`] prints the output of each phase. Most users get these through the `ant-lang` crate.
//!
//! A *colony* is one side's ants, and its *brain* is the state machine that each of them runs. A *table* is a brain
//! written as text, with one instruction for each state.
//!
//! The folders of the source follow the pipeline, and each uses only those above it in this table:
//!
//! | Folder | Holds |
//! |---|---|
//! | `base` | Source text and spans, the [`loader`]s of files, diagnostics, the budget, typed ids |
//! | `brain` | [`Brain`], merging its states, and its two [`table`] formats |
//! | [`syntax`] | The lexer, the parser and the syntax tree |
//! | [`analysis`] | Module loading, name resolution, type checking, constants and lints |
//! | `codegen` | Lowering to a control-flow graph, finding the states, and the [`SourceMap`] |
//!
//! The Cargo feature `serde` makes the data types serialisable.

#![warn(missing_debug_implementations, clippy::missing_errors_doc)]

pub mod analysis;
mod base;
mod brain;
mod codegen;
mod compile;
pub mod emit;
mod goto_warnings;
mod load;
mod measure;
mod outline;
mod recompile;
pub mod syntax;
mod table_sources;
#[doc(hidden)]
pub mod testing;

pub use analysis::{Analysis, Param, analyse};
pub use base::{
    Cancel, Code, Diagnostic, Edit, FileId, Fix, Label, Loader, Location, MAX_DIAGNOSTICS, MAX_ERRORS,
    MAX_SOURCE_BYTES, MAX_STATES, Module, Options, ParamValue, ParamValues, Report, Severity, Source,
    SourceKey, Sources, Span, loader,
};
#[doc(hidden)]
pub use base::{markdown, wording};
pub use brain::{
    Brain, Cond, Instruction, InvalidBrain, MARKERS, Minimised, Op, Place, Program, REST_ROUNDS, Side,
    StateComment, StateId, minimise, table,
};
pub use codegen::{
    ActiveCall, CallCost, CallMade, Change, Changes, Costs, Frame, FunctionCost, FunctionInfo, ReadCost,
    Rounds, SourceMap, Start, Variable, VariableCost,
};
pub use compile::{Compiled, compile, compile_with};
pub use load::{Loaded, Origin, load};
pub use measure::{Measured, StateReport, measure};
pub use outline::{FileKind, Outline};

/// The items that the macros' expansions refer to, so that an expansion depends on nothing in the caller's
/// scope.
#[doc(hidden)]
pub mod __expansion {
    pub use std::borrow::Cow::Borrowed;
    pub use std::boxed::Box;
    pub use std::option::Option::{None, Some};
    pub use std::sync::LazyLock;
    pub use std::vec;
    pub use std::vec::Vec;

    pub use crate::base::loader::Request;
    pub use crate::base::{BundledFile, Module, ParamValue, Report};
    pub use crate::brain::{Brain, Cond, Place, Program, ProgramFile, Side, StaticBrain, Storage};

    /// Compiles a brain's program with the fields of its `Params`. A `param` without a value stays as it is.
    ///
    /// # Errors
    ///
    /// Fails if [`Brain::with_params`] does.
    pub fn compile_with_params<const N: usize>(
        brain: &Brain,
        fields: [(&str, Option<ParamValue>); N],
    ) -> Result<Brain, Report> {
        brain.with_params(fields.into_iter().filter_map(|(name, value)| Some((name, value?))))
    }

    /// The names that an expanded table uses. A table has thousands of rows, so the expansion imports these
    /// names instead of repeating their paths.
    pub mod table {
        pub use crate::brain::{Cond::*, Op::*, Place::*, Side::*};
        use crate::brain::{Instruction, Op, StateId};

        pub const fn state(op: Op, yes: StateId, no: StateId) -> Instruction {
            Instruction { op, yes, no }
        }
    }
}
