use ant_ide::{Class, Symbol, folds, formatting, highlights, outline, search_symbols};

use crate::fixture::{Fixture, path};

fn described(symbol: &Symbol) -> String {
    let children: String = symbol.children.iter().map(|child| format!(" ({})", described(child))).collect();
    format!("{:?} {}{children}", symbol.kind, symbol.name)
}

#[test]
fn the_outline_has_what_is_global() {
    let fixture = Fixture::new(
        "param odds = 2 in 1..9; enum Role { Scout } struct P { x: int } let (a, b) = (1, 2); def d = 1;
         fun go() { let local = 1; fun inner() { } turn ",
    );
    assert_eq!(
        outline(&fixture.workspace, &fixture.path).iter().map(described).collect::<Vec<_>>().join(", "),
        "Param odds, Enum Role (Variant Scout), Struct P (Field x), Variable a, Variable b, Def d, Function go, Function inner"
    );
}

#[test]
fn a_search_covers_files_that_are_not_open() {
    let fixture = Fixture::new(
        "@ a.ant\nmove\n@ b.ant\nfun step_home() { } fun rest() { }\n@ c.rs\nant! { enum E { StayHome } }",
    );
    let found =
        search_symbols(&fixture.workspace, "sthome").into_iter().map(|(path, symbol)| (path, symbol.name));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [(path("b.ant"), "step_home".into()), (path("c.rs"), "StayHome".into())]
    );
}

#[test]
fn blocks_on_several_lines_fold() {
    let fixture = Fixture::new("loop {\n if move { drop }\n repeat 2 «do\n drop done»\n}");
    assert_eq!(folds(&fixture.workspace, &fixture.path).len(), 2);
    assert_eq!(folds(&fixture.workspace, &fixture.path)[1], fixture.marked[0].range);
}

#[test]
fn words_are_classed_by_what_they_mean() {
    let fixture = Fixture::new(
        "@ a.rs\nconst A: Brain = ant! { «/// 🐜»\n«const» «k» = «1»; «/* a»\n«b */» «fun» «f»(«as») { «turn» «as» } «f»(«Left»); oops };",
    );
    let found = highlights(&fixture.workspace, &fixture.path);
    assert!(found.iter().map(|highlight| highlight.range).eq(fixture.marked.iter().map(|mark| mark.range)));
    let classes = found.iter().map(|highlight| {
        let class = if let Class::Name(kind) = highlight.class {
            format!("{kind:?}")
        } else {
            format!("{:?}", highlight.class)
        };
        class
            + if highlight.is_declaration {
                "*"
            } else if highlight.is_standard {
                "+"
            } else {
                ""
            }
    });
    assert_eq!(
        classes.collect::<Vec<_>>().join(" "),
        "Documentation Keyword Const* Number Comment Comment Keyword Function* Argument* Keyword Argument Function Variant+"
    );
}

#[test]
fn formatting_changes_only_the_lines_that_need_it() {
    for (text, count, formatted) in [
        ("drop\n", 0, "drop\n"),
        ("\u{feff}turn   Left;\r\ndrop;\r\nmark   1", 2, "\u{feff}turn Left;\r\ndrop;\r\nmark 1\r\n"),
        (
            "@ a.rs\nfn  f() {}\nconst É: Brain = ant! { turn   Left };",
            1,
            "fn  f() {}\nconst É: Brain = ant! { turn Left };",
        ),
    ] {
        let fixture = Fixture::new(text);
        let changes = formatting(&fixture.workspace, &fixture.path).unwrap();
        assert_eq!((changes.len(), &*fixture.changed(&changes)), (count, formatted));
    }
    let broken = Fixture::new("loop {   ");
    assert!(formatting(&broken.workspace, &broken.path).is_err());
}
