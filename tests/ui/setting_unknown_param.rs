use ant_lang::{Brain, ant};

const _: Brain = ant! {
    #![params(ods = 3)]
    param odds = 2 in 2..=9;
    flip odds
};

fn main() {}
