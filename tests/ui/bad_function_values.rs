use ant_lang::{Brain, ant};

const COUNT: Brain = ant! { fun dab(bit) { mark bit } let paint = dab; paint(1, 2) };
const TYPE: Brain = ant! { fun dab(bit) { mark bit } fun left(act) { act(Left) } left(dab) };
const NO_FUNCTION: Brain = ant! { let steps = 3; steps() };
const NOT_CALLED: Brain = ant! { fun blocked() { return sense Ahead Rock } if blocked { drop } };
const BRACKETS: Brain = ant! { fun twice(body) { [body]; [body] } let _run = twice };
const BLOCK: Brain = ant! { fun ignore(_body) { } let run = ignore; run({ drop }) };
const TWO_MEANINGS: Brain = ant! { fun step() { move } fun once(step) { step() } once(step) };
const RANGE: Brain = ant! { type Act = fun(0..6); };

fn main() {}
