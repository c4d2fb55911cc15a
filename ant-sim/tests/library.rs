//! Every function of the standard library, played in the simulator.

use std::path::PathBuf;

use ant_core::{Options, Source};
use ant_sim::Colour::Red;
use ant_sim::{DEFAULT_SEED, MATCH_ROUNDS, Scenario, Scene, World, play};

/// Creates a scenario in which the red ants run `program`, which can use the library and the field `low`.
fn scenario(drawing: &str, program: &str) -> Scenario {
    Scenario::new(drawing).red(format!(
        "use std::hill; use std::slope; use std::trails; use std::walk; let low = [0, 1, 2]; {program}"
    ))
}

fn after(drawing: &str, program: &str) -> Scene {
    scenario(drawing, program).run(400)
}

/// Returns the number from 0 to 5 that `expression` gives. The ant starts facing east, and shows the number
/// by a turn.
fn number(drawing: &str, expression: &str) -> u8 {
    after(drawing, &format!("face({expression})")).game().ant(0).direction
}

fn truth(drawing: &str, expression: &str) -> bool {
    number(drawing, &format!("if {expression} {{ 2 }} else {{ 1 }}")) == 2
}

/// Returns the rounds that `commands` take.
fn rounds(drawing: &str, commands: &str) -> u32 {
    let scene = scenario(drawing, &format!("{commands}; mark 5"));
    let scene = scene.run_until(400, |game| game.cell(game.ant(0).position).has_marker(Red, 5));
    scene.game().round() - 1
}

/// Checks how often `program` leaves the ant facing each way, against `weights`.
#[track_caller]
fn assert_directions(drawing: &str, program: &str, weights: [u32; 6]) {
    const RUNS: u32 = 2_000;
    let mut scenario = scenario(drawing, program);
    let mut counts = [0; 6];
    for run in 0..RUNS {
        scenario = scenario.seed(run.wrapping_mul(2_654_435_761));
        counts[usize::from(scenario.run(40).game().ant(0).direction)] += 1;
    }
    let expected = weights.map(|weight| RUNS * weight / weights.iter().sum::<u32>());
    let is_near = |(found, expected): (&u32, u32)| found.abs_diff(expected) <= 3 * expected.isqrt();
    assert!(counts.iter().zip(expected).all(is_near), "{counts:?}, not {expected:?}");
}

/// Returns a drawn cell whose markers 0 to 2 hold `value`.
fn cell(value: u8) -> String {
    format!("[{}]", (0..3).filter(|bit| value >> bit & 1 == 1).map(|bit| bit.to_string()).collect::<String>())
}

#[test]
fn compass_arithmetic() {
    for direction in 0..6 {
        assert_eq!(number("r0", &format!("opposite({direction})")), (direction + 3) % 6);
        assert_eq!(number("r0", &format!("turned({direction}, Left)")), (direction + 5) % 6);
        assert_eq!(number("r0", &format!("turned({direction}, mirror(Left))")), (direction + 1) % 6);
    }
    assert!(truth(
        ". .\nr0 .\n. 1",
        "sense (ahead_on(Right)) Food and not sense (ahead_on(mirror(Right))) Food"
    ));
}

#[test]
fn compass_turns_take_the_shorter_way() {
    for (from, to) in (0..6).flat_map(|from| (0..6_u8).map(move |to| (from, to))) {
        let program = format!("repeat {from} {{ turn Right }}; face({to})");
        let turns = to.abs_diff(from).min(6 - to.abs_diff(from));
        assert_eq!(rounds("r0", &program), u32::from(from + turns));
        after("r0", &program).assert_direction(0, to);
    }
    after("r1", "about()").assert_direction(0, 4);
    for (place, direction) in [("Here", 0), ("Ahead", 0), ("LeftAhead", 5), ("RightAhead", 1)] {
        after("r0", &format!("turn_to({place})")).assert_direction(0, direction);
    }
}

#[test]
fn choices_are_as_likely_as_they_say() {
    for (wins, total) in [(0, 3), (3, 3), (1, 4), (3, 4), (2, 5), (3, 10), (7, 10)] {
        let program = format!("if chance({wins}, {total}) {{ turn Right }}");
        assert_directions("r0", &program, [total - wins, wins, 0, 0, 0, 0]);
    }
    assert_directions("r0", "face(uniform(6))", [1; 6]);
    assert_directions("r0", "face(uniform(5))", [1, 1, 1, 1, 1, 0]);
    assert_directions("r0", "face(pick([1, 4, 4]))", [0, 1, 0, 0, 2, 0]);
    assert_directions("r0", "face(weighted([5, 0, 2, 3, 0]))", [5, 0, 2, 3, 0, 0]);
    assert_directions("r0", "turn any_side()", [0, 1, 0, 0, 0, 1]);
    assert_directions("r0", "turn_at_random()", [0, 1, 0, 0, 0, 1]);
}

