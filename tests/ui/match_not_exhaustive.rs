use ant_lang::{Brain, ant};

const _: Brain = ant! {
    enum Role { Forager, Guard }
    let role = Forager;
    match role { Forager => { drop } }
};

fn main() {}
