//! Finding an `ant_module!` in a crate that is not trusted.

use crate::sandbox::Sandbox;

fn package(name: &str, more: &str) -> String {
    format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{more}")
}

fn crate_with(main: &str, dependencies: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("team/Cargo.toml", package("team", &format!("[workspace]\n[dependencies]\n{dependencies}")));
    sandbox.write("team/src/main.rs", main);
    sandbox
}

fn first_state(sandbox: &Sandbox, name: &str) -> String {
    let table = sandbox.ok(&format!("build team/src/main.rs:{name} --format icfp"));
    table.lines().next().unwrap().to_owned()
}

#[test]
#[cfg(unix)] // The programs that must not run are shell scripts.
fn reading_a_crate_runs_and_writes_nothing() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = crate_with("const A: Brain = ant! { use routes::nav; go() };", "routes.path = '../routes'");
    sandbox.write("routes/Cargo.toml", package("routes", "[workspace]"));
    sandbox.write("routes/src/lib.rs", "ant_module! { pub nav { fun go() { mark 3 } } }");
    // The command runs in the folder that holds these settings.
    sandbox.write(".cargo/config.toml", "[build]\nrustc-wrapper = './wrapper'");
    sandbox.write("rust-toolchain.toml", "[toolchain]\npath = '/no/such/toolchain'");
    sandbox.write("wrapper", "#!/bin/sh\ntouch \"$(dirname \"$0\")/ran\"\nexec \"$@\"\n");
    std::fs::set_permissions(sandbox.path("wrapper"), PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.write("team/target/CACHEDIR.TAG", "");
    let files = || walkdir::WalkDir::new(sandbox.path("")).into_iter().count();

    let before = files();
    assert_eq!(first_state(&sandbox, "A"), "Mark 3 1");
    assert_eq!(files(), before);
    sandbox.write("team/Cargo.lock", "version = 4\n[[package]]\nname = 'routes'\nversion = '0.1.0'\n[[package]]\nname = 'team'\nversion = '0.1.0'\ndependencies = ['routes']\n");
    assert_eq!(first_state(&sandbox, "A"), "Mark 3 1");
    assert_eq!(files(), before + 1);
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_dependency_that_is_not_downloaded_matters_only_to_those_that_use_it() {
    let main = "ant_module! { nav { fun go() { mark 1 } } }
        const NEAR: Brain = ant! { use nav::{go}; go() };
        const FAR: Brain = ant! { use far_routes::nav; go() };";
    let sandbox = crate_with(main, "far-routes.git = 'file:///no/such/repository'");
    assert_eq!(first_state(&sandbox, "NEAR"), "Mark 1 1");
    let stderr = sandbox.antsc("check team/src/main.rs:FAR").stderr;
    assert!(
        stderr.contains("Cargo says") && stderr.contains("far-routes") && stderr.contains("cargo fetch"),
        "{stderr}"
    );
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_failure_of_cargo_is_shown_with_its_cause() {
    let sandbox = crate_with("const A: Brain = ant! { use nav; };", "routes = 'not a version'");
    let stderr = sandbox.antsc("check team/src/main.rs").stderr;
    assert!(stderr.contains("`not a version`"), "{stderr}");
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn modules_of_one_name_are_told_apart_by_their_scopes() {
    let main = "
        ant_module! { nav { fun go() { mark 0 } } }
        mod lib { ant_module! { pub a { fun go() { mark 4 } } pub b { fun stay() { } } } }
        fn first() -> Brain { ant_module! { nav { fun go() { mark 1 } } } ant! { use nav; go() } }
        fn second() -> Brain { ant_module! { nav { fun go() { mark 2 } } } { ant! { use nav; go() } } }
        fn outer() -> Brain { ant! { use nav; go() } }
        fn own_module() -> Brain { ant_module! { nav { } } ant! { use self::nav; go() } }
        fn imported() -> Brain { use lib::a as nav; ant! { use nav; go() } }
        fn trees() -> Brain { ant! { use lib::{a::go, b}; b::stay(); go() } }
        ant_module! { #[cfg(unix)] twin { } #[cfg(windows)] twin { } }
        fn either() -> Brain { ant! { use twin; } }";
    let sandbox = crate_with(main, "");
    let marks = [("first", 1), ("second", 2), ("outer", 0), ("own_module", 0), ("imported", 4), ("trees", 4)];
    for (name, bit) in marks {
        assert_eq!(first_state(&sandbox, name), format!("Mark {bit} 1"), "{name}");
    }
    assert!(sandbox.antsc("check team/src/main.rs:either").stderr.contains("declared twice"));
}
