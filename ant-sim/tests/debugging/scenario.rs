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
    assert_eq!(failure(|| Scenario::new(". .\n.")), "row 1 of the drawing has 1 cells, but row 0 has 2");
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
