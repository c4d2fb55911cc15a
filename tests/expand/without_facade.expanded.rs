const COUNTER: ant_core::Brain = {
    use ::ant_core::{Cond::*, Op::*, Place::*, Side::*, Instruction};
    const COMMENTS: &[::ant_core::Comment] = &[];
    const BRAIN: ::ant_core::Brain = ::ant_core::Brain::from_static(
        &[
            Instruction {
                op: Mark(0),
                yes: 1,
                no: 1,
            },
            Instruction {
                op: Mark(1),
                yes: 2,
                no: 2,
            },
            Instruction {
                op: Mark(2),
                yes: 0,
                no: 0,
            },
        ],
        COMMENTS,
    );
    BRAIN
};
