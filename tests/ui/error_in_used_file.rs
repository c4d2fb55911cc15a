use ant_lang::{Brain, ant};

const _: Brain = ant! {
    use "files/paint.ant";
    paint(9)
};

fn main() {}
