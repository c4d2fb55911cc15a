//! Searches for a good way to wander. The colony follows a plan, and Rust builds the plans as ordinary values.

use ant_lang::sim::{DEFAULT_SEED, MATCH_ROUNDS, World, play};
use ant_lang::{Builtin, Report, Side, ant_program};

use forager::{LONGEST_WALK, Params, Step};

ant_program! {
    forager {
        const LONGEST_WALK = 8;

        /// One part of a plan.
        enum Step { Walk(1..=LONGEST_WALK), Veer(Side), VeerAtRandom }

        /// What an ant does, over and over, while it looks for food or for its hill.
        param plan: [Step] = [VeerAtRandom, Walk(1)];

        fun veer_at_random() { if flip 2 { turn Left } else { turn Right } }

        // The compiler follows this loop, so the table has only the instructions of the plan's steps.
        fun seek(goal) {
            loop {
                for step in plan {
                    match step {
                        Walk(cells) => {
                            repeat cells {
                                if [goal] { return }
                                move else { veer_at_random() }
                            }
                        }
                        Veer(side) => turn side,
                        VeerAtRandom => veer_at_random(),
                    }
                }
            }
        }

        loop { seek(not sense Here Home and pickup); seek(sense Here Home); drop }
    }
}

/// The most steps that the search adds to the default plan.
const MAX_ADDED_STEPS: usize = 4;

/// Returns each plan that is `plan` with one more step.
fn extensions(plan: &[Step]) -> impl Iterator<Item = Vec<Step>> {
    let walks = [1, LONGEST_WALK / 2, LONGEST_WALK].map(Step::Walk);
    let steps = walks.into_iter().chain(Side::ALL.map(Step::Veer)).chain([Step::VeerAtRandom]);
    steps.map(move |step| [plan, &[step]].concat())
}

/// Returns the food that a colony with this plan collects in a match.
fn food(plan: &[Step], world: &World) -> Result<u32, Report> {
    let brain = Params { plan: plan.to_vec() }.compile()?;
    Ok(play(world, &brain, &Builtin::Idle.brain(), DEFAULT_SEED, MATCH_ROUNDS).red.food)
}

fn main() -> Result<(), Report> {
    let world = World::built_in();
    let mut best_plan = Params::default().plan;
    let mut most_food = food(&best_plan, &world)?;
    println!("{most_food:4} food with {best_plan:?}");
    for _ in 0..MAX_ADDED_STEPS {
        let start = best_plan.clone();
        for plan in extensions(&start) {
            let collected = food(&plan, &world)?;
            if collected > most_food {
                println!("{collected:4} food with {plan:?}");
                best_plan = plan;
                most_food = collected;
            }
        }
        if best_plan == start {
            break;
        }
    }
    Ok(())
}
