use crate::sandbox::Sandbox;

const FETCHER: &str = "fun about() { for n in 0..3 { turn Left } }
let trips = 0;
while trips < 2 {
\twhile not pickup { move else { about() } }  // A comment that is too long for its column.
\tabout();
\twhile not sense Here Home { move }
\tdrop;
\ttrips = trips + 1;
\tabout()
}
";

fn with_fetcher() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("colonies/fetcher.ant", FETCHER);
    sandbox.write("strip.world", "8\n1\n+....2#-\n");
    sandbox
}

const MATCH: &str = "trace colonies/fetcher.ant spinner.brain --world strip.world";

#[test]
fn a_life_reads_well() {
    let sandbox = with_fetcher();
    let lives = ["--ant 0", "--ant 1 --from 5"].map(|ant| sandbox.ok(&format!("{MATCH} {ant} --rounds 900")));
    insta::assert_snapshot!(lives.join("\n"));
}

#[test]
fn json_has_the_rounds_that_were_asked_for() {
    let sandbox = with_fetcher();
    let life = sandbox.json(&format!("{MATCH} --ant 1 --from 5 --to 24 --all"));
    assert_eq!((&life["ant"], &life["colour"]), (&1.into(), &"black".into()));
    let entries = life["entries"].as_array().unwrap();
    assert_eq!((entries.len(), &entries[0]["round"], &entries[0]["direction"]), (21, &5.into(), &4.into()));
    assert_eq!((&entries[0]["source"]["text"], &entries[20]["kind"]), (&"Turn Left".into(), &"end".into()));
    assert_eq!(sandbox.json(&format!("{MATCH} --ant 1"))["entries"][2]["times"], 49_999);
}

#[test]
fn an_ant_or_a_round_outside_the_match_is_refused() {
    let sandbox = with_fetcher();
    sandbox.refuses(&format!("{MATCH} --ant 2"), "there is no ant 2: the world has 2");
    sandbox.refuses(&format!("{MATCH} --ant 0 --from 9 --to 8"), "--from 9 is after --to 8");
    sandbox.refuses(&format!("{MATCH} --ant 0 --from 9 --rounds 8"), "--rounds 8");
}

#[test]
fn a_source_cannot_write_to_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.ant", "drop // \x1b[2J 蟻");
    let text = sandbox.ok("trace odd.ant --ant 0 --to 1");
    assert!(text.contains("蟻") && !text.contains('\x1b'), "{text}");
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let read = |name| std::fs::read_to_string(root.join(name)).unwrap();
    let (page, sandbox) = (read("docs/analysis.md"), Sandbox::new());
    let blocks = |start| page.split(start).skip(1).map(|rest| rest.split("```").next().unwrap());
    sandbox.write("examples/forager.ant", read("examples/forager.ant"));
    sandbox.write("scout.ant", blocks("```ant\n").next().unwrap());
    assert_eq!(blocks("```console\n$ antsc ").count(), 2);
    for (arguments, shown) in blocks("```console\n$ antsc ").map(|block| block.split_once('\n').unwrap()) {
        assert_eq!(sandbox.ok(arguments), shown);
    }
}
