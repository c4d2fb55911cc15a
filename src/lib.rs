//! A language for the ant colonies of the ICFP 2004 contest, embedded in Rust.
//!
//! [`ant!`] compiles a colony to a constant [`Brain`], [`ant_program!`] also lets Rust values set its `param`s,
//! [`compile`] compiles a text at run time, and [`sim`] plays the result.
//!
//! A *colony* is one side's ants, or the program that they run. A [`Brain`] is that program compiled to a state
//! machine. A [*table*](table) is a brain written as text, with one instruction for each state.
//!
//! ```
//! use ant_lang::sim::{DEFAULT_SEED, World, play};
//! use ant_lang::{Brain, ant};
//!
//! const WALKER: Brain = ant! { loop { move else { turn Left } } };
//!
//! let outcome = play(&World::built_in(), &WALKER, &WALKER, DEFAULT_SEED, 1_000);
//! assert_eq!(outcome.red.food, 0);
//! ```

mod builtin;

#[doc(hidden)]
pub use ant_core::__expansion;
// Brains, their instructions, and their text formats. `Place` is the cell that an ant senses, `Side` is the
// direction of a turn, and `Program` is the source that a brain remembers.
pub use ant_core::{
    Brain, Cond, Instruction, InvalidBrain, MAX_STATES, Minimised, Op, Place, Program, Side, StateId,
    minimise, table,
};
// Compiling at run time. `compile_with` returns a `Compiled`. `load` also accepts a table, and returns a `Loaded`,
// whose `Origin` says which kind of file it was.
pub use ant_core::{
    Analysis, Cancel, Compiled, Loaded, Module, Options, Origin, Param, ParamValue, Source, analyse, compile,
    compile_with, emit, load,
};
// The type of `Options::params`. Callers use it through that field, and seldom name it.
#[doc(hidden)]
pub use ant_core::ParamValues;
// Errors and warnings. `Code` is the kind of a diagnostic.
pub use ant_core::{Code, Diagnostic, Edit, Fix, Label, Location, Report, Severity, Sources, Span};
// What a program's variables, functions and calls cost.
pub use ant_core::StateReport;
// Mapping a state back to its source.
pub use ant_core::SourceMap;
// The details of a source map, which only a debugger needs. `ant_core` documents them.
#[doc(hidden)]
pub use ant_core::{ActiveCall, Frame, Start, Variable};
// Supplying the files of a program.
pub use ant_core::loader::{LoadError, Loader, Request};
#[doc(hidden)]
pub use ant_macros as __macros;
#[cfg(feature = "sim")]
pub use ant_sim as sim;
pub use builtin::Builtin;

// In the macros below, `@[$crate]` passes this crate's path to the procedural macro, whose expansion can then
// name this crate's items.

/// Compiles the program between its braces to a constant [`Brain`].
///
/// A mistake is a compile error at its tokens. A `use "file.ant"` is relative to the Rust file. The program may
/// start with settings, as in `#![params(odds = 31), max_states = 20_000]`.
///
/// ```
/// const SPINNER: ant_lang::Brain = ant_lang::ant! { loop { turn Left } };
/// assert_eq!(SPINNER, ant_lang::compile("loop { turn Left }")?);
/// # Ok::<(), ant_lang::Report>(())
/// ```
#[macro_export]
macro_rules! ant {
    ($($program:tt)*) => { $crate::__macros::ant! { @[$crate] $($program)* } };
}

/// Makes a constant [`Brain`] of a file: a program, or a compiled brain in either [`table`] format.
///
/// The path is relative to the Rust file, and may be made with `concat!` and `env!`. Settings may follow it, as in
/// `include_ant!("colony.ant", params(odds = 31), max_states = 20_000)`. Editing the file, or one that it uses,
/// rebuilds the caller.
///
/// ```
/// const FORAGER: ant_lang::Brain = ant_lang::include_ant!("../examples/forager.ant");
/// assert_eq!(FORAGER, ant_lang::Builtin::Forager.brain());
/// ```
#[macro_export]
macro_rules! include_ant {
    ($($path:tt)*) => { $crate::__macros::include_ant! { @[$crate] $($path)* } };
}

