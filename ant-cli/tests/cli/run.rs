use crate::sandbox::Sandbox;

const SHORT: &str = "--world meadow.world --rounds 2000";

#[test]
fn the_result_reads_well() {
    insta::assert_snapshot!(Sandbox::new().ok(&format!("run gatherer.ant spinner.brain {SHORT}")));
}

#[test]
fn black_defaults_to_red_and_the_world_to_a_contest_one() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("run gatherer.ant --rounds 500");
    assert_eq!(result, sandbox.json("run gatherer.ant gatherer.ant --rounds 500 --seed 12345"));
    assert_eq!(result["black"]["alive"], 91);
}

#[test]
fn the_dump_has_every_round_and_nothing_else() {
    let dump = Sandbox::new().ok("run gatherer.ant --world meadow.world --rounds 3 --seed 7 --dump");
    assert!(dump.starts_with("random seed: 7\n"));
    assert_eq!(dump.matches("After round").count(), 4);
    assert!(dump.trim_end().lines().last().unwrap().starts_with("cell (7, 5)"));
}

#[test]
fn a_define_goes_to_the_programs_that_declare_it() {
    let sandbox = Sandbox::new();
    sandbox.write("still.ant", "loop { wait }");
    let play = |arguments| sandbox.json(&format!("run {arguments} {SHORT}"));
    assert_eq!(play("walker.ant still.ant -D straight=1")["red"]["food"], 0);
    assert_ne!(play("walker.ant still.ant")["red"]["food"], 0);
    sandbox.refuses("run walker.ant still.ant -D crooked=1", "crooked");
}

#[test]
fn a_generated_world_is_the_same_by_name_and_in_both_formats() {
    let sandbox = Sandbox::new();
    sandbox.ok("world --seed 7 -o a.world");
    sandbox.write("b.world", sandbox.ok("world --seed 7 --format brain"));
    assert_ne!(sandbox.read("a.world"), sandbox.read("b.world"));
    let start = |world| sandbox.ok(&format!("run spinner.brain --world {world} --rounds 0 --dump"));
    assert!(start("a.world") == start("generated:7") && start("b.world") == start("generated:7"));
    assert!(start("a.world") != start("generated:8"));
}

#[test]
fn a_world_in_place_of_a_brain_is_named_as_such() {
    Sandbox::new().refuses("run gatherer.ant meadow.world", "meadow.world is a world");
}

/// Both colonies take food wherever they find it, the other hill included.
const ROBBERY: &str = "walker.ant gatherer.ant --world meadow.world --rounds 20000 --ledger";

#[test]
fn the_ledger_reads_well() {
    insta::assert_snapshot!(Sandbox::new().ok(&format!("run {ROBBERY}")));
}

#[test]
fn the_ledger_adds_up_in_json_and_changes_nothing_else() {
    let sandbox = Sandbox::new();
    let mut result = sandbox.json(&format!("run {ROBBERY} --picture end.svg"));
    let take_ledger =
        |owner: &mut serde_json::Value| owner.as_object_mut().unwrap().remove("ledger").unwrap();
    let world = take_ledger(&mut result);
    let mut found = world["loose"].as_i64().unwrap();
    for side in ["red", "black"] {
        let ledger = take_ledger(&mut result[side]);
        let line = |name: &str| ledger[name].as_i64().unwrap();
        let gains = line("brought") + line("from_deaths") + line("left_by_foes");
        assert_eq!(result[side]["food"], gains - line("taken_back") - line("stolen"));
        assert!(line("stolen") > 0 && ledger["trips"]["count"].as_i64() > Some(0));
        found += line("food") + line("carried");
    }
    assert_eq!((found, &world["at_start"]), (45, &45.into()));
    assert_eq!(result, sandbox.json(&format!("run {}", ROBBERY.replace("--ledger", ""))));
}

#[test]
fn the_ledger_says_where_ants_died() {
    let sandbox = Sandbox::new();
    sandbox.write("trap.world", "4\n3\n##++\n+.-+\n##++\n");
    sandbox.write("close.ant", "move");
    let text = sandbox.ok("run close.ant spinner.brain --world trap.world --rounds 9 --ledger");
    assert!(text.ends_with("Black lost 1 ant at (2, 1) on the black hill.\n"), "{text}");
}
