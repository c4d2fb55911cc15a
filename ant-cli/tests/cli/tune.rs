use crate::sandbox::{Ran, Sandbox, WALKER};

const QUICK: &str = "--against gatherer.ant --world meadow.world --rounds 1000 --budget 300 --holdout 20";

#[test]
fn its_last_line_is_flags_for_build_whatever_the_jobs() {
    let sandbox = Sandbox::new();
    let ran = sandbox.antsc(&format!("tune walker.ant -D straight=1 {QUICK} --jobs 1")).success();
    assert!(ran.stdout.contains("better than the start") && ran.stderr.contains("best so far: -D straight="));
    sandbox.ok(&format!("build walker.ant {}", ran.stdout.lines().last().unwrap()));
    assert_eq!(sandbox.ok(&format!("tune walker.ant -D straight=1 {QUICK} --jobs 3")), ran.stdout);
}

#[test]
fn it_searches_only_the_chosen_params_and_skips_what_does_not_compile() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "fussy.ant",
        format!("param nap = 0 in 0..=9; wait nap; {WALKER}")
            .replace("loop {", "assert straight < 5; loop {"),
    );
    let tuned = sandbox.json(&format!("tune fussy.ant -D straight=1 -D nap=7 --only straight {QUICK}"));
    assert_eq!(tuned["values"]["nap"], 7);
    assert!((2..5).contains(&tuned["values"]["straight"].as_i64().unwrap()), "{tuned}");
    assert_ne!(tuned["skipped"], 0);
}

#[test]
fn it_needs_params_and_opponents() {
    let sandbox = Sandbox::new();
    sandbox.refuses(&format!("tune gatherer.ant {QUICK}"), "no `param`");
    sandbox.refuses(&format!("tune walker.ant --only crooked {QUICK}"), "`crooked`");
    sandbox.refuses("tune walker.ant --against absent.ant", "at least one opponent");
}

#[test]
fn it_improves_the_example_forager_by_more_than_its_interval() {
    let sandbox = Sandbox::new();
    let mut command =
        sandbox.command("tune -D straightness=1 --rounds 10000 --budget 60 --holdout 10 --json");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/forager.ant"));
    let tuned = Ran::of(command.args(["--against", "gatherer.ant"])).success().json();
    assert!(tuned["lead"]["gain"]["interval"][0].as_f64().unwrap() > 0.0, "{tuned}");
}

#[test]
fn it_can_tune_for_the_worst_opponent() {
    let sandbox = Sandbox::new();
    let command = format!("tune walker.ant -D straight=1 {QUICK} --against spinner.brain --goal worst");
    let tuned = sandbox.json(&command);
    assert!(tuned["worst_share"]["after"].as_f64().unwrap() < tuned["share"]["after"].as_f64().unwrap());
    assert!(tuned["worst_share"]["gain"]["mean"].as_f64().unwrap() > 0.0, "{tuned}");
    assert!(sandbox.ok(&command).contains("Worst opponent's"));
}

/// A walker that only spins, so that any search improves it.
fn spinning() -> String {
    WALKER.replace("straight = 6", "straight = 1")
}

#[test]
fn it_writes_the_values_into_a_used_file_or_a_macro() {
    let sandbox = Sandbox::new();
    sandbox.write("colony/main.ant", "use \"../lib.ant\";");
    let rust = format!(
        "// Fourmi é 蟻, straight = 1\nconst A: Brain = ant! {{ drop }};\nconst B: Brain = /* é 🐜 */ ant! {{ {} }};\nfn main() {{}}\n",
        spinning()
    );
    for (program, file, text) in [("colony/main.ant", "lib.ant", spinning()), ("main.rs:B", "main.rs", rust)]
    {
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        sandbox.write(file, &text);
        let ran = sandbox.antsc(&format!("tune {program} {QUICK} --write --json")).success();
        let best = &ran.json()["values"]["straight"];
        assert!(*best != 1 && ran.stderr.contains(&format!("{file}: straight = {best}, from 1")), "{ran:?}");
        assert_eq!(
            sandbox.read(file),
            text.replace("param straight = 1", &format!("param straight = {best}"))
        );
    }
}

#[test]
fn a_value_that_a_macro_sets_is_written_in_its_settings() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.ant", spinning());
    for call in [
        "ant! { #![params(straight = 1)] use \"lib.ant\" }",
        "include_ant!(\"lib.ant\", params(straight = 1))",
    ] {
        sandbox.write("main.rs", format!("const A: Brain = {call};"));
        let ran = sandbox.antsc(&format!("tune main.rs {QUICK} --write --json")).success();
        let tuned = call.replace("= 1", &format!("= {}", ran.json()["values"]["straight"]));
        assert_ne!(tuned, call);
        assert_eq!(sandbox.read("main.rs"), format!("const A: Brain = {tuned};"));
        assert_eq!(sandbox.read("lib.ant"), spinning());
    }
}

