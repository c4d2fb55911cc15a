use ant_lang::{Brain, ant};

const ODDS: i64 = 3;
const _: Brain = ant! { flip ODDS };
const _: Brain = ant! { #![params(odds = ODDS)] param odds = 2 in 2..=9; flip odds };

fn main() {}
