//! What a tool learns from the analysis of a text, whether or not the text has errors.

use std::path::{Path, PathBuf};

use ant_core::syntax::ast::ExprKind;
use ant_core::syntax::token::TokenKind;
use ant_core::{Analysis, Cancel, Code, Options, Source, analyse, compile_with};

fn analysed(text: &str) -> Analysis {
    analyse(Source::new("", text), &Options::default())
}

/// Analyses a text without its `$`, and returns the analysis with the position that the `$` marked.
fn at_cursor(marked: &str) -> (Analysis, u32) {
    (analysed(&marked.replace('$', "")), marked.find('$').unwrap() as u32)
}

/// Returns every sample program.
fn samples() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let folders = ["core", "full", "mistakes", "habits", "modules", "values", "slips"]
        .map(|name| format!("tests/programs/{name}"));
    let files = folders
        .iter()
        .flat_map(|folder| root.join(folder).read_dir().unwrap())
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = files.filter(|path| path.is_file()).collect();
    files.sort();
    assert!(files.len() > 80);
    files.into_iter().map(|path| Source::read(path).unwrap()).collect()
}

#[test]
fn every_name_of_a_sound_program_leads_to_its_declaration_and_every_expression_has_a_type() {
    let champion =
        Source::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/champion/main.ant")).unwrap();
    for analysis in samples().into_iter().chain([champion]).map(|source| analyse(source, &Options::default()))
    {
        for file in (0..analysis.sources().files().len() as u32).filter(|_| !analysis.has_errors()) {
            let syntax = analysis.syntax(file);
            for token in
                syntax.tokens.iter().filter(|token| matches!(token.kind, TokenKind::Name | TokenKind::Label))
            {
                let (text, found) =
                    (analysis.sources().text(token.span), analysis.reference_at(file, token.span.start));
                let name = found
                    .filter(|found| found.span == token.span)
                    .map(|found| &analysis.definition(found.definition).name);
                assert!(
                    name.is_some_and(|name| name == text)
                        || ["_", "std", "as", "const", "pub", "override"].contains(&text),
                    "{}",
                    analysis.sources().locate(token.span)
                );
            }
            syntax.block.walk(&mut |command| {
                assert!(command.all_expressions().all(|expr| analysis.type_of(expr).is_some()))
            });
        }
    }
}

#[test]
fn a_name_leads_to_the_declaration_that_is_meant() {
    for marked in [
        "let n = 1; let @n = 2; { let n = 3 } mark $n",
        "'a: loop { @'a: loop { break $'a } }",
        "type @Bit = 0..6; let b: [$Bit] = []",
        "struct A { x: int } struct B { @x: int } mark B(1).$x",
        "enum @Role { Scout } let r = $Role::Scout",
        "const @N = 2; let b: 0..$N = 0",
        "def @d = 1; def d = 2; mark !$d",
        "match (1, 2) { (@n, 0) | (_, n) => mark $n }",
        "use std::walk::{push as @p}; $p(2)",
        "fun @f(a, b) { } turn 3; $f(1,",
    ] {
        let (analysis, cursor) = at_cursor(&marked.replace('@', ""));
        let definition = analysis.definition(analysis.reference_at(0, cursor).expect(marked).definition);
        assert_eq!(definition.span.unwrap().start as usize, marked.find('@').unwrap(), "{marked}");
    }
}

#[test]
fn a_missing_expression_has_the_type_that_its_place_expects() {
    for (marked, expected) in [
        ("turn$", "Side"),
        ("if sense Ahead$ { }", "Cond"),
        ("fun f(n, s) { turn s } f(1,$ ;", "Side"),
        ("Left ==$", "Side"),
    ] {
        let (analysis, cursor) = at_cursor(marked);
        let missing = analysis.expression_at(0, cursor).unwrap();
        assert!(matches!(missing.kind, ExprKind::Error), "{marked}");
        assert_eq!(analysis.expected_type(missing).unwrap().to_string(), expected);
    }
}

