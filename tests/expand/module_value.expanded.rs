#[doc(hidden)]
use __ant_module_steps_1e3a8557bb3f6297 as steps;
/**
This is a module of the ant language, for a `use` inside `ant!`.

# Functions

## `step`

```ant
fun step()
```


*/
mod steps {
    const _: () = {};
    #[doc(hidden)]
    pub use ::ant_lang::__macros::__module_item as step;
}
#[doc(hidden)]
use __ant_module_nav_bac626c7b9c62122 as nav;
/**
This is a module of the ant language, for a `use` inside `ant!`.
*/
mod nav {
    const _: () = {};
}
const NAV: ant_lang::Module = ::ant_lang::__expansion::Module::from_bundle(const {
    &[
        ::ant_lang::__expansion::BundledFile {
            key: 13458487175700422946u64,
            name: "module_value.rs",
            text: "                                                            use steps;",
            in_rust: true,
            uses: &[
                (
                    ::ant_lang::__expansion::Request::Module(
                        ::ant_lang::__expansion::Borrowed("steps"),
                    ),
                    2178199981637198487u64,
                ),
            ],
        },
        ::ant_lang::__expansion::BundledFile {
            key: 2178199981637198487u64,
            name: "module_value.rs",
            text: "                                fun step() { move }",
            in_rust: true,
            uses: &[],
        },
    ]
});
