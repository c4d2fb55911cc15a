//! Its share against other people's colonies, on worlds that it was not tuned for.

use std::path::PathBuf;

use ant_lang::sim::Colour::{Black, Red};
use ant_lang::sim::{DEFAULT_SEED, MATCH_ROUNDS, World, WorldKind, play};
use ant_lang::{Brain, Builtin, Source};

use crate::CHAMPION;

fn corpus() -> PathBuf {
    std::env::var_os("ANT_CORPUS").expect("ANT_CORPUS names the folder of contest files").into()
}

/// A colony, and the name that a failure gives it.
type Rival = (String, Brain);

fn rival(file: &str) -> Rival {
    (file.to_owned(), Brain::read(corpus().join(file)).unwrap())
}

/// The project's earlier champions, and a variant of one.
const RELATIVES: [&str; 3] =
    ["rivals/first-champion.ant", "challengers/second-champion.ant", "challengers/no-snares.ant"];

fn public_colonies() -> Vec<Rival> {
    let files = ["ladder", "rivals", "challengers"].into_iter().flat_map(|folder| {
        let entries = corpus().join(folder).read_dir().unwrap();
        entries.map(move |entry| format!("{folder}/{}", entry.unwrap().file_name().to_str().unwrap()))
    });
    let rivals: Vec<_> =
        files.filter(|file| !RELATIVES.contains(&&**file)).map(|file| rival(&file)).collect();
    assert_eq!(rivals.len(), 16);
    rivals
}

/// The colonies that do best on worlds unlike the contest's.
fn adaptable_colonies() -> Vec<Rival> {
    let files = [
        "ladder/001-dunkosmiloolump-1.ant",
        "ladder/003-frictionless-bananas-1.ant",
        "ladder/006-redteam-1.ant",
        "rivals/utrecht-combined.ant",
        "rivals/utrecht-path-following.ant",
    ];
    files.map(rival).into_iter().chain([("the forager".to_owned(), Builtin::Forager.brain())]).collect()
}

fn generated(kind: WorldKind, worlds: u64) -> Vec<(World, u32)> {
    (0..worlds).map(|number| (kind.generate(1_000_000 + number), DEFAULT_SEED)).collect()
}

fn on_file(world: &str, seeds: u32) -> Vec<(World, u32)> {
    let world = World::parse(&Source::read(corpus().join(world)).unwrap()).unwrap();
    (1..=seeds).map(|seed| (world.clone(), seed)).collect()
}

/// The champion's share of the points in `matches`, each played in both colours, in percent.
fn share(rival: &Brain, matches: &[(World, u32)]) -> usize {
    let points = |colour| {
        let (red, black) = if colour == Red { (&CHAMPION, rival) } else { (rival, &CHAMPION) };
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

fn assert_takes(percent: usize, rivals: &[Rival], worlds: &str, matches: &[(World, u32)]) {
    for (name, brain) in rivals {
        let share = share(brain, matches);
        assert!(share >= percent, "{share}% against {name} on {worlds}");
    }
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn it_takes_nine_points_in_ten_from_every_public_colony() {
    let rivals = public_colonies();
    assert_takes(90, &rivals, "contest worlds", &generated(WorldKind::Contest, 30));
    assert_takes(90, &rivals, "Sussex worlds", &generated(WorldKind::Sussex, 15));
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn it_takes_three_in_four_from_its_relatives() {
    assert_takes(75, &RELATIVES.map(rival), "contest worlds", &generated(WorldKind::Contest, 50));
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn it_takes_four_in_five_on_varied_worlds() {
    assert_takes(80, &adaptable_colonies(), "varied worlds", &generated(WorldKind::Varied, 60));
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn it_takes_three_in_five_on_real_worlds_with_odd_hills() {
    let rivals = adaptable_colonies();
    for world in [
        "odd-worlds/jacobs-60x30.world",
        "odd-worlds/medium-34.world",
        "odd-worlds/rennes-large-classic.world",
        "worlds/jacobs-cross.world",
    ] {
        assert_takes(60, &rivals, world, &on_file(world, 5));
    }
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn it_takes_four_in_five_from_the_brains_of_the_course_on_its_worlds() {
    let rivals = ["brains/strat1.brain", "brains/dnant-final.brain", "brains/fml-cervo.brain"].map(rival);
    for world in ["worlds/ens-large.world", "worlds/ens-small.world"] {
        assert_takes(80, &rivals, world, &on_file(world, 20));
    }
}
