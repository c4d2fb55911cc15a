use ant_lang::{Brain, ant};

const _: Brain = ant! {
    let phase: 0..3 = 0;
    loop { mark phase; phase += 1 }
};

fn main() {}
