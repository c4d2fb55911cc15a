//! A numbered table is refused, or survives being written and read.

#![no_main]

use ant_core::MAX_STATES;
use ant_core::table::read_numbered;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(table) = ant_fuzz::accepted(read_numbered(ant_fuzz::source(bytes), MAX_STATES)) {
        ant_fuzz::write_and_read(&table.brain);
    }
});
