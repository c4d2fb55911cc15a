use ant_lang::{Brain, include_ant};

const _: Brain = include_ant!("files/broken.ant");

fn main() {}
