//! Formatting keeps the tree, the table and the comments, and a second pass changes nothing.
//!
//! `ANT_PROGRAMS=5000 cargo test --release -p ant-ide --test format` tries more programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ant_core::syntax::{parse, token::TokenKind};
use ant_core::{Code, Options, Source, compile_with, table};
use ant_ide::{embedded, format};
use fastrand::Rng;

use crate::generator;

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("ANT_PROGRAMS").map_or(40, |count| count.parse().unwrap())
}

fn parses(source: &Source) -> bool {
    parse(source).1.is_empty()
}

/// Dropped and kept, in order, without the white space at the ends of their lines.
fn comments(source: &Source) -> Vec<Vec<&str>> {
    let file = parse(source).0;
    let kept =
        file.tokens.iter().filter(|token| token.kind == TokenKind::KeptComment).map(|token| token.span);
    let mut spans: Vec<_> = kept.chain(file.comments.iter().map(|comment| comment.span)).collect();
    spans.sort();
    spans.iter().map(|span| source.text()[span.range()].lines().map(str::trim).collect()).collect()
}

/// All of it but its places.
fn tree(source: &Source) -> String {
    let file = parse(source).0;
    let text =
        format!("}}{:?} {:?}", file.settings, file.block).replace("starts_line: true", "starts_line: false");
    text.split("Span {").map(|part| part.split_once('}').unwrap().1).collect()
}

#[track_caller]
fn assert_same_program(old: &Source, new: &Source) {
    let both = format!("{}\n--- became ---\n{}", old.text(), new.text());
    assert_eq!(comments(old), comments(new), "{both}");
    assert!(tree(old) == tree(new), "{both}");
}

/// Formats a text, and checks all that needs no compiling.
fn formatted(text: &str) -> String {
    let once = format::program("a.ant", text).unwrap_or_else(|report| panic!("{report}\n{text}"));
    let twice = format::program("a.ant", &once).unwrap();
    assert!(once == twice, "{text}\n--- became ---\n{once}\n--- and then ---\n{twice}");
    assert_same_program(&Source::new("a.ant", text), &Source::new("a.ant", &once));
    once
}

/// The states and their comments, or the codes of the errors.
fn outcome(
    main: &Path,
    read: impl Fn(&Path) -> std::io::Result<Source> + Send + Sync + 'static,
    options: &Options,
) -> Result<String, Vec<Code>> {
    match compile_with(read(main).unwrap(), &Options { loader: Some(Arc::new(read)), ..options.clone() }) {
        Ok(compiled) => Ok(format!("{:?}", compiled.brain)),
        Err(report) => Err(report.diagnostics.iter().map(|error| error.code).collect()),
    }
}

fn samples(folder: &Path, found: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            samples(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "ant") {
            found.push(path);
        }
    }
}

fn all_samples() -> Vec<PathBuf> {
    let mut found = Vec::new();
    for folder in ["examples", "ant-core/std", "tests/programs", "tests/fixtures"] {
        samples(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder), &mut found);
    }
    found.retain(|path| table::detect(&Source::read(path).unwrap()).is_none());
    found.sort();
    found
}

#[test]
fn every_sample_keeps_its_table() {
    let read_formatted = |path: &Path| {
        let source = Source::read(path)?;
        Ok(if parses(&source) {
            Source::new(source.name(), &formatted(source.text())).at(path)
        } else {
            source
        })
    };
    let (mut compiled, options) = (0, Options::default());
    for path in all_samples() {
        let source = Source::read(&path).unwrap();
        if !parses(&source) {
            assert!(format::program(source.name(), source.text()).is_err(), "{path:?}");
            continue;
        }
        let before = outcome(&path, |path| Source::read(path), &options);
        assert_eq!(before, outcome(&path, read_formatted, &options), "{path:?}");
        compiled += usize::from(before.is_ok());
    }
    println!("{compiled} of {} samples compile", all_samples().len());
    assert!(compiled > 60, "{compiled}");
}

#[test]
fn random_programs_keep_their_tables() {
    let mut compiled = 0;
    for seed in seeds() {
        let program = generator::with_modules(seed);
        let options = Options { params: program.params.clone(), ..Options::default() };
        let [before, after] = [str::to_owned, formatted].map(|prepare| {
            let files: Vec<_> =
                program.files.iter().map(|(name, text)| Source::new(*name, &prepare(text))).collect();
            let read = move |path: &Path| {
                Ok(files.iter().find(|file| path == Path::new(file.name())).unwrap().clone())
            };
            outcome(Path::new("main.ant"), read, &options)
        });
        assert_eq!(before, after, "{program}");
        compiled += u64::from(before.is_ok());
    }
    println!("{compiled} of {} random programs compile", seeds().end);
    assert!(compiled > seeds().end / 4, "{compiled}");
}

