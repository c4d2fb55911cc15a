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
fn a_search_lists_the_first_ants_and_prints_the_life_of_the_first() {
    let sandbox = with_fetcher();
    let life = sandbox.json(&format!("{MATCH} --when fetcher.ant:7 --all"));
    let round = life["found"][0]["round"].as_u64().unwrap();
    let arrival = life["entries"].as_array().unwrap().iter().find(|entry| entry["round"] == round).unwrap();
    assert_eq!((&life["ant"], &arrival["instruction"]), (&0.into(), &"drop".into()));
    assert_eq!(life["entries"][0]["source"]["line"], 6);

    let text = sandbox.ok(&format!("{MATCH} --role about"));
    assert!(text.starts_with("The first to get to the role about:\n  ant 0, red, in round "), "{text}");
    assert_eq!(
        sandbox.ok(&format!("{MATCH} --role about --to 9")),
        "No ant gets to the role about in rounds 1 to 9.\n"
    );
    sandbox.refuses(&format!("{MATCH} --role abuot"), "their roles are");
}

#[test]
fn a_line_is_searched_in_one_file_only() {
    let sandbox = Sandbox::new();
    sandbox.write("old/jobs.ant", "loop { drop }");
    sandbox.write("new/jobs.ant", "loop { pickup }");
    let trace = "trace new/jobs.ant old/jobs.ant --to 5";
    sandbox.refuses(&format!("{trace} --when jobs.ant:1"), "could be any of new/jobs.ant, old/jobs.ant");
    let found = sandbox.json(&format!("{trace} --when old/jobs.ant:1:8"))["found"].clone();
    assert_eq!(Vec::from_iter(found.as_array().unwrap().iter().map(|ant| &ant["colour"])), ["black"; 5]);
}

#[test]
fn a_drawing_names_the_role_and_the_line_of_each_ant() {
    let text =
        with_fetcher().ok("run colonies/fetcher.ant spinner.brain --world strip.world --rounds 82 --draw");
    assert!(
        text.contains("in about at colonies/fetcher.ant:1") && text.contains("in spin at spinner.brain:"),
        "{text}"
    );
}

#[test]
fn a_source_cannot_write_to_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("odd.ant", "drop // \x1b[2J 蟻");
    let text = sandbox.ok("trace odd.ant --ant 0 --to 1");
    assert!(text.contains("蟻") && !text.contains('\x1b'), "{text}");
}
