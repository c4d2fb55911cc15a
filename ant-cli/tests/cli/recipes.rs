//! The manual's recipes for several machines, run as they are written.

use crate::sandbox::{GATHERER, Ran, SPINNER, Sandbox};

/// The shell block of the manual that holds `words`.
fn recipe(words: &str) -> String {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/tournaments.md")).unwrap();
    let mut blocks = page.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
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
}
