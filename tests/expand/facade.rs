const WALKER: ant_lang::Brain = ant_lang::ant! {
    # find food # ;
    while not sense Ahead Food { move else { turn Left } };
    mark 2
};
