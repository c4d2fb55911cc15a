use ant_lang::{Brain, ant};

ant_lang::ant_module! {
    nav {
        fun sign(bit) { mark bit }
    }
}

const _: Brain = ant! { use nav; sign(7) };

fn main() {}
