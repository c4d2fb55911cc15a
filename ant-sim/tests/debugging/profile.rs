use ant_sim::{Behaviour, Colour, IntoBrain, Profile, STUCK_ROUNDS, Usage};

use crate::{arena, wanderer, world};

fn alone(row: &str, table: &str, rounds: u32) -> Profile {
    let brain = table.into_brain();
    Profile::record(&world(&[row]), &brain, &brain, 1, rounds)
}

#[test]
fn a_move_is_charged_its_rest() {
    let profile = alone("+..", "Move 0 1\nMark 0 0", 34);
    let counts = |usage: &Usage| (usage.runs, usage.failures, usage.rounds);
    assert_eq!(profile.usage(Colour::Red).iter().map(counts).collect::<Vec<_>>(), [(4, 2, 32), (2, 0, 2)]);
    assert_eq!(alone("+..", "Move 0 0", 20).usage(Colour::Red)[0].rounds, 20);
}

#[test]
fn the_rounds_add_up_to_the_lives_of_the_ants() {
    let profile = Profile::record(&arena(), &wanderer(), &wanderer(), 3, 2500);
    assert!(!profile.deaths.is_empty());
    for colour in Colour::ALL {
        let dead = profile.deaths.iter().filter(|it| it.colour == colour).map(|it| u64::from(it.round));
        let lived = u64::from(profile.outcome[colour].alive) * 2500 + dead.sum::<u64>();
        assert_eq!(profile.usage(colour).iter().map(|it| it.rounds).sum::<u64>(), lived);
    }
}

#[test]
fn stuck_ants_are_told_apart() {
    let stuck = |row, table| {
        let profile = alone(row, table, STUCK_ROUNDS + 100);
        profile.stuck.first().map(|it| (it.behaviour, it.since, it.position.x))
    };
    let shuttle = "Move 0 1\nTurn Left 2\nTurn Left 3\nTurn Left 0";
    assert_eq!(stuck("+...", "Move 0 0"), Some((Behaviour::Blocked, 31, 3)));
    assert_eq!(stuck("+...", "Turn Left 0"), Some((Behaviour::Standing, 0, 0)));
    assert_eq!(stuck("+..", shuttle).map(|it| it.0), Some(Behaviour::Circling));
    assert_eq!(stuck("+...", shuttle), None);
    assert_eq!(alone("+", "Move 0 0", STUCK_ROUNDS - 1).stuck, []);
}
