//! Each program in `tests/programs` is held to its header, and gives the same through the macro.
//!
//! | Header | Meaning |
//! |---|---|
//! | `// does: WORDS` | What the ant of `corridor.world` runs first; `stop` is standing still |
//! | `// states: N` | It has at most N states |
//! | `// flags: -D NAME=VALUE ...` | It is compiled with these values, which the macro gets as settings |
//! | `// keeps: TEXT` | Both formats have this comment |
//! | `// gotos: allowed` | Its `.brain` may have a `Goto` |
//! | `// error: LINE WORD` | It is refused at LINE (`*` for any), and the messages have WORD |
//! | `// errors: N` | It has at most N errors |
//! | `// warning: LINE WORD` | It is accepted, with such a warning |
//! | `// warnings: none` | It is accepted, with no warning |

use std::path::{Path, PathBuf};

use ant_lang::sim::{DEFAULT_SEED, Game, Observer, Step, World};
use ant_lang::table::{Layout, write_labelled, write_numbered};
use ant_lang::{Brain, Op, Options, ParamValue, Report, Source, compile_with, load};

use crate::scratch::Scratch;

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs").join(name)
}

fn header<'a>(program: &'a Source, key: &'a str) -> impl Iterator<Item = &'a str> {
    program
        .text()
        .lines()
        .filter_map(move |line| line.strip_prefix("// ")?.strip_prefix(key)?.strip_prefix(": "))
}

fn programs(refused: bool) -> Vec<Source> {
    let entries = ["core", "full", "mistakes", "habits", "modules", "values", "slips"]
        .into_iter()
        .flat_map(|name| folder(name).read_dir().unwrap());
    let files = entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let mut programs: Vec<_> = files.map(|path| Source::read(path).unwrap()).collect();
    programs.retain(|program| header(program, "error").next().is_some() == refused);
    assert!(programs.len() > 10);
    programs
}

/// Returns each `name=value` of the program's flags.
fn defines(program: &Source) -> Vec<&str> {
    header(program, "flags").flat_map(str::split_whitespace).filter(|word| word.contains('=')).collect()
}

fn compiled(program: &Source) -> Result<Brain, Report> {
    let mut options = Options::default();
    for (name, value) in defines(program).iter().filter_map(|define| define.split_once('=')) {
        options.params.insert(name.to_owned(), value.parse::<ParamValue>()?);
    }
    Ok(compile_with(program.clone(), &options)?.brain)
}

struct StepLog<'a> {
    brain: &'a Brain,
    words: Vec<String>,
}

impl Observer for StepLog<'_> {
    fn stepped(&mut self, step: Step) {
        self.words.push(match self.brain.states()[step.state as usize].op {
            Op::Goto => return,
            Op::Sense(..) => "sense".into(),
            Op::Turn(side) => format!("{side:?}").to_lowercase(),
            op => op.to_string().replace(' ', ""),
        });
    }
}

fn first_steps(table: &str) -> Vec<String> {
    let brain = &load(Source::new("table", table), &Options::default()).unwrap().brain;
    let world = World::parse(&Source::read(folder("corridor.world")).unwrap()).unwrap();
    let mut log = StepLog { brain, words: Vec::new() };
    Game::new(&world, brain, brain, DEFAULT_SEED).run_observed(400, &mut log);
    log.words
}

#[test]
fn accepted_programs_do_what_their_headers_say() {
    for program in programs(false) {
        let (name, brain) = (program.name(), compiled(&program).unwrap());
        let Some(does) = header(&program, "does").next() else { continue };
        let does = does.replace("stop", &"sense ".repeat(50));
        let does: Vec<_> = does.split_whitespace().collect();
        let labelled = write_labelled(&brain, Layout::Copied);
        assert!(labelled.gotos.is_empty() || header(&program, "gotos").next().is_some(), "{name}");
        assert!(
            header(&program, "states").all(|most| brain.states().len() <= most.parse().unwrap()),
            "{name}"
        );
        for table in [write_numbered(&brain), labelled.text] {
            assert_eq!(first_steps(&table)[..does.len()], does, "{name}");
            assert!(header(&program, "keeps").all(|comment| table.contains(comment)), "{name}");
        }
    }
}

