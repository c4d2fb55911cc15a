use ant_lang::{Brain, ant};

const _: Brain = ant! {
    turn;
    mark 1 mark 2;
    if sense Here Food drop
};

fn main() {}
