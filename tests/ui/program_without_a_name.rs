ant_lang::ant_program! { loop { move } }

fn main() {}
