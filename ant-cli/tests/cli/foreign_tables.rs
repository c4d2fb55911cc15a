//! Tables that another compiler wrote: their labels, and the source lines that their comments name.

use crate::sandbox::Sandbox;

const STRATEGY: &str = "(* A team's own language. *)\nwalk until blocked\n  then turn left\n";

const TABLE: &str = "walk:
  Move blocked ; @ src/strategy.fml:2
  Goto walk ; @ src/strategy.fml:2
blocked:
recover:
  Turn Left ; @ src/strategy.fml:3:8
  Sense Ahead blocked walk Rock
";

/// Returns a sandbox with `table` in `team/t.brain`, beside its source.
fn team(table: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("team/src/strategy.fml", STRATEGY);
    sandbox.write("team/t.brain", table);
    sandbox
}

const MATCH: &str = "--world meadow.world --rounds 200";

#[test]
fn labels_and_source_lines_survive_both_formats() {
    let sandbox = team(TABLE);
    sandbox.ok("build team/t.brain -o team/numbered.ant");
    let numbered = sandbox.read("team/numbered.ant");
    assert!(numbered.contains("; label: blocked ; label: recover ; @ src/strategy.fml:3:8"), "{numbered}");

    let direct = sandbox.ok("build team/t.brain");
    assert!(direct.starts_with("walk:\n  Move blocked "), "{direct}");
    assert!(direct.contains("label: recover") && !direct.contains("s0"), "{direct}");

    let again = sandbox.ok("build team/numbered.ant");
    assert!(again.starts_with("walk:\n") && again.contains("\nblocked:\n"), "{again}");
}

#[test]
fn a_generated_label_never_takes_the_name_of_another_block() {
    let sandbox = Sandbox::new();
    sandbox.write("t.ant", "Flip 2 1 2\nFlip 3 0 2\nFlip 4 0 1 ; label: s1\n");
    sandbox.ok("build t.ant -o t.brain");
    let round_trip = sandbox.ok("build t.brain --format icfp");
    assert_eq!(round_trip, "Flip 2 1 2\nFlip 3 0 2\nFlip 4 0 1\n");
}

#[test]
fn a_label_that_another_simulator_rejects_is_kept_in_a_comment() {
    let sandbox = team("constructor:\n  Flip 2 constructor other\nother:\n  Flip 3 constructor other\n");
    sandbox.ok("build team/t.brain -o out.brain");
    assert!(sandbox.read("out.brain").contains("; label: constructor"));
    assert!(!sandbox.antsc("check out.brain").success().stderr.contains("warning"));
}

#[test]
fn dropping_gotos_keeps_the_labels_of_their_targets() {
    let sandbox = team(
        "Goto a\na:\n  Turn Left\n  Goto b ; @ src/strategy.fml:2\nb:\n  Flip 2 a b ; @ src/strategy.fml:3\n",
    );
    let table = sandbox.ok("build team/t.brain --drop-gotos");
    assert!(!table.contains("Goto") && table.contains("a:\n") && table.contains("b:\n"), "{table}");
    assert!(table.contains("@ src/strategy.fml:3") && !table.contains("fml:2"), "{table}");
}

#[test]
fn a_graph_shows_labels_as_text() {
    let graph = team("a\"b:\n  Flip 2 a\"b a\"b\n").ok("build team/t.brain --emit dot");
    assert!(graph.contains(r#"[label="a\"b:\n0: flip 2"#), "{graph}");
}

#[test]
fn a_trace_shows_the_label_and_the_source_line() {
    let sandbox = team(TABLE);
    let first = &sandbox.json(&format!("trace team/t.brain --ant 0 {MATCH}"))["entries"][0];
    assert_eq!(first["label"], "walk");
    assert_eq!(first["source"]["line"], 2);
    assert_eq!(first["source"]["text"], "walk until blocked");
    let text = sandbox.ok(&format!("trace team/t.brain --ant 0 {MATCH}"));
    let row = text.lines().find(|row| row.contains("strategy.fml:3")).unwrap();
    assert!(row.contains("then turn left") && row.ends_with("blocked"), "{text}");
}

#[test]
fn anything_may_follow_the_line_of_a_reference() {
    for reference in ["src/strategy.fml:2-3", "src/strategy.fml:2:1-9", "\"src/strategy.fml\": 2 walk"] {
        let sandbox = team(&format!("a:\n  Flip 2 a a ; @ {reference}\n"));
        let first = &sandbox.json(&format!("trace team/t.brain --ant 0 {MATCH}"))["entries"][0];
        assert_eq!(first["source"]["text"], "walk until blocked", "{reference}");
    }
}

#[test]
fn a_profile_counts_rounds_by_label_and_by_source_line() {
    let sandbox = team(TABLE);
    let text = sandbox.ok(&format!("profile team/t.brain --only red {MATCH}"));
    let section = |title| text.split("\n\n").find(|section| section.contains(title)).unwrap();
    for title in ["Rounds by label", "Role"] {
        assert!(section(title).contains("walk") && section(title).contains("blocked"), "{text}");
    }
    let busiest_line = section("Rounds by line").lines().find(|row| row.contains('%')).unwrap();
    assert!(busiest_line.contains("strategy.fml:2") && busiest_line.contains("walk until blocked"), "{text}");
}

#[test]
fn the_labels_that_a_compiler_counts_out_start_no_role() {
    let block = |at| format!("label_{at}:\n  Flip 2 label_{0} label_{0}\n", at + 1);
    let blocks: String = (0..20).map(block).collect();
    let sandbox = team(&format!("search:\n{blocks}label_20:\n  Goto home\nhome:\n  Goto search\n"));
    let text = sandbox.ok(&format!("profile team/t.brain --only red {MATCH}"));
    let roles = text.split("\n\n").find(|section| section.contains("Role")).unwrap();
    assert!(roles.contains("search") && roles.contains("home") && !roles.contains("label"), "{text}");
}

#[test]
fn a_comment_reaches_no_file_outside_the_tables_folder() {
    let sandbox = team("");
    sandbox.write("marks.csv", "confidential\n");
    sandbox.write("team/.git/config", "confidential\n");
    let absolute = sandbox.path("marks.csv").display().to_string();
    #[cfg(unix)]
    std::os::unix::fs::symlink("../marks.csv", sandbox.path("team/link.fml")).unwrap();
    let cases = [
        ("../marks.csv", "outside"),
        ("../absent.csv", "outside"),
        ("src/../../marks.csv", "outside"),
        (&absolute, "outside"),
        (".git/config", "hidden"),
        ("src", "not a regular file"),
        ("//./pipe/marks.csv", "outside this computer"),
        #[cfg(unix)]
        ("link.fml", "outside"),
    ];
    for (file, cause) in cases {
        sandbox.write("team/t.brain", format!("a:\n  Flip 2 a a ; @ {file}:1\n"));
        for command in ["check", "profile --annotate --rounds 9", "trace --ant 0 --rounds 9"] {
            let ran = sandbox.antsc(&format!("{command} team/t.brain")).success();
            assert!(ran.stderr.contains(cause), "wanted `{cause}` from {ran:#?}");
            assert!(!format!("{ran:?}").contains("confidential"), "{ran:#?}");
        }
    }
}

#[test]
fn a_line_that_the_source_lacks_is_a_warning_only_where_sources_are_read() {
    let sandbox = team("a:\n  Flip 2 a a ; @ src\\strategy.fml:4\n");
    assert!(sandbox.antsc("check team/t.brain").success().stderr.contains("has no line 4"));
    assert_eq!(sandbox.antsc(&format!("run team/t.brain {MATCH}")).success().stderr, "");
}
