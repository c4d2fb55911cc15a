//! The commands that play one match of many again.

use ant_sim::tournament::Encounter;
use ant_sim::{Colour, MATCH_ROUNDS};

use crate::wording::argument;

/// The settings that all the matches of a command share.
#[derive(Clone, Copy)]
pub struct Replayer {
    pub rounds: u32,
    /// The value of `--max-states`, if it was given.
    pub max_states: Option<u32>,
}

impl Replayer {
    /// Returns the command `antsc SUBCOMMAND` for a match between red and black.
    pub fn command(self, subcommand: &str, colonies: [&str; 2], world: &str, seed: u32) -> String {
        let [red, black] = colonies.map(argument);
        let mut command =
            format!("antsc {subcommand} {red} {black} --world {} --seed {seed}", argument(world));
        if self.rounds != MATCH_ROUNDS {
            command += &format!(" --rounds {}", self.rounds);
        }
        if let Some(limit) = self.max_states {
            command += &format!(" --max-states {limit}");
        }
        command
    }

    /// Returns the command that shows a match in which `colony` played `colour` against `opponent`.
    pub fn view(self, colony: &str, colour: Colour, opponent: &str, world: &str, seed: u32) -> String {
        let colonies = if colour == Colour::Red { [colony, opponent] } else { [opponent, colony] };
        self.command("view", colonies, world, seed)
    }

    /// Returns the command that shows one of a colony's matches.
    pub fn watch(self, colony: &str, played: &Encounter) -> String {
        self.view(colony, played.colour, &played.opponent, &played.world, played.seed)
    }
}
