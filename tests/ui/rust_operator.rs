use ant_lang::{Brain, ant};

const _: Brain = ant! {
    if sense Here Food && sense Here Home { drop }
};

fn main() {}
