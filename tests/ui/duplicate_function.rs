use ant_lang::{Brain, ant};

const _: Brain = ant! {
    fun act() { drop }
    fun act() { moven }
    act()
};

fn main() {}
