//! One ant's life, an instruction at a time, in terms of its colony's source.
//!
//! ```
//! use ant_core::{Options, Source, load};
//! use ant_sim::life::{Entry, Life};
//!
//! let colony = load(Source::new("runner.ant", "mark 1; loop { move }"), &Options::default())?;
//! let world = "2\n1\n+ #".parse()?;
//! let entries: Vec<Entry> = Life::new(&world, &colony, &colony, 1, 0, 1..=100)?.folded().collect();
//!
//! let [_, Entry::Action(push), Entry::Repeat(repeat), Entry::End(_)] = &entries[..] else { panic!() };
//! assert_eq!((&*push.instruction, push.success), ("move", Some(false)));
//! assert_eq!(repeat.times, 98);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod entry;
mod fold;
mod follow;
mod search;

pub use entry::{Action, Assignment, End, Entry, Pose, Repeat, SourceLine};
pub use fold::{Folded, LONGEST_REPEAT};
pub use follow::{Life, NoSuchAnt};
pub use search::{Arrival, Arrivals, NoSuchTarget, Target};
