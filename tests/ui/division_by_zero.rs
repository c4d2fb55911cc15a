use ant_lang::{Brain, ant};

const _: Brain = ant! {
    mark 1 / (2 - 2)
};

fn main() {}
