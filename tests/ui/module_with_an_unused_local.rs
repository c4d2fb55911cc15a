#![deny(deprecated)]

ant_lang::ant_module! { nav { fun spare() { let n = 1 } } }

fn main() {}
