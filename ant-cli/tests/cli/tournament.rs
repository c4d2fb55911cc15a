use std::collections::HashSet;

use serde_json::{Value, json};

use crate::sandbox::{GATHERER, MEADOW, Ran, SPINNER, Sandbox, WALKER, ranking};

const SHORT: &str = "--world meadow.world --rounds 1500";

/// Returns a sandbox whose folder `field` holds tables that turn with different odds.
fn with_field(count: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    for odds in 1..=count {
        sandbox.write(format!("field/{odds}.ant"), GATHERER.replace("Flip 4", &format!("Flip {odds}")));
    }
    sandbox
}

fn distinct(records: &[Value], key: &str) -> HashSet<String> {
    records.iter().map(|it| it[key].to_string()).collect()
}

#[test]
fn a_few_entrants_get_a_list_of_duels() {
    let command = "tournament gatherer.ant --against field spinner.brain --worlds 3 --rounds 3000";
    insta::assert_snapshot!(with_field(2).ok(command));
}

#[test]
fn many_entrants_get_a_grid() {
    insta::assert_snapshot!(with_field(8).ok(&format!("tournament field {SHORT}")));
}

#[test]
fn standings_add_up_the_results() {
    let sandbox = with_field(3);
    let standings = sandbox.json(&format!("tournament field {SHORT} --seeds 4 --out r.jsonl"));
    let records = sandbox.records("r.jsonl");
    assert_eq!((records.len(), &standings["matches"]), (24, &24.into()));
    for entrant in standings["entrants"].as_array().unwrap() {
        let mut scores = Vec::new();
        for (own, other) in [("red", "black"), ("black", "red")] {
            let food = |it: &Value, side| it[format!("{side}_food")].as_u64().unwrap();
            let played = records.iter().filter(|it| it[own] == entrant["name"]);
            scores.extend(played.map(|it| (food(it, own), food(it, other))));
        }
        let wins = scores.iter().filter(|(own, other)| own > other).count();
        let draws = scores.iter().filter(|(own, other)| own == other).count();
        assert_eq!((&entrant["wins"], &entrant["points"]), (&wins.into(), &(2 * wins + draws).into()));
        assert_eq!(entrant["mean_food"], scores.iter().map(|it| it.0).sum::<u64>() as f64 / 16.0);
        assert_eq!(entrant["interval"], Value::Null, "seeds are not worlds");
    }
}

#[test]
fn results_depend_on_neither_jobs_nor_the_order_of_arguments() {
    let sandbox = with_field(2);
    let common = "--worlds 3 --rounds 1000";
    let one = sandbox.json(&format!("tournament field gatherer.ant {common} --jobs 1 --out one.jsonl"));
    let five = sandbox.json(&format!("tournament gatherer.ant field {common} --jobs 5 --out five.jsonl"));
    assert_eq!(one, five);
    assert_eq!(sandbox.sorted_lines("one.jsonl"), sandbox.sorted_lines("five.jsonl"));
}

#[test]
fn run_replays_every_line() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "tournament walker.ant -D straight=20 --against walker.ant {SHORT} --worlds 1 --seeds 2 -o r.jsonl"
    ));
    let records = sandbox.records("r.jsonl");
    assert_eq!(records.len(), 8);
    for line in records {
        let [red, black, world] = ["red", "black", "world"].map(|key| line[key].as_str().unwrap());
        let replay = sandbox.json(&format!(
            "run {red} {black} --world {world} --seed {} --rounds {}",
            line["seed"], line["rounds"]
        ));
        for side in ["red", "black"] {
            for figure in ["food", "alive", "kills"] {
                assert_eq!(replay[side][figure], line[format!("{side}_{figure}")]);
            }
        }
    }
}

#[test]
fn seeds_count_up_and_share_no_generated_world() {
    let sandbox = Sandbox::new();
    let play = |seed: u32| {
        sandbox.ok(&format!(
            "tournament gatherer.ant spinner.brain --rounds 0 --seeds 2 --seed {seed} -o {seed}"
        ));
        sandbox.records(&seed.to_string())
    };
    let (first, second) = (play(1), play(2));
    assert_eq!(distinct(&first, "seed"), HashSet::from(["1".into(), "2".into()]));
    assert_eq!(distinct(&first, "world").len(), 10);
    assert!(distinct(&first, "world").is_disjoint(&distinct(&second, "world")));
    sandbox.refuses("tournament gatherer.ant spinner.brain --seed 4294967295 --seeds 2", "--seeds");
}

#[test]
fn nothing_counts_twice_or_meets_itself() {
    let sandbox = with_field(3);
    let command = format!(
        "tournament ./field/1.ant field/1.ant --against field {SHORT} --world ./meadow.world --world ."
    );
    let standings = sandbox.json(&command);
    assert_eq!((&standings["matches"], ranking(&standings).len()), (&4.into(), 1));
    assert_eq!(standings["opponents"].as_array().unwrap().len(), 2);
    sandbox.refuses("tournament gatherer.ant ./gatherer.ant", "at least two");
}

