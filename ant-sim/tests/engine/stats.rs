//! The ledger, roles and heat maps, against what can be read from the game itself.

use ant_core::{Op, Options, Source, SourceMap, StateId, compile_with};
use ant_sim::stats::{Heat, Layer, Ledger, MAX_SAMPLES, Roles};
use ant_sim::{Ant, Colour, Game, Observer, Position, Scenario, Step};
use fastrand::Rng;

use crate::random::{random_brain, random_setup};

/// Returns a crowded game, which may have played some rounds.
fn random_game(rng: &mut Rng) -> Game {
    let [red, black] = [(); 2].map(|()| random_brain(rng, 2..30));
    let mut game = Game::from_setup(&random_setup(rng, 3..12), &red, &black, rng.u32(..));
    game.run(rng.u32(..2) * rng.u32(..50));
    game
}

fn start(drawing: &str, red: &str, black: &str) -> Game {
    Scenario::new(drawing).red(red).black(black).run(0).game().clone()
}

fn source_map(program: &str) -> SourceMap {
    compile_with(Source::new("test.ant", program), &Options::default()).unwrap().source_map
}

#[test]
fn the_ledger_adds_up_and_accounts_for_all_food() {
    let mut cases_with = [0; 5];
    for case in 0..2500 {
        let rng = &mut Rng::with_seed(case);
        let mut game = random_game(rng);
        let mut ledger = Ledger::new(&game);
        let dead_before = game.ants().filter(|ant| !ant.alive).count();
        for _ in 0..3 {
            game.run_observed(rng.u32(..200), &mut ledger);
            let balance = ledger.balance();
            let cells = game.world().positions().map(|position| game.cell(position));
            let loose: u32 = cells.filter(|cell| cell.hill.is_none()).map(|cell| cell.food).sum();
            let died = game.ants().filter(|ant| !ant.alive).count() - dead_before;
            assert_eq!((balance.loose, balance.from_deaths), (loose.into(), 3 * died as u64), "case {case}");
            for colour in Colour::ALL {
                let laden = game.ants().filter(|ant| ant.colour == colour && ant.carrying).count();
                let expected = (game.outcome()[colour].food.into(), laden as u64);
                assert_eq!((balance[colour].food, balance[colour].carried), expected, "case {case}");
            }
        }
        for balance in ledger.series() {
            let sides = [balance.red, balance.black];
            for side in sides {
                let gains = side.at_start + side.brought + side.from_deaths + side.left_by_foes;
                assert_eq!(side.food, gains - side.taken_back - side.stolen, "case {case}");
            }
            let held: u64 = sides.iter().map(|side| side.food + side.carried).sum();
            assert_eq!(balance.at_start + balance.from_deaths, held + balance.loose, "case {case}");
        }
        let red = ledger.balance().red;
        let flows = [red.brought, red.from_deaths, red.left_by_foes, red.taken_back, red.stolen];
        for (cases, flow) in cases_with.iter_mut().zip(flows) {
            *cases += u32::from(flow > 0);
        }
    }
    assert!(cases_with.iter().all(|&cases| cases > 40), "{cases_with:?}");
}

#[test]
fn each_flow_goes_to_its_own_line() {
    let red = "pickup; drop; pickup; drop; pickup";
    let black = "drop; pickup";
    let ledger = Ledger::record(&mut start("+4r0 +1b0 +B0 7 -b0", red, black), 10);
    let balance = ledger.balance();
    assert_eq!((balance.red.taken_back, balance.red.brought), (3, 2));
    assert_eq!((balance.red.stolen, balance.red.left_by_foes), (2, 1));
    assert_eq!((balance.red.at_start, balance.red.food, balance.black.carried), (5, 3, 2));
    assert_eq!((balance.at_start, balance.loose), (13, 7));
    // Shifting food about on the hill is no trip.
    assert_eq!((ledger.statement(Colour::Red).trips, ledger.statement(Colour::Red).first_food), (None, None));
}

