use ant_lang::{Brain, ant};

const _: Brain = ant! {
    if flip 2 { def side = Left };
    turn !side
};

fn main() {}
