//! How the compiler gets the files and modules that a program uses.
//!
//! A [`Loader`] goes in [`Options::loader`](crate::Options::loader). Besides the loaders here,
//! [`Sources::snapshot`](crate::Sources::snapshot) makes one from the files that an earlier compilation read.

pub mod confined;
mod disk;
mod interface;

pub use disk::{Disk, Overlay, canonicalize, identify};
pub use interface::{LoadError, LoadFailure, Loader, Request};
