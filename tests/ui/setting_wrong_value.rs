use ant_lang::{Brain, ant};

const _: Brain = ant! {
    #![params(odds = 31, fast = 1, odds = 3)]
    param odds = 2 in 2..=9;
    param fast = true;
    if fast { flip odds }
};

fn main() {}
