//! The arguments of every command that plays one match.

use std::path::PathBuf;
use std::sync::Arc;

use ant_sim::{DEFAULT_SEED, MATCH_ROUNDS, World};

use crate::brains::{BrainName, Colony, CompileArgs};
use crate::failure::Result;
use crate::world_kinds::KindArgs;
use crate::{diagnostics, worlds};

/// The two brains, the world, the seed and the length of a match.
#[derive(Clone, clap::Args)]
pub struct MatchArgs {
    /// The red colony: a program, a numbered table or a .brain
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub red: BrainName,

    /// The black colony [default: RED]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub black: Option<BrainName>,

    /// A world file, or a generated world such as generated:7 or varied:7 [default: a built-in world of the --kind]
    #[arg(long, value_name = "FILE")]
    pub world: Option<PathBuf>,

    #[command(flatten)]
    pub kind: KindArgs,

    /// The seed of the match's random numbers
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u32,

    /// The length of the match
    #[arg(long, value_name = "N", default_value_t = MATCH_ROUNDS)]
    pub rounds: u32,

    #[command(flatten)]
    pub compile: CompileArgs,
}

/// A match that is ready to play.
pub struct Match {
    pub red: Colony,
    pub black: Colony,
    pub world: Arc<World>,
    pub world_name: String,
    pub seed: u32,
    pub rounds: u32,
}

impl MatchArgs {
    /// Reads the brains and the world, and shows the brains' warnings.
    pub fn load(&self) -> Result<Match> {
        self.with_colonies(self.load_colonies()?)
    }

    /// Reads what [`load`](Self::load) does, and the source files that a table names in its comments.
    pub fn load_for_debugging(&self) -> Result<Match> {
        let mut colonies = self.load_colonies()?;
        for colony in &mut colonies {
            colony.loaded.read_table_sources();
        }
        self.with_colonies(colonies)
    }

    fn with_colonies(&self, [red, black]: [Colony; 2]) -> Result<Match> {
        diagnostics::show(&red.loaded.warnings);
        if black.name.path != red.name.path {
            diagnostics::show(&black.loaded.warnings);
        }
        let name = worlds::name_for_one_match(self.world.as_ref(), &self.kind)?;
        let named_world = name.as_deref().map(worlds::open_for_one_match);
        let (world, world_name) = match named_world.transpose()? {
            Some(named_world) => (named_world.world()?, named_world.name().to_owned()),
            None => (World::built_in().into(), "the built-in world".to_owned()),
        };
        Ok(Match { red, black, world, world_name, seed: self.seed, rounds: self.rounds })
    }

    /// Reads only the two brains, and shows none of their warnings.
    pub fn load_colonies(&self) -> Result<[Colony; 2]> {
        let mut names = vec![self.red.clone()];
        if let Some(black) = self.black.as_ref().filter(|black| **black != self.red) {
            names.push(black.clone());
        }
        let mut colonies = self.compile.load_each(&names)?.into_iter();
        let red = colonies.next().expect("red is always named")?;
        let black = colonies.next().unwrap_or_else(|| Ok(red.clone()))?;
        Ok([red, black])
    }
}
