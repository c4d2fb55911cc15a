const _: () = {};
/**
A module of the ant language, for a `use` inside `ant!`.

```text
fun go()
```*/
#[doc(inline)]
#[allow(unused_imports, clippy::single_component_path_imports)]
pub use __ant_module_nav_834a0adbb6bdbc63 as nav;
const GOER: ant_lang::Brain = {
    use ::ant_lang::__expansion::*;
    const COMMENTS: &[Comment] = &[];
    const PROGRAM: Option<&Program> = Some(
        &Program {
            files: Borrowed(
                &[
                    ProgramFile {
                        name: Borrowed("module.rs"),
                        text: Borrowed(
                            "\n\n                                               use nav; loop { go() }",
                        ),
                        in_rust: true,
                    },
                    ProgramFile {
                        name: Borrowed("module.rs"),
                        text: Borrowed(
                            "                                  fun go() { move }",
                        ),
                        in_rust: true,
                    },
                ],
            ),
            requests: Borrowed(&[(Borrowed("<remembered 0>/source/use nav"), 1)]),
            params: Borrowed(&[]),
            entry: None,
            max_states: 10000,
        },
    );
    const BRAIN: Brain = Brain::from_macro(
        &[
            Instruction {
                op: Move,
                yes: 0,
                no: 0,
            },
        ],
        COMMENTS,
        PROGRAM,
    );
    BRAIN
};
