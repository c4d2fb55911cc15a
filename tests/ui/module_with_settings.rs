ant_lang::ant_module! { nav { #![max_states = 5] fun go() { move } } }

fn main() {}
