use ant_lang::{Brain, include_ant};

const _: Brain = include_ant!("files/broken.brain");

fn main() {}
