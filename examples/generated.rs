//! Writes colonies at run time, compiles them, and finds out how often an ant should turn.

use ant_lang::sim::{DEFAULT_SEED, MATCH_ROUNDS, World, play};
use ant_lang::{Report, compile};

fn colony(odds: u32) -> String {
    format!(
        "fun veer() {{ if flip 2 {{ turn Left }} else {{ turn Right }} }}
         fun wander() {{ if flip {odds} {{ veer() }}; move else {{ veer() }} }}
         loop {{
             while sense Here Home or not pickup {{ wander() }};
             while not sense Here Home {{ wander() }};
             drop
         }}"
    )
}

fn main() -> Result<(), Report> {
    let (world, idle) = (World::built_in(), compile("")?);
    for odds in [1, 2, 4, 8, 16, 32] {
        let outcome = play(&world, &compile(&colony(odds))?, &idle, DEFAULT_SEED, MATCH_ROUNDS);
        println!("turning one step in {odds:2}: {} food", outcome.red.food);
    }
    Ok(())
}
