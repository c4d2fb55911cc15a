use ant_lang::{Brain, ant};

const _: Brain = ant! { use routes::nav; go() };

fn main() {}
