const WALKER: ant_lang::Brain = {
    use ::ant_lang::__expansion::*;
    const COMMENTS: &[Comment] = &[(0, Borrowed("find food"))];
    const PROGRAM: Option<&Program> = Some(
        &Program {
            files: Borrowed(
                &[
                    ProgramFile {
                        name: Borrowed("facade.rs"),
                        text: Borrowed(
                            "\n    # find food # ;\n    while not sense Ahead Food { move else { turn Left } };\n    mark 2",
                        ),
                        in_rust: true,
                    },
                ],
            ),
            requests: Borrowed(&[]),
            params: Borrowed(&[]),
            entry: None,
            max_states: 10000,
        },
    );
    const BRAIN: Brain = Brain::from_macro(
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
        PROGRAM,
    );
    BRAIN
};
