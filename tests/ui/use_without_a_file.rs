use ant_lang::{Brain, ant};

const _: Brain = ant! {
    use
};

fn main() {}
