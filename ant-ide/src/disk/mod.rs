//! Finding source files on the disk, and changing them without loss. It needs the Cargo feature `disk`.

mod replace;
mod search;

pub use replace::{Replacement, replace};
pub use search::{is_source, search};
