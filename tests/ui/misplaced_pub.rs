use ant_lang::{Brain, ant};

const _: Brain = ant! { pub turn Left };
const _: Brain = ant! { pub(crate) fun go() { move } go() };

fn main() {}
