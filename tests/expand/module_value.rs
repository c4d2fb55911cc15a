ant_lang::ant_module! { steps { fun step() { move } } nav { use steps; } }

const NAV: ant_lang::Module = ant_lang::module!(nav);
