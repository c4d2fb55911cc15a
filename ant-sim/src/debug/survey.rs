//! All the statistics of a match, in terms of its colonies' sources.

use std::ops::ControlFlow;

use super::listing::Listing;
use super::replay::Replay;
use crate::stats::{Heat, Ledger, Roles};
use crate::{Colour, Game, Observer};

/// The ledger, the heat maps and the roles of some rounds, gathered in one pass.
///
/// ```
/// use ant_core::{Options, Source, load};
/// use ant_sim::debug::{Listing, Survey};
/// use ant_sim::{Game, World};
///
/// let colony = load(Source::new("walker.ant", "loop { move }"), &Options::default())?;
/// let listing = Listing(&colony);
/// let mut game = Game::new(&World::built_in(), listing.brain(), listing.brain(), 1);
/// let survey = Survey::record(&mut game, [listing; 2], 100);
/// assert_eq!(survey.ledger.balance().round, 100);
/// # Ok::<(), ant_core::Report>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// Where the food went.
    pub ledger: Ledger,
    /// Where the ants walked, were blocked and died.
    pub heat: Heat,
    /// Red's roles and black's. A table without labels has none.
    pub roles: [Option<Roles>; 2],
}

impl Survey {
    /// Creates a survey for the rest of a game.
    ///
    /// # Panics
    ///
    /// Panics unless each program's colour plays the [`brain`](Listing::brain) of its listing.
    #[track_caller]
    pub fn new(game: &Game, listings: [Listing; 2]) -> Self {
        let roles = |colour| match listings[colour as usize].source_map() {
            Some(map) => Some(Roles::new(game, colour, map)),
            None => Roles::of_table(game, colour),
        };
        Survey { ledger: Ledger::new(game), heat: Heat::new(game), roles: Colour::ALL.map(roles) }
    }

    /// Plays `rounds` more rounds of a game, and returns their survey.
    ///
    /// # Panics
    ///
    /// Panics where [`new`](Self::new) does.
    #[track_caller]
    pub fn record(game: &mut Game, listings: [Listing; 2], rounds: u32) -> Self {
        let mut survey = Survey::new(game, listings);
        game.run_observed(rounds, &mut survey.observer());
        survey
    }

    /// Plays a game as far as round `last`, and returns both its survey and its replay. `progress` is called
    /// with the round every so often, and can end the recording by returning `Break`.
    ///
    /// # Panics
    ///
    /// Panics where [`new`](Self::new) does.
    #[track_caller]
    #[doc(hidden)]
    pub fn with_replay(
        game: Game,
        listings: [Listing; 2],
        last: u32,
        progress: &mut dyn FnMut(u32) -> ControlFlow<()>,
    ) -> ControlFlow<(), (Self, Replay)> {
        // Since nothing here is generic, the observers are compiled for speed even if the caller is not.
        let mut survey = Survey::new(&game, listings);
        let replay = Replay::record_observed(game, last, &mut survey.observer(), progress)?;
        ControlFlow::Continue((survey, replay))
    }

    /// Returns the observer that fills the survey. It must see every round that the game plays.
    pub fn observer(&mut self) -> impl Observer {
        (&mut self.ledger, &mut self.heat, &mut self.roles)
    }
}
