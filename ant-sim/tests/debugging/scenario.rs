use std::panic::{AssertUnwindSafe, catch_unwind};

use ant_sim::Colour::{Black, Red};
use ant_sim::{Drawing, Scenario, Scene};

use crate::{arena, wanderer};

fn failure<T>(test: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(test)).err().expect("the test passed");
    payload
        .downcast_ref::<String>()
        .cloned()
        .unwrap_or_else(|| payload.downcast_ref::<&str>().unwrap().to_string())
}

fn sample() -> Scene {
    Scenario::new(
        "# +12R2[05]{3} .
           b4  -  7",
    )
    .run(0)
}

#[test]
fn every_part_of_a_word_is_placed() {
    sample()
        .assert_score(Red, 12)
        .assert_food((2, 1), 7)
        .assert_markers((1, 0), Red, &[5, 0])
        .assert_markers((1, 0), Black, &[3])
        .assert_position(0, (1, 0))
        .assert_direction(0, 2)
        .assert_carrying(0, true)
        .assert_direction(1, 4)
        .assert_carrying(1, false)
        .assert_occupant((0, 1), Some(Black))
        .assert_occupant((1, 1), None)
        .assert_that("the corner is rock", |game| game.cell((0, 0).into()).rock);
}

#[test]
fn a_failure_gives_the_cause_and_the_world() {
    let scene = || Scenario::new("# r0 2\n . b3[1] +").red("Move 0 0").run(3);
    let expected = "\
the food at (2, 0): expected 5, found 2

After round 3:
    0     1     2
0 | #     .     2r0
1 |    .     b3[1] +
ant 0: red at (2, 0), state 0, rests 12
ant 1: black at (1, 1), state 0
";
    assert_eq!(failure(|| scene().assert_food((2, 0), 5)), expected);
}

