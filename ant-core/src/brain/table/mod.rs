//! The two text formats of a brain: the contest's numbered table, and the labelled `.brain`.
//!
//! ```
//! # use ant_core as ant_lang;
//! use ant_lang::Source;
//! use ant_lang::table::{self, Layout};
//!
//! let brain = table::read_numbered(Source::new("spin.ant", "Turn Left 1\nFlip 2 0 0"), 10_000)?.brain;
//! assert_eq!(table::write_labelled(&brain, Layout::Copied).text, "s0:\n  Turn Left\n  Flip 2 s0 s0\n");
//! # Ok::<(), ant_lang::Report>(())
//! ```

mod annotations;
mod checked;
mod detect;
mod format;
mod gotos;
mod labels;
mod layout;
mod line;
mod read;
mod text;
mod write;

pub(crate) use annotations::SourceReference;
pub use checked::{TooLarge, try_write_labelled, try_write_numbered};
pub use detect::detect;
pub(crate) use detect::recognise;
pub use format::Format;
pub use gotos::drop_gotos;
#[doc(hidden)]
pub use labels::RESERVED_LABELS;
pub use layout::{AddedGoto, GotoCause, Layout};
pub use read::{MAX_LABELLED_STATES, Table, read_labelled, read_numbered};
pub use write::{Written, write_labelled, write_numbered};
