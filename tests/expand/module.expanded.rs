#[doc(hidden)]
pub use __ant_module_nav_d5afd8763e388eca as nav;
/**
This is a module of the ant language, for a `use` inside `ant!`.

# Functions

## `go`

```ant
fun go()
```


*/
pub mod nav {
    const _: () = {};
    #[doc(hidden)]
    pub use ::ant_lang::__macros::__module_item as go;
}
const GOER: ant_lang::Brain = {
    const BRAIN: ::ant_lang::__expansion::Brain = ::ant_lang::__expansion::Brain {
        storage: ::ant_lang::__expansion::Storage::Static(
            ::ant_lang::__expansion::StaticBrain::new(
                {
                    use ::ant_lang::__expansion::table::*;
                    &[state(Move, 0, 0)]
                },
                const { &[] },
                const {
                    ::ant_lang::__expansion::Some(
                        &::ant_lang::__expansion::Program {
                            files: ::ant_lang::__expansion::Borrowed(
                                &[
                                    ::ant_lang::__expansion::ProgramFile {
                                        name: ::ant_lang::__expansion::Borrowed("module.rs"),
                                        text: ::ant_lang::__expansion::Borrowed(
                                            "\n\n                                               use nav; loop { go() }",
                                        ),
                                        in_rust: true,
                                        uses: ::ant_lang::__expansion::Borrowed(
                                            &[
                                                (
                                                    ::ant_lang::__expansion::Request::Module(
                                                        ::ant_lang::__expansion::Borrowed("nav"),
                                                    ),
                                                    1usize,
                                                ),
                                            ],
                                        ),
                                    },
                                    ::ant_lang::__expansion::ProgramFile {
                                        name: ::ant_lang::__expansion::Borrowed("module.rs"),
                                        text: ::ant_lang::__expansion::Borrowed(
                                            "                                  fun go() { move }",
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
