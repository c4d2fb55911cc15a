//! The colonies that come with the library.

use ant_lang::sim::tournament::{Conditions, Entrant, NamedWorld, Tournament};
use ant_lang::{Builtin, Options, Source, compile_with};

#[test]
fn each_compiles_with_no_warning() {
    for builtin in Builtin::ALL {
        let options = Options { loader: Some(builtin.loader()), ..Options::default() };
        assert_eq!(compile_with(builtin.source(), &options).unwrap().warnings.to_string(), "");
    }
}

#[test]
fn the_champion_is_the_example() {
    let example = Source::read(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/champion/main.ant")).unwrap();
    assert_eq!(Builtin::Champion.brain(), compile_with(example, &Options::default()).unwrap().brain);
}

#[test]
fn each_beats_the_one_before() {
    let entrants =
        Vec::from_iter(Builtin::ALL.iter().map(|builtin| Entrant::new(builtin.name(), builtin.brain())));
    for pair in entrants.windows(2) {
        let standings = Tournament::round_robin(pair.to_vec(), Conditions::on(NamedWorld::series(1, 3)))
            .unwrap()
            .play()
            .unwrap();
        let winner = &standings.entrants[0];
        assert!(winner.name == pair[1].name() && winner.total.share > 0.6, "{winner:?}");
    }
}
