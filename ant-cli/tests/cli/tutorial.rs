//! The tutorial's commands print what it shows.

use crate::sandbox::Sandbox;

/// The lines of a diff that are not on one side of it, without their signs.
fn without(sign: char, diff: &str) -> String {
    diff.split_inclusive('\n').filter(|line| !line.starts_with(sign)).map(|line| &line[1..]).collect()
}

#[test]
fn a_reader_who_follows_it_sees_the_same() {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/tutorial.md")).unwrap();
    let (sandbox, mut commands) = (Sandbox::new(), 0);
    for block in page.replace("\r\n", "\n").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("ant", program) => sandbox.write("colony.ant", program),
            ("diff", diff) => {
                let old = sandbox.read("colony.ant");
                sandbox.write("colony.ant", old.replace(&without('+', diff), &without('-', diff)));
                sandbox.write("old.ant", old);
            }
            ("console", session) => {
                let (command, shown) = session.split_once('\n').unwrap();
                let printed = sandbox.ok(command.strip_prefix("$ antsc ").unwrap());
                for excerpt in shown.split("...\n") {
                    assert!(printed.contains(excerpt), "{command}\nprints\n{printed}\nand not\n{excerpt}");
                }
                commands += 1;
            }
            _ => {}
        }
    }
    assert!(commands >= 5, "only {commands} commands were found");
}
