//! A module for each command, with its `Args` and a `run` function.

pub mod build;
pub mod check;
pub mod compare;
pub mod completions;
pub mod equiv;
pub mod fmt;
pub mod lsp;
pub mod profile;
pub mod run;
pub mod standings;
pub mod states;
pub mod test;
pub mod tournament;
pub mod trace;
pub mod tune;
pub mod view;
pub mod world;
