//! Each routine of `nav`, alone in a small world.

use ant_lang::sim::{Colour, Scenario};
use ant_lang::{Brain, ant};

const NAV: Brain = ant! { use routes::nav; loop { } };

#[test]
fn an_explorer_marks_the_way_back() {
    let explorer = NAV.with_params([("straightness", 64)]).unwrap().entry("repeat 2 { explore() }").unwrap();
    Scenario::new("+r0 . .").red(explorer).run(50).assert_drawing("+ .[2] r0[2]");
}

#[test]
fn an_ant_that_is_off_the_trail_still_gets_home() {
    Scenario::new("+ . R0").red(NAV.entry("deliver()").unwrap()).run(500).assert_score(Colour::Red, 1);
}