#[test]
fn values_that_did_worse_are_neither_written_nor_recommended() {
    let sandbox = Sandbox::new();
    let program = WALKER.replace("straight = 6", "straight = 30");
    sandbox.write("walker.ant", &program);
    // With so small a budget, this seed is fooled by luck.
    let unlucky = QUICK.replace("--budget 300 --holdout 20", "--budget 20 --holdout 40 --seed 5");
    let ran = sandbox.antsc(&format!("tune walker.ant {unlucky} --write")).success();
    assert!(ran.stdout.contains("did worse") && ran.stderr.contains("Nothing is written"), "{ran:?}");
    assert_eq!(sandbox.read("walker.ant"), program);
    assert_eq!(ran.stdout.lines().last(), Some("-D straight=30"));

    let tuned = sandbox.json(&format!("tune walker.ant {unlucky}"));
    assert_eq!(tuned["values"], tuned["start"]);
    assert_ne!(tuned["found"], tuned["start"]);
}

#[test]
fn it_refuses_before_the_search_to_write_what_is_no_file() {
    let ran = Ran::of(Sandbox::new().command(&format!("tune - {QUICK} --write")).write_stdin(WALKER));
    assert!(ran.status == Some(1) && ran.stderr.contains("not a regular file"), "{ran:?}");
    assert!(!ran.stderr.contains("best so far"));
}

/// Tunes `./main.ant`, and replaces the file that it uses once the program has been read, before the search.
/// The world comes last, through a pipe that `antsc` waits on.
#[cfg(unix)] // It uses a named pipe.
fn tuned_during_an_edit(sandbox: &Sandbox, flags: &str, edit: &str) -> Ran {
    use std::io::Write;

    sandbox.write("main.ant", "use \"lib.ant\";");
    sandbox.write("lib.ant", spinning());
    let pipe = sandbox.path("pipe.world");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let (library, edit) = (sandbox.path("lib.ant"), edit.to_owned());
    std::thread::spawn(move || {
        let mut world = std::fs::File::create(pipe).unwrap();
        std::fs::write(library, edit).unwrap();
        world.write_all(crate::sandbox::MEADOW.as_bytes()).unwrap();
    });
    sandbox.antsc(&format!("tune ./main.ant {} {flags}", QUICK.replace("meadow", "pipe")))
}

#[cfg(unix)] // It uses a named pipe.
#[test]
fn files_are_read_once_in_all() {
    let sandbox = Sandbox::new();
    sandbox.write("whole.ant", spinning());
    let undisturbed = sandbox.ok(&format!("tune whole.ant {QUICK}"));
    assert_eq!(tuned_during_an_edit(&sandbox, "", "half an edi").success().stdout, undisturbed);
}

#[cfg(unix)] // It uses a named pipe.
#[test]
fn an_edit_is_not_overwritten_and_the_values_are_still_printed() {
    let (sandbox, edit) = (Sandbox::new(), spinning() + "// an idea");
    let ran = tuned_during_an_edit(&sandbox, "--write", &edit);
    assert!(ran.status == Some(1) && ran.stderr.contains("lib.ant: it has changed"), "{ran:?}");
    assert!(ran.stdout.lines().last().unwrap().starts_with("-D straight="));
    assert_eq!(sandbox.read("lib.ant"), edit);
}

#[test]
fn a_start_from_defines_never_replaces_better_values_in_the_source() {
    let sandbox = Sandbox::new();
    let program = format!(
        "param works = true; param spare = 1 in 1..=2; if not works {{ loop {{ wait spare }} }}\n{WALKER}"
    );
    let tune = |value: bool| {
        let flags =
            "--only spare --against spinner.brain --world meadow.world --rounds 500 --budget 20 --holdout 4";
        sandbox.antsc(&format!("tune colony.ant -D works={value} {flags} --write")).success()
    };
    sandbox.write("colony.ant", &program);
    assert!(tune(false).stderr.contains("did worse than the source's own"));
    assert_eq!(sandbox.read("colony.ant"), program);

    sandbox.write("colony.ant", program.replace("works = true", "works = false"));
    tune(true);
    assert_eq!(sandbox.read("colony.ant"), program);
}

#[test]
fn it_reports_how_much_each_param_matters() {
    let sandbox = Sandbox::new();
    sandbox.write("colony.ant", format!("param _unread = 5 in 1..=20; {}", spinning()));
    let tuned = sandbox.json(&format!("tune colony.ant {QUICK}"));
    let [straight, unread] = &tuned["effects"].as_array().unwrap()[..] else { panic!("{tuned}") };
    assert!(straight["name"] == "straight" && straight["matters"] == true, "{straight}");
    assert!(straight["gain"]["interval"][0].as_f64().unwrap() > 0.0, "{straight}");
    assert!(unread["spread"]["mean"] == 0.0 && unread["matters"] == false, "{unread}");
    assert_eq!(tuned["values"]["_unread"], 5);
}
