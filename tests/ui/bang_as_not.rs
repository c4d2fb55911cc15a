use ant_lang::{Brain, ant};

const _: Brain = ant! {
    while !move { turn Left }
};

fn main() {}