#[test]
fn declarations_have_their_signatures_and_documentation() {
    let analysis = analysed(
        "use std::compass;
         /// Swaps.
         ///
         /// Twice.
         // Not this.
         fun swap(pair) { return (pair.1, pair.0) }
         param fast = true; const AT: (0..3, [Side]) = (1, [Left,]);
         enum Job { /// Nothing.
             Idle, Guard(0..6) }",
    );
    let described = |name: &str| {
        let (id, _) = analysis.definitions().find(|(_, definition)| definition.name == name).unwrap();
        format!("{} {:?}", analysis.signature(id), analysis.documentation(id).unwrap_or_default())
    };
    assert_eq!(described("swap"), r#"fun swap(pair: (T, U, ..)) -> (U, T) "Swaps.\n\nTwice.""#);
    assert_eq!(described("fast"), r#"param fast: bool = true """#);
    assert_eq!(described("AT"), r#"const AT: (0..=2, [Side]) = (1, [Left]) """#);
    assert_eq!(described("Idle"), r#"Job::Idle "Nothing.""#);
    assert_eq!(described("mirror"), r#"fun mirror(side: Side) -> Side "Returns the other side.""#);
    assert!(described("compass").contains("Directions are 0 to 5"));
}

#[test]
fn every_function_of_the_standard_library_is_documented() {
    let analysis = analysed("use std::trails; use std::walk");
    let functions = analysis
        .definitions()
        .filter(|(id, definition)| analysis.signature(*id).starts_with("fun") && definition.span.is_some());
    assert!(
        functions
            .map(|(id, definition)| assert!(analysis.documentation(id).is_some(), "{}", definition.name))
            .count()
            > 30
    );
}

/// Each text is compiled too, since the paths that an error does not end are still followed.
#[test]
fn every_prefix_of_a_sample_and_each_with_a_token_removed_has_an_analysis() {
    let mut random = fastrand::Rng::with_seed(1);
    for sample in samples() {
        let text = sample.text();
        let whole = ant_core::syntax::parse(&sample).0;
        let starts = whole.tokens[0].span.start as usize;
        let prefixes =
            (starts..text.len()).filter(|&end| text.is_char_boundary(end)).map(|end| text[..end].to_owned());
        let gaps = whole
            .tokens
            .iter()
            .map(|token| [&text[..token.span.range().start], &text[token.span.range().end..]].concat());
        let is_slow_to_refuse = sample.name().contains("unbounded");
        for mutant in prefixes.chain(gaps) {
            let source = Source::new("", &mutant).at(sample.path().unwrap());
            let analysis = analyse(source.clone(), &Options::default());
            for found in analysis.diagnostics() {
                let edits = found.fixes.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span);
                edits.chain([found.span]).for_each(|span| {
                    assert!(analysis.sources()[span.file].text().get(span.range()).is_some(), "{mutant}")
                });
            }
            if analysis.has_errors() && !is_slow_to_refuse && random.u8(..4) == 0 {
                assert!(compile_with(source, &Options::default()).unwrap_err().has_errors());
            }
        }
    }
}

#[test]
fn a_job_can_be_cancelled_before_it_starts_and_while_it_runs() {
    let cancel = Cancel::default();
    // The compiler asks for the file once it is under way, so the loader can cancel it at a known moment.
    let token = cancel.clone();
    let cancelling_loader = move |_: &std::path::Path| {
        token.cancel();
        Ok(Source::new("counter.ant", "let n = 0"))
    };
    let options = Options {
        cancel: cancel.clone(),
        loader: Some(std::sync::Arc::new(cancelling_loader)),
        max_states: usize::MAX,
        ..Options::default()
    };
    let endless = Source::new("", r#"use "counter.ant"; loop { n += 1; if n < 0 { drop }; move }"#);
    let codes = |source| {
        compile_with(source, &options)
            .unwrap_err()
            .diagnostics
            .iter()
            .map(|error| error.code)
            .collect::<Vec<_>>()
    };
    assert!(!cancel.is_cancelled());
    assert_eq!(codes(endless), [Code::Cancelled]);
    assert_eq!(codes(Source::new("", "drop")), [Code::Cancelled]);
}
