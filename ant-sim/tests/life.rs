//! Tests what a life says about each instruction, and that folding loses no instruction.

use ant_core::{Loaded, Options, Source, load};
use ant_sim::life::{Action, Entry, LONGEST_REPEAT, Life};
use ant_sim::{Game, Position, World};

fn colony(text: &str) -> Loaded {
    load(Source::new("test.ant", text), &Options::default()).unwrap()
}

fn actions(life: impl Iterator<Item = Entry>) -> Vec<Action> {
    life.filter_map(|entry| if let Entry::Action(action) = entry { Some(action) } else { None }).collect()
}

/// Returns the folded life of an ant that is alone on one cell.
fn alone(program: &str, rounds: u32) -> Vec<Entry> {
    let colony = colony(program);
    let world = "1\n1\n+".parse().unwrap();
    Life::new(&world, &colony, &colony, 1, 0, 1..=rounds).unwrap().folded().collect()
}

/// Describes each entry in a few words.
fn outline(program: &str, rounds: u32) -> Vec<String> {
    let describe = |entry| match entry {
        Entry::Action(action) => {
            let changes = action.changes.iter().map(|change| format!(", {} = {}", change.name, change.value));
            action.instruction + &changes.collect::<String>()
        }
        Entry::Repeat(repeat) => format!("{} x {} to {}", repeat.instructions, repeat.times, repeat.to),
        Entry::End(end) => format!("end {}", end.round),
    };
    alone(program, rounds).into_iter().map(describe).collect()
}

#[test]
fn a_variable_is_shown_at_the_instruction_after_which_it_changes() {
    let program = "let n = 1; mark 0; mark n; n = n + 2; mark n";
    assert_eq!(outline(program, 3), ["mark 0", "mark 1, n = 3", "mark 3", "end 3"]);
}

#[test]
fn each_call_has_its_own_variables() {
    let program = "fun paint(bit) { mark bit }  wait; paint(1); paint(1)";
    assert_eq!(outline(program, 3), ["wait, bit = 1", "mark 1, bit = 1", "mark 1", "end 3"]);
}

#[test]
fn the_standard_library_is_shown_as_the_line_that_called_it() {
    let actions = actions(alone("use std::walk;\nwait;\n  spot(Food)  ", 3).into_iter());
    let source = actions[2].source.as_ref().unwrap();
    assert_eq!((&*source.file, source.line, &*source.text), ("test.ant", 3, "spot(Food)"));
    assert_eq!((&*actions[2].instruction, actions[2].success), ("sense LeftAhead Food", Some(false)));
    assert_eq!(actions[2].calls.last().unwrap(), "spot");
    assert!(actions.iter().all(|action| action.changes.is_empty()));
}

#[test]
fn a_long_line_is_quoted_from_the_instruction() {
    let program = format!("{}drop // {}", "mark 1; ".repeat(40), "é".repeat(200));
    let text = actions(alone(&program, 41).into_iter()).pop().unwrap().source.unwrap().text;
    assert!(text.starts_with("drop // é") && text.len() == 200, "{text}");
}

#[test]
fn the_outermost_cycle_is_folded_and_those_inside_it_too() {
    let program = "loop { for n in 0..10 { turn Left }; mark 0 }";
    assert_eq!(outline(program, 11_000)[1..], ["1 x 9 to 10", "mark 0", "11 x 999 to 11000", "end 11000"]);
}

#[test]
fn a_cycle_is_folded_up_to_the_stated_length() {
    let length = |waits: usize| alone(&format!("loop {{ wait {waits}; mark 0 }}"), 5_000).len();
    assert!(length(LONGEST_REPEAT - 1) < 10 && length(LONGEST_REPEAT) > 50);
}

#[test]
fn a_fold_gives_the_last_values_of_its_variables() {
    let entries = alone("let n = 0; while n < 9 { turn Left; n = n + 1 }; wait; mark n mod 6", 9);
    let Entry::Repeat(repeat) = &entries[1] else { panic!("{entries:?}") };
    assert_eq!((repeat.from, repeat.to, repeat.changes.len(), &*repeat.changes[0].value), (2, 9, 1, "9"));
}

#[test]
fn a_life_ends_with_a_death_even_one_before_its_first_round() {
    let red = colony("wait 5; move");
    let black = colony("Move 0 0");
    let world: World = "4\n3\n##++\n+.-+\n##++".parse().unwrap();
    for (first, count) in [(1, 5), (4, 2), (50, 0)] {
        let entries: Vec<Entry> = Life::new(&world, &red, &black, 1, 3, first..=100).unwrap().collect();
        let Entry::End(end) = &entries[count] else { panic!("{entries:?}") };
        assert_eq!((end.round, end.alive, end.pose.position), (6, false, Position::new(2, 1)));
        assert_eq!(entries.len(), count + 1);
    }
    assert_eq!(Life::new(&world, &red, &black, 1, 7, 1..=9).unwrap_err().count, 7);
}

#[test]
fn a_life_is_that_of_the_real_match_and_folding_loses_no_instruction() {
    let colony = colony(include_str!("../benches/forager.brain"));
    let world = World::built_in();
    let mut folds = 0;
    for (ant, first) in [(0, 0), (45, 1), (100, 777), (181, 1500)] {
        let life = || Life::new(&world, &colony, &colony, 7, ant, first..=3000).unwrap();
        let mut game = Game::new(&world, &colony.brain, &colony.brain, 7);
        let mut expected = vec![];
        for round in 1..=3000 {
            let before = game.ant(ant);
            if round >= first && before.alive && before.resting == 0 {
                expected.push((round, before.into(), before.state));
            }
            game.step();
        }
        let all = actions(life());
        assert_eq!(
            all.iter().map(|action| (action.round, action.pose, action.state)).collect::<Vec<_>>(),
            expected
        );

        let mut unfolded = Vec::new();
        for entry in life().folded() {
            match entry {
                Entry::Action(action) => unfolded.push((action.state, action.success)),
                Entry::Repeat(repeat) => {
                    assert_eq!(repeat.from, all[unfolded.len()].round);
                    for _ in 0..repeat.times {
                        unfolded.extend_from_within(unfolded.len() - repeat.instructions..);
                    }
                    assert_eq!(repeat.to, all[unfolded.len() - 1].round);
                    folds += 1;
                }
                Entry::End(end) => assert_eq!(end.pose, game.ant(ant).into()),
            }
        }
        assert_eq!(unfolded, all.iter().map(|action| (action.state, action.success)).collect::<Vec<_>>());
    }
    assert!(folds > 10, "{folds}");
}
