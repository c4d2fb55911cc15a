#![deny(deprecated)]

use ant_lang::{Brain, ant};

const _: Brain = ant! {
    fun unused() { drop }
    let n = 1;
    while n == 1 { }
};

fn main() {}
