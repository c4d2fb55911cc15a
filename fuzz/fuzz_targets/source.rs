//! Any text compiles or is refused, and every state has its places and values.

#![no_main]

use ant_core::Origin;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(loaded) = ant_fuzz::loaded(bytes) else { return };
    ant_fuzz::write_and_read(&loaded.brain);
    if let Origin::Program { source_map, .. } = &loaded.origin {
        for state in (0..source_map.unmerged().states().len() as u32).take(100) {
            std::hint::black_box((
                source_map.span(state),
                source_map.calls(state),
                source_map.variables(state),
            ));
        }
    }
});