#[test]
fn a_trip_runs_from_the_pickup_to_the_drop_at_home() {
    let fetch = "wait; pickup; while not sense Here Home { move }; drop";
    let drawing = "1r0 + # #
                    # # # #
                   1r0 . + #
                    # # # #
                   1r0 . . +";
    let statement = Ledger::record(&mut start(drawing, fetch, "wait"), 100).statement(Colour::Red);
    // Each cell takes a sense, a move and a rest, and the end takes a sense and the drop.
    let trips = statement.trips.unwrap();
    assert_eq!((trips.count, trips.shortest, trips.median, trips.longest), (3, 18, 34, 50));
    assert_eq!((trips.mean, statement.first_food), (34.0, Some(20)));
}

#[test]
fn a_death_on_a_hill_leaves_the_body_and_the_load_there() {
    let drawing = ".  r0 r0 .
                    r0 +B0 . R3
                   .  r0 r0 .";
    let ledger = Ledger::record(&mut start(drawing, "if sense Here FriendWithFood { move }", "wait"), 5);
    assert_eq!((ledger.balance().red.from_deaths, ledger.balance().from_deaths), (4, 3));
    let deaths = ledger.statement(Colour::Black).deaths;
    assert_eq!((deaths.at_home, deaths.at_foe_home, deaths.elsewhere), (0, 1, 0));
    let [site] = deaths.sites[..] else { panic!("{deaths:?}") };
    assert_eq!((site.position, site.hill, site.first_round), (Position::new(1, 1), Some(Colour::Red), 2));
}

#[test]
fn a_series_is_even_and_bounded_and_has_both_ends() {
    for rounds in [0, 1, 1022, 1023, 1024, 1025, 2046, 2047, 2048, 100_000] {
        let mut game = start("r0", "wait", "wait");
        game.run(7);
        let sampled: Vec<u32> =
            Ledger::record(&mut game, rounds).series().map(|sample| sample.round).collect();
        assert_eq!((sampled[0], sampled[sampled.len() - 1]), (7, 7 + rounds));
        assert!(sampled.len() <= MAX_SAMPLES && sampled.len() > (rounds as usize).min(MAX_SAMPLES / 2 - 1));
        let gaps: Vec<u32> = sampled.windows(2).map(|pair| pair[1] - pair[0]).collect();
        if let [even @ .., last] = &gaps[..] {
            assert!(even.iter().all(|gap| *gap == gaps[0]) && (1..=gaps[0]).contains(last), "{rounds}");
        }
    }
}

#[test]
#[should_panic = "must see every round"]
fn a_ledger_that_missed_rounds_gives_no_figures() {
    let mut game = start("1r0", "pickup", "wait");
    let mut ledger = Ledger::new(&game);
    game.run(5);
    game.run_observed(5, &mut ledger);
}

/// The state that each ant ran last.
struct LastStates(Vec<StateId>);

impl Observer for LastStates {
    fn stepped(&mut self, step: Step) {
        self.0[step.ant] = step.state;
    }
}

