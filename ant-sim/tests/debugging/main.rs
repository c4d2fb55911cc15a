//! Scenarios, replays, the debugger and profiles.

mod aggregate;
mod debugger;
mod profile;
mod replay;
mod roles;
mod scenario;

use ant_core::Brain;
use ant_sim::{IntoBrain, World};

/// Walks at random, marks its way and shifts food about.
fn wanderer() -> Brain {
    "Move 1 3\nMark 2 2\nFlip 4 3 6\nFlip 2 4 5\nTurn Left 0\nTurn Right 0\nPickUp 0 7\nDrop 0".into_brain()
}

/// Builds a world from rows without spaces.
fn world(rows: &[&str]) -> World {
    let text = format!("{}\n{}\n{}", rows[0].len(), rows.len(), rows.join("\n"));
    World::parse(&ant_core::Source::new("test.world", &text)).unwrap()
}

/// Returns a world so crowded that wandering ants die.
fn arena() -> World {
    world(&["-------", "-+.-+.-", "--5--.-", "-.+-+.-", "---9---", "-+.-.+-", "-------"])
}
