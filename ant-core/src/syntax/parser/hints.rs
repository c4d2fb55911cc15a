//! Help for the habits of other languages, recognised by the two tokens where parsing stopped.

use crate::syntax::token::{COMMAND_KEYWORDS, Kind, Kind::Fixed};

/// The fix for finding `found` after `previous`, where the parser `expected` something else.
pub(super) fn hint(expected: &str, previous: Kind, found: Kind) -> Option<&'static str> {
    Some(match (expected, previous, found) {
        (_, Fixed("*" | "/" | "mod"), Fixed("=")) => {
            "only `+=` and `-=` exist; write it out, as in `n = n * 2`"
        }
        (_, Fixed("+"), Fixed("+")) => "write `+= 1`",
        (_, Fixed("."), Kind::Int(_)) => "numbers are whole, and fields have names",
        (_, _, Fixed("::")) => "`use` takes a whole module, and its names are then global",
        ("`=>`", _, Fixed(".." | "..=")) => "list the values, as in `0 | 1 | 2`, or use `if`",
        ("`=>`", _, Fixed("if")) => "put the `if` inside the arm",
        ("`=`", _, Fixed(";")) => "a variable starts with a value",
        ("`(`", Kind::Name, _) => "`()` is never left out",
        ("`;`", Kind::Name, Fixed("{")) => "a struct is built from its fields in order, as in `Pose(1, 2)`",
        ("a command", _, Fixed("else")) => "`else` follows a block, `move` or `pickup`, with no `;` between",
        ("a value", Fixed("{"), Fixed(word)) if COMMAND_KEYWORDS.contains(&word) => {
            "a branch that gives a value holds one expression; put commands in a `fun`"
        }
        _ => return None,
    })
}
