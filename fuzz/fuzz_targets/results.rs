//! A results file is refused, or gives standings.

#![no_main]

use ant_sim::tournament::Merge;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut merge = Merge::default();
    match merge.add("input".as_ref(), bytes) {
        Ok(()) => drop(merge.finish()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