#[test]
fn fields_are_read() {
    assert_eq!(number("r0", "field_max(low) - field_max([4, 5])"), 4);
    for value in 0..8 {
        let drawing = format!("r0 .{}", cell(value));
        assert!(truth(&drawing, &format!("read_field(Ahead, low) == {value}")));
        assert_eq!(truth(&drawing, "field_empty(Ahead, low)"), value == 0);
        assert_eq!(truth(&drawing, "field_is(Ahead, low, 5)"), value == 5);
        for least in [0, 3, 4, 7, 8] {
            assert_eq!(truth(&drawing, &format!("field_at_least(Ahead, low, {least})")), value >= least);
        }
    }
}

#[test]
fn a_test_of_a_field_senses_only_the_bits_that_it_needs() {
    assert_eq!(rounds("r0[0]", "field_is(Here, low, 6)"), 1);
    assert_eq!(rounds("r0[12]", "field_is(Here, low, 6)"), 3);
    assert_eq!(rounds("r0[01]", "field_at_least(Here, low, 4)"), 1);
    assert_eq!(rounds("r0[2]", "field_at_least(Here, low, 3)"), 1);
}

#[test]
fn fields_are_written_and_other_markers_kept() {
    after("r0[024]", "write_field(low, 6)").assert_drawing("r0[124]");
    after("r0[024]", "clear_field(low)").assert_drawing("r0[4]");
    after("r0[024]", "change_field(low, 5, 6)").assert_drawing("r0[124]");
    assert_eq!(rounds("r0[02]", "change_field(low, 5, 4)"), 1);
}

#[test]
fn pointers_are_written_and_read() {
    for direction in 0..6 {
        let written = format!("write_pointer(low, {direction})");
        after("r0[012]", &format!("{written}; face(read_pointer(Here, low))")).assert_direction(0, direction);
        after("r0", &format!("{written}; face_pointer(low)")).assert_direction(0, direction);
    }
    for drawing in ["r0", "r0[012]"] {
        assert!(truth(drawing, "read_pointer(Here, low) == no_pointer() and not face_pointer(low)"));
    }
    assert!(truth("r0", "lay_pointer(low) and not lay_pointer(low)"));
}

#[test]
fn a_branch_is_marked_and_points_back() {
    // To the east: marked, but pointing away. To the south-east: marked, and pointing north-west.
    let fork = "r0 .[03]\n .[023] .";
    after(fork, "face_branch(low, 3, Left)").assert_direction(0, 1);
    assert!(!truth(fork, "face_branch(low, 4, Left)"));
    assert!(truth("r0 .[23]", "face_branch(low, 3, Right)"));
}

#[test]
fn a_trap_has_a_foe_on_each_side() {
    let sees_trap = |drawing| after(drawing, "if trap_ahead() { turn Right }").game().ant(1).direction == 1;
    assert!(sees_trap(". b0\n r0 .\n . b0"));
    assert!(!sees_trap(". b0\n r0 b0\n . ."));
}

const BEND: &str = "+r0 . . #
                      # # . #
                     # # # 1";

#[test]
fn both_kinds_of_trail_lead_home_round_a_bend() {
    let out = "while not pickup { if move { lay_pointer(low) } else { turn Right } }";
    after(BEND, &format!("{out}; while face_pointer(low) {{ move }}; drop")).assert_score(Red, 1);

    let lay = "let level = lay_gradient([0, 1], 0);";
    let out = "while not pickup { if move { level = lay_gradient([0, 1], level) } else { turn Right } }";
    after(BEND, &format!("{lay} {out}; while face_downhill([0, 1]) {{ move }}; drop"))
        .assert_drawing("+1r3[0] .[1] .[01] #\n # # .[0] #\n # # # .[1]");
    assert_eq!(number("r0[1]", "lay_gradient([0, 1], 2)"), 2);
    assert!(!truth("r0 .[01]", "face_downhill([0, 1])"));
}

#[test]
fn neighbours_are_spotted() {
    for (direction, (x, y)) in (0..).zip([(2, 1), (2, 2), (1, 2), (0, 1), (1, 0), (2, 0)]) {
        let facing = |call| {
            let scenario = scenario(". . .\n. r0 .\n. . .", &format!("if {call}(Food) {{ move }}"));
            let ant = scenario.food((x, y), 1).run(60).game().ant(0);
            (ant.position == (x, y).into()).then_some(ant.direction)
        };
        assert_eq!(facing("spot_around"), Some(direction));
        assert_eq!(facing("spot"), [0, 1, 5].contains(&direction).then_some(direction));
    }
    after("r2", "if not spot_around(Food) { mark 0 }").assert_drawing("r2[0]");
}

#[test]
fn neighbours_are_tested_with_no_turn_to_show_for_it() {
    for (direction, (x, y)) in (0..).zip([(2, 1), (2, 2), (1, 2), (0, 1), (1, 0), (2, 0)]) {
        let program = "if in_front(Food) { mark 0 }; if beside(Food) { mark 1 }; if beside(Foe) { mark 2 }";
        let markers: &[u8] = if [0, 1, 5].contains(&direction) { &[0, 1] } else { &[1] };
        let scene = scenario(". . .\n. r0 .\n. . .", program).food((x, y), 1).run(60);
        scene.assert_markers((1, 1), Red, markers).assert_direction(0, 0);
    }
    assert!(truth("r0 r0", "ant_at(Ahead)") && truth("r0 b0", "ant_at(Ahead)"));
    assert!(!truth("r0 .", "ant_at(Ahead)"));
    for (most, count) in [(6, 3), (3, 3), (2, 2), (0, 0)] {
        assert_eq!(number(". 1 .\n1 r0 1\n. . .", &format!("count_beside(Food, {most})")), count);
    }
}

