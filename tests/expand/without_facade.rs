const COUNTER: ant_core::Brain = ant_macros::ant! {
    let step = 0;
    loop { mark step; step = (step + 1) mod 3 }
};
