use ant_lang::{Brain, ant};

const _: Brain = ant! {
    drop @ 3
};

fn main() {}
