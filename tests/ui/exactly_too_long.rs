use ant_lang::{Brain, ant};

const _: Brain = ant! {
    exactly 3 { move }
};

fn main() {}
