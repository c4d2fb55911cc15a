const WALKER: ant_lang::Brain = ant_lang::include_ant!(concat!("../macros/", "walker.brain"), max_states = 9);
