//! `cargo test` runs the `test` blocks of `ant_module!` and `ant_program!`.

use std::fs;

use crate::scratch::Scratch;

const LIBRARY: &str = r#"#![deny(warnings, unused_qualifications)]
ant_lang::ant_module! { pub nav {
    use "steps.ant";
    fun go() { step(); mark 1 }
    test "An ant steps, and marks" { world "r0 ."; red { go() } run 20; expect ". r0[1]" }
    test "an ant steps and marks" {
        world "r0 ."; red { go() } run 1;
        expect "r0 ."
    }
} }
ant_lang::ant_program! { pub painter {
    #![params(bit = 2), max_states = 20_000]
    use nav;
    param bit = 0 in 0..=5;
    mark bit; wait 12_000; go();
    test "loop" { world "r0"; run 1; expect "r0[2]" }
} }
"#;

fn library(name: &str, features: &str) -> Scratch {
    let user = Scratch::new(name, &[("ant-lang", ".")]);
    let manifest = fs::read_to_string(user.folder.join("Cargo.toml")).unwrap();
    user.write(
        "Cargo.toml",
        &manifest.replace(" }", &format!(", default-features = false, features = {features} }}")),
    );
    user.write("src/lib.rs", LIBRARY);
    user.write("src/steps.ant", "fun step() { move }\ntest \"in a file\" { expect 1 + 1 == 2 }");
    user
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn each_block_is_a_rust_test_that_fails_at_its_own_lines() {
    let output = library("tested", r#"["sim"]"#).cargo(&["test", "--lib", "--", "--format=pretty"]);
    let printed = String::from_utf8(output.stdout).unwrap().replace('\\', "/");
    let mut verdicts: Vec<_> = printed.lines().filter(|line| line.contains(" ... ")).collect();
    verdicts.sort_unstable();
    let expected = [
        "test nav::tests::an_ant_steps_and_marks ... ok",
        "test nav::tests::an_ant_steps_and_marks_ ... FAILED",
        "test nav::tests::in_a_file ... ok",
        "test painter::tests::r#loop ... ok",
    ];
    assert_eq!(verdicts, expected, "{}", String::from_utf8_lossy(&output.stderr));
    for part in ["panicked at src/lib.rs:6:10:", "src/lib.rs:8:", "Expected:", "in `go`"] {
        assert!(printed.contains(part), "{part} is not in {printed}");
    }
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn only_a_test_build_needs_the_simulator() {
    let user = library("unsimulated", "[]");
    user.stdout(&["check"]);
    let printed = String::from_utf8(user.cargo(&["check", "--tests"]).stderr).unwrap();
    assert!(printed.contains("error: a `test` block needs the simulator"), "{printed}");
    assert!(!printed.contains("error["), "{printed}");
}
