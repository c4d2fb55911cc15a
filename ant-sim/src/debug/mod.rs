//! A match in terms of its colonies' sources: breakpoints, stepping, call frames and profiles.
//!
//! ```
//! use ant_core::{Options, Source, load};
//! use ant_sim::debug::{Breakpoints, Debugger};
//! use ant_sim::{Colour, World};
//!
//! let program = "fun paint(colour) { turn Left; mark colour }
//!                for n in 0..3 { paint(n) }";
//! let colony = load(Source::new("painter.ant", program), &Options::default())?;
//! let world: World = "1\n1\n+".parse()?;
//! let debugger = Debugger::new(&world, colony.clone(), colony, 1, 100);
//!
//! let on_the_call = Breakpoints::default().line(Colour::Red, (0, 2));
//! let first = debugger.next_hit(0, 100, &on_the_call).unwrap();
//! let second = debugger.next_hit(first, 100, &on_the_call).unwrap();
//! assert_eq!((first.round, second.round), (0, 2));
//!
//! let frame = &debugger.inspect(second.ant, second.round).unwrap().stack[0];
//! assert_eq!(frame.function.as_deref(), Some("paint"));
//! assert_eq!((&*frame.variables[0].name, &*frame.variables[0].value), ("colour", "1"));
//! # Ok::<(), ant_core::Report>(())
//! ```

mod attribution;
mod breakpoint_lines;
mod breakpoints;
mod debugger;
mod listing;
mod profile;
mod replay;
pub mod report;
mod step_counter;
mod survey;

#[cfg(feature = "tournaments")]
pub(crate) use attribution::Attribution;
pub(crate) use breakpoint_lines::{BreakpointLines, LineTriggers};
pub use breakpoints::{Breakpoints, Cause, Hit, Moment};
pub use debugger::{Debugger, HISTORY_ROUNDS, Inspection, PATH_ROUNDS};
pub use listing::{Line, Listing, StackFrame};
pub use profile::{Behaviour, Profile, STUCK_ROUNDS, Stuck};
pub use replay::Replay;
#[cfg(feature = "tournaments")]
pub(crate) use step_counter::StepCounter;
pub use step_counter::Usage;
pub use survey::Survey;
