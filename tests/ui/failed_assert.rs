use ant_lang::{Brain, ant};

const _: Brain = ant! {
    let n = if flip 2 { 1 } else { 7 };
    assert n < 6;
    mark 0
};

fn main() {}
