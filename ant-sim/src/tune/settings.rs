//! The tuner's settings, and its reports of progress.

use ant_core::{Param, ParamValues};

use super::axis::Axis;
use crate::tournament::{Error, NamedWorld};
use crate::{DEFAULT_SEED, MATCH_ROUNDS, WorldKind};

/// The most `param`s that one search takes. The cost of its model grows with the cube of their number.
const MAX_PARAMS: usize = 200;

/// The most choices in no order that one search takes, over all its `param`s. Each is a feature of the model.
const MAX_CHOICES: usize = 1000;

/// Values of `param`s, by name. The tuner gives full names, such as `nav::odds`.
pub type Values = ParamValues;

/// Which share of the points to raise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// The mean over the opponents, who take turns.
    #[default]
    Mean,
    /// The share against the hardest opponent. Every opponent plays on every world.
    Worst,
}

/// The settings of [`tune`](super::tune): what to search, and with how many matches.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The `param`s to search, each by [either of its names](Param::find). Empty means every `bool`, and every
    /// other `param` that has a range or choices.
    pub only: Vec<String>,
    /// The figure that the search maximises.
    pub goal: Goal,
    /// About how many matches the search plays.
    pub budget: u32,
    /// The number of unseen worlds on which the result is then compared with the start. Each takes four
    /// matches or, for [`Goal::Worst`], four against each opponent.
    pub holdout: u32,
    /// The worlds to play on, with a new seed each time. Empty means a new generated world each time.
    pub named_worlds: Vec<NamedWorld>,
    /// The kinds of the generated worlds, which take turns. Empty means contest worlds.
    pub kinds: Vec<WorldKind>,
    /// The seed that decides the guesses, the worlds and the matches' own seeds.
    pub seed: u32,
    /// The length of a match.
    pub rounds: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Settings {
            only: vec![],
            goal: Goal::Mean,
            budget: 4000,
            holdout: 100,
            named_worlds: vec![],
            kinds: vec![],
            seed: DEFAULT_SEED,
            rounds: MATCH_ROUNDS,
        }
    }
}

impl Settings {
    /// Returns about how many matches are played in all, against this many opponents.
    pub fn matches(&self, opponents: usize) -> u64 {
        u64::from(self.budget) + 4 * u64::from(self.holdout) * self.opponents_in_a_trial(opponents) as u64
    }

    pub(super) fn opponents_in_a_trial(&self, opponents: usize) -> usize {
        match self.goal {
            Goal::Mean => 1,
            Goal::Worst => opponents,
        }
    }

    /// Returns those of a program's `params` that are searched. Messages call the program `file`.
    ///
    /// # Errors
    ///
    /// Fails if a name in `only` is not that of exactly one `param`, if that `param` has no range or choices, or if
    /// there is nothing to search or too much.
    #[doc(hidden)]
    pub fn searched(&self, params: &[Param], file: &str) -> Result<Vec<Param>, Error> {
        let only = self
            .only
            .iter()
            .map(|name| find_param(params, name.trim(), file))
            .collect::<Result<Vec<_>, _>>()?;
        let is_open =
            |param: &&&Param| param.range.is_none() && param.choices.is_empty() && Axis::of(param).is_none();
        if let Some(Param { name, value, .. }) = only.iter().find(is_open) {
            return Err(Error::Setup(format!(
                "`param {name}` has no range or choices to search; list its choices, as in `in [{value}, ...]`"
            )));
        }
        let chosen = params.iter().filter(|param| only.is_empty() || only.contains(param));
        let searched: Vec<_> = chosen.filter(|param| Axis::of(param).is_some()).cloned().collect();
        if searched.is_empty() {
            let examples = "`param odds = 4 in 2..=20` or `param side = Left in [Left, Right]`";
            return Err(Error::Setup(format!("{file} has no `param` to search, such as {examples}")));
        }
        let unordered = searched.iter().filter_map(Axis::of).filter(|axis| axis.positions.is_none());
        let choices: usize = unordered.map(|axis| axis.values.len()).sum();
        if searched.len() > MAX_PARAMS || choices > MAX_CHOICES {
            return Err(Error::Setup(format!(
                "one search takes at most {MAX_PARAMS} `param`s with {MAX_CHOICES} choices in all, but {file} has {} with \
                 {choices}; search only some of them",
                searched.len()
            )));
        }
        Ok(searched)
    }
}

fn find_param<'a>(params: &'a [Param], name: &str, file: &str) -> Result<&'a Param, Error> {
    match &Param::candidates(params, name)[..] {
        [param] => Ok(param),
        [] => Err(Error::Setup(format!("{file} has no `param` named `{name}`"))),
        several => {
            let names: Vec<_> = several.iter().map(|param| &*param.name).collect();
            let choice = names.join("` or `");
            Err(Error::Setup(format!("{file} has several `param`s named `{name}`; write `{choice}`")))
        }
    }
}

/// A report of progress from [`tune`](super::tune).
#[derive(Clone, Debug)]
pub enum Progress {
    /// A match has ended.
    Match,
    /// A generation of the search has ended.
    Generation {
        /// The generation's number, from 1.
        number: u64,
        /// How many generations there will be.
        of: u64,
        /// The best guess so far.
        best: Values,
    },
}
