//! `examples/honest.ant`, which overrides one function of the champion.

use ant_lang::sim::Scenario;
use ant_lang::{Brain, Options, Source, compile_with};

use crate::CHAMPION;

#[test]
fn the_honest_variant_leaves_the_food_that_the_champion_steals() {
    let source = Source::read(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/honest.ant")).unwrap();
    let honest = compile_with(source, &Options::default()).unwrap();
    assert_eq!(honest.warnings.to_string(), "");

    let beside_the_hill = |colony: Brain| Scenario::new("+[0] r0[1] -2").red(colony);
    beside_the_hill(CHAMPION.entry("fetch()").unwrap()).run(100).assert_food((2, 0), 1);
    beside_the_hill(honest.brain.entry("fetch()").unwrap()).run(1000).assert_food((2, 0), 2);
}
