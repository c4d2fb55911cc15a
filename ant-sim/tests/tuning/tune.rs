use std::fs;
use std::sync::atomic::{AtomicU64, Ordering};

use ant_core::{Brain, Options, Source, compile};
use ant_sim::tune::{Goal, Progress, Settings, Tuned, Verdict, tune, tune_brain};
use tempfile::TempDir;

use crate::{MEADOW, WALKER, named_world, walker};

#[test]
fn used_files_are_read_once_however_they_are_named() {
    let folder = TempDir::new().unwrap();
    let main = folder.path().join("colony/./main.ant");
    let library = folder.path().join("lib.ant");
    fs::create_dir(folder.path().join("colony")).unwrap();
    fs::write(&main, "use \"../lib.ant\";").unwrap();
    let settings = Settings {
        named_worlds: vec![named_world(MEADOW)],
        rounds: 300,
        budget: 300,
        holdout: 2,
        ..Settings::default()
    };
    let tuned_while = |meanwhile: &(dyn Fn() + Sync)| {
        fs::write(&library, WALKER).unwrap();
        tune(&Source::read(&main).unwrap(), &Options::default(), &[walker(3)], &settings, |_| meanwhile())
            .unwrap()
    };
    assert_eq!(tuned_while(&|| fs::write(&library, "half an edi").unwrap()), tuned_while(&|| ()));
}

/// Each ant has a pile of its own, so `fetch` brings home just what it is asked to, and cannot be hindered.
const LANES: &str = "5\n5
# # # # #
 # + 9 # #
# # # # #
 # - 9 # #
# # # # #";

const FETCH: &str = "use std::compass;
fun fetch(count) { repeat count { move; pickup; about(); move; drop; about() } }";

/// Returns a program that fetches `often` pieces of food, but one time in `odds` fetches `seldom` pieces.
fn fetcher(often: u32, odds: u32, seldom: u32) -> String {
    format!("if flip {odds} {{ fetch({seldom}) }} else {{ fetch({often}) }}")
}

fn tuned_between(first: &str, second: &str, field: &[u32], goal: Goal) -> Tuned {
    let text = format!(
        "{FETCH} param second = 0 in 0..=1; if second == 0 {{ {first} }} else {{ {second} }} loop {{ }}"
    );
    let rival = |count| compile(&format!("{FETCH} fetch({count}); loop {{ }}")).unwrap();
    let field: Vec<Brain> = field.iter().map(rival).collect();
    let settings =
        Settings { goal, named_worlds: vec![named_world(LANES)], rounds: 400, ..Settings::default() };
    let played = AtomicU64::new(0);
    let count =
        |progress| _ = played.fetch_add(matches!(progress, Progress::Match).into(), Ordering::Relaxed);
    let tuned =
        tune(&Source::new("choice.ant", &text), &Options::default(), &field, &settings, count).unwrap();
    assert!(tuned.matches <= 4000);
    assert_eq!(played.into_inner() - tuned.matches, settings.matches(field.len()) - 4000);
    tuned
}

#[test]
fn share_is_never_traded_for_lead() {
    // The first program wins by 8 three times in four, and the second always wins by 1.
    let routs = fetcher(9, 4, 0);
    let steady = "fetch(2)";
    assert_eq!(tuned_between(steady, &routs, &[1], Goal::Mean).verdict(), Verdict::Unchanged);
    let tuned = tuned_between(&routs, steady, &[1], Goal::Mean);
    assert_eq!(
        (tuned.values["second"].as_int(), tuned.verdict(), tuned.share.after),
        (Some(1), Verdict::Better, 1.0)
    );
    assert!(tuned.lead.gain.interval.unwrap()[1] < 0.0);
}

#[test]
fn the_lead_decides_when_every_match_is_won_or_lost() {
    for rival in [0, 9] {
        let tuned = tuned_between("fetch(2)", "fetch(5)", &[rival], Goal::Mean);
        assert_eq!((tuned.values["second"].as_int(), tuned.verdict()), (Some(1), Verdict::LargerLead));
    }
}

#[test]
fn the_worst_opponent_can_decide_instead_of_the_mean() {
    // The specialist takes every point from three opponents and none from the fourth. The gambler takes half
    // from each.
    let specialist = "fetch(4)";
    let gambler = fetcher(9, 2, 0);
    let field = [1, 2, 6, 3];
    let mean = tuned_between(specialist, &gambler, &field, Goal::Mean);
    assert_eq!((mean.values["second"].as_int(), mean.share.after, mean.worst_share), (Some(0), 0.75, None));

    let worst = tuned_between(specialist, &gambler, &field, Goal::Worst);
    assert_eq!((worst.values["second"].as_int(), worst.verdict()), (Some(1), Verdict::Better));
    let (share, [low, high]) =
        (worst.worst_share.unwrap(), worst.worst_share.unwrap().gain.interval.unwrap());
    assert!(share.before == 0.0 && 0.2 < low && low < 0.5 && 0.5 < high && high < 0.8, "{share:?}");
    assert!(worst.share.gain.mean < 0.0);
}

#[test]
fn values_that_measured_worse_give_way_to_the_start() {
    // Either choice wins half its matches, so luck alone decides both the search and the measurement.
    let first = fetcher(9, 2, 0);
    let second = fetcher(0, 2, 9);
    let text =
        format!("{FETCH} param second = false; if second {{ {second} }} else {{ {first} }} loop {{ }}");
    let colony = compile(&text).unwrap();
    let field = [1, 2].map(|count| compile(&format!("{FETCH} fetch({count}); loop {{ }}")).unwrap());
    for goal in [Goal::Mean, Goal::Worst] {
        let mut falls = 0;
        for seed in 1..=30 {
            let named_worlds = vec![named_world(LANES)];
            let settings = Settings {
                goal,
                named_worlds,
                seed,
                rounds: 500,
                budget: 20,
                holdout: 4,
                ..Settings::default()
            };
            let tuned = tune_brain(&colony, &field, &settings, |_| {}).unwrap();
            let share = tuned.worst_share.unwrap_or(tuned.share);
            if share.after < share.before {
                assert_eq!((tuned.verdict(), &tuned.values), (Verdict::Worse, &tuned.start));
                falls += 1;
            } else if share.after > share.before {
                assert_eq!(tuned.values, tuned.found);
            }
        }
        assert!(falls > 0, "no seed was unlucky for {goal:?}");
    }
}
