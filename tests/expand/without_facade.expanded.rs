const COUNTER: ant_core::Brain = {
    use ::ant_core::__expansion::*;
    const COMMENTS: &[Comment] = &[];
    const PROGRAM: Option<&Program> = Some(
        &Program {
            files: Borrowed(
                &[
                    ProgramFile {
                        name: Borrowed("without_facade.rs"),
                        text: Borrowed(
                            "\n    let step = 0;\n    loop { mark step; step = (step + 1) mod 3 }",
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
        PROGRAM,
    );
    BRAIN
};
