//! Text survives its trip through Rust's tokens.

use ant_lang::{Brain, ant, compile};

fn comments(brain: &Brain) -> Vec<&str> {
    brain.comments().iter().map(|(_, text)| &**text).collect()
}

#[test]
fn kept_comments_keep_their_spacing() {
    let brain = ant! {
        # go home (quickly), état 2: x+1 # ;
        drop;
        # "don't \"stop\": http://example.org" #
        mark 0
    };
    assert_eq!(comments(&brain), ["go home (quickly), état 2: x+1", "don't \"stop\": http://example.org"]);
}

#[test]
fn doc_comments_are_dropped() {
    let brain = ant! {
        //! A colony.
        /// A function.
        fun act() { /** An action. */ drop }
        act()
    };
    assert_eq!(comments(&brain), [""; 0]);
    assert_eq!(brain, compile("drop").unwrap());
}

#[test]
#[expect(deprecated, reason = "it gets a warning")]
fn an_empty_program_stands_still() {
    assert_eq!(ant! {}, compile("").unwrap());
}

#[test]
fn another_macro_can_write_the_program() {
    macro_rules! colony {
        ($side:ident, $count:expr, $label:lifetime, $then:block) => {
            ant! { $label: loop { for _i in 0..=$count * 2 { turn $side }; if move { break $label } } repeat 1 $then }
        };
    }
    let expected = compile("loop { repeat 7 { turn Left }; if move { break } }; drop").unwrap();
    assert_eq!(colony!(Left, 1 + 2, 'walk, { drop }), expected);
}

#[test]
fn the_spacing_of_settings_does_not_matter() {
    let spaced = ant! { # ! [ params ( bit = 2 ) ] param bit = 0 in (0..=5); mark bit };
    assert_eq!(spaced, compile("mark 2").unwrap());
}
