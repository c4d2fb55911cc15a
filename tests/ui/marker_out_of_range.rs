use ant_lang::{Brain, ant};

const _: Brain = ant! {
    fun paint(n) { mark n + 3 }
    paint(4)
};

fn main() {}
