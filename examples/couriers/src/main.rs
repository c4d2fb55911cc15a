//! Tunes a colony that is built from another crate's routines: `cargo run`.

use std::error::Error;

use ant_lang::sim::tune::{Settings, tune_brain};
use ant_lang::sim::{DEFAULT_SEED, MATCH_ROUNDS, World, play};
use ant_lang::{Brain, Builtin, ant};

const COURIERS: Brain = ant! {
    #![params(straightness = 3)]
    use routes::nav;

    loop {
        while sense Here Home or not pickup { nav::explore() }
        nav::deliver()
    }
};

fn main() -> Result<(), Box<dyn Error>> {
    let field = [Builtin::Homer.brain()];
    let settings = Settings { budget: 400, holdout: 20, ..Settings::default() };
    let tuned = tune_brain(&COURIERS, &field, &settings, |_| {})?;
    println!("{:?}: {:?}", tuned.verdict(), tuned.values);

    let best = COURIERS.with_params(tuned.values)?;
    println!("{}", play(&World::built_in(), &best, &field[0], DEFAULT_SEED, MATCH_ROUNDS));
    Ok(())
}

#[test]
fn a_loaded_ant_turns_to_the_trail_and_delivers() {
    use ant_lang::sim::{Colour, Scenario};

    Scenario::new("+ .[2] R1[2]")
        .red(COURIERS.entry("nav::deliver()").unwrap())
        .run(50)
        .assert_score(Colour::Red, 1)
        .assert_drawing("+1r3 . .");
}
