use crate::Folder;

const MAIN: &str = r#"//! Not a brain: `ant! { drop }`.
const LEFT: Brain = ant! { loop { turn Left } };
const TEXT: &'static str = "é ant! { drop }";
pub static RIGHT: &'static Brain = &ant_lang::ant!(
    use "lib.ant"; // don't }
    loop { spin() }
);
fn main() {
    let mut still = include_ant!(r"still.ant");
    /* é */ let broken = ant! { turn Up };
}
const OWN: Brain = ant! { drop };
macro_rules! painter { ($bit:expr) => { ant! { mark $bit } } }
"#;

fn folder() -> Folder {
    Folder::with(&[("main.rs", MAIN), ("lib.ant", "fun spin() { turn Right }")])
}

#[test]
fn a_brain_is_chosen_by_name_or_line() {
    let folder = folder();
    let chosen = [
        ("LEFT", "Turn Left 0"),
        ("RIGHT", "Turn Right 0"),
        ("still", "Drop 0"),
        ("OWN", "Drop 1\nSense Here 1 1 Friend"),
        ("2", "Turn Left 0"),
    ];
    for (name, table) in chosen {
        assert_eq!(folder.output(&format!("build main.rs:{name} --format icfp")).trim_end(), table);
    }
}

#[test]
fn the_only_brain_needs_no_name() {
    let text = "\u{feff}fn brain() -> Brain {\r\n    ant! { param n = 1 in 0..=5; loop { mark n } }\r\n}";
    let folder = Folder::with(&[("one.rs", text)]);
    assert_eq!(folder.output("build one.rs --format icfp").trim_end(), "Mark 1 0");
    assert_eq!(folder.output("build one.rs:brain@n=4 --format icfp").trim_end(), "Mark 4 0");
}

#[test]
fn a_named_program_is_a_brain() {
    let text = "ant_program! { pub painter { #![params(n = 2)] param n = 1 in 0..=5; loop { mark n } } idle { drop } }";
    let folder = Folder::with(&[("lib.rs", text)]);
    assert_eq!(folder.output("build lib.rs:painter --format icfp").trim_end(), "Mark 2 0");
    assert_eq!(folder.output("build lib.rs:painter@n=4 --format icfp").trim_end(), "Mark 4 0");
}

#[test]
fn places_are_those_of_the_rust_file() {
    let folder = folder();
    folder.refuses("check main.rs:broken", 1, "main.rs:10:38");
    let annotated = folder.output("profile main.rs:LEFT --rounds 5 --annotate");
    assert!(
        annotated.contains("100.0% 455     2 | const LEFT: Brain = ant! { loop { turn Left } };"),
        "{annotated}"
    );
}

#[test]
fn mistakes_are_explained() {
    let folder = folder();
    folder.write("none.rs", &format!("{}{}", "(".repeat(100_000), ")".repeat(100_000)));
    folder.write("open.rs", "fn main() {}\nconst A: Brain = ant! { (");
    folder.refuses("check main.rs", 1, "LEFT (line 2), RIGHT (line 4), still (line 9), broken (line 10)");
    folder.refuses("check main.rs:TEXT", 1, "main.rs has no brain `TEXT`");
    folder.refuses("check none.rs", 1, "none.rs has no `ant!`");
    folder.refuses("check open.rs", 1, "open.rs:2:");
    folder.refuses("build main.rs:still -o main.rs", 1, "source file");
    assert_eq!(folder.read("main.rs"), MAIN);
}
