use ant_lang::{Brain, ant};

ant_lang::ant_module! { nav { fun step() { move } pub fun go() { step() } } }

const _: Brain = ant! { use nav; nav::step() };
const _: Brain = ant! { use nav::step; step() };

fn main() {}
