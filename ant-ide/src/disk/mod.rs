//! Finding source files on the disk, and changing them without loss. It needs the Cargo feature `disk`.

mod replace;
mod rewriter;
mod search;
mod source_file;

pub use replace::{Replacement, replace};
pub use rewriter::{RewriteError, Rewriter, Rewritten};
pub use search::{is_source, search};
