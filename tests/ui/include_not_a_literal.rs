use ant_lang::{Brain, include_ant};

const _: Brain = include_ant!(colony.ant);

fn main() {}
