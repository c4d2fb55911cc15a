const COIN: ant_lang::Brain = {
    use ::ant_lang::__expansion::*;
    const COMMENTS: &[Comment] = &[];
    const PROGRAM: Option<&Program> = Some(
        &Program {
            files: Borrowed(
                &[
                    ProgramFile {
                        name: Borrowed("settings.rs"),
                        text: Borrowed(
                            "                                               #![params(odds = 3), max_states = 20] param odds = 2 in 2..=9; flip odds",
                        ),
                        in_rust: true,
                    },
                ],
            ),
            requests: Borrowed(&[]),
            params: Borrowed(&[(Borrowed("odds"), 3)]),
            entry: None,
            max_states: 20,
        },
    );
    const BRAIN: Brain = Brain::from_macro(
        &[
            Instruction {
                op: Flip(3),
                yes: 1,
                no: 1,
            },
            Instruction {
                op: Sense(Here, Friend),
                yes: 1,
                no: 1,
            },
        ],
        COMMENTS,
        PROGRAM,
    );
    BRAIN
};
