use ant_lang::{Brain, ant};

const _: Brain = ant! { #![max_states = 2] repeat 3 { drop } };

fn main() {}
