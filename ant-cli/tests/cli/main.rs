//! `antsc` from the outside, as users and their scripts call it.

mod against;
mod build;
mod compare;
mod conventions;
mod corpus;
mod crates;
mod diagnostics;
mod equiv;
mod fmt;
mod foreign_tables;
mod hand_ins;
mod kept_files;
mod manual;
mod many_matches;
mod marks;
mod params;
mod public_site;
mod recipes;
mod results;
mod rosters;
mod run;
mod sandbox;
mod states;
mod strictness;
mod test_blocks;
mod tournament;
mod trace;
mod tune;
mod tutorial;
#[cfg(windows)]
mod windows;
mod world_kinds;
