use std::ops::ControlFlow;

use ant_core::StateId;
use ant_sim::{Death, Drawing, Game, Observer, Profile, Replay, Step};

use crate::{arena, wanderer, world};

const ROUNDS: u32 = 2503;

fn start() -> Game {
    Game::new(&arena(), &wanderer(), &wanderer(), 3)
}

#[derive(Default)]
struct Log {
    steps: Vec<(Step, Option<StateId>)>,
    deaths: Vec<Death>,
}

impl Observer for Log {
    fn stepped(&mut self, step: Step) {
        let previous = self.steps.iter().rfind(|(it, _)| it.ant == step.ant).map(|(it, _)| it.state);
        self.steps.push((step, previous));
    }

    fn died(&mut self, death: Death) {
        self.deaths.push(death);
    }
}

fn whole_log() -> Log {
    let mut log = Log::default();
    start().run_observed(ROUNDS, &mut log);
    log
}

#[test]
fn a_seek_to_any_round_equals_playing_that_far() {
    let replay = Replay::record(start(), ROUNDS);
    let mut game = start();
    for round in 0..=ROUNDS {
        let found = replay.seek(round);
        assert_eq!(found.round(), round);
        assert_eq!(Drawing::new(&found).to_string(), Drawing::new(&game).to_string());
        game.step();
    }
    assert_eq!(replay.seek(u32::MAX).round(), ROUNDS);
}

#[test]
fn scores_and_deaths_are_those_of_the_match() {
    let replay = Replay::record(start(), ROUNDS);
    assert!(!replay.deaths().is_empty());
    assert_eq!(replay.deaths(), whole_log().deaths);
    assert_eq!(replay.scores().last().unwrap().0, ROUNDS);
    for &(round, outcome) in replay.scores() {
        assert_eq!(replay.seek(round).outcome(), outcome);
    }
}

#[test]
fn a_match_of_no_rounds_has_one_moment() {
    let replay = Replay::record(start(), 0);
    assert_eq!((replay.scores().len(), replay.seek(5).round()), (1, 0));
    assert_eq!(replay.find(0, 5, |_, _| true), None);
}

#[test]
fn find_agrees_with_a_log_of_the_whole_match() {
    let replay = Replay::record(start(), ROUNDS);
    let wanted = |step: Step, previous| step.ant.is_multiple_of(3) && step.state == 1 && previous == Some(0);
    let log = whole_log();
    let hits = log.steps.iter().filter(|(step, previous)| wanted(*step, *previous));
    let hits: Vec<_> = hits.map(|&(step, _)| (step.round - 1, step)).collect();
    assert!(hits.len() > 50);
    for from in 0..=ROUNDS {
        let next = hits.iter().find(|(round, _)| *round > from).copied();
        assert_eq!(replay.find(from, u32::MAX, wanted), next);
        assert_eq!(replay.find(from, from + 4, wanted), next.filter(|(round, _)| *round <= from + 4));
        let last = hits.iter().rfind(|(round, _)| *round < from);
        let first_of_last = last.and_then(|last| hits.iter().find(|(round, _)| *round == last.0));
        assert_eq!(replay.find(from, 0, wanted), first_of_last.copied());
    }
}

#[test]
fn the_last_step_of_every_ant_is_the_one_in_the_log() {
    let replay = Replay::record(start(), ROUNDS);
    let log = whole_log();
    let profile = Profile::record(&arena(), &wanderer(), &wanderer(), 3, ROUNDS);
    for ant in 0..start().ants().len() {
        let last = log.steps.iter().map(|(step, _)| *step).rfind(|step| step.ant == ant);
        assert_eq!(replay.last_step(ant, u32::MAX), last);
        assert_eq!(profile.last_state(ant), last.map(|step| step.state));
    }
}

#[test]
fn seeks_between_distant_checkpoints_agree_in_any_order() {
    let start = Game::new(&world(&["+..", "..-"]), &wanderer(), &wanderer(), 3);
    let replay = Replay::record(start.clone(), 900_000);
    for round in [3_700, 3_701, 2_100, 4_400, 1_001, 8_999, 7_000, 3_999, 3_000, 12_345, 3_700] {
        let mut game = start.clone();
        game.run(round);
        let found = replay.seek(round);
        assert_eq!(
            (found.round(), Drawing::new(&found).to_string()),
            (round, Drawing::new(&game).to_string())
        );
    }
}

#[test]
fn recording_shows_an_observer_everything_and_can_be_given_up() {
    let mut log = Log::default();
    let recorded = Replay::record_observed(start(), ROUNDS, &mut log, |_| ControlFlow::<()>::Continue(()));
    assert!(recorded.is_continue());
    assert_eq!(log.steps, whole_log().steps);
    let given_up = Replay::record_observed(start(), u32::MAX, &mut (), ControlFlow::Break);
    assert_eq!(given_up.break_value(), Some(10_000));
}
