use ant_lang::{Module, ant_module, module};

ant_module! { nav { fun go() { move } } }

const _: Module = module!(nav::go);
const _: Module = module!("nav");
const _: Module = module!(nav, signs);
const _: Module = module!(signs);

fn main() {}
