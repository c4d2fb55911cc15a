use ant_lang::{Brain, ant};

const _: Brain = ant! {
    # go home;
    drop
};

fn main() {}
