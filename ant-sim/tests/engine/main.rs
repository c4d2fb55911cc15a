//! Worlds and the engine: the rules one by one, the engine against a plain simulator, statistics, and real files.

mod api;
mod corpus;
mod generator;
mod log;
mod plain;
mod properties;
mod random;
mod rules;
mod stats;
mod summary;
mod worlds;

use ant_core::{Brain, Options, Source};
use ant_sim::World;

/// Loads a table in either format, with ` / ` between lines.
fn brain(table: &str) -> Brain {
    let source = Source::new("test.ant", &table.replace(" / ", "\n"));
    ant_core::load(source, &Options::default()).unwrap().brain
}

/// Builds a world from its rows, which have no spaces between cells.
fn world(rows: &[&str]) -> World {
    let text = format!("{}\n{}\n{}", rows[0].len(), rows.len(), rows.join("\n"));
    World::parse(&Source::new("test.world", &text)).unwrap()
}
