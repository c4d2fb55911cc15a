//! Generates ant programs at run time, compiles them, and finds out how often an ant should turn.

use ant_lang::sim::{DEFAULT_SEED, MATCH_ROUNDS, World, play};
use ant_lang::{Report, compile};

/// Returns a program whose ants turn at random on 1 step in every `one_in`. The block after `move else` runs when
/// the move is blocked.
fn colony(one_in: u32) -> String {
    format!(
        "fun veer() {{ if flip 2 {{ turn Left }} else {{ turn Right }} }}
         fun wander() {{ if flip {one_in} {{ veer() }}; move else {{ veer() }} }}
         loop {{
             while sense Here Home or not pickup {{ wander() }};
             while not sense Here Home {{ wander() }};
             drop
         }}"
    )
}

fn main() -> Result<(), Report> {
    let world = World::built_in();
    let idle = compile("")?;
    for one_in in [1, 2, 4, 8, 16, 32] {
        let outcome = play(&world, &compile(&colony(one_in))?, &idle, DEFAULT_SEED, MATCH_ROUNDS);
        println!("turning one step in {one_in:2}: {} food", outcome.red.food);
    }
    Ok(())
}