#[test]
fn every_assertion_can_fail() {
    let failures = [
        (failure(|| sample().assert_score(Black, 1)), "the food on the black hill: expected 1, found 0"),
        (failure(|| sample().assert_markers((1, 0), Red, &[0])), "expected [0], found [0, 5]"),
        (failure(|| sample().assert_position(1, (2, 0))), "expected (2, 0), found (0, 1)"),
        (failure(|| sample().assert_direction(0, 3)), "expected 3, found 2"),
        (failure(|| sample().assert_carrying(0, false)), "expected false, found true"),
        (failure(|| sample().assert_alive(0, false)), "expected false, found true"),
        (failure(|| sample().assert_occupant((0, 1), None)), "expected None, found Some(Black)"),
        (failure(|| sample().assert_that("pigs fly", |_| false)), "expected that pigs fly"),
        (failure(|| sample().assert_food((9, 9), 0)), "(9, 9) is outside the world"),
        (failure(|| sample().assert_alive(2, true)), "there is no ant 2"),
        (failure(|| sample().assert_drawing("# ? .\n b3 - 7")), "(0, 1): expected `b3`, found `b4`"),
        (failure(|| sample().assert_drawing("# +12R2 .[]\n ? ? ?")), "found `+12R2[05]{3}`"),
        (failure(|| sample().assert_drawing("# ? .")), "expected (3, 1), found (3, 2)"),
        (failure(|| sample().run_until(9, |_| false)), "within 9 rounds\n\nAfter round 9"),
    ];
    for (message, cause) in failures {
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn markers_are_compared_only_where_a_drawing_shows_that_colour() {
    sample().assert_drawing("# +12R2 .\n b4 - 7").assert_drawing("# +12R2{3} .\n b4 - 7");
}

#[test]
fn mistakes_in_a_scenario_are_explained() {
    for word in ["r6", "r", "#r0", "..", "[6]", "[1", "{1}[1]", "99999", "é", "r0r1"] {
        let message = failure(|| Scenario::new(&format!(". {word}")));
        assert!(
            message.starts_with(&format!("`{word}` at (1, 0) of the drawing is not a cell")),
            "{message}"
        );
    }
    assert_eq!(failure(|| Scenario::new(". .\n.")), "row 1 of the drawing has 1 cell, but row 0 has 2");
    assert_eq!(failure(|| Scenario::new(" \n")), "the drawing has no cells");
    assert_eq!(failure(|| Scenario::new("#").food((0, 0), 1)), "(0, 0) is rock or outside the world");
    assert!(failure(|| Scenario::new(".").red("Move 0 0\nMark 9 0")).starts_with("<source>:2:"));
}

#[test]
fn a_trap_closes() {
    Scenario::new(
        ". b0 b0 . .
          b0 R0 . b3 .
         . b0 b0 . .",
    )
    .black("Sense Ahead 0 1 Friend\nSense Here 2 0 Marker 0\nMove 0 0")
    .marker((3, 1), Black, 0)
    .run_until(5, |game| game.outcome().red.alive == 0)
    .assert_that("it took three rounds", |game| game.round() == 3)
    .assert_alive(3, false)
    .assert_food((1, 1), 4);
}

#[test]
fn a_printed_world_reads_back_as_the_same() {
    let scene = Scenario::on(&arena()).red(wanderer()).black(wanderer()).seed(7).run(500);
    let printed = Drawing::new(scene.game()).to_string();
    let rows: Vec<_> = printed.lines().filter_map(|line| Some(line.split_once('|')?.1)).collect();
    let drawing = rows.join("\n");
    assert!(drawing.contains('{') && drawing.contains('B'), "{drawing}");
    Scenario::new(&drawing).run(0).assert_drawing(&drawing);
    scene.assert_drawing(&drawing);
}

#[test]
fn a_drawing_keeps_to_its_region_and_markers() {
    let scene = sample();
    let drawing = Drawing::new(scene.game()).region((1, 0), (99, 0)).markers(Red, 0b100000).markers(Black, 0);
    assert_eq!(drawing.to_string(), "    1         2\n0 | +12R2[5]  .\nant 0: red at (1, 0), state 0\n");
}

#[test]
fn an_ant_starts_with_its_true_heading_and_load() {
    Scenario::new(". r3 . r5 b1")
        .red("mark heading")
        .black("turn Left; mark heading")
        .run(2)
        .assert_drawing(". r3[3] . r5[5] b0{0}");
    Scenario::new("+R0 +r0 .")
        .red("if carrying { drop } else { mark 1 }")
        .run(1)
        .assert_drawing("+1r0 +r0[1] .");
    let compass = "use std::compass; face(2)";
    Scenario::new("r0 r1 r2 R3 r4 R5").red(compass).run(3).assert_drawing("r2 r2 r2 R2 r2 R2");
}

#[test]
fn a_game_from_a_setup_does_too_and_keeps_a_brain_that_cannot_tell() {
    let world = "2\n1\n+ .".parse().unwrap();
    let mut setup = ant_sim::Setup::without_ants(&world);
    setup.ant((0, 0).into(), Red, 4, true).unwrap();
    let [aware, unaware, wrong] =
        ["mark heading; if carrying { drop }", "repeat 2 { drop }", "mark heading + 2"]
            .map(|text| ant_core::compile(text).unwrap());
    let mut game = ant_sim::Game::from_setup(&setup, &aware, &unaware, 1);
    game.run(2);
    assert_eq!((game.cell((0, 0).into()).markers, game.outcome().red.food), ([1 << 4, 0], 1));
    assert_eq!(ant_sim::Game::from_setup(&setup, &unaware, &aware, 1).brain(Red), &unaware);
    let refusal = ant_sim::Matchup::new(&wrong, &wrong).game_from_setup(&setup, 1).unwrap_err();
    assert!(refusal.to_string().contains("but this is 6"));
}

#[test]
fn a_scene_shows_each_ants_line_calls_and_variables() {
    let program = "fun spin(side, count) {\n  repeat count { turn side }\n}\nfor n in 2..4 { spin(Left, n); mark heading }";
    let scene = Scenario::new("r3 b0").red(program).black("drop").run(1);
    let expected = "\
ant 0: red at (0, 0)
    <source>:2:18: `turn side` in `spin`, with side = Left, repeat count = 0
    <source>:4:17: `spin(Left, n)` at the top level, with heading = 2
ant 1: black at (1, 0)
    stands still for good
";
    assert!(scene.to_string().ends_with(expected), "{scene}");
}
