//! Tunes a colony that is built from another crate's routines: `cargo run`.

use std::error::Error;

use ant_lang::sim::tune::{Settings, tune_brain};
use ant_lang::sim::{DEFAULT_SEED, MATCH_ROUNDS, World, play};
use ant_lang::{Brain, Builtin, ant};

// An ant explores until it picks up food outside its anthill, and then delivers the food. `pickup` is both the
// action and the test of whether it succeeded. `straightness` is a `param` of the module `routes::nav`.
const COURIERS: Brain = ant! {
    #![params(straightness = 3)]
    use routes::nav;

    loop {
        while sense Here Home or not pickup { nav::explore() }
        nav::deliver()
    }
};

// The opponent is the built-in colony `homer`. The search plays about 400 matches (`budget`), and its result is
// then checked on 20 unseen worlds (`holdout`).
fn main() -> Result<(), Box<dyn Error>> {
    let opponents = [Builtin::Homer.brain()];
    let settings = Settings { budget: 400, holdout: 20, ..Settings::default() };
    let tuned = tune_brain(&COURIERS, &opponents, &settings, |_| {})?;
    println!("{:?}: {:?}", tuned.verdict(), tuned.values);

    let best = COURIERS.with_params(tuned.values)?;
    println!("{}", play(&World::built_in(), &best, &opponents[0], DEFAULT_SEED, MATCH_ROUNDS));
    Ok(())
}

// `entry` starts the program at another command. A drawing has one word for each cell:
// - Before: the red anthill (`+`), a clear cell with marker 2 (`.[2]`), and a red ant that carries food (`R`),
//   faces south-east (`1`) and stands on marker 2.
// - After: the anthill has one piece of food (`+1`) and the ant, which carries nothing (`r`) and faces west (`3`).
//   The other two cells have no ant or food. This drawing has no brackets, so markers are not compared.
#[test]
fn a_loaded_ant_turns_to_the_trail_and_delivers() {
    use ant_lang::sim::{Colour, Scenario};

    Scenario::new("+ .[2] R1[2]")
        .red(COURIERS.entry("nav::deliver()").unwrap())
        .run(50)
        .assert_score(Colour::Red, 1)
        .assert_drawing("+1r3 . .");
}
