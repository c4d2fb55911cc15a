use std::path::Path;

use ant_ide::{Location, definition, references, references_in_file, standard_module, type_definition};

use crate::fixture::Fixture;

#[track_caller]
fn leads_to_marks(text: &str) {
    let fixture = Fixture::new(text);
    assert_eq!(fixture.ask(definition), fixture.marked, "{text}");
}

#[track_caller]
fn is_named_at_marks(text: &str) {
    let fixture = Fixture::new(text);
    let found: Vec<_> = fixture.ask(references).into_iter().map(|reference| reference.location).collect();
    assert_eq!(found, fixture.marked, "{text}");
}

#[test]
fn every_kind_of_name_has_a_definition() {
    leads_to_marks("fun «go»() { move } g$0o()");
    leads_to_marks("let x = 1; { let «x» = 2; mark x$0 }");
    leads_to_marks("fun f(«body») { [$0body] } f({ move })");
    leads_to_marks("def «near» = sense Ahead Foe; if !ne$0ar { drop }");
    leads_to_marks("«'outer»: loop { loop { break 'ou$0ter } }");
    leads_to_marks("struct P { «x»: int } let p = P(1); mark p.$0x");
    leads_to_marks("enum Role { «Scout», Guard } match Guard { Sc$0out => move, _ => drop }");
    leads_to_marks("type «Phase» = 0..3; let p: Ph$0ase = 0; mark p");
    leads_to_marks("turn Le$0ft");
    leads_to_marks("mo$0ve");
}

#[test]
fn half_typed_text_has_definitions() {
    leads_to_marks("fun «go»(n) { wait n }\nloop { if sense Ahead { g$0o(");
}

#[test]
fn definitions_cross_files() {
    leads_to_marks("@ main.ant\nuse \"a.ant\" as a; a::g$0o()\n@ a.ant\nfun «go»() { move }");
    leads_to_marks("@ main.ant\nuse \"a.ant\" as nav; n$0av::go()\n@ a.ant\n«»fun go() { move }");
    leads_to_marks("@ main.ant\nuse \"parts/a$0.ant\"; go()\n@ parts/a.ant\n«»fun go() { move }");
    leads_to_marks("@ main.ant\nuse \"a.ant\"::{go as run}; r$0un()\n@ a.ant\nfun «go»() { move }");
}

#[test]
fn a_part_sees_the_rest_of_each_of_its_programs() {
    leads_to_marks(
        "@ shared.ant\nfun go() { ho$0ok() }
         @ a.ant\nuse \"shared.ant\"; fun «hook»() { move } go()
         @ b.ant\nuse \"shared.ant\"; fun «hook»() { drop } go()",
    );
}

#[test]
fn the_standard_library_can_be_entered_and_explored() {
    let fixture = Fixture::new("use std::walk; wan$0der(8)");
    let name_at = |Location { path, range }: &Location| {
        let line = standard_module(path).unwrap().1.lines().nth(range.start.line as usize).unwrap();
        line[range.start.column as usize..range.end.column as usize].to_owned()
    };
    let wander = fixture.ask(definition).remove(0);
    assert_eq!((&*wander.path, &*name_at(&wander)), (Path::new("std::walk"), "wander"));
    assert!(
        references(&fixture.workspace, &wander.path, wander.range.start)
            .iter()
            .any(|found| found.location.path == fixture.path)
    );

    let text = standard_module(&wander.path).unwrap().1;
    let call = crate::fixture::end_of(&text[..text.find("any_side").unwrap()]);
    for workspace in [fixture.workspace, Fixture::new("move").workspace] {
        let found = definition(&workspace, &wander.path, call).remove(0);
        assert_eq!((&*found.path, &*name_at(&found)), (Path::new("std::chance"), "any_side"));
    }
}

#[test]
fn macros_in_rust_are_programs_of_their_own() {
    leads_to_marks(
        "@ main.rs\nconst A: Brain = ant! { fun go() { drop } go() };
         const É: &str = \"🐜\"; const B: Brain = ant! { fun «go»() { move } g$0o() };",
    );
    leads_to_marks("@ main.rs\nfn g$0o() {} const A: Brain = ant! { fun go() { drop } go() };");
    leads_to_marks("@ src/main.rs\nant! { use \"a.ant\"; g$0o() }\n@ src/a.ant\nfun «go»() { move }");
    leads_to_marks(
        "@ main.rs\ninclude_ant!(\"a.ant\", params(o$0dds = 3));\n@ a.ant\nparam «odds» = 2 in 1..9; flip odds",
    );
}

#[test]
fn columns_count_utf16_whatever_the_line_ends() {
    leads_to_marks("/* 🐜é */ fun «größe»() { move } /* 🐜🐜 */ größe$0()");
    leads_to_marks("move;\r\n\r\nfun «go»() {\r\n move }\r\n$0go()");
    leads_to_marks("\u{feff}fun «go»() { move } go$0()");
}

#[test]
fn a_value_leads_to_its_type() {
    for text in
        ["enum «Role» { Scout } let r$0ole = Scout", "struct «P» { x: int } let p$0s = [P(1)]", "let n$0 = 1"]
    {
        let fixture = Fixture::new(text);
        assert_eq!(fixture.ask(type_definition), fixture.marked);
    }
}

#[test]
fn references_follow_meaning_and_not_spelling() {
    is_named_at_marks("let «x» = 1; { let x = 2; mark x } mark «x$0»; // x");
    is_named_at_marks("use std::walk; def «n» = 1; def «n» = !«n$0» + 1; mark !«n»");
    is_named_at_marks("turn «Le$0ft»; turn Right; turn «Left»");
    is_named_at_marks(
        "@ lib.ant\nfun «g$0o»() { move }
         @ a.ant\nuse \"lib.ant\"::{«go» as «run»}; «run»()
         @ b.ant\nuse \"lib.ant\"; «go»()
         @ c.ant\nfun go() { drop } go()",
    );
}

#[test]
fn only_the_declaration_is_one() {
    let found = Fixture::new("g$0o(); fun go() { move }").ask(references);
    assert_eq!(found.iter().map(|reference| reference.is_declaration).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn same_names_stay_in_the_file() {
    let fixture = Fixture::new("@ main.ant\nuse \"a.ant\"; «g$0o»(); «go»()\n@ a.ant\nfun go() { move }");
    assert_eq!(
        fixture.ask(references_in_file),
        fixture.marked.iter().map(|mark| mark.range).collect::<Vec<_>>()
    );
}

#[test]
fn a_call_leads_to_the_override_and_that_to_its_original() {
    let uses = "@ main.ant\nuse \"a.ant\" as a;";
    leads_to_marks(&format!("{uses} override fun a::«go»() {{ }} a::g$0o()\n@ a.ant\nfun go() {{ move }}"));
    leads_to_marks(&format!("{uses} override fun a::g$0o() {{ }} a::go()\n@ a.ant\nfun «go»() {{ move }}"));
    is_named_at_marks(&format!(
        "{uses} use a::«go» as «run»; override fun a::«g$0o»() {{ }} «run»()\n@ a.ant\nfun «go»() {{ move }} «go»()"
    ));
}
