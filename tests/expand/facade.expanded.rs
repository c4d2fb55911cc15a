const WALKER: ant_lang::Brain = {
    use ::ant_lang::{Cond::*, Op::*, Place::*, Side::*, Instruction};
    const COMMENTS: &[::ant_lang::Comment] = &[
        (0u32, ::std::borrow::Cow::Borrowed("find food")),
    ];
    const BRAIN: ::ant_lang::Brain = ::ant_lang::Brain::from_static(
        &[
            Instruction {
                op: Sense(Ahead, Food),
                yes: 1,
                no: 3,
            },
            Instruction {
                op: Mark(2),
                yes: 2,
                no: 2,
            },
            Instruction {
                op: Sense(Here, Friend),
                yes: 2,
                no: 2,
            },
            Instruction {
                op: Move,
                yes: 0,
                no: 4,
            },
            Instruction {
                op: Turn(Left),
                yes: 0,
                no: 0,
            },
        ],
        COMMENTS,
    );
    BRAIN
};
