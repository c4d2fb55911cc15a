//! Each paragraph of a file in `mistakes/` is a program. Its snapshot shows it beside what it is told.

use ant_core::{Options, Report, Source, compile_with};

fn annotated(program: &str) -> String {
    let report = match compile_with(Source::new("", program), &Options::default()) {
        Ok(compiled) => compiled.warnings,
        Err(report) => report,
    };
    let mut out = String::new();
    for (number, line) in (1..).zip(program.lines()) {
        out += &format!("{number} | {line}\n");
        for it in &report.diagnostics {
            let at = report.sources.locate(it.span);
            if it.span.file == 0 && at.line == number {
                let width = report.sources.text(it.span).lines().next().map_or(1, |it| it.chars().count());
                out += &format!("  |{}{}\n", " ".repeat(at.column), "^".repeat(width));
            }
        }
    }
    format!("{out}{}\n\n", or_silence(&report))
}

fn or_silence(report: &Report) -> String {
    if report.diagnostics.is_empty() { "(nothing)".to_owned() } else { report.to_string() }
}

macro_rules! snapshots {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            let programs = include_str!(concat!("mistakes/", stringify!($name), ".txt"));
            insta::assert_snapshot!(programs.split("\n\n").map(annotated).collect::<String>());
        }
    )*};
}

snapshots!(tokens, syntax, recovery, names, types, paths, warnings);
