use ant_lang::{Brain, ant};

ant_lang::ant_module! {
    nav {
        fun go() { turn 3 }
    }
}

const _: Brain = ant! { use nav; go() };

fn main() {}
