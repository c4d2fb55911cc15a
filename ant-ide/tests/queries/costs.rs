use ant_ide::{hover, lenses};

use crate::fixture::Fixture;

fn figures(text: &str) -> Vec<String> {
    let fixture = Fixture::new(text).compiled();
    lenses(&fixture.workspace, &fixture.path).unwrap().into_iter().map(|lens| lens.text).collect()
}

fn said(fixture: &Fixture) -> String {
    fixture.ask(hover).unwrap().paragraphs.join("\n")
}

#[test]
fn the_program_and_each_function_have_a_lens() {
    let text = "«»«fun step()» { move else { turn Left } }\n«fun spare()» { drop }\n«fun spin()» { loop { turn Left } }
                while not pickup { step() } spin()";
    assert_eq!(
        figures(text),
        ["4 of 10,000 states", "2 states, 2 to 15 rounds", "no ant calls it", "1 state, never ends"]
    );
    let fixture = Fixture::new(text);
    assert_eq!(lenses(&fixture.workspace, &fixture.path), None);
    let fixture = fixture.compiled();
    let ranges = lenses(&fixture.workspace, &fixture.path).unwrap().into_iter().map(|lens| lens.range);
    assert!(ranges.eq(fixture.marked.iter().map(|mark| mark.range)));
}

#[test]
fn a_program_past_the_limit_still_has_its_figures() {
    assert_eq!(
        figures("fun rest() { wait 10_500 } loop { rest(); move }"),
        ["10,501 states, over the limit of 10,000", "10,500 states, 10,500 rounds"]
    );
}

#[test]
fn a_part_has_the_figures_of_its_programs() {
    let text = "@ lib.ant\nfun g$0o(n) { repeat n { turn Left } }
                @ a.ant\nuse \"lib.ant\"; loop { move }
                @ b.ant\nuse \"lib.ant\"; loop { go(2); move; go(3); drop }";
    assert_eq!(
        figures(text),
        ["a.ant: 1 of 10,000 states", "b.ant: 7 of 10,000 states", "5 states, 2 to 3 rounds, in b.ant"]
    );
    assert_eq!(
        said(&Fixture::new(text).compiled()),
        "In a.ant: No ant calls it, so it takes no rounds and no states.\n\
         In b.ant: Rounds: fewest 2, most 3. States: 5 of the 10,000 allowed, for 2 copies."
    );
}

#[test]
fn a_hover_says_why_it_has_no_figures() {
    assert_eq!(said(&Fixture::new("fun g$0o() { move } go()")), "Its rounds and states are being counted.");
    for (text, answer) in [
        (
            "fun g$0o() { move } go(); turn 1",
            "Its rounds and states are not known until the errors are fixed.",
        ),
        ("fun g$0o() { move }", "No program uses it, so there are no rounds or states to count."),
        ("fun g$0o() { move } if false { go() }", "No ant calls it, so it takes no rounds and no states."),
        (
            "fun g$0o() { while move { } } go()",
            "Rounds: fewest 1, most unbounded. States: 1 of the 10,000 allowed.",
        ),
        (
            "fun g$0o() { drop; become go() } go()",
            "Rounds: always 1, up to its end or a `become`. States: 1 of the 10,000 allowed.",
        ),
        ("use std::compass::{about as back}; ba$0ck()", "Rounds: always 3. States: 3 of the 10,000 allowed."),
    ] {
        assert!(
            said(&Fixture::new(text).compiled()).ends_with(answer),
            "{text}: {}",
            said(&Fixture::new(text).compiled())
        );
    }
}

#[test]
fn a_program_and_its_variant_each_have_their_figures() {
    let files = "@ base.ant\nfun go() { move; drop } loop { go() }\n@ variant.ant\nuse \"base.ant\"; override fun go() { drop }";
    assert_eq!(
        figures(files),
        ["2 of 10,000 states", "variant.ant: 1 of 10,000 states", "2 states, 2 to 16 rounds, in base.ant"]
    );
    assert_eq!(figures(&format!("{files}$0")), ["1 of 10,000 states", "1 state, 1 round"]);
}

#[test]
fn a_hover_gives_the_cost_of_a_variable_and_of_one_read() {
    let said = |text: &str| said(&Fixture::new(text).compiled());
    let cost = "States: 4 of the program's 6, to tell its 3 values apart.";
    assert_eq!(said("let $0n = 0; loop { move; mark n; n = (n + 1) mod 3 }"), cost);
    assert_eq!(
        said("let n = 0; loop { move; mark $0n; n = (n + 1) mod 3 }"),
        format!("{cost} This read keeps it alive in 6 states, and alone costs 4.")
    );
    assert_eq!(said("let $0n = 2; loop { move; mark n }"), "It costs no states.");
    assert!(said("loop { turn Left; mark head$0ing }").contains("to tell its 6 values apart"));
}
