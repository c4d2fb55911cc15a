#![deny(warnings)]

ant_lang::ant_module! { pub nav { fun spare() { drop } pub fun go() { move } } }

fn main() {}
