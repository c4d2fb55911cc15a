use crate::Folder;

const MATCH: &str = "run walk.ant still.ant --world trap.world";
const WALK: (&str, &str) = ("walk.ant", "Mark 3 1\nMove 0 0");

#[test]
fn a_picture_shows_the_last_round_and_leaves_the_result_alone() {
    let folder = Folder::with(&[WALK]);
    for (rounds, red_ants, heaps) in [(10, 1, 0), (40, 0, 1)] {
        let command = format!("{MATCH} --rounds {rounds} --json");
        assert_eq!(folder.output(&format!("{command} --picture out.svg")), folder.output(&command));
        let svg = folder.read("out.svg");
        let count = |text| svg.matches(text).count();
        assert_eq!(count("<g class='red' transform"), red_ants);
        assert_eq!(count("<g class='black' transform"), 5);
        assert_eq!(count("<circle class='food'"), heaps);
        assert_eq!(count("<polyline"), 4);
    }
}

#[test]
fn a_name_stays_text() {
    let folder = Folder::with(&[("<script>&\u{1}.ant", "Drop 0")]);
    folder.output("run <script>&\u{1}.ant --world trap.world --rounds 0 --picture out.svg");
    let svg = folder.read("out.svg");
    assert!(
        svg.contains(">&lt;script&gt;&amp;\u{fffd}.ant<") && !svg.contains("<script") && !svg.contains("NaN")
    );
}

#[test]
fn a_picture_never_replaces_another_kind_of_file() {
    let folder = Folder::with(&[WALK]);
    folder.refuses("run walk.ant --picture still.ant", 2, "must end in .svg");
    assert_eq!(folder.read("still.ant"), "Drop 0");
}

#[test]
fn a_region_is_drawn_as_text() {
    let folder = Folder::with(&[WALK]);
    let text = folder.output(&format!("{MATCH} --rounds 5 --draw --around 0,1,1"));
    let expected =
        "    0     1\n0 | .     .\n1 |    +[3]  r0\n2 | .     .\nant 2: red at (1, 1), state 0, rests 11\n";
    assert!(text.starts_with(expected), "{text}");
    folder.refuses(&format!("{MATCH} --draw --around 5,1"), 1, "(5, 1) is outside the world");
    folder.refuses(&format!("{MATCH} --draw --around 5"), 2, "such as 40,25");
}
