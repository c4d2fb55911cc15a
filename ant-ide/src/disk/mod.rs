//! Finds source files on the disk, and changes them without loss. This module needs the Cargo feature `disk`.

mod bytes;
mod formatted;
#[doc(hidden)]
pub mod private;
mod replace;
mod rewriter;
mod search;
mod source_file;

pub use formatted::{FormatError, FormattedFile};
pub use replace::{Replacement, replace};
pub use rewriter::{RewriteError, Rewriter, Rewritten};
pub use search::{is_source, search};
