//! The standard traits, observers made of others, and matchups.

use std::fmt::Debug;

use ant_sim::stats::Ledger;
use ant_sim::{Colour, Game, Matchup, Observer, Outcome, Score, World};
use fastrand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::log::{Event, Log};
use crate::random::{random_brain, random_setup};

/// This game has every kind of event.
fn busy_game() -> Game {
    let brain = crate::brain("PickUp 1 1 / Move 2 2 / Drop 3 / Flip 2 0 4 / Turn Left 0");
    Game::new(&crate::world(&["##++#+1", "+.-+###", "##++###"]), &brain, &brain, 1)
}

fn events(with_steps: bool) -> Log {
    let mut log = Log::new(with_steps);
    busy_game().run_observed(200, &mut log);
    log
}

#[test]
fn each_part_of_an_observer_sees_what_it_would_see_alone() {
    let [mut a, mut b, mut c, mut d, mut e, mut f] = [false, false, true, false, true, false].map(Log::new);
    let boxed: Vec<Box<dyn Observer>> = vec![Box::new(&mut b), Box::new(Some(&mut c))];
    let mut all = (&mut a, boxed, None::<Log>);
    busy_game().run_observed(200, &mut all as &mut dyn Observer);
    drop(all);
    busy_game().run_observed(200, &mut [&mut d, &mut e][..]);
    busy_game().run_observed(200, &mut ((), [&mut f]));
    assert!([a, b, d, f].iter().all(|log| *log == events(false)));
    assert!([c, e].iter().all(|log| *log == events(true)));
}

#[test]
fn steps_are_skipped_unless_some_part_wants_them() {
    assert!(!((), Some(Log::new(false)), vec![Box::new(Log::new(false))]).wants_steps());
    assert!(((), (), Log::new(true)).wants_steps() && ((), Log::new(true)).wants_steps());
}

#[test]
fn a_matchup_plays_as_new_games_do_whatever_the_width() {
    let rng = &mut Rng::with_seed(1);
    let [red, black] = [(); 2].map(|()| random_brain(rng, 20..40));
    let matchup = Matchup::new(&red, &black);
    for seed in 0..60 {
        let setup = random_setup(rng, 5..8);
        let mut games =
            [matchup.game_from_setup(&setup, seed).unwrap(), Game::from_setup(&setup, &red, &black, seed)];
        for game in &mut games {
            game.run(200);
        }
        assert!(games[0].ants().eq(games[1].ants()), "seed {seed}");
        assert_eq!(games[0].brain(Colour::Black), &black);
    }
}

#[test]
fn outcomes_read_well() {
    let score = |food| Score { food, alive: 90, kills: 1 };
    assert_eq!(score(12).to_string(), "12 food, 90 alive, 1 kill");
    assert_eq!(Outcome { red: score(12), black: score(40) }.to_string(), "black wins, 40 food to 12");
    assert_eq!(Outcome { red: score(12), black: score(12) }.to_string(), "a draw, 12 food each");
}

#[test]
fn a_world_goes_to_text_and_back() {
    assert_eq!(World::built_in().to_string().parse::<World>().unwrap(), World::built_in());
    assert!("2\n1\n+ x".parse::<World>().unwrap_err().to_string().contains("`x` is not a cell"));
    assert!(serde_json::from_str::<World>(r#""2\n2\n+ -""#).unwrap_err().to_string().contains("height is 2"));
}

#[test]
fn data_goes_to_json_and_back() {
    fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
        assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&value).unwrap()).unwrap(), value);
    }
    let mut game = busy_game();
    let ledger = Ledger::record(&mut game, 200);
    check((
        game.world().clone(),
        game.world().tiles().to_vec(),
        game.ant(0),
        game.cell(game.ant(0).position),
    ));
    check((ledger.balance(), ledger.statement(Colour::Black)));
    let mut kinds = std::collections::HashSet::new();
    for event in events(true).events {
        kinds.insert(std::mem::discriminant(&event));
        match event {
            Event::Step(step) => check(step),
            Event::Move(walk) => check(walk),
            Event::Pickup(transfer) | Event::Drop(transfer) => check(transfer),
            Event::Death(death) => check(death),
            Event::RoundEnd(_) => {}
        }
    }
    assert_eq!(kinds.len(), 6);
}

#[test]
fn a_param_value_is_a_number_a_bool_or_its_text_in_json() {
    let values = ant_sim::label::parse_params("a=-3,b=true,c=[Marker(2), Food]").unwrap();
    let json = serde_json::json!({ "a": -3, "b": true, "c": "[Marker(2), Food]" });
    assert_eq!(serde_json::to_value(&values).unwrap(), json);
    assert_eq!(serde_json::from_value::<ant_core::ParamValues>(json).unwrap(), values);
}

#[test]
fn a_brain_keeps_its_program_through_serde() {
    let steps = |_: &std::path::Path| Ok(ant_core::Source::new("steps.ant", "fun paint(bit) { mark bit }"));
    let options = ant_core::Options {
        loader: Some(std::sync::Arc::new(steps)),
        params: [("bit".into(), 2)].into(),
        ..Default::default()
    };
    let text = r#"use "steps.ant"; param bit = 0 in 0..=5; param n = 1 in 1..=3; repeat n { paint(bit) }"#;
    let brain = ant_core::compile_with(ant_core::Source::new("main.ant", text), &options).unwrap().brain;
    let mut json = serde_json::to_value(&brain).unwrap();
    let read = |json: &serde_json::Value| serde_json::from_value::<ant_core::Brain>(json.clone());
    assert_eq!(
        read(&json).unwrap().with_params([("n", 2)]).unwrap(),
        ant_core::compile("mark 2; mark 2").unwrap()
    );

    json["program"]["files"].as_array_mut().unwrap().pop();
    assert!(read(&json).unwrap_err().to_string().contains("lacks one of its files"));
    json.as_object_mut().unwrap().remove("program");
    assert_eq!(read(&json).unwrap(), brain);
}
