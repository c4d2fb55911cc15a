//! The `antsc` program.

fn main() {}
