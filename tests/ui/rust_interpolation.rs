use ant_lang::{Brain, ant};

const _: Brain = ant! { flip #odds; drop };

fn main() {}
