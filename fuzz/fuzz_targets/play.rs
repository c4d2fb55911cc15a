//! Whatever compiles can be played, and plays the same before and after merging.

#![no_main]

use std::sync::LazyLock;

use ant_core::{Origin, Source};
use ant_sim::{World, play};

/// Crowded, and with no border, so that ants fight and reach the edge.
static WORLD: LazyLock<World> =
    LazyLock::new(|| World::parse(&Source::new("arena", "5\n4\n++-.9\n+-+-.\n.+-#3\n-.-+.\n")).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(loaded) = ant_fuzz::loaded(bytes) else { return };
    let outcome = play(&WORLD, &loaded.brain, &loaded.brain, 1, 300);
    if let Origin::Program { source_map, .. } = &loaded.origin {
        assert_eq!(play(&WORLD, source_map.unmerged(), source_map.unmerged(), 1, 300), outcome);
    }
});
