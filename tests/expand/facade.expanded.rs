const WALKER: ant_lang::Brain = {
    const BRAIN: ::ant_lang::__expansion::Brain = ::ant_lang::__expansion::Brain {
        storage: ::ant_lang::__expansion::Storage::Static(
            ::ant_lang::__expansion::StaticBrain::new(
                {
                    use ::ant_lang::__expansion::table::*;
                    &[
                        state(Sense(Ahead, Food), 1, 3),
                        state(Mark(2), 2, 2),
                        state(Sense(Here, Friend), 2, 2),
                        state(Move, 0, 4),
                        state(Turn(Left), 0, 0),
                    ]
                },
                const { &[(0u32, ::ant_lang::__expansion::Borrowed("find food"))] },
                const {
                    ::ant_lang::__expansion::Some(
                        &::ant_lang::__expansion::Program {
                            files: ::ant_lang::__expansion::Borrowed(
                                &[
                                    ::ant_lang::__expansion::ProgramFile {
                                        name: ::ant_lang::__expansion::Borrowed("facade.rs"),
                                        text: ::ant_lang::__expansion::Borrowed(
                                            "\n    # find food # ;\n    while not sense Ahead Food { move else { turn Left } };\n    mark 2",
                                        ),
                                        in_rust: true,
                                        uses: ::ant_lang::__expansion::Borrowed(&[]),
                                    },
                                ],
                            ),
                            params: ::ant_lang::__expansion::Borrowed(&[]),
                            entry: ::ant_lang::__expansion::None,
                            max_states: 10000usize,
                        },
                    )
                },
            ),
        ),
    };
    BRAIN
};
