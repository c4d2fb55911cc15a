//! Every kind of `macro_rules!` fragment means inside `ant!` what it would in Rust.

use ant_lang::{ant, ant_module, compile, include_ant};

/// Declares a macro with one rule, calls it, and compares the brain with that of a plain text.
macro_rules! case {
    ($rule:tt => $program:tt; $call:tt == $plain:literal) => {{
        macro_rules! colony { $rule => { ant! $program } }
        assert_eq!(colony! $call, compile($plain).unwrap(), "{}", stringify!($call));
    }};
}

#[test]
fn an_expression_keeps_its_precedence() {
    case!(($e:expr) => { mark $e * 2 }; (1 + 1) == "mark 4");
    case!(($e:expr) => { mark 5 - $e }; (2 - 1) == "mark 4");
    case!(($e:expr) => { mark -$e + 5 }; (1 + 2) == "mark 2");
    case!(($e:expr) => { if $e == false { drop } }; (heading > 2) == "drop");
    case!(($e:expr) => { let odds = [2, 3]; if flip $e { drop } }; (odds[1]) == "if flip 3 { drop }");
    case!(($p:expr, $c:expr) => { let ps = [Ahead,]; sense $p $c }; (ps[0], Marker(1 + 1)) == "sense Ahead Marker 2");
    case!(($e:expr) => { mark $e[1] + $e[0] }; (if true { [1, 2] } else { [1, 2] }) == "mark 3");
    case!(($e:expr) => { mark $e.1 }; ((1, 2)) == "mark 2");
    case!(($e:expr) => { # step $e # mark $e }; (1
        + 2) == "mark 3");
}

#[test]
fn an_expression_may_be_a_range_a_call_or_a_command() {
    case!(($r:expr) => { for i in $r { mark i } }; (0..2 + 1) == "mark 0; mark 1; mark 2");
    case!(($e:expr) => { fun role(n) { loop { mark n } } become $e }; (role(2)) == "loop { mark 2 }");
    case!(($e:expr) => { let n = 1; $e; mark n }; (n += 2) == "mark 3");
    case!(($e:expr) => { let xs = [0, 0]; $e = 4; mark xs[1] }; (xs[1]) == "mark 4");
    case!(($e:expr) => { let hit = move; $e }; (if hit { drop } else { wait }) == "if move { drop } else { wait }");
}

#[test]
fn statements_items_and_blocks() {
    case!(($s:stmt) => { let n = 0; $s; mark n }; (n += 1) == "mark 1");
    case!(($s:stmt) => { $s; mark n }; (let n = 1 + 1) == "mark 2");
    case!(($i:item) => { $i mark N }; (const N: int = 2 + 1;) == "mark 3");
    case!(($i:item) => { $i about() }; (use std::compass;) == "repeat 3 { turn Right }");
    case!(($b:block) => { repeat 2 $b }; ({ drop }) == "drop; drop");
}

#[test]
fn patterns_types_paths_and_words() {
    case!(($p:pat) => { match 2 { $p => drop, _ => { } } }; (0 | 1..=2) == "drop");
    case!(($p:pat_param) => { let $p = (1, 2); mark b }; ((_, b)) == "mark 2");
    case!(($t:ty) => { let x: $t = [(1, Left)]; turn x[0].1 }; ([(int, Side)]) == "turn Left");
    case!(($p:path) => { use std::compass; mark 1 + $p(0) }; (compass::opposite) == "mark 4");
    case!(($l:literal) => { mark 2 - $l }; (-1) == "mark 3");
    case!(($l:lifetime, $i:ident, $t:tt) => { $l: loop { turn $i; $t; break $l } }; ('a, Left, drop) == "turn Left; drop");
    case!(($m:meta) => { #![$m] param n = 0 in 0..6; mark n }; (params(n = 2)) == "mark 2");
}

#[test]
fn a_module_and_a_path_can_be_made_of_fragments() {
    macro_rules! library {
        ($(#[$docs:meta])* $visibility:vis $name:ident, $bit:expr) => {
            ant_module! { $(#[$docs])* $visibility $name { fun sign() { mark $bit * 2 } } }
        };
    }
    library!(#[doc = "Signs."] pub(crate) signs, 1 + 1);
    library!(private_signs, 1);
    assert_eq!(
        ant! { use signs; use private_signs as p; signs::sign(); p::sign() },
        compile("mark 4; mark 2").unwrap()
    );

    macro_rules! included {
        ($path:expr, $limit:expr) => {
            include_ant!($path, max_states = $limit)
        };
    }
    assert_eq!(included!(concat!("walker", ".brain"), 9), include_ant!("walker.brain"));
}
