const COIN: ant_lang::Brain = ant_lang::ant! { #![params(odds = 3), max_states = 20] param odds = 2 in 2..=9; flip odds };
