use ant_lang::{Brain, ant};

const _: Brain = ant! {
    def side = Left;
    turn side
};

fn main() {}
