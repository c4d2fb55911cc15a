use ant_lang::{Brain, ant};

const _: Brain = ant! {
    #[cfg(test)]
    drop
};

fn main() {}
