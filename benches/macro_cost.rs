//! What the macro costs a user's crate, in Cargo's default dev profile: `cargo bench --bench macro_cost`.
//!
//! Times are CPU seconds as Linux counts them, so a busy machine or more cores change them little.

#[path = "../tests/macros/scratch.rs"]
mod scratch;

use scratch::Scratch;

const RUNS: usize = 5;

/// Two counters, which make nearly 10,000 states.
const PROGRAM: &str = "
    let food = 0;
    let empty = 0;
    loop {
        if sense Ahead Food { food = (food + 1) mod 100 } else { empty = (empty + 1) mod 99 };
        if food == 0 and empty == 0 { drop }
    }";

/// The user and system time of every child process that has ended.
fn children_seconds() -> f64 {
    let stat = std::fs::read_to_string("/proc/self/stat").expect("this benchmark needs Linux");
    let after_name = stat.rsplit_once(") ").unwrap().1;
    after_name.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<f64>().unwrap() / 100.0).sum()
}

fn seconds(user: &Scratch, command: &str) -> f64 {
    let start = children_seconds();
    user.stdout(&[command]);
    children_seconds() - start
}

/// The best times of `cargo check` on a crate of one brain: from clean, and after an edit elsewhere in it.
fn check_times(name: &str, brain: &str) -> [f64; 2] {
    let user = Scratch::with_macros(name);
    let check = |edit: usize| {
        user.write(
            "src/lib.rs",
            &format!("pub const BRAIN: ant_core::Brain = {brain};\npub const EDIT: u8 = {edit};"),
        );
        seconds(&user, "check")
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

/// A crate on the facade with some of its features, and with `more` at the end of its manifest.
fn facade(name: &str, features: &str, more: &str) -> Scratch {
    let user = Scratch::new(name, &[("ant-lang", ".")]);
    let manifest = std::fs::read_to_string(user.folder.join("Cargo.toml")).unwrap();
    let open = manifest.trim_end().trim_end_matches('}');
    user.write(
        "Cargo.toml",
        &format!("{open}, default-features = false, features = [{features}] }}\n{more}"),
    );
    user
}

fn cold_builds() {
    println!("cargo build from cold:");
    for (label, user) in [
        ("ant-core", Scratch::new("core-only", &[("ant-core", "ant-core")])),
        ("ant-core and ant-macros", Scratch::with_macros("with-macros")),
        ("ant-lang with no feature", facade("no-feature", "", "")),
        ("ant-lang with sim", facade("with-sim", "'sim'", "")),
        ("ant-lang with tournaments", facade("with-tournaments", "'tournaments'", "")),
        ("ant-lang", facade("with-facade", "'default'", "")),
        ("ant-lang, optimised", facade("optimised", "'default'", "[profile.dev.package.'*']\nopt-level = 3")),
    ] {
        user.write("src/lib.rs", "");
        user.stdout(&["clean"]);
        println!("  {label}: {:.1} s", seconds(&user, "build"));
    }
}

fn main() {
    large_program();
    cold_builds();
}
