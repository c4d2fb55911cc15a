ant_lang::ant_module! { pub nav { fun go() { move } } }

const GOER: ant_lang::Brain = ant_lang::ant! { use nav; loop { go() } };
