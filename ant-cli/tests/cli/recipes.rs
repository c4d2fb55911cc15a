//! The manual's recipes, run as they are written.

use crate::sandbox::{GATHERER, Ran, SPINNER, Sandbox};

/// Returns the code block of the manual that holds `words`.
fn recipe(words: &str) -> String {
    let read =
        |page| std::fs::read_to_string(format!("{}/../docs/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let pages = ["teaching", "tournaments"].map(read).concat();
    let mut blocks = pages.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap().1);
    blocks.find(|block| block.contains(words)).unwrap().to_owned()
}

fn with_submissions() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("submissions/a.ant", GATHERER);
    sandbox.write("submissions/b.brain", SPINNER);
    sandbox
}

#[test]
#[ignore = "needs GNU parallel"]
fn gnu_parallel_gives_the_whole_tournament() {
    let sandbox = with_submissions();
    let merged = Ran::of(&mut sandbox.shell(&recipe("seq 8 | parallel antsc"))).success().stdout;
    assert_eq!(merged, sandbox.ok("tournament submissions --worlds 20"));
}

#[test]
#[ignore = "needs bash"]
fn the_tasks_of_the_slurm_array_give_the_whole_tournament() {
    let sandbox = with_submissions();
    for task in 1..=8 {
        let mut script = sandbox.shell(&recipe("#SBATCH --array=1-8"));
        Ran::of(script.env("SLURM_ARRAY_TASK_ID", task.to_string()).env("SLURM_CPUS_PER_TASK", "2"))
            .success();
    }
    let merged = Ran::of(&mut sandbox.shell("antsc standings shard-*.jsonl")).success().stdout;
    assert_eq!(merged, sandbox.ok("tournament submissions --worlds 20"));
    assert!(Ran::of(&mut sandbox.shell(&recipe("cat shard-"))).success().stderr.contains("0 to go"));
}

#[test]
#[cfg_attr(windows, ignore = "the recipe needs bash")]
fn a_course_goes_from_the_download_to_the_marks() {
    let sandbox = Sandbox::new();
    let forager = include_str!("../../../tests/fixtures/release/forager.ant");
    for (path, text) in recipe("submissions/\n").lines().skip(1).zip([forager, "drop;\nmvoe()", SPINNER]) {
        sandbox.write(format!("submissions/{}", path.trim()), text);
    }
    sandbox.write("class.csv", recipe("folder,name"));
    assert_eq!(Ran::of(&mut sandbox.shell(&recipe("antsc check submissions"))).stdout, recipe("Verdict"));
    assert_eq!(Ran::of(&mut sandbox.shell(&recipe("--roster class.csv --out"))).status, Some(1));
    assert_eq!(sandbox.read("marks.csv").lines().count(), 5);
    for file in [
        "site/index.html",
        "site-notes/notes.txt",
        "site-messages/entry-Team 02_4819_assignsubmission_file_.txt",
    ] {
        assert!(sandbox.path(file).exists(), "{file}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "the recipe needs bash")]
fn a_course_on_compilers_tests_tables_and_their_optimisers() {
    let sandbox = Sandbox::new();
    let plain = "go:\n  Move go\n  Goto take\ntake:\n  PickUp go\n  Goto stay\nstay:\n  Goto stay\n";
    sandbox.write("compilers/weavers/main.ant", "until food? { step } ;; take");
    sandbox.write("compilers/weavers/plain.brain", plain);
    sandbox.write("compilers/weavers/main.brain", plain.replace("  Goto take\ntake:\n", ""));
    sandbox.write("compilers/spinners/out/spin.brain", SPINNER);
    sandbox.write("task.ant", recipe("it picks up the food in its way"));
    let run = |words| Ran::of(&mut sandbox.shell(&recipe(words)));

    assert_eq!(run("antsc check compilers").success().stdout.matches("plays, with").count(), 2);
    sandbox.refuses("test task.ant", "name it after --on");
    let grid = run("--on compilers").stdout;
    let row = |team| grid.lines().find(|row| row.starts_with(team)).unwrap();
    assert!(row("weavers").contains("2 of 2") && row("spinners").contains("0 of 2"), "{grid}");
    assert!(run("antsc equiv compilers").success().stdout.starts_with("timing"));
}
