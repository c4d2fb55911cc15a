//! The language as its users meet it: what programs do, what mistakes are told, and where the limits are.

mod behaviour;
mod costs;
mod diagnostics;
mod files;
mod limits;
mod manual;
mod mutation;

use ant_core::{Brain, Report, compile};

#[track_caller]
fn brain(program: &str) -> Brain {
    compile(program).unwrap_or_else(|report| panic!("{program}\n{report}"))
}

#[track_caller]
fn refusal(program: &str) -> Report {
    compile(program).expect_err("the program compiled")
}
