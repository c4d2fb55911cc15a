//! `antsc` from the outside, as users and their scripts call it.

mod build;
mod compare;
mod conventions;
mod corpus;
mod crates;
mod diagnostics;
mod fmt;
mod hand_ins;
mod marks;
mod recipes;
mod results;
mod rosters;
mod run;
mod sandbox;
mod strictness;
mod tournament;
mod trace;
mod tune;
mod tutorial;
