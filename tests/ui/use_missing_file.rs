use ant_lang::{Brain, ant};

const _: Brain = ant! {
    use "missing.ant";
    drop
};

fn main() {}
