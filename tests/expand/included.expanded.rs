const WALKER: ant_lang::Brain = {
    const _: &[::core::primitive::u8] = b"walk:\n  Move walk ; until \"blocked\"\n  Goto walk\n";
    const BRAIN: ::ant_lang::__expansion::Brain = ::ant_lang::__expansion::Brain {
        storage: ::ant_lang::__expansion::Storage::Static(
            ::ant_lang::__expansion::StaticBrain::new(
                {
                    use ::ant_lang::__expansion::table::*;
                    &[state(Move, 1, 0), state(Goto, 0, 0)]
                },
                const {
                    &[(0u32, ::ant_lang::__expansion::Borrowed("until \"blocked\""))]
                },
                const { ::ant_lang::__expansion::None },
            ),
        ),
    };
    BRAIN
};