#[test]
fn programs_get_the_errors_and_warnings_that_their_headers_name() {
    for program in programs(true).into_iter().chain(programs(false)) {
        let (report, level) = match compile_with(program.clone(), &Options::default()) {
            Ok(compiled) => (compiled.warnings, "warning"),
            Err(report) => (report, "error"),
        };
        let text = report.to_string().replace(program.name(), "file");
        assert!(level == "error" || header(&program, "error").next().is_none(), "{}", program.name());
        assert!(level == "warning" || header(&program, "error").next().is_some(), "{report}");
        assert!(
            header(&program, "errors").all(|most| report.diagnostics.len() <= most.parse().unwrap()),
            "{report}"
        );
        assert!(header(&program, "warnings").next().is_none() || report.diagnostics.is_empty(), "{report}");
        for (line, word) in header(&program, level).map(|message| message.split_once(' ').unwrap()) {
            assert!(line == "*" || text.contains(&format!("file:{line}:")), "{report}");
            let stands_alone = |(at, _): (usize, &str)| {
                !text[..at].ends_with(char::is_alphanumeric)
                    && !text[at + word.len()..].starts_with(char::is_alphanumeric)
            };
            assert!(
                text.match_indices(word).any(stands_alone),
                "{word} is not in {}:\n{report}",
                program.name()
            );
        }
    }
}

/// Rust itself refuses `##`, and a bracket with no partner.
fn can_be_rust(program: &Source) -> bool {
    !["double-hash", "every-phase"].iter().any(|name| program.name().contains(name))
}

fn copy_used_files(user: &Scratch) {
    for entry in ["full/lib", "modules/lib", "values/lib"]
        .into_iter()
        .flat_map(|name| folder(name).read_dir().unwrap())
    {
        let entry = entry.unwrap();
        user.write(
            &format!("src/lib/{}", entry.file_name().display()),
            Source::read(entry.path()).unwrap().text(),
        );
    }
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn the_macro_gives_the_same_tables() {
    let (mut calls, mut expected) = (String::new(), String::new());
    for program in programs(false) {
        let text = match &defines(&program)[..] {
            [] => program.text().to_owned(),
            defines => format!("#![params({})]\n{}", defines.join(", "), program.text()),
        };
        calls += &format!("print!(\"{{}}\", write_numbered(&ant_macros::ant! {{\n{text}\n}}));\n");
        expected += &write_numbered(&compiled(&program).unwrap());
    }
    let user = Scratch::with_macros("same-tables");
    user.write("src/main.rs", &format!("use ant_core::table::write_numbered;\nfn main() {{\n{calls}}}"));
    copy_used_files(&user);
    assert_eq!(user.stdout(&["run"]), expected);
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn the_macro_gives_the_same_errors_at_the_same_places() {
    let user = Scratch::with_macros("same-errors");
    let (mut main, mut expected) = (String::from("fn main() {}\n"), Vec::new());
    for (index, program) in programs(true).iter().filter(|program| can_be_rust(program)).enumerate() {
        // The program's first line is a header, so the call can start on it and move nothing.
        user.write(
            &format!("src/p{index}.rs"),
            &format!("const _: ant_core::Brain = ant_macros::ant! {{ {}\n}};", program.text()),
        );
        main += &format!("mod p{index};\n");
        let report = compiled(&program.clone().in_rust()).unwrap_err();
        for error in &report.diagnostics {
            let place = report.sources.locate(error.span);
            expected.push(match error.span.file {
                0 => format!("src/p{index}.rs:{}:{}: error: {}", place.line, place.column, error.message),
                _ => format!(":{}:{}: {}", place.line, place.column, error.message),
            });
        }
    }
    user.write("src/main.rs", &main);
    copy_used_files(&user);
    let printed = String::from_utf8(user.cargo(&["build", "--message-format=short"]).stderr).unwrap();
    let printed = printed.replace('\\', "/");
    assert_eq!(printed.lines().filter(|line| line.contains(": error")).count(), expected.len(), "{printed}");
    for error in expected {
        assert!(printed.contains(&error), "{error} is not in:\n{printed}");
    }
}

#[test]
#[cfg_attr(wine, ignore = "Wine has no Cargo")]
fn a_program_on_one_long_line_compiles() {
    let user = Scratch::with_macros("long-line");
    let program = format!(
        "mark (0{}) mod 6; # kept # 'a: loop {{ if 1 <= 2 {{ break 'a }} }}; drop",
        "+1".repeat(50_000)
    );
    let main = format!("fn main() {{ print!(\"{{:?}}\", ant_macros::ant! {{ {program} }}) }}");
    user.write("src/main.rs", &main);
    assert_eq!(user.stdout(&["run"]), format!("{:?}", ant_lang::compile("mark 2; # kept # drop").unwrap()));
}