#[test]
fn a_teachers_folder_just_works() {
    let sandbox = Sandbox::new();
    for (name, text) in [
        ("program.ant", WALKER),
        ("table.ant", GATHERER),
        ("blocks.brain", SPINNER),
        ("team/main.ant", "use \"moves.ant\"; loop { spin() }"),
        ("team/moves.ant", "fun spin() { turn Left }"),
        ("split.ant", "use \"helper.ant\"; loop { step() }"),
        ("helper.ant", "fun step() { move }"),
        ("broken.ant", "turn Left;\nmark 7"),
        ("report.pdf", "%PDF"),
        (".hidden.ant", "?"),
    ] {
        sandbox.write(format!("class/{name}"), text);
    }
    let ran = sandbox.refuses(&format!("tournament class {SHORT} --json"), "1 broken entry was left out");
    assert!(
        ran.stderr.contains("broken.ant:2:") && ran.stderr.contains("report.pdf does not play"),
        "{ran:#?}"
    );
    let mut names: Vec<_> = ranking(&ran.json()).iter().map(|it| it.replace('\\', "/")).collect();
    names.sort();
    let wanted = ["blocks.brain", "program.ant", "split.ant", "table.ant", "team/main.ant"];
    assert_eq!(names, wanted.map(|it| format!("class/{it}")));
}

#[test]
fn a_broken_world_stops_it_before_any_match() {
    let sandbox = with_field(2);
    sandbox.write("bad.world", "1\n1\n?\n");
    sandbox.refuses("tournament field --world meadow.world --world bad.world -o r.jsonl", "bad.world:3:1");
    assert!(!sandbox.path("r.jsonl").exists());
}

#[test]
fn no_brain_is_measured_on_a_world_that_lacks_a_hill() {
    let sandbox = Sandbox::new();
    for (hill, words) in [('+', "lonely.world has no red hill"), ('-', "lonely.world has no black hill")] {
        sandbox.write("lonely.world", MEADOW.replace(hill, "."));
        let flags = "--world lonely.world --rounds 9";
        for command in [
            "tournament walker.ant gatherer.ant",
            "compare walker.ant gatherer.ant --against spinner.brain --budget 8",
            "tune walker.ant --against gatherer.ant --budget 40 --holdout 2",
        ] {
            assert_eq!(sandbox.refuses(&format!("{command} {flags}"), words).stdout, "");
        }
        for command in [&format!("run walker.ant {flags}"), "check lonely.world"] {
            assert!(sandbox.antsc(command).success().stderr.contains(words), "{command}");
        }
    }
}

#[test]
fn exact_ties_share_a_rank_and_equal_tables_are_pointed_out() {
    let sandbox = Sandbox::new();
    sandbox.ok("build gatherer.ant -o disguised.brain");
    let command = format!("tournament gatherer.ant disguised.brain spinner.brain {SHORT} --out r.jsonl");
    let standings = sandbox.json(&command);
    let column =
        |key| Value::from_iter(standings["entrants"].as_array().unwrap().iter().map(|own| own[key].clone()));
    assert_eq!(column("rank"), json!([1, 1, 3]));
    assert_eq!(column("same_table_as"), json!(["gatherer.ant", "disguised.brain", null]));
    assert!(sandbox.ok("standings r.jsonl").contains("The same table: disguised.brain = gatherer.ant\n"));
}

#[test]
fn built_in_colonies_play_wherever_a_brain_does() {
    let sandbox = Sandbox::new();
    let standings =
        sandbox.json(&format!("tournament builtin:idle --against builtin:forager@patience=3 {SHORT}"));
    assert_eq!(ranking(&standings), ["builtin:idle"]);
    assert_eq!(standings["opponents"][0]["label"], "builtin:forager@patience=3");
    assert!(sandbox.ok("build builtin:champion --emit types").contains("fun muster"));
    assert!(sandbox.ok("profile builtin:homer --rounds 100").contains("builtin:homer"));
    sandbox.refuses("run builtin:queen", "builtin:idle, builtin:wanderer");
}

#[test]
fn an_explicit_limit_counts_the_merged_states_of_a_brain_file() {
    let sandbox = Sandbox::new();
    sandbox.write("long.brain", format!("top:\n{}  Mark 0\n  Goto top\n", "  Drop\n".repeat(10_000)));
    sandbox.ok("check long.brain");
    sandbox.refuses("check long.brain --max-states 10000", "10002 states, and --max-states is 10000");
    sandbox.ok("build gatherer.ant -o copied.brain");
    assert!(!sandbox.antsc("check copied.brain --max-states 6").success().stderr.contains(" 6 states"));
}

#[test]
fn a_module_among_named_files_does_not_play() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.ant", "fun spin() { turn Left }");
    sandbox.write("broken.ant", "use \"lib.ant\"; loop { spun() }");
    let ran = sandbox.refuses(
        &format!("tournament broken.ant lib.ant walker.ant gatherer.ant {SHORT} --json"),
        "is a module",
    );
    assert_eq!(ranking(&ran.json()).len(), 2);
}

#[test]
fn no_command_shows_main_against_main() {
    let sandbox = Sandbox::new();
    sandbox.write("ours/main.ant", WALKER);
    sandbox.write("theirs/main.ant", GATHERER);
    for command in ["run", "profile", "tournament --worlds 1", "run --picture ../match.svg"] {
        let mut process = sandbox.command(&format!("{command} main.ant ../theirs/main.ant --rounds 9"));
        let printed = Ran::of(process.current_dir(sandbox.path("ours"))).success().stdout;
        let shown = if command.ends_with("svg") { sandbox.read("match.svg") } else { printed };
        let words = HashSet::<_>::from_iter(shown.split([' ', ':', '<', '>']));
        assert!(words.contains("ours") && words.contains("theirs"), "{shown}");
    }
}
