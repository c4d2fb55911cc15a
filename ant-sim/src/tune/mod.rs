//! Searches a program's `param`s for the values that play best against a field.
//!
//! ```
//! use ant_core::{Options, Source, compile};
//! use ant_sim::tune::{Settings, tune};
//!
//! let text = "param odds = 2 in 2..=30; loop { if flip odds { turn Left }; move; pickup }";
//! let field = [compile("loop { wait }")?];
//! let settings = Settings { budget: 40, holdout: 4, rounds: 200, ..Settings::default() };
//! let tuned = tune(&Source::new("walker.ant", text), &Options::default(), &field, &settings, |_| {})?;
//! assert!((2..=30).contains(&tuned.values["odds"]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod belief;
mod score;
mod search;
mod settings;
mod trials;
mod tuned;

use ant_core::{Brain, Options, Param, Source, compile_with};
use rayon::prelude::*;

use self::search::{Arena, Search};
pub use self::settings::{Goal, Progress, Settings, Values};
use self::trials::Trials;
pub use self::tuned::{BeforeAndAfter, Tuned, Verdict};
use crate::compare::duel::Duel;
use crate::tournament::{Entrant, Error, entrants};

/// Searches from the values in `options` and the program's own, on rayon's current pool.
///
/// The result depends on the arguments alone, and not on the number of threads. Each used file is read once.
pub fn tune(
    source: &Source,
    options: &Options,
    field: &[impl Clone + Into<Entrant>],
    settings: &Settings,
    progress: impl Fn(Progress) + Sync,
) -> Result<Tuned, Error> {
    let field = &entrants(field).iter().map(|opponent| opponent.brain().clone()).collect::<Vec<_>>();
    if field.is_empty() || settings.holdout == 0 {
        return Err(Error::Setup("tuning needs at least one opponent and one unseen world".into()));
    }
    settings.venues.iter().try_for_each(|venue| venue.check_hills())?;
    let original = compile_with(source.clone(), options)?;
    let params = settings.searched(&original.params, source.name())?;
    let options = &Options {
        params: Param::by_full_name(&original.params, options.params.clone()),
        loader: Some(original.source_map.sources().snapshot()),
        ..options.clone()
    };
    let trials = Trials { source, options, params: &params, field, settings, progress: &progress };

    let matches_in_a_trial = 2 * settings.opponents_in_a_trial(field.len()) as u64;
    let mut search = Search::new(&trials, &params, settings.seed);
    let best = search.run(u64::from(settings.budget) / matches_in_a_trial, |number, of, best| {
        progress(Progress::Generation { number, of, best: trials.named(best) });
    })?;
    let tuned = trials.build(&best).expect("the best values have compiled before");

    let unseen =
        (0..settings.holdout).into_par_iter().map(|number| trials.unseen(number, &original.brain, &tuned));
    let unseen = unseen.collect::<Result<Vec<_>, _>>()?;
    let result = Tuned {
        values: trials.named(&best),
        found: trials.named(&best),
        start: trials.named(&params.iter().map(|param| param.value).collect::<Vec<_>>()),
        matches: matches_in_a_trial * search.spent,
        skipped: search.skipped,
        share: BeforeAndAfter::of(&unseen, Duel::share),
        worst_share: (settings.goal == Goal::Worst).then(|| BeforeAndAfter::of_worst_share(&unseen)),
        lead: BeforeAndAfter::of(&unseen, Duel::lead),
        food: BeforeAndAfter::of(&unseen, Duel::food),
    };
    match result.verdict() {
        Verdict::Worse => Ok(Tuned { values: result.start.clone(), ..result }),
        _ => Ok(result),
    }
}

/// Runs [`tune`] on a brain that remembers its program, such as a macro's constant. It reads no file.
///
/// The search starts from the brain's own values. [`Brain::with_params`] takes the ones that it finds.
pub fn tune_brain(
    brain: &Brain,
    field: &[impl Clone + Into<Entrant>],
    settings: &Settings,
    progress: impl Fn(Progress) + Sync,
) -> Result<Tuned, Error> {
    let program = brain.program().ok_or_else(|| Error::Setup("a table has no `param` to search".into()))?;
    tune(&program.source(), &program.options(), field, settings, progress)
}
