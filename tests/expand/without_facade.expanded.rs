const COUNTER: ant_core::Brain = {
    const BRAIN: ::ant_core::__expansion::Brain = ::ant_core::__expansion::Brain {
        storage: ::ant_core::__expansion::Storage::Static(
            ::ant_core::__expansion::StaticBrain::new(
                {
                    use ::ant_core::__expansion::table::*;
                    &[state(Mark(0), 1, 1), state(Mark(1), 2, 2), state(Mark(2), 0, 0)]
                },
                const { &[] },
                const {
                    ::ant_core::__expansion::Some(
                        &::ant_core::__expansion::Program {
                            files: ::ant_core::__expansion::Borrowed(
                                &[
                                    ::ant_core::__expansion::ProgramFile {
                                        name: ::ant_core::__expansion::Borrowed(
                                            "without_facade.rs",
                                        ),
                                        text: ::ant_core::__expansion::Borrowed(
                                            "\n    let step = 0;\n    loop { mark step; step = (step + 1) mod 3 }",
                                        ),
                                        in_rust: true,
                                        uses: ::ant_core::__expansion::Borrowed(&[]),
                                    },
                                ],
                            ),
                            params: ::ant_core::__expansion::Borrowed(&[]),
                            entry: ::ant_core::__expansion::None,
                            max_states: 10000usize,
                        },
                    )
                },
            ),
        ),
    };
    BRAIN
};
