//! `ant_module!`, within a crate and across crates.

use ant_lang::sim::Scenario;
use ant_lang::{Brain, Module, Options, Report, Source, ant, compile, compile_with, module};

use crate::scratch::Scratch;

mod routes {
    ant_lang::ant_module! {
        /// Uses a module that comes later, and that its own users cannot name.
        pub nav {
            use steps;
            use super::signs::sign as signs;
            param odds = 2 in 2..=9;
            fun go() { if flip odds { veer() }; signs::sign() }
            fun spare() { drop }
        }

        steps {
            use "../programs/full/lib/moves.ant";
            let count = 0;
            fun veer() { count += 1; spin() }
        }

        #[cfg(any())]
        pub absent { use nowhere::at_all; this is no program }
    }
}

mod signs {
    ant_lang::ant_module! { pub(crate) sign { wait; fun sign() { # "a sign" # mark 1 } } }
}

const GOER: Brain = ant! { #![params(odds = 4)] use routes::nav; use crate::modules::signs::sign::{sign as again}; nav::go(); again() };

#[test]
fn a_module_uses_modules_and_files_by_its_own_paths_and_each_is_loaded_once() {
    assert_eq!(GOER, compile("wait; if flip 4 { turn Left; turn Left }; mark 1; mark 1").unwrap());
    assert_eq!(GOER.comments()[0].1, "a sign");
}

#[test]
fn a_brain_remembers_its_modules() {
    let routine = GOER.with_params([("nav::odds", 8)]).unwrap().entry("go()").unwrap();
    assert_eq!(routine, compile("if flip 8 { turn Left; turn Left }; mark 1").unwrap());
}

fn at_run_time(text: &str, options: &Options) -> Result<Brain, Report> {
    Ok(compile_with(Source::new("main.ant", text), options)?.brain)
}

#[test]
fn a_module_value_carries_all_that_the_module_uses() {
    const NAV: Module = module!(routes::nav);
    // The module's own `use steps` keeps its meaning, and the text that both values hold is loaded once.
    let options = Options::default()
        .with_module("lib::nav", NAV)
        .with_module("sign", module!(crate::modules::signs::sign))
        .with_module("steps", Source::new("other.ant", "fun veer() { drop }"));
    let brain =
        at_run_time("use ::lib::nav::go; use sign as s; use steps; go(); s::sign(); veer()", &options);
    let brain = brain.unwrap().with_params([("odds", 4)]).unwrap();
    assert_eq!(brain, compile("wait; if flip 4 { turn Left; turn Left }; mark 1; mark 1; drop").unwrap());
    Scenario::new("r0").red(brain.entry("s::sign()").unwrap()).run(1).assert_drawing("r0[1]");
}

#[test]
fn module_values_leave_a_program_its_files() {
    macro_rules! offering {
        ($path:path) => {
            Options::default().with_module("nav", module!($path))
        };
    }
    let beside_this_file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/macros/unsaved.ant");
    let source = Source::new("main.ant", r#"use "greet.ant"; use nav; spare()"#).at(beside_this_file);
    let compiled = compile_with(source, &offering!(routes::nav)).unwrap();
    assert_eq!(compiled.brain, compile("mark 5; wait; drop").unwrap());
}

#[test]
fn a_missing_module_is_reported_with_those_that_are_offered() {
    let options = Options::default().with_module("routes::nav", module!(routes::nav));
    assert_eq!(
        at_run_time("use steps", &options).unwrap_err().to_string(),
        "main.ant:1:5: error: there is no module `steps`\n  \
         help: besides `std`, this program can use `routes::nav`"
    );
}

mod mark {
    ant_lang::ant_module! {
        pub a { enum Role { Scout } const BIT = 1; fun f() { move } fun where() { drop } }
        pub b { turn Left; fun g() { mark 2 } }
    }
}

#[test]
fn use_takes_every_form_that_it_has_in_rust() {
    let cases = [
        (ant! { use mark::a::f; f() }, "move"),
        (ant! { use self::mark::a::{where as here, BIT}; here(); mark BIT }, "drop; mark 1"),
        (ant! { use r#mark::a; use a::r#where as here; here() }, "drop"),
        (ant! { use mark::{a, b}; a::f(); g() }, "turn Left; move; mark 2"),
        (ant! { use mark::{a::{self as n, f}, b::*}; f(); n::where(); g() }, "turn Left; move; drop; mark 2"),
        (ant! { use {mark::b::{}, std::{compass::opposite, walk}}; mark opposite(0) }, "turn Left; mark 3"),
    ];
    for (brain, plain) in cases {
        assert_eq!(brain, compile(plain).unwrap(), "{plain}");
        assert_eq!(brain.loaded().unwrap().brain, brain, "{plain}");
    }
}

#[test]
fn another_macro_can_declare_one_module_twice() {
    macro_rules! counters {
        ($($holder:ident)*) => { $(mod $holder {
            ant_lang::ant_module! { pub counter { let n = 0; fun count() { n += 1; mark n } } }
        })* };
    }
    counters!(left right);
    let brain = ant! { use left::counter as a; use right::counter as b; a::count(); b::count() };
    assert_eq!(brain, compile("mark 1; mark 1").unwrap());
}

#[test]
fn a_file_that_a_module_and_its_user_share_is_loaded_once() {
    ant_lang::ant_module! { pub greeting { use "greet.ant"; } }
    assert_eq!(ant! { use greeting; use "../macros/greet.ant"; drop }, compile("mark 5; drop").unwrap());
}

/// A program on a library, which is on a library that the program does not depend on.
fn three_crates(name: &str, main: &str) -> Scratch {
    let user = Scratch::with_macros(name);
    let manifest = std::fs::read_to_string(user.folder.join("Cargo.toml")).unwrap();
    let library = |package: &str| {
        manifest.replace("[workspace]\n", "").replace(&format!("{name:?}"), &format!("{package:?}"))
    };
    user.write("Cargo.toml", &format!("{manifest}paths = {{ package = 'routes', path = 'routes' }}"));
    user.write("routes/Cargo.toml", &(library("routes") + "basics.path = '../basics'"));
    user.write("basics/Cargo.toml", &library("basics"));
    user.write(
        "basics/src/lib.rs",
        "macro_rules! signs { ($n:expr) => { ant_macros::ant_module! { pub signs {\n fun sign(bit) { mark $n * bit } } } } }\nsigns!(1 + 1);",
    );
    user.write(
        "routes/src/lib.rs",
        "#![deny(warnings, missing_docs)]\n//! Routes.\nmod inner;\npub use inner::nav;",
    );
    user.write("routes/src/veer.ant", "fun veer() { turn Left }");
    user.write(
        "routes/src/inner.rs",
        "ant_macros::ant_module! { pub nav {\n use basics::signs; use \"veer.ant\"; /// Signs the ground.\n fun go(bit) { veer(); sign(bit); unmark bit - 1 }\n fun spare() { } } }",
    );
    user.write("src/colony.ant", "use paths::nav as n; n::go(1)");
    user.write("src/main.rs", &format!("#![deny(warnings)]\nuse ant_macros::*;\nfn main() {{\n{main} }}"));
    user
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_module_travels_through_cargo() {
    let main = r#"let a = ant! { use ::paths::nav::go; go(2) };
        print!("{a}{}{}", include_ant!("colony.ant") == a.entry("go(1)").unwrap(), format!("{:?}", a.program()).contains(env!("CARGO_MANIFEST_DIR")))"#;
    assert_eq!(
        three_crates("travels", main).stdout(&["run"]),
        "Turn Left 1\nMark 4 2\nUnmark 1 3\nSense Here 3 3 Friend\ntruefalse"
    );
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_module_carries_the_text_of_its_files() {
    let user = three_crates("carried", "");
    user.write("routes/src/veer.ant", "fun veer() { mark 9 - heading }");
    // Cargo passes these flags to the library alone, and the library's files are then at no path that it records.
    let built = user.stdout(&[
        "rustc",
        "-p",
        "routes",
        "--lib",
        "--message-format=json",
        "--",
        "--remap-path-prefix=routes=/elsewhere",
    ]);
    let library =
        built.split('"').rfind(|part| part.contains("libroutes") && part.ends_with(".rlib")).unwrap();
    let library =
        String::from_utf8_lossy(&std::fs::read(library.replace("\\\\", "\\")).unwrap()).into_owned();
    assert!(library.contains("mark 9 - heading") && library.contains("/elsewhere/src/veer.ant"));
    assert!(!library.contains("routes/src/veer.ant"));
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn rustdoc_shows_a_module_with_its_functions() {
    let user = three_crates("documented", "");
    user.stdout(&["doc", "--package", "routes", "--no-deps"]);
    let read = |page: &str| std::fs::read_to_string(user.target().join("doc/routes").join(page)).unwrap();
    let page = read("nav/index.html");
    for shown in ["fun go(bit: int)", "Signs the ground.", "fun veer()"] {
        assert!(page.contains(shown), "{shown} is not in {page}");
    }
    assert!(!read("index.html").contains("macro."));
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn an_error_in_another_crates_module_has_its_file_and_line() {
    let user = three_crates("blames", "let _ = ant! { use paths::nav; go(0) };");
    let printed = String::from_utf8(user.cargo(&["check"]).stderr).unwrap().replace('\\', "/");
    assert!(
        printed.contains("routes/src/inner.rs:3:42: `unmark` takes a marker from 0 to 5, but this is -1"),
        "{printed}"
    );
    assert!(printed.contains("src/main.rs:4:32: in this call of `nav::go`"), "{printed}");
}

ant_lang::ant_module! { patrol { fun pause() { wait } pub fun veer() { turn Left } pub fun go() { pause(); veer() } } }

#[test]
fn a_program_overrides_what_a_module_exports() {
    const VARIANT: Brain = ant! { use patrol; override fun patrol::veer() { turn Right } go() };
    assert_eq!(VARIANT, compile("wait; turn Right").unwrap());
}
