//! Each formation of the champion, played in the simulator.

use std::path::PathBuf;

use ant_lang::sim::Colour::{self, Black, Red};
use ant_lang::sim::{DEFAULT_SEED, DIRECTIONS, Game, MATCH_ROUNDS, Position, Scenario, World, play};
use ant_lang::{Brain, Source, include_ant, load};

const CHAMPION: Brain = include_ant!("../examples/champion/main.ant");
const FORAGER: Brain = include_ant!("../examples/forager.ant");

/// A hill of seven, and one foe.
const SMALL_HILL: &str = "
    # #   #   #   # # #  #
     # +r0 +r0 .   . . .  #
    # +r0 +r0 +r0 . . b3 #
     # +r0 +r0 .   . . .  #
    # #   #   #   # # #  #";

fn neighbours(position: Position) -> impl Iterator<Item = Position> {
    (0..DIRECTIONS).filter_map(move |direction| position.neighbour(direction))
}

fn hill(game: &Game, colour: Colour) -> Vec<Position> {
    game.world().positions().filter(|&it| game.cell(it).hill == Some(colour)).collect()
}

fn holds(game: &Game, colour: Colour, position: Position) -> bool {
    game.cell(position).ant.is_some_and(|id| game.ant(id).colour == colour)
}

/// The cells that touch the black hill.
fn ring(game: &Game) -> Vec<Position> {
    let touches = |it| neighbours(it).any(|next| game.cell(next).hill == Some(Black));
    game.world().positions().filter(|&it| game.cell(it).hill.is_none() && touches(it)).collect()
}

/// Whether red ants and rock cut the black hill off from the red one.
fn is_walled_in(game: &Game) -> bool {
    let mut reached = hill(game, Black);
    let mut seen: std::collections::HashSet<_> = reached.iter().copied().collect();
    while let Some(position) = reached.pop() {
        let open = |&next: &Position| {
            game.world().contains(next) && !game.cell(next).rock && !holds(game, Red, next)
        };
        reached.extend(neighbours(position).filter(open).filter(|&next| seen.insert(next)));
    }
    seen.iter().all(|&it| game.cell(it).hill != Some(Red))
}

#[test]
fn five_guards_stand_round_the_middle_of_the_hill_and_food_piles_up_there() {
    let scene = Scenario::on(&World::built_in()).red(CHAMPION).run(MATCH_ROUNDS);
    let game = scene.game();
    let middle = hill(game, Red)[45];
    assert!(neighbours(middle).skip(1).all(|guard| holds(game, Red, guard)));
    let (stored, all) = (game.cell(middle).food, game.outcome().red.food);
    assert!(all > 100 && stored * 10 > all * 8, "{stored} of {all}");
}

#[test]
fn a_foe_that_walks_into_the_store_dies_and_feeds_it() {
    Scenario::new(SMALL_HILL)
        .red(CHAMPION)
        .black("use std::walk; wait 300; loop { wander(3) }")
        .run_until(20_000, |game| game.outcome().black.alive == 0)
        .assert_food((2, 2), 3)
        .assert_score(Red, 3);
}

#[test]
fn a_hill_of_seven_still_scores_with_a_foe_stuck_in_its_door() {
    Scenario::new(SMALL_HILL)
        .food((6, 3), 9)
        .red(CHAMPION)
        .black("wait 120; repeat 3 { while not move { } }")
        .run_until(5_000, |game| holds(game, Black, Position::new(3, 2)))
        .run_until(50_000, |game| game.cell(Position::new(2, 2)).food >= 8)
        .assert_occupant((3, 2), Some(Black));
}

#[test]
fn the_ring_closes_and_the_other_colony_scores_no_more() {
    let is_closed =
        |game: &Game| game.round().is_multiple_of(100) && ring(game).iter().all(|&it| holds(game, Red, it));
    let scene = Scenario::on(&World::built_in()).red(CHAMPION).black(FORAGER).run_until(20_000, is_closed);
    assert_eq!(ring(scene.game()).len(), 36);
    let shut_in = hill(scene.game(), Black).into_iter().filter(|&it| holds(scene.game(), Black, it)).count();
    let most = scene.game().outcome().black.food + shut_in as u32;
    let scene = scene.run(50_000);
    assert!(is_walled_in(scene.game()));
    assert!(scene.game().outcome().black.food <= most, "only the ants inside can still drop a load");
}

#[test]
fn the_wall_goes_round_foes_that_stand_on_the_ring() {
    let corner_steps_out =
        "if not sense Ahead Home and not sense LeftAhead Home and not sense RightAhead Home { move }";
    let scene = Scenario::on(&World::built_in()).red(CHAMPION).black(corner_steps_out).run(10);
    assert!(ring(scene.game()).iter().any(|&it| holds(scene.game(), Black, it)));
    let scene = scene.run_until(30_000, |game| game.round().is_multiple_of(500) && is_walled_in(game));
    assert_eq!(scene.game().outcome().red.alive, 91);
}

/// The champion's share of the points in `matches`, each played in both colours, in percent.
fn share(rival: &str, matches: &[(World, u32)]) -> usize {
    let rival = load(Source::read(corpus().join(rival)).unwrap(), &Default::default()).unwrap().brain;
    let points = |colour| {
        let (red, black) = if colour == Red { (&CHAMPION, &rival) } else { (&rival, &CHAMPION) };
        let winners =
            matches.iter().map(|(world, seed)| play(world, red, black, *seed, MATCH_ROUNDS).winner());
        winners.map(|winner| winner.map_or(1, |it| 2 * usize::from(it == colour))).sum::<usize>()
    };
    let total = std::thread::scope(|scope| {
        let as_red = scope.spawn(|| points(Red));
        points(Black) + as_red.join().unwrap()
    });
    total * 100 / (matches.len() * 4)
}

fn corpus() -> PathBuf {
    std::env::var_os("ANT_CORPUS").expect("ANT_CORPUS names the folder of contest files").into()
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn it_takes_four_points_in_five_from_every_entry_of_the_corpus() {
    let matches: Vec<_> = (0..100).map(|seed| (World::generate(seed), DEFAULT_SEED)).collect();
    let entries: Vec<_> = corpus().join("ladder").read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    assert_eq!(entries.len(), 12);
    for entry in entries {
        let share = share(entry.to_str().unwrap(), &matches);
        assert!(share >= 80, "{share}% against {entry:?}");
    }
}

#[test]
#[ignore = "needs ANT_CORPUS"]
fn it_does_the_same_to_the_course_s_brains_in_the_corpus() {
    for world in ["worlds/ens-large.world", "worlds/ens-small.world"] {
        let parsed = World::parse(&Source::read(corpus().join(world)).unwrap()).unwrap();
        let matches: Vec<_> = (1..=20).map(|seed| (parsed.clone(), seed)).collect();
        for rival in ["brains/strat1.brain", "brains/dnant-final.brain", "brains/fml-cervo.brain"] {
            let share = share(rival, &matches);
            assert!(share >= 80, "{share}% against {rival} on {world}");
        }
    }
}
