use ant_lang::{Brain, ant};

const _: Brain = ant! {
    fun act(side) { turn [side] }
    act(Left, Right)
};

fn main() {}
