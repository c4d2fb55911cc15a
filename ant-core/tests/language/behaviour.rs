//! Each rule of the language, as a pair of programs that must have the same table.

use ant_core::{Options, Source, compile_with};

use crate::brain;

/// Each line is `program ~ plainer program`.
#[track_caller]
pub fn same(pairs: &str) {
    for pair in pairs.lines().filter(|line| !line.trim().is_empty()) {
        let (program, plain) = pair.split_once('~').unwrap();
        assert_eq!(brain(program), brain(plain), "{pair}");
    }
}

#[test]
fn time() {
    same(
        "drop ~ drop; loop { wait }
         drop; loop { } ~ drop
         fun idle() { idle() } drop; idle() ~ drop
         wait 0; drop ~ drop
         wait 2; drop ~ wait; wait; drop
         if flip 2 { drop } else { drop } ~ flip 2; drop
         pickup; if pickup { drop } else { mark 0 } ~ pickupn; pickupif { drop } else { mark 0 }
         if false { mark 9; wait -1; assert false; mark 1 / 0 }; drop ~ drop",
    );
    assert_ne!(brain("flip 1; drop"), brain("wait; drop"));
    assert_ne!(brain("sense Ahead Food; drop"), brain("drop"));
}

#[test]
fn separators_and_blocks() {
    same(
        "while flip 2 do drop done mark 0 ~ while flip 2 { drop; }; mark 0;
         drop # a # mark 0 # b #; ~ drop; mark 0
         drop /* a /* b */ c */; mark 0 // d ~ drop; mark 0
         if flip 2 do done else do drop done ~ if not flip 2 { drop }
         ifn flip 2 then { drop } ~ if flip 2 { drop }
         if flip 2 { drop } # why # else if flip 3 { mark 0 } ~ if flip 2 { drop } else { if flip 3 { mark 0 } }
         move else { drop } ~ movif { } else { drop }
         fun run(body) { if flip 2 { drop } [body] } run({ mark 0 }) ~ if flip 2 { drop }; mark 0
         match Left { Left => { drop } Right => { } } mark 0 ~ drop; mark 0
         enum Role { # first # Scout, Guard # last # } match Scout { Scout => drop, _ => { } # end # } ~ drop
         if flip 2 # why # and # why # move # why # { drop } ~ if flip 2 and move { drop }
         fun spin(side) { turn side } spin(Left # why #) ~ turn Left",
    );
}

#[test]
fn operators() {
    same(
        "mark 1 + 2 * 2 - 7 / 2 ~ mark 2
         mark -7 mod 3; mark -7 / 2 + 4; mark 7 mod -4; mark -(7 / -2) ~ mark 2; mark 0; mark 3; mark 3
         mark 5 - 2 - 1; mark 12 / 3 / 2; mark -[1, 2][1] + 3 ~ mark 2; mark 2; mark 1
         if not 1 == 2 and false or true { drop } ~ drop
         if false and move or true or pickup { drop } ~ drop
         if flip 2 or flip 3 and flip 4 { drop } ~ if flip 2 { drop } else if flip 3 { if flip 4 { drop } }
         if Marker 2 == Marker (1 + 1) and [Left,] != [Right,] and Ahead != Here { drop } ~ drop
         let n = 2; mark [n,][0]; mark len([n, n, n]); mark len([]) ~ mark 2; mark 3; mark 0
         mark 0x3 + 0b1 + 1_000 - 1000 ~ mark 4
         def bit = 3; fun look(where) { sense [where] Marker !bit } look(Ahead) ~ sense Ahead Marker 3
         flip 16384 ~ flip (128 * 128)",
    );
}

#[test]
fn substitution() {
    same(
        "fun twice(test) { [test]; [test] } twice(move) ~ move; move
         fun triple(n) { mark [n] * 3 } triple(2 - 1) ~ mark 3
         fun show(n) { let k = 5; mark [n]; mark k } let k = 1; show(k) ~ mark 1; mark 5
         def n = 1; fun show(k) { mark [k]; def n = 2; mark [k] } show(!n) ~ mark 1; mark 2
         def n = 1; def n = !n + 1; mark !n ~ mark 2
         def test = flip 2; if !test and !test { drop } ~ if flip 2 and flip 2 { drop }
         def n = 2; def test = flip !n; def n = 3; if !test { drop } ~ if flip 2 { drop }
         def test = move; def test = not !test or pickup; if !test { drop } ~ if not move or pickup { drop }
         def n = 1; if flip 2 { def n = 2 }; mark !n ~ if flip 2 { mark 2 } else { mark 1 }
         fun set() { def n = 4 } set(); mark !n ~ mark 4
         fun double(n) { return n * 2 } def n = double(2); mark !n ~ mark 4
         inner(); if false { fun inner() { drop } } ~ drop
         def n = 1; let n = 2; mark !n; mark n ~ mark 1; mark 2",
    );
}

#[test]
fn variables_and_arguments() {
    same(
        "let found = move; drop; if found { mark 0 } ~ if move { drop; mark 0 } else { drop }
         let n = 1; { let n = n + 1; mark n }; mark n; let n = Left; turn n ~ mark 2; mark 1; turn Left
         fun both(a, b) { if b and a { drop } } both(move, pickup) ~ if move { if pickup { drop } } else { pickup }
         fun ignore(_a) { drop } ignore(move); ignore({ mark 0 }) ~ move; drop; drop
         fun ignore(_a) { } fun pass(body) { ignore([body]) } pass({ mark 0 }); drop ~ drop
         fun bump(n) { n += 1; mark n } let k = 1; bump(k); mark k ~ mark 2; mark 1
         let n = 1; fun bump() { n += 1; return n } mark n + bump(); mark n ~ mark 3; mark 2
         let xs = [1, 2]; let ys = xs; ys[0] += 3; mark xs[0]; mark ys[0] ~ mark 1; mark 4
         struct P { x: int } fun bump(n) { [n] += 1 } let ps = [P(1), P(2)]; bump(ps[1].x); mark ps[1].x ~ mark 3
         fun run(body) { drop; [body] } let n = 1; run({ n += 1 }); mark n ~ drop; mark 2
         let n = 2; repeat n { n += 1; drop } ~ drop; drop
         for i in 0..2 { mark i; i += 5 }; for i in 4..=5 { mark i }; for _ in 3..1 { drop } ~ mark 0; mark 1; mark 4; mark 5
         turn Left; mark heading; turn Right; turn Right; mark heading ~ turn Left; mark 5; turn Right; turn Right; mark 1
         pickup; if carrying { drop; assert not carrying } ~ if pickup { drop }",
    );
}

#[test]
fn control() {
    same(
        "'a: for i in 0..3 { loop { mark i; if i == 1 { break 'a } continue 'a } } ~ mark 0; mark 1
         fun a() { drop; b() } fun b() { move; a() } a() ~ loop { drop; move }
         fun seek() { return move or seek() } if seek() { drop } ~ while not move { }; drop
         fun seek(goal) { if not [goal] { drop; seek([goal]) } } seek(move) ~ while not move { drop }
         fun down(n) { if n > 0 { down(n - 1); mark n } } down(2) ~ mark 1; mark 2
         fun rest() { drop } fun run(body) { loop { [body] } } run({ become rest() }); mark 0 ~ drop
         exactly 4 { if flip 2 { drop } }; mark 0 ~ if flip 2 { drop; wait 2 } else { wait 3 }; mark 0
         exactly 15 { move }; drop ~ move else { wait 14 }; drop
         exactly 4 { exactly 2 { drop }; mark 0 }; drop ~ drop; wait; mark 0; wait; drop
         fun early() { return; } exactly 2 { loop { drop; break }; early() }; drop ~ drop; wait; drop
         mark match Marker 2 { Food | Rock => 0, Marker 1 => 1, Marker n => n + 1, _ => 5 } ~ mark 3
         param n = 2 in 1..=3; match 2 { n => drop, _ => { } } ~ drop
         fun phase() -> 0..2 { return 1 } match phase() { 0 => mark 0, 1 => mark 1 } ~ mark 1
         for n in [9, 0, 4, 12] { mark match n { 8 | 7 | 6 | 5 => 0, 4 | 3 | 2 => 1, 1 | 0 | 9 | 4 => 2, _ => 3 } } ~ mark 2; mark 2; mark 1; mark 3",
    );
}

#[test]
fn types() {
    same(
        "fun same(x) { return x } turn same(Left); mark same(1) ~ turn Left; mark 1
         struct A { x: int } struct B { y: int, x: int } fun get(b: B) { return b.x } mark get(B(1, 2)) ~ mark 2
         type Bits = [Bit]; type Bit = 0..6; let bits: Bits = [5, 0]; mark bits[0] ~ mark 5
         enum Path { End, Step(Side, Path) } fun walk(p) { match p { End => { } Step(s, rest) => { turn s; walk(rest) } } } walk(Step(Left, Step(Right, End))) ~ turn Left; turn Right",
    );
}

#[test]
fn the_ends_of_int() {
    same(
        "mark (-9223372036854775808) mod 6; mark -9223372036854775808 mod -1 ~ mark 4; mark 0
         for n in 9223372036854775806..=9223372036854775807 { mark n mod 6 } ~ mark 0; mark 1
         for _ in 9223372036854775807..=9223372036854775807 { drop }; for _ in 1..=0 { move } ~ drop
         match -9223372036854775807 - 1 { -9223372036854775808 => drop, _ => { } } ~ drop
         match 9223372036854775807 { ..0 => { } 0.. => drop } ~ drop",
    );
}

#[test]
fn constants() {
    same(
        "const LAST = len(BITS) - 1; const BITS = [3, 4, 5]; mark BITS[LAST] ~ mark 5
         struct P { x: int } const O: P = P(2); const T = (O, Left); mark T.0.x; turn T.1 ~ mark 2; turn Left
         param fast = false; const N = if fast or 1 > 2 { 1 } else { -2 + 5 }; mark N ~ mark 3
         const N = 3; type Bit = 0..N; param p = N in N..=2 * N; let b: Bit = 2; mark b + p ~ mark 5
         const AT = (1, true); for n in 0..2 { match (n, true) { AT => drop, _ => wait } } ~ wait; drop
         const N = 2; def test = flip N; if !test { drop } ~ if flip 2 { drop }
         fun show() { mark N } show(); const N = 4 ~ mark 4
         let const = 1; fun as(n) { return n } const += 1; mark as(const) ~ mark 2",
    );
}

#[test]
fn tuples_and_filled_lists() {
    same(
        "let (a, (b, _)) = (move, (1, pickup)); if a { mark b } ~ let a = move; pickup; if a { mark 1 }
         let t = (1, (2, 3)); t.1.0 += 2; mark t.1.0; mark (t,).0.0 ~ mark 4; mark 1
         fun first(t) { return t.0 } mark first((1, 2)); turn first((Left, 2, 3)) ~ mark 1; turn Left
         for (bit, side) in [(1, Left), (2, Right)] { mark bit; turn side } ~ mark 1; turn Left; mark 2; turn Right
         struct P { x: int, y: int } let P(x, y) = P(1, 2); mark x + y ~ mark 3
         let (a, b) = (1, 2); fun sum() { return a + b } a = 3; mark sum() ~ mark 5
         fun bump(t: (0..3, int)) { [t].0 += 1 } let t = (1, 0); bump(t); mark t.0 ~ mark 2
         if (1, Left) == (1, Left) and (1, 2) != (2, 1) { drop } ~ drop
         let xs = [move; 2]; if xs[1] { mark len([0; 0]) } ~ if move { mark 0 }
         let grid = [[0; 2]; 3]; grid[2][1] = 4; mark grid[2][1]; mark grid[0][1] ~ mark 4; mark 0",
    );
}

#[test]
fn ranges_and_guards_in_patterns() {
    same(
        "for n in -1..4 { mark match n { ..0 => 5, 0..2 => 1, 2..=2 => 2, 3.. => 3 } } ~ mark 5; mark 1; mark 1; mark 2; mark 3
         match 1 { 0..2 | 1 if flip 2 => drop, _ => wait } ~ if flip 2 { drop } else { wait }
         let n = 0; fun bump() { n += 1; return false } match n { 0 if bump() => wait, 0 => drop, _ => move } ~ drop
         match (heading, carrying) { (0..3, false) => drop, (3..6, _) | (_, true) => { } } ~ drop
         enum A { Go, Stop } enum B { Go } match (A::Go, B::Go) { (A::Go, B::Go) => drop, (Stop, _) => { } } ~ drop
         type S = Side; turn S::Left; sense Place::Here Cond::Marker 2 ~ turn Left; sense Here Marker 2",
    );
}

#[test]
fn another_languages_words_are_still_names() {
    same(
        "fun elif(n) { mark n } if flip 2 { drop } elif(1) ~ if flip 2 { drop }; mark 1
         let with = 1; let to = 2; let rec = 0; let pub = 0; let mut = 0; mark with + to + rec + pub + mut ~ mark 3
         fun range(n) { return [n,] } for i in range(3) { mark i } ~ mark 3
         movif { drop }; { mark 0 } ~ if move { drop } { mark 0 }",
    );
    assert_eq!(brain("fun at(xs, i) { mark xs\n[i] } at([3, 4], 1)"), brain("mark 4"));
}

#[test]
fn what_cannot_matter_costs_no_state_even_before_merging() {
    let unmerged = |program: &str| {
        let options = Options { merge: false, ..Options::default() };
        compile_with(Source::new("", program), &options).unwrap().brain.states().len()
    };
    assert_eq!(unmerged("let n = 0; loop { n += 1; turn Left }"), 1);
    assert_eq!(unmerged("let bit = 3; loop { mark bit }"), 1);
    assert_eq!(unmerged("let found = flip 2; if found { drop }; loop { pickup; turn Left }"), 4);
    assert_eq!(unmerged("struct P { x: int, y: int } let p = P(0, 0); loop { p.x += 1; mark p.y }"), 1);
    assert_eq!(unmerged("let t: (int, 0..2) = (0, 1); loop { t = (t.0 + 1, 1); mark t.1 }"), 1);
    assert_eq!(unmerged("loop { mark heading; turn Left }"), 12);
}

#[test]
fn a_kept_comment_goes_to_the_next_instruction_and_stops_no_merge() {
    let commented = brain("if flip 2 { # a # drop } else { # \"don't #1\" # # a # drop }");
    assert_eq!(commented, brain("flip 2; drop"));
    assert_eq!(commented.comments_of(1).collect::<Vec<_>>(), ["a", "don't #1"]);
}

#[test]
fn any_number_of_warnings_leaves_a_whole_table() {
    let stops = "if flip 2 { while heading == 0 { } }\n".repeat(150);
    assert_eq!(brain(&stops), brain("repeat 150 { if flip 2 { loop { } } }"));
}

#[test]
fn a_range_may_be_in_parentheses() {
    for range in ["(0..1 + 1)", "((0..=1))", "((0)..(2))", "(0)..2"] {
        assert_eq!(
            crate::brain(&format!("for bit in {range} {{ mark bit }}")),
            crate::brain("mark 0; mark 1")
        );
        assert_eq!(crate::brain(&format!("param bit = 1 in {range}; mark bit")), crate::brain("mark 1"));
    }
    let bound_with_a_range = "for bit in (match 1 { 0..2 => 1, _ => 0 })..2 { mark bit }";
    assert_eq!(crate::brain(bound_with_a_range), crate::brain("mark 1"));
}