#[test]
fn a_slope_leads_home_round_a_bend() {
    let out = "mark 0; let level = 0;
        while not pickup { if move { level = lay_level(low, level) } else { turn Right } }";
    let back =
        "while not sense Here Home { level -= 1; face_level(low, level, Left); move; level = level mod 3 }";
    after(BEND, &format!("{out} {back}; drop"))
        .assert_drawing("+1r3[0] .[1] .[2] #\n # # .[0] #\n # # # .[1]");
}

#[test]
fn levels_are_read_and_found() {
    for level in 0..3 {
        assert_eq!(number(&format!("r0 .[{level}]"), "read_level(Ahead, low)"), level);
        assert!(truth(&format!("r0[{level}]"), &format!("has_level(Here, low, {level} - 3)")));
        assert_eq!(number(&format!("r0[{level}]"), "find_level(low)"), level);
        let behind = format!(".[{level}] r0");
        after(&behind, "find_level(low)").assert_markers((1, 0), Red, &[(level + 1) % 3]);
    }
    assert!(truth("r0 .", "read_level(Ahead, low) == no_level() and find_level(low) == no_level()"));
    assert!(!truth("r0 .[1]", "face_level(low, 0, Left)"));
    // The cell to the south-east is lower than the one that the ant came from.
    assert_eq!(number("r0 .\n .[1] .", "mark_above(low, 2)"), 2);
    assert_eq!(number("r0 .\n .[2] .", "mark_above(low, 2)"), 0);
    for (side, direction) in [("Left", 5), ("Right", 1)] {
        after(". .[1]\n r0 .\n. .[1]", &format!("face_level(low, 1, {side})")).assert_direction(0, direction);
    }
}

#[test]
fn peeling_gives_each_ant_its_ring_and_its_way_out() {
    let hill = "
        . .   +r0 +r0 +r0 .
         . +r0 +r0 +r0 +r0 .
        . +r0 +r0 +r0 +r0 +r0
         . +r0 +r0 +r0 +r0 .
        . .   +r0 +r0 +r0 .";
    let program = "let (seat, depth) = peel(low, 1);
        match seat { Middle => mark 5, Corner(way) => face(way), Edge(way) => { mark 4; face(way) }, Odd => drop }
        if depth == 0 { mark 3 }";
    after(hill, program).assert_drawing(
        "
        . .        +r4[03]  +r4[034] +r5[03]  .
         . +r3[034] +r4[1]   +r5[1]   +r5[034] .
        . +r3[03]  +r3[1]   +r0[25]  +r0[1]   +r0[03]
         . +r2[034] +r2[1]   +r1[1]   +r0[034] .
        . .        +r2[03]  +r1[034] +r1[03]  .",
    );
    assert!(truth("r0", "seat_of([true, false, false, true, false, false]) == Odd"));
}

#[test]
fn walkers_get_past_what_is_in_their_way() {
    assert!(truth("r0 .", "push(2)") && !truth("r0 b0", "push(2)"));
    assert_eq!(rounds("r0 #", "push(1000)"), 2);
    scenario("r0 b0 .", "push(1000)").black("wait 9; move").run(40).assert_position(0, (1, 0));
    after(". r0 b0", "sidestep()").assert_position(0, (0, 0));
    assert_directions(". . .\n. r0 .\n. . .", "wander(4)", [6, 1, 0, 0, 0, 1]);
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn the_forager_beats_the_contests_example_on_the_corpus_worlds() {
    let corpus = PathBuf::from(std::env::var_os("ANT_CORPUS").expect("ANT_CORPUS names the corpus"));
    let text = include_str!("../../examples/forager.ant");
    let example = Source::read(corpus.join("brains/spec-example.ant")).unwrap();
    let [ours, theirs] = [Source::new("forager.ant", text), example]
        .map(|it| ant_core::load(it, &Options::default()).unwrap().brain);
    let mut scores = vec![];
    for sample in 0..5 {
        let world = World::parse(&Source::read(corpus.join(format!("worlds/sample{sample}.world"))).unwrap())
            .unwrap();
        let [red, black] =
            [[&ours, &theirs], [&theirs, &ours]].map(|[a, b]| play(&world, a, b, DEFAULT_SEED, MATCH_ROUNDS));
        scores.extend([(red.red.food, red.black.food), (black.black.food, black.red.food)]);
    }
    println!("{scores:?}");
    assert!(text.lines().count() <= 80 && scores.iter().all(|(ours, theirs)| ours > theirs));
    assert!(scores.iter().map(|(ours, _)| ours).sum::<u32>() >= 350 * 10);
}
