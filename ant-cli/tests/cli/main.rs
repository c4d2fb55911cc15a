//! `antsc` from the outside, as users and their scripts call it.

mod build;
mod compare;
mod conventions;
mod corpus;
mod diagnostics;
mod fmt;
mod hand_ins;
mod marks;
mod params;
mod recipes;
mod results;
mod run;
mod sandbox;
mod strictness;
mod tournament;
mod trace;
mod tune;
mod tutorial;
