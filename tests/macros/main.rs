//! `ant!` and `include_ant!`, as a user's crate sees them.

mod files;
mod fragments;
mod hygiene;
mod modules;
mod named_programs;
mod programs;
mod rust_analyzer;
mod scratch;
mod settings;
mod test_blocks;
mod tokens;

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn mistakes_are_reported_at_their_tokens() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
#[ignore = "needs cargo-expand"]
fn expansions_are_constant_tables() {
    macrotest::expand_without_refresh("tests/expand/*.rs");
}