/// Makes a Rust module of each program, so that Rust values can set its `param`s.
///
/// The module has these items:
///
/// - `BRAIN`, a constant [`Brain`] with the default value of each `param`;
/// - `Params`, a struct with a field for each `param`, whose method `compile` returns a `Result<Brain, Report>`;
/// - the program's enums, structs, type aliases and constants.
///
/// ```
/// use ant_lang::{Side, ant, ant_program};
///
/// ant_program! {
///     pub painter {
///         enum Step { Paint(int), Veer(Side) }
///         const LAST = 5;
///         param bit = 0 in 0..=LAST;
///         param plan: [Step] = [];
///         mark bit;
///         for step in plan { match step { Paint(n) => mark n, Veer(side) => turn side } }
///     }
/// }
///
/// assert_eq!(painter::BRAIN, ant! { mark 0 });
/// let plan = vec![painter::Step::Veer(Side::Left), painter::Step::Paint(painter::LAST)];
/// let brain = painter::Params { plan, ..Default::default() }.compile()?;
/// assert_eq!(brain, ant! { mark 0; turn Left; mark 5 });
/// # Ok::<(), ant_lang::Report>(())
/// ```
#[macro_export]
macro_rules! ant_program {
    ($($programs:tt)*) => { $crate::__macros::ant_program! { @[$crate] $($programs)* } };
}

/// Declares modules of the ant language, which a macro in any crate can `use` by their Rust paths.
///
/// ```
/// ant_lang::ant_module! {
///     /// Getting about.
///     pub nav { fun veer() { turn Left; move } }
/// }
///
/// const VEERER: ant_lang::Brain = ant_lang::ant! { use nav; loop { nav::veer() } };
/// assert_eq!(VEERER.states().len(), 2);
/// ```
#[macro_export]
macro_rules! ant_module {
    ($($modules:tt)*) => { $crate::__macros::ant_module! { @[$crate] $($modules)* } };
}

/// Makes a constant [`Module`] of an [`ant_module!`], so that a program that is compiled at run time can `use` it.
///
/// The value has the text of the module, and of every file and module that it uses.
///
/// ```
/// use ant_lang::{Options, Source, ant_module, compile, compile_with, module};
///
/// ant_module! { nav { fun veer() { turn Left; move } } }
///
/// let options = Options::default().with_module("routes::nav", module!(nav));
/// let colony = Source::new("colony.ant", "use routes::nav; veer()");
/// assert_eq!(compile_with(colony, &options)?.brain, compile("turn Left; move")?);
/// # Ok::<(), ant_lang::Report>(())
/// ```
#[macro_export]
macro_rules! module {
    ($($path:tt)*) => { $crate::__macros::module! { @[$crate] $($path)* } };
}

/// Passes on the `#[test]` functions that a macro makes of its `test` blocks.
#[cfg(feature = "sim")]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_simulator {
    ($($items:tt)*) => { $($items)* };
}

/// Replaces the `#[test]` functions that a macro makes of its `test` blocks, since they could not be built.
#[cfg(not(feature = "sim"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __with_simulator {
    ($($items:tt)*) => {
        ::core::compile_error! {
            "a `test` block needs the simulator\n\
help: turn on the feature `sim` of `ant-lang`, which you can do under `[dev-dependencies]` alone"
        }
    };
}

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
mod rust_guide {}

#[cfg(doctest)]
#[doc = include_str!("../docs/debugging.md")]
mod debugging_guide {}

#[cfg(doctest)]
#[doc = include_str!("../docs/analysis.md")]
mod analysis_guide {}

#[cfg(doctest)]
#[doc = include_str!("../docs/equiv.md")]
mod equiv_guide {}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
