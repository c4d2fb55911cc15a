//! A `.brain` is refused, or survives being written and read.

#![no_main]

use ant_core::table::read_labelled;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(table) = ant_fuzz::accepted(read_labelled(ant_fuzz::source(bytes))) {
        ant_fuzz::write_and_read(&table.brain);
    }
});
