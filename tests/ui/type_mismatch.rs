use ant_lang::{Brain, ant};

const _: Brain = ant! {
    turn Ahead
};

fn main() {}
