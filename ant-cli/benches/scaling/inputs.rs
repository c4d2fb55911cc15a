//! The inputs of the benchmark. Each is generated at a `size` of 1, which is usual, or 10.

use std::fmt::Write;

use ant_core::{Brain, Options, Source, compile_with};
use ant_sim::World;

/// The limit on states that lets the large colony compile.
pub const MAX_STATES: usize = 200_000;

const FORAGER: &str = include_str!("../../../examples/forager.ant");

/// The functions of the forager, of which each caste gets its own copy.
const FUNCTIONS: [&str; 6] = ["note_the_way_home", "step", "gather", "search", "follow_trail", "carry_home"];

/// Returns a colony of several thousand states at size 1. Its ants join castes, each a forager with odds of its own.
pub fn colony(size: usize) -> String {
    let (header, rest) = FORAGER.split_at(FORAGER.find("\nfun ").unwrap());
    let functions = rest.trim_end().strip_suffix("search()").unwrap();
    let castes = 8 * size;
    let mut text = header.to_owned();
    let mut choice = String::new();
    for caste in 0..castes {
        let rename = |code: String, name| code.replace(&format!(" {name}("), &format!(" {name}_{caste}("));
        let copy = FUNCTIONS.into_iter().fold(functions.to_owned(), rename);
        text += &copy.replace("wander(straightness)", &format!("wander(straightness + {caste})"));
        writeln!(choice, "if flip {} {{ search_{caste}() }}", castes - caste).unwrap();
    }
    text + &choice
}

/// Returns a colony with 20 tests at size 1.
pub fn tests(size: usize) -> String {
    let test = |seed| {
        format!("test \"{seed}\" {{ world \"r0 . 5 +\"; seed {seed}; run 200; expect score(Black) == 0 }}\n")
    };
    (0..20 * size).map(test).collect::<String>() + FORAGER
}

/// Returns a colony with 4 `param`s at size 1.
pub fn tunable(size: usize) -> String {
    let each = |line: fn(usize) -> String| (0..4 * size).map(line).collect::<String>();
    let params = each(|index| format!("param odds_{index} = 8 in 2..=100;\n"));
    let steps =
        each(|index| format!("wander(odds_{index}); if sense Here Home {{ drop }} else {{ pickup }}\n"));
    format!("use std::walk;\n{params}loop {{\n{steps}}}")
}

pub fn options() -> Options {
    Options { max_states: MAX_STATES, ..Options::default() }
}

pub fn brain(size: usize) -> Brain {
    compile_with(Source::new("colony.ant", &colony(size)), &options()).unwrap().brain
}

/// Returns copies of the built-in world in a row, so that more ants live in the same conditions.
pub fn world(size: usize) -> World {
    let one = World::built_in();
    let tiles = one.tiles().chunks(one.width()).flat_map(|row| row.repeat(size)).collect();
    World::from_tiles(size * one.width(), one.height(), tiles).unwrap()
}
