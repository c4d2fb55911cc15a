//! Real colonies play the same after merging and layout. They come from the folder that `ANT_CORPUS` names.

use std::path::Path;

use ant_lang::sim::{DEFAULT_SEED, Game, MATCH_ROUNDS, Observer, Step, World, play};
use ant_lang::table::{Layout, drop_gotos, read_labelled, write_labelled};
use ant_lang::{Brain, Op, Options, Source, load, minimise};

fn corpus(name: &str) -> Source {
    Source::read(Path::new(&std::env::var_os("ANT_CORPUS").expect("ANT_CORPUS names the corpus")).join(name))
        .unwrap()
}

fn brain(name: &str) -> Brain {
    load(corpus(name), &Options::default()).unwrap().brain
}

fn world() -> World {
    World::parse(&corpus("worlds/sample0.world")).unwrap()
}

fn rewritten(brain: &Brain) -> Brain {
    let text = write_labelled(&minimise(brain).brain, Layout::Copied).text;
    read_labelled(Source::new("rewritten", &text)).unwrap().brain
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn the_winner_and_the_third_of_the_corpus_play_as_before() {
    let (red, black) =
        (brain("ladder/001-dunkosmiloolump-1.ant"), brain("ladder/003-frictionless-bananas-1.ant"));
    let before = play(&world(), &red, &black, DEFAULT_SEED, MATCH_ROUNDS);
    assert_eq!(play(&world(), &rewritten(&red), &minimise(&black).brain, DEFAULT_SEED, MATCH_ROUNDS), before);
}

struct Visits(Vec<u32>);

impl Observer for Visits {
    fn stepped(&mut self, step: Step) {
        self.0[step.state as usize] += 1;
    }
}

/// The share of the instructions run in a match against itself that are `Goto`s.
fn goto_share(brain: &Brain) -> f64 {
    let mut visits = Visits(vec![0; brain.states().len()]);
    Game::new(&world(), brain, brain, DEFAULT_SEED).run_observed(MATCH_ROUNDS, &mut visits);
    let gotos =
        visits.0.iter().zip(brain.states()).filter(|(_, it)| it.op == Op::Goto).map(|(count, _)| count);
    f64::from(gotos.sum::<u32>()) / f64::from(visits.0.iter().sum::<u32>())
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn dropping_gotos_gives_the_corpus_its_rounds_back() {
    let original = brain("brains/strat1.brain");
    let shares = [goto_share(&original), goto_share(&rewritten(&drop_gotos(&original)))];
    assert!(shares[0] > 0.25 && shares[1] < 0.02, "{shares:?}");
}
