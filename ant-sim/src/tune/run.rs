//! Runs the search, and then checks its result on worlds that it has not seen.

use ant_core::{Brain, Options, Param, Source, compile_with};
use rayon::prelude::*;

use super::axis::Axis;
use super::effects::effects;
use super::evaluator::MatchEvaluator;
use super::search::{Evaluator, Search};
use super::settings::{Goal, Progress, Settings};
use super::tuned::{BeforeAndAfter, Tuned, Verdict};
use crate::tournament::{Entrant, Error, entrants};
use crate::trials::MatchPair;

/// Searches for the best values of a program's `param`s, on rayon's current pool. The search starts from the
/// values in `options`, and otherwise from the program's own.
///
/// The result depends on the arguments alone, and not on the number of threads. Each used file is read once.
/// The [module's documentation](super) has an example.
///
/// # Errors
///
/// Fails if the program does not compile with its starting values, if it has no `param` to search, or if a
/// name in [`Settings::only`] is not that of exactly one `param` that can be searched. More than 200 `param`s, or
/// 1,000 choices that are not numbers, are refused.
/// It also fails if the field is empty, if
/// [`Settings::holdout`] is 0, if a world lacks a hill, or if a world's file has changed or cannot be read.
pub fn tune(
    source: &Source,
    options: &Options,
    field: &[impl Clone + Into<Entrant>],
    settings: &Settings,
    progress: impl Fn(Progress) + Sync,
) -> Result<Tuned, Error> {
    let field = &entrants(field).iter().map(|opponent| opponent.brain().clone()).collect::<Vec<_>>();
    if field.is_empty() {
        return Err(Error::Setup("tuning needs at least one opponent".into()));
    }
    if settings.holdout == 0 {
        return Err(Error::Setup("the holdout must have at least one world".into()));
    }
    settings.named_worlds.iter().try_for_each(|named_world| named_world.check_hills())?;
    let original = compile_with(source.clone(), options)?;
    let params = settings.searched(&original.params, source.name())?;
    let axes: Vec<_> = params.iter().filter_map(Axis::of).collect();
    let given = Param::as_read(&original.params, options.params.clone());
    let options = &Options {
        params: Param::qualify_names(&original.params, given),
        loader: Some(original.source_map.sources().snapshot()),
        ..options.clone()
    };
    let evaluator = MatchEvaluator { source, options, axes: &axes, field, settings, progress: &progress };

    let matches_in_a_trial = 2 * evaluator.columns() as u64;
    let mut search = Search::new(&evaluator, &axes, settings.seed);
    let best = search.run(u64::from(settings.budget) / matches_in_a_trial, |number, of, best| {
        progress(Progress::Generation { number, of, best: evaluator.named(best) });
    })?;
    let tuned = evaluator.build(&best).expect("the best values have compiled before");

    let unseen =
        (0..settings.holdout).into_par_iter().map(|number| evaluator.unseen(number, &original.brain, &tuned));
    let unseen = unseen.collect::<Result<Vec<_>, _>>()?;
    let result = Tuned {
        values: evaluator.named(&best),
        found: evaluator.named(&best),
        start: evaluator.named(&axes.iter().map(|axis| axis.start).collect::<Vec<_>>()),
        matches: matches_in_a_trial * search.spent,
        skipped: search.skipped,
        effects: effects(&search, &best),
        share: BeforeAndAfter::of_share(&unseen),
        by_kind: BeforeAndAfter::of_share_by_kind(&unseen),
        worst_share: (settings.goal == Goal::Worst).then(|| BeforeAndAfter::of_worst_share(&unseen)),
        lead: BeforeAndAfter::of(&unseen, MatchPair::lead),
        food: BeforeAndAfter::of(&unseen, MatchPair::food),
    };
    match result.verdict() {
        Verdict::Worse => Ok(Tuned { values: result.start.clone(), ..result }),
        _ => Ok(result),
    }
}

/// Runs [`tune`] on a brain that remembers its program, such as a macro's constant. It reads no file.
///
/// The search starts from the brain's own values. [`Brain::with_params`] takes the values that it finds.
///
/// # Errors
///
/// Fails if the brain is a table with no program, and otherwise for the same reasons as [`tune`].
pub fn tune_brain(
    brain: &Brain,
    field: &[impl Clone + Into<Entrant>],
    settings: &Settings,
    progress: impl Fn(Progress) + Sync,
) -> Result<Tuned, Error> {
    let program = brain.program().ok_or_else(|| Error::Setup("a table has no `param` to search".into()))?;
    tune(&program.source(), &program.options(), field, settings, progress)
}
