#![deny(deprecated)]

ant_lang::ant_program! { painter {
    const FOR_RUST = 5;
    param spare = true;
    drop
} }

fn main() {}
