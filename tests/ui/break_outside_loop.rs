use ant_lang::{Brain, ant};

const _: Brain = ant! {
    drop;
    break
};

fn main() {}
