/**
This is a program of the ant language, with its `BRAIN` and its `Params`.
*/
pub mod painter {
    /// The program, compiled with the default value of each `param`.
    pub const BRAIN: ::ant_lang::__expansion::Brain = {
        const BRAIN: ::ant_lang::__expansion::Brain = ::ant_lang::__expansion::Brain {
            storage: ::ant_lang::__expansion::Storage::Static(
                ::ant_lang::__expansion::StaticBrain::new(
                    {
                        use ::ant_lang::__expansion::table::*;
                        &[state(Mark(5), 1, 1), state(Sense(Here, Friend), 1, 1)]
                    },
                    const { &[] },
                    const {
                        ::ant_lang::__expansion::Some(
                            &::ant_lang::__expansion::Program {
                                files: ::ant_lang::__expansion::Borrowed(
                                    &[
                                        ::ant_lang::__expansion::ProgramFile {
                                            name: ::ant_lang::__expansion::Borrowed("program.rs"),
                                            text: ::ant_lang::__expansion::Borrowed(
                                                "\n    /// One step.\n    enum Step { Paint(int) }\n    const LAST = 5;\n    param plan = [Paint(LAST)];\n    for step in plan { match step { Paint(bit) => mark bit } }",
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
    mod types {
        /// A value for each `param` of the program. The default has the values of [`BRAIN`](super::BRAIN).
        pub struct Params {
            /**```ant
param plan: [Step] = [Paint(5)]
```*/
            pub plan: ::ant_lang::__expansion::Vec<Step>,
        }
        #[automatically_derived]
        impl ::core::clone::Clone for Params {
            #[inline]
            fn clone(&self) -> Params {
                Params {
                    plan: ::core::clone::Clone::clone(&self.plan),
                }
            }
        }
        #[automatically_derived]
        impl ::core::fmt::Debug for Params {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                ::core::fmt::Formatter::debug_struct_field1_finish(
                    f,
                    "Params",
                    "plan",
                    &&self.plan,
                )
            }
        }
        #[automatically_derived]
        impl ::core::marker::StructuralPartialEq for Params {}
        #[automatically_derived]
        impl ::core::cmp::PartialEq for Params {
            #[inline]
            fn eq(&self, other: &Params) -> bool {
                self.plan == other.plan
            }
        }
        #[automatically_derived]
        impl ::core::cmp::Eq for Params {
            #[doc(hidden)]
            #[coverage(off)]
            fn assert_fields_are_eq(&self) {
                let _: ::core::cmp::AssertParamIsEq<::ant_lang::__expansion::Vec<Step>>;
            }
        }
        #[automatically_derived]
        impl ::core::cmp::PartialOrd for Params {
            #[inline]
            fn partial_cmp(
                &self,
                other: &Params,
            ) -> ::core::option::Option<::core::cmp::Ordering> {
                ::core::cmp::PartialOrd::partial_cmp(&self.plan, &other.plan)
            }
        }
        #[automatically_derived]
        impl ::core::cmp::Ord for Params {
            #[inline]
            fn cmp(&self, other: &Params) -> ::core::cmp::Ordering {
                ::core::cmp::Ord::cmp(&self.plan, &other.plan)
            }
        }
        #[automatically_derived]
        impl ::core::hash::Hash for Params {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                ::core::hash::Hash::hash(&self.plan, state)
            }
        }
        impl ::core::default::Default for Params {
            fn default() -> Self {
                Self {
                    plan: ::alloc::boxed::box_assume_init_into_vec_unsafe(
                        ::alloc::intrinsics::write_box_via_move(
                            ::alloc::boxed::Box::new_uninit(),
                            [Step::Paint(5)],
                        ),
                    ),
                }
            }
        }
        impl Params {
            /// Compiles the program with these values. This reads no file.
            ///
            /// # Errors
            ///
            /// Returns a report if a value is outside its range or its choices, or if the program does not compile
            /// with these values.
            pub fn compile(
                &self,
            ) -> ::core::result::Result<
                ::ant_lang::__expansion::Brain,
                ::ant_lang::__expansion::Report,
            > {
                ::ant_lang::__expansion::compile_with_params(
                    &super::BRAIN,
                    [
                        (
                            "plan",
                            ::ant_lang::__expansion::Some(
                                ::core::convert::From::from(
                                    ::core::clone::Clone::clone(&self.plan),
                                ),
                            ),
                        ),
                    ],
                )
            }
        }
        /**One step.

```ant
enum Step { Paint(int) }
```*/
        pub enum Step {
            /**```ant
Step::Paint(int)
```*/
            Paint(::core::primitive::i64),
        }
        #[automatically_derived]
        #[doc(hidden)]
        unsafe impl ::core::clone::TrivialClone for Step {}
        #[automatically_derived]
        impl ::core::clone::Clone for Step {
            #[inline]
            fn clone(&self) -> Step {
                let _: ::core::clone::AssertParamIsClone<::core::primitive::i64>;
                *self
            }
        }
        #[automatically_derived]
        impl ::core::marker::Copy for Step {}
        #[automatically_derived]
        impl ::core::fmt::Debug for Step {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter) -> ::core::fmt::Result {
                match self {
                    Step::Paint(__self_0) => {
                        ::core::fmt::Formatter::debug_tuple_field1_finish(
                            f,
                            "Paint",
                            &__self_0,
                        )
                    }
                }
            }
        }
        #[automatically_derived]
        impl ::core::marker::StructuralPartialEq for Step {}
        #[automatically_derived]
        impl ::core::cmp::PartialEq for Step {
            #[inline]
            fn eq(&self, other: &Step) -> bool {
                match (self, other) {
                    (Step::Paint(__self_0), Step::Paint(__arg1_0)) => {
                        __self_0 == __arg1_0
                    }
                }
            }
        }
        #[automatically_derived]
        impl ::core::cmp::Eq for Step {
            #[doc(hidden)]
            #[coverage(off)]
            fn assert_fields_are_eq(&self) {
                let _: ::core::cmp::AssertParamIsEq<::core::primitive::i64>;
            }
        }
        #[automatically_derived]
        impl ::core::cmp::PartialOrd for Step {
            #[inline]
            fn partial_cmp(
                &self,
                other: &Step,
            ) -> ::core::option::Option<::core::cmp::Ordering> {
                match (self, other) {
                    (Step::Paint(__self_0), Step::Paint(__arg1_0)) => {
                        ::core::cmp::PartialOrd::partial_cmp(__self_0, __arg1_0)
                    }
                }
            }
        }
        #[automatically_derived]
        impl ::core::cmp::Ord for Step {
            #[inline]
            fn cmp(&self, other: &Step) -> ::core::cmp::Ordering {
                match (self, other) {
                    (Step::Paint(__self_0), Step::Paint(__arg1_0)) => {
                        ::core::cmp::Ord::cmp(__self_0, __arg1_0)
                    }
                }
            }
        }
        #[automatically_derived]
        impl ::core::hash::Hash for Step {
            #[inline]
            fn hash<__H: ::core::hash::Hasher>(&self, state: &mut __H) {
                match self {
                    Step::Paint(__self_0) => ::core::hash::Hash::hash(__self_0, state),
                }
            }
        }
        impl ::core::convert::From<Step> for ::ant_lang::__expansion::ParamValue {
            fn from(value: Step) -> Self {
                match value {
                    Step::Paint(field_0) => {
                        Self::Named(
                            ::core::convert::From::from("Paint"),
                            ::alloc::boxed::box_assume_init_into_vec_unsafe(
                                ::alloc::intrinsics::write_box_via_move(
                                    ::alloc::boxed::Box::new_uninit(),
                                    [::core::convert::From::from(field_0)],
                                ),
                            ),
                        )
                    }
                }
            }
        }
    }
    pub use self::types::{Params, Step};
    /**```ant
const LAST: int = 5
```*/
    pub const LAST: ::core::primitive::i64 = 5;
}
