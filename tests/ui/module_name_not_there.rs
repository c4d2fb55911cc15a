use ant_lang::{Brain, ant};

ant_lang::ant_module! { nav { fun go() { move } } }

const _: Brain = ant! { use nav; nav::og() };

fn main() {}
