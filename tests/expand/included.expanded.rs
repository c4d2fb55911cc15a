const WALKER: ant_lang::Brain = {
    const _: &[u8] = b"walk:\n  Move walk ; until \"blocked\"\n  Goto walk\n";
    use ::ant_lang::__expansion::*;
    const COMMENTS: &[Comment] = &[(0, Borrowed("until \"blocked\""))];
    const PROGRAM: Option<&Program> = None;
    const BRAIN: Brain = Brain::from_macro(
        &[
            Instruction {
                op: Move,
                yes: 1,
                no: 0,
            },
            Instruction {
                op: Goto,
                yes: 0,
                no: 0,
            },
        ],
        COMMENTS,
        PROGRAM,
    );
    BRAIN
};
