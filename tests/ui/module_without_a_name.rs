ant_lang::ant_module! { fun go() { move } }
ant_lang::ant_module! { pub { } }

fn main() {}
