#![deny(deprecated)]

ant_lang::ant_module! { nav { fun spare() { drop } pub fun go() { move } } }

fn main() {}