#[test]
fn roles_and_heat_agree_with_the_ants_after_every_round() {
    let mut deaths = 0;
    for case in 0..300 {
        let mut game = random_game(&mut Rng::with_seed(case));
        let colour = Colour::ALL[case as usize % 2];
        let mut roles = Roles::by(&game, colour, |state| (state % 3).to_string());
        let mut heat = Heat::new(&game);
        let mut expected = Layer::ALL.map(|_| Vec::new());
        let mut totals = roles.totals();
        let mut last = LastStates(game.ants().map(|ant| ant.state).collect());
        for _ in 0..80 {
            let before: Vec<Ant> = game.ants().collect();
            game.run_observed(1, &mut (&mut roles, &mut heat, &mut last));
            let ants = before.iter().zip(game.ants()).enumerate();
            for (id, (old, new)) in ants.filter(|(_, (old, _))| old.colour == colour && old.alive) {
                totals[old.state as usize % 3].rounds += 1;
                totals[last.0[id] as usize % 3].deaths += u32::from(!new.alive);
                let tried =
                    old.resting == 0 && game.brain(colour).states()[old.state as usize].op == Op::Move;
                // An ant that died may or may not have had its turn.
                let blocked = tried && old.position == new.position && new.alive;
                for (cells, counts) in
                    expected.iter_mut().zip([old.position != new.position, blocked, !new.alive])
                {
                    if counts {
                        cells.push(new.position);
                    }
                }
            }
            for (role, total) in totals.iter_mut().enumerate() {
                let is_in = |ant: &Ant| ant.alive && ant.colour == colour && ant.state as usize % 3 == role;
                total.ants = game.ants().filter(is_in).count() as u32;
                total.peak = total.peak.max(total.ants);
                assert_eq!(roles.ants_in(role, &game).count() as u32, total.ants, "case {case}");
            }
            assert_eq!(roles.totals(), totals, "case {case}");
        }
        assert_eq!(roles.series().count(), 81);
        for position in game.world().positions() {
            let [walks, blocked, died] = expected
                .each_ref()
                .map(|cells| cells.iter().filter(|&&cell| cell == position).count() as u32);
            let [ours_walked, ours_blocked, ours_died] =
                Layer::ALL.map(|layer| heat.map(colour, layer)[position]);
            assert_eq!((ours_walked, ours_died), (walks, died), "case {case}");
            assert!((blocked..=blocked + died).contains(&ours_blocked), "case {case}");
        }
        deaths += heat.map(colour, Layer::Deaths).total();
    }
    assert!(deaths > 30, "{deaths}");
}

#[test]
fn roles_and_heat_lose_nothing_by_the_steps_that_they_do_not_want() {
    for case in 0..200 {
        let game = random_game(&mut Rng::with_seed(case));
        let observers = || {
            let roles = Colour::ALL.map(|colour| Roles::by(&game, colour, |state| (state / 4).to_string()));
            (roles, Heat::new(&game))
        };
        let mut alone = observers();
        let mut beside_every_step = (observers(), LastStates(vec![0; game.ants().len()]));
        game.clone().run_observed(2100, &mut alone);
        game.clone().run_observed(2100, &mut beside_every_step);
        assert!(format!("{alone:?}") == format!("{:?}", beside_every_step.0), "case {case}");
    }
}

#[test]
fn a_heat_map_lists_its_cells_and_is_empty_outside_the_world() {
    let mut game = start("r0 . # \n . . .", "loop { move }", "wait");
    let mut heat = Heat::new(&game);
    game.run_observed(20, &mut heat);
    let blocked = heat.map(Colour::Red, Layer::Blocked);
    assert_eq!(blocked.cells().collect::<Vec<_>>(), [(Position::new(1, 0), 5)]);
    assert_eq!((blocked.max(), blocked[Position::new(4, 0)], blocked[Position::new(0, 9)]), (5, 0, 0));
}

#[test]
fn a_role_is_the_outermost_function_or_the_target_of_a_become() {
    let map = source_map(
        "fun about() { turn Left; turn Left }
         fun rest() { mark 1 }
         fun work() { about(); become rest() }
         mark 0; work()",
    );
    let mut game = Game::new(&crate::world(&["+-"]), map.unmerged(), map.unmerged(), 1);
    let mut roles = Roles::new(&game, Colour::Black, &map);
    game.run_observed(6, &mut roles);
    assert_eq!(roles.names(), [Roles::TOP_LEVEL, "work", "rest", Roles::ENDED]);
    assert_eq!(roles.totals().iter().map(|role| role.rounds).collect::<Vec<_>>(), [1, 2, 1, 2]);
    let role_of_the_ant =
        roles.series().map(|census| census.ants.iter().position(|&ants| ants == 1).unwrap());
    assert_eq!(role_of_the_ant.collect::<Vec<_>>(), [0, 1, 1, 2, 3, 3, 3]);
}

#[test]
#[should_panic = "red must play `source_map.unmerged()`"]
fn roles_refuse_the_map_of_another_brain() {
    Roles::new(&start("r0", "move", "wait"), Colour::Red, &source_map("mark 1"));
}
