use ant_lang::{Brain, ant};

const _: Brain = ant! {
    fun wander() { moven }
    def side = Left;
    wnader();
    turn !sid
};

fn main() {}
