//! Tests the flags of `antsc run` that draw a match.

use crate::{DOOMED, Folder};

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
        assert_eq!(count(r#"<g class="red" transform"#), red_ants);
        assert_eq!(count(r#"<g class="black" transform"#), 5);
        assert_eq!(count(r#"<circle class="food""#), heaps);
        assert_eq!(count("<polyline"), 4);
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows forbids `<` in a file name")]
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
    let expected = "    0     1\n0 | .     .\n1 |    +[3]  r0\n2 | .     .\nant 2: red at (1, 1), state 0 at walk.ant:1, rests 11\n";
    assert!(text.starts_with(expected), "{text}");
    folder.refuses(&format!("{MATCH} --draw --around 5,1"), 1, "(5, 1) is outside the world");
    folder.refuses(&format!("{MATCH} --picture out.svg --around 5,1"), 1, "(5, 1) is outside the world");
    folder.refuses(&format!("{MATCH} --draw --around 5"), 2, "such as 40,25");
}

#[test]
fn a_compact_drawing_has_one_character_for_each_cell() {
    let folder = Folder::with(&[WALK]);
    let text = folder.output(&format!("{MATCH} --rounds 40 --draw --compact"));
    assert!(text.starts_with("    0\n0 | . . b b .\n1 |  + . 3 b .\n2 | . . b b .\n\n"), "{text}");
    let text = folder.output("run still.ant --rounds 0 --draw --compact");
    assert_eq!(text.lines().nth(1), Some(&*format!(" 0 | {}", "#".repeat(100))));
    assert_eq!(text.lines().next().map(|ruler| ruler.find("90")), Some(Some(5 + 90)));
}

#[test]
fn a_picture_has_a_band_for_each_role() {
    let program = "fun leave() { move; become guard() }\nfun guard() { loop { turn Left } }\nleave()";
    let folder = Folder::with(&[("guard.ant", program)]);
    folder.output("run guard.ant still.ant --world trap.world --rounds 2 --picture out.svg");
    let svg = folder.read("out.svg");
    // Counts the ants in a band after each round. The outline goes left along the bottom, and then right along the top.
    let band = |name: &str| {
        let polygon = svg.split("<polygon").find(|rest| rest.contains(&format!("<title>{name}<"))).unwrap();
        let points = polygon.split('"').nth(3).unwrap().split_whitespace();
        let heights: Vec<f64> =
            points.map(|point| point.split_once(',').unwrap().1.parse().unwrap()).collect();
        (0..3).map(|round| ((heights[2 - round] - heights[3 + round]) / 110.0).round()).collect::<Vec<_>>()
    };
    assert_eq!([band("leave"), band("guard")], [[1.0, 0.0, 0.0], [0.0, 1.0, 1.0]]);
    assert!(svg.contains("What red's ants are doing") && !svg.contains("What black's"));
}

#[test]
fn a_heat_map_shades_the_cells_that_it_counts() {
    let folder = Folder::with(&[("doomed.ant", DOOMED)]);
    let shaded = |map: &str| {
        folder.output(&format!(
            "run doomed.ant still.ant --world trap.world --rounds 50 --picture out.svg --heat {map}"
        ));
        let svg = folder.read("out.svg");
        let shades = svg.split('<').filter(|tag| tag.starts_with(r#"path class="heat""#));
        let hexagons = shades.flat_map(|tag| tag.split('M').skip(1));
        hexagons.map(|hexagon| hexagon.split(' ').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(shaded("red-walks"), ["1.5", "2.5"]);
    assert_eq!(shaded("red-deaths"), ["2.5"]);
    assert!(shaded("black-walks").is_empty());
    folder.refuses("run doomed.ant --picture out.svg --heat walks", 2, "red-walks");
}
