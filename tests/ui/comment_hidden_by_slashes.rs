use ant_lang::{Brain, ant};

const _: Brain = ant! {
    # see http://example.org #
    drop
    # //example.org #
    mark 0
};

fn main() {}
