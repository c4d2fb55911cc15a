use ant_lang::{Brain, ant};

const _: Brain = ant! { #![max_state = 5] drop };
const _: Brain = ant! { #![max_states = 0] drop };
const _: Brain = ant! { drop; #![max_states = 5] };

fn main() {}
