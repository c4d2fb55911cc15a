const COIN: ant_lang::Brain = {
    const BRAIN: ::ant_lang::__expansion::Brain = ::ant_lang::__expansion::Brain {
        storage: ::ant_lang::__expansion::Storage::Static(
            ::ant_lang::__expansion::StaticBrain::new(
                {
                    use ::ant_lang::__expansion::table::*;
                    &[state(Flip(3), 1, 1), state(Sense(Here, Friend), 1, 1)]
                },
                const { &[] },
                const {
                    ::ant_lang::__expansion::Some(
                        &::ant_lang::__expansion::Program {
                            files: ::ant_lang::__expansion::Borrowed(
                                &[
                                    ::ant_lang::__expansion::ProgramFile {
                                        name: ::ant_lang::__expansion::Borrowed("settings.rs"),
                                        text: ::ant_lang::__expansion::Borrowed(
                                            "                                               #![params(odds = 3), max_states = 20] param odds = 2 in 2..=9; flip odds",
                                        ),
                                        in_rust: true,
                                        uses: ::ant_lang::__expansion::Borrowed(&[]),
                                    },
                                ],
                            ),
                            params: ::ant_lang::__expansion::Borrowed(
                                &[
                                    (
                                        ::ant_lang::__expansion::Borrowed("odds"),
                                        ::ant_lang::__expansion::Borrowed("3"),
                                    ),
                                ],
                            ),
                            entry: ::ant_lang::__expansion::None,
                            max_states: 20usize,
                        },
                    )
                },
            ),
        ),
    };
    BRAIN
};
