//! Its share against other people's colonies, on worlds that it was not tuned for.

use std::path::{Path, PathBuf};

use ant_lang::sim::Colour::{Black, Red};
use ant_lang::sim::{DEFAULT_SEED, MATCH_ROUNDS, World, play};
use ant_lang::{Brain, Source};

use crate::CHAMPION;

fn corpus() -> PathBuf {
    std::env::var_os("ANT_CORPUS").expect("ANT_CORPUS names the folder of contest files").into()
}

/// The champion's share of the points in `matches`, each played in both colours, in percent.
fn share(rival: &Path, matches: &[(World, u32)]) -> usize {
    let rival = Brain::read(rival).unwrap();
    let points = |colour| {
        let (red, black) = if colour == Red { (&CHAMPION, &rival) } else { (&rival, &CHAMPION) };
        let winners =
            matches.iter().map(|(world, seed)| play(world, red, black, *seed, MATCH_ROUNDS).winner());
        winners.map(|winner| winner.map_or(1, |winner| 2 * usize::from(winner == colour))).sum::<usize>()
    };
    let total = std::thread::scope(|scope| {
        let as_red = scope.spawn(|| points(Red));
        points(Black) + as_red.join().unwrap()
    });
    total * 100 / (matches.len() * 4)
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn it_takes_nine_points_in_ten_from_every_entry_and_rival() {
    let matches: Vec<_> = (1_000_000..1_000_100).map(|seed| (World::generate(seed), DEFAULT_SEED)).collect();
    let files = |folder| corpus().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path());
    let rivals: Vec<_> = files("ladder").chain(files("rivals")).collect();
    assert_eq!(rivals.len(), 16);
    for rival in rivals {
        let share = share(&rival, &matches);
        assert!(share >= 90, "{share}% against {rival:?}");
    }
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn it_takes_four_in_five_from_the_brains_of_the_course_on_its_worlds() {
    for world in ["worlds/ens-large.world", "worlds/ens-small.world"] {
        let parsed = World::parse(&Source::read(corpus().join(world)).unwrap()).unwrap();
        let matches: Vec<_> = (1..=20).map(|seed| (parsed.clone(), seed)).collect();
        for rival in ["brains/strat1.brain", "brains/dnant-final.brain", "brains/fml-cervo.brain"] {
            let share = share(&corpus().join(rival), &matches);
            assert!(share >= 80, "{share}% against {rival} on {world}");
        }
    }
}
