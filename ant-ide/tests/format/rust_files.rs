use ant_ide::format::rust_file;

#[track_caller]
fn becomes(written: &str, expected: &str) {
    assert_eq!(rust_file("a.rs", written).unwrap(), expected);
    assert_eq!(rust_file("a.rs", expected).unwrap(), expected);
}

#[test]
fn only_the_inside_of_the_macros_changes() {
    becomes(
        "\u{feff}const  A:B=ant!{loop{drop}};\n// ant!{x;}  \r\nlet s=(\"ant!{x;}\",ant!( drop; ),include_ant!( \"a\" ))",
        "\u{feff}const  A:B=ant!{ loop { drop } };\n// ant!{x;}  \r\nlet s=(\"ant!{x;}\",ant!( drop; ),include_ant!( \"a\" ))",
    );
}

#[test]
fn a_body_is_indented_from_the_line_of_its_bracket() {
    becomes(
        "fn f() {\r\n\tlet é = ant! { // Why.\r\n#![ params(n=1,),max_states=9 ] drop;\r\n\r\nwait /* a\r\n b */ };\r\n}",
        "fn f() {\r\n\tlet é = ant! {  // Why.\r\n\t\t#![params(n = 1), max_states = 9]\r\n\t\tdrop;\r\n\r\n\t\t\
         wait /* a\r\n b */\r\n\t};\r\n}",
    );
}

#[test]
fn the_rust_on_the_line_takes_room() {
    let (name, call) = ("A".repeat(50), "f".repeat(50));
    becomes(
        &format!("const {name}: B = ant! {{ {call}() }};"),
        &format!("const {name}: B = ant! {{\n    {call}()\n}};"),
    );
}

#[test]
fn each_module_is_formatted() {
    becomes(
        "ant_module! {\n    /// Docs.\n    pub  nav {\n//! Inner.\nfun go(){move}}\n    other {const A=1}\n}",
        "ant_module! {\n    /// Docs.\n    pub  nav {\n        //! Inner.\n        fun go() { move }\n    }\n    other { const A = 1; }\n}",
    );
}

#[test]
fn a_named_program_is_formatted() {
    becomes("ant_program! { pub  painter {mark  1;} }", "ant_program! { pub  painter { mark 1 } }");
}

#[test]
fn a_macro_with_a_variable_is_left_alone() {
    becomes(
        "macro_rules! m { ($x:tt) => { [ant!{mark  $x;}, ant!{drop;}] } }",
        "macro_rules! m { ($x:tt) => { [ant!{mark  $x;}, ant!{ drop }] } }",
    );
}

#[test]
fn errors_are_at_their_places_in_the_file() {
    let report = rust_file("a.rs", "// é\r\nconst A: B = ant! { drop drop };\nant! { ok() }\nant! { loop {")
        .unwrap_err();
    let text = report.to_string();
    assert!(
        report.diagnostics.len() == 2 && text.contains("a.rs:2:21") && text.contains("a.rs:4:6"),
        "{text}"
    );
}

#[test]
fn a_macro_far_along_its_line_is_left_alone() {
    let rust = "é".repeat(500);
    becomes(&format!("{rust} ant!{{drop}}\nant!{{drop}}"), &format!("{rust} ant!{{drop}}\nant!{{ drop }}"));
}

#[test]
fn a_file_that_is_indented_with_tabs_keeps_to_tabs() {
    becomes(
        "fn f() {\n\tg()\n}\nconst A: B = ant! {\nloop {\ndrop }}",
        "fn f() {\n\tg()\n}\nconst A: B = ant! {\n\tloop {\n\t\tdrop\n\t}\n}",
    );
}

#[test]
fn a_lone_carriage_return_is_refused_if_anything_would_change() {
    for text in ["ant! {\r\r\n// go\r\r\nloop{move} }", "\n// \rant! {\ndrop }", "ant! { wait; // \rdrop\n}"]
    {
        assert!(rust_file("a.rs", text).unwrap_err().to_string().contains("carriage return"), "{text:?}");
    }
    becomes("// \r\r\nant! { drop }", "// \r\r\nant! { drop }");
}

#[test]
fn every_form_of_use_is_laid_out_as_in_rust() {
    becomes(
        "ant! { use::lib::{a::{self,f},b::*};use{c , crate::sense::d}; }",
        "ant! { use ::lib::{a::{self, f}, b::*}; use {c, crate::sense::d}; }",
    );
}
