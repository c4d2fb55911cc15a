//! The kinds of error and warning. A tool tells diagnostics apart by these codes, and never by their
//! messages.

use std::fmt;

macro_rules! codes {
    ($($code:ident $name:literal $meaning:literal,)*) => {
        /// The kind of mistake that a [`Diagnostic`](crate::Diagnostic) reports. It displays as its short
        /// name.
        ///
        /// ```
        /// # use ant_core as ant_lang;
        /// use ant_lang::{Code, compile};
        ///
        /// let report = compile("wander()").unwrap_err();
        /// assert_eq!(report.diagnostics[0].code, Code::UnknownName);
        /// assert_eq!(Code::UnknownName.name(), "unknown-name");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub enum Code {
            $(#[doc = $meaning] #[cfg_attr(feature = "serde", serde(rename = $name))] $code,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$code),*];

            /// Returns the short name, which stays the same from one release to the next.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

codes! {
    BadToken "bad-token" "A character or a number that the language does not have.",
    Unclosed "unclosed" "A block, a comment or a quotation with no end.",
    EmptyComment "empty-comment" "A `# ... #` comment with no words.",
    Syntax "syntax" "Tokens that the grammar does not allow there.",
    MissingSemicolon "missing-semicolon" "Two commands with no `;` between them.",
    ForeignSyntax "foreign-syntax" "Syntax of another language, such as Python's `elif`.",
    KeywordAsName "keyword-as-name" "A keyword where a name is declared.",

    UnreadableFile "unreadable-file" "A used file that cannot be read.",
    UnknownModule "unknown-module" "A module that cannot be found.",
    Cycle "cycle" "A file, a type or a constant that depends on itself.",

    UnknownName "unknown-name" "A name that nothing declares.",
    AmbiguousName "ambiguous-name" "A name that two modules or two structs offer.",
    PrivateName "private-name" "A name that its module does not export.",
    DuplicateName "duplicate-name" "A name that is taken already.",
    MisusedName "misused-name" "A name that is used as something that it is not.",
    BadOverride "bad-override" "An `override` that does not fit its original, or that repeats another.",
    WrongCount "wrong-count" "Too many or too few arguments or fields.",
    ReadOnly "read-only" "An assignment to what cannot change.",
    BadJump "bad-jump" "A `break`, `continue` or `return` with nowhere to go.",
    BadPattern "bad-pattern" "A pattern that binds its names wrongly.",
    HeldTest "held-test" "A test, such as `sense`, that would run at another time than it seems to.",
    NotConstant "not-constant" "A value that must be known before any ant runs, and is not.",
    BadOption "bad-option" "A value for a `param`, or a limit, that the program cannot take.",

    TypeMismatch "type-mismatch" "A value of the wrong type.",
    NoValue "no-value" "A block, or a call with no result, where a value is needed.",
    MissingReturn "missing-return" "A function that can end without its result.",
    NotExhaustive "not-exhaustive" "A `match` with no arm for some value.",
    TakesTime "takes-time" "An instruction in a `def` or an `assert`.",

    BadOperand "bad-operand" "An invalid marker, odds, count or index.",
    Arithmetic "arithmetic" "An overflow, or a division by zero.",
    OutOfRange "out-of-range" "A value outside its declared range, or a range with no values.",
    Unset "unset" "A `def` or a `let` that is read before it has run.",
    AssertFails "assert-fails" "An `assert` that is false on some path.",
    Exactly "exactly" "A path that does not fit its `exactly`.",

    Drawing "drawing" "A mistake in a drawing of a `test`.",
    TestFails "test-fails" "A step of a `test` that fails when the test runs.",

    TooManyStates "too-many-states" "A brain with more states than are allowed.",
    Limit "limit" "Input past a limit of size, nesting, work or memory.",
    Cancelled "cancelled" "The caller cancelled the compilation.",

    UnusedName "unused-name" "A name that nothing uses.",
    Unreachable "unreachable" "A command that no ant can reach.",
    StandsStill "stands-still" "An ant that stops for ever, where that may not be intended.",
    InexactOdds "inexact-odds" "A `flip` whose real odds are not the written ones.",

    Table "table" "A mistake in a numbered table or a `.brain`.",
    Goto "goto" "A `Goto` that costs a round in a `.brain`.",
    World "world" "A mistake in a world.",
    RustFile "rust-file" "A Rust file whose macros cannot be read.",
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
