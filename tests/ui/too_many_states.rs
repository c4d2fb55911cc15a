use ant_lang::{Brain, ant};

const _: Brain = ant! {
    repeat 10001 { turn Left }
};

fn main() {}
