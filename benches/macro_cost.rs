//! What the macro costs a user's crate, in Cargo's default dev profile: `cargo bench --bench macro_cost`.
//!
//! Times are CPU seconds as Linux counts them, so a busy machine or more cores change them little.

mod common;

use common::{Scratch, cargo_seconds};

const RUNS: usize = 5;

/// Two counters, which make nearly 10,000 states.
const PROGRAM: &str = "
    let food = 0;
    let empty = 0;
    loop {
        if sense Ahead Food { food = (food + 1) mod 100 } else { empty = (empty + 1) mod 99 };
        if food == 0 and empty == 0 { drop }
    }";

/// The best times of `cargo check` on a crate of one brain: from clean, and after an edit elsewhere in it.
fn check_times(name: &str, brain: &str) -> [f64; 2] {
    let user = Scratch::with_macros(name);
    let check = |edit: usize| {
        user.write(
            "src/lib.rs",
            &format!("pub const BRAIN: ant_core::Brain = {brain};\npub const EDIT: u8 = {edit};"),
        );
        cargo_seconds(&user, &["check"])
    };
    (0..RUNS).fold([f64::MAX; 2], |[clean, edited], _| {
        user.write("src/lib.rs", "");
        user.stdout(&["clean", "--package", name]);
        [clean.min(check(0)), edited.min(check(1))]
    })
}

fn large_program() {
    let brain = ant_lang::compile(PROGRAM).unwrap();
    let table = format!(
        "{{ use ant_core::{{Cond::*, Op::*, Place::*, *}}; Brain::from_static(&{:?}, &[]) }}",
        brain.states()
    );
    let written_out = check_times("written-out", &table);
    let in_macro = check_times("in-macro", &format!("ant_macros::ant! {{ {PROGRAM} }}"));
    println!("cargo check of {} states, best of {RUNS}:", brain.states().len());
    for ((when, constant), with_macro) in
        ["from clean", "after an edit"].iter().zip(written_out).zip(in_macro)
    {
        println!(
            "  {when}: const {constant:.2} s, ant! {with_macro:.2} s, ratio {:.1}",
            with_macro / constant
        );
    }
}

/// A crate on the facade with some of its features.
fn facade(name: &str, features: &str) -> Scratch {
    let user = Scratch::new(name, &[("ant-lang", ".")]);
    let manifest = std::fs::read_to_string(user.folder.join("Cargo.toml")).unwrap();
    let open = manifest.trim_end().trim_end_matches('}');
    user.write("Cargo.toml", &format!("{open}, default-features = false, features = [{features}] }}\n"));
    user
}

fn cold_builds() {
    println!("cargo build from cold:");
    for (label, user) in [
        ("ant-core", Scratch::new("core-only", &[("ant-core", "ant-core")])),
        ("ant-core and ant-macros", Scratch::with_macros("with-macros")),
        ("ant-lang with no feature", facade("no-feature", "")),
        ("ant-lang with sim", facade("with-sim", "'sim'")),
        ("ant-lang with tournaments", facade("with-tournaments", "'tournaments'")),
        ("ant-lang", facade("with-facade", "'default'")),
    ] {
        user.write("src/lib.rs", "");
        user.stdout(&["clean"]);
        println!("  {label}: {:.1} s", cargo_seconds(&user, &["build"]));
    }
}

fn main() {
    large_program();
    cold_builds();
}
