#![deny(deprecated)]

ant_lang::ant_module! { #[deprecated = "use `paths`"] nav { fun go() { move } } }

const GOER: ant_lang::Brain = ant_lang::ant! { use nav; go() };

fn main() {}