/// Puts comments, line breaks and spare separators before tokens: before each, or one in as many as 30.
fn sprinkled(text: &str, random: &mut Rng) -> String {
    const EXTRAS: &[&str] = &[
        "\n",
        "\n",
        "\n\n\n",
        " /* a */ ",
        "/* é 蟻 */",
        " // b\n",
        "\n// c\n",
        "\n\n/// d\n\n",
        "\n  /* e\n   * f */\n",
        " /* g\n h */ ",
        " /* i */ // j \n",
        "\n/* k */ ",
        " /* l */\n",
    ];
    const KEPT: &[&str] = &["; ", ";\n", "\n;", " # m # ", "\n# n #\n", " # \"o\n p\" # ;", "/* q */;"];
    let source = Source::new("a.ant", text);
    let (mut result, mut done, odds) = (String::new(), 0, [1, 3, 30][random.usize(..3)]);
    let (mut last, mut depth) = (TokenKind::End, 0);
    for token in parse(&source).0.tokens {
        result += &source.text()[done..token.span.start as usize];
        done = token.span.start as usize;
        while random.usize(..=odds) == 0 {
            // A kept comment may follow these.
            let is_between_commands = last == TokenKind::Semicolon && depth == 0;
            let is_before_operand =
                matches!(last, TokenKind::Comma | TokenKind::And | TokenKind::Or | TokenKind::Else);
            result += match random.bool() {
                true if is_between_commands => KEPT[random.usize(..KEPT.len())],
                true if is_before_operand => " # r # ",
                _ if last == TokenKind::Slash => " ",
                _ => EXTRAS[random.usize(..EXTRAS.len())],
            };
        }
        depth += i32::from(token.kind == TokenKind::OpenBracket)
            - i32::from(token.kind == TokenKind::CloseBracket);
        last = token.kind;
    }
    result + &source.text()[done..]
}

#[test]
fn comments_may_stand_between_any_two_tokens() {
    let samples = all_samples().into_iter().map(|path| Source::read(path).unwrap()).filter(parses);
    let texts = samples.map(|source| source.text().to_owned()).chain(seeds().map(generator::program));
    let (mut random, mut skipped, mut tried) = (Rng::with_seed(seeds().end), 0, 0);
    for text in texts.map(|text| sprinkled(&text, &mut random)) {
        let source = Source::new("a.ant", &text);
        if !parses(&source) || table::detect(&source).is_some() {
            skipped += 1;
            continue;
        }
        formatted(&text);
        tried += 1;

        let rust = format!("fn f() {{\n  let brain = ant! {{ {text}\n}};\n}}");
        let body = |rust: &str| {
            let file = Source::new("a.rs", rust);
            embedded::find(&file)[0].source(&file)
        };
        // Rust reads some kept comments differently.
        if parses(&body(&rust)) {
            let once = format::rust_file("a.rs", &rust).unwrap_or_else(|report| panic!("{report}\n{rust}"));
            assert_eq!(format::rust_file("a.rs", &once).unwrap(), once);
            assert_same_program(&body(&rust), &body(&once));
        }
    }
    println!("{tried} programs with comments, and {skipped} that the comments broke");
    assert!(skipped * 10 < tried, "{skipped} of {tried}");
}

#[test]
fn the_deepest_nesting_is_formatted() {
    let nestings = [
        ("", "loop {", "drop", "}"),
        ("", "match a { _ => ", "drop", "}"),
        ("", "f({", "drop", "})"),
        ("mark ", "(1 + 2 * ", "1", ")"),
        ("mark ", "f(a, ", "1", " or b and c)"),
        ("mark ", "[1, ", "1", "]"),
        ("mark ", "if a { 1 } else {", "1", "}"),
        ("let a: ", "[", "int", "]"),
    ];
    for (start, opening, middle, closing) in nestings {
        let end = if start.starts_with("let") { " = 1" } else { "" };
        let text = |depth| [start, &opening.repeat(depth), middle, &closing.repeat(depth), end].concat();
        let depth = (100..=200).rev().find(|&depth| parses(&Source::new("a.ant", &text(depth)))).unwrap();
        assert!(formatted(&text(depth)).lines().count() < 10 * depth);
        assert!(format::program("a.ant", &text(201)).is_err());
    }
}

#[test]
fn a_result_that_is_too_large_to_read_is_refused() {
    let text = ["loop {".repeat(190), "drop;".repeat(25_000), "}".repeat(190)].concat();
    for result in [format::program("a.ant", &text), format::rust_file("a.rs", &format!("ant! {{ {text} }}"))]
    {
        assert_eq!(result.err().map(|report| report.diagnostics[0].code), Some(Code::Limit));
    }
}
