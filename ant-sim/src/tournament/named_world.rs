//! Worlds by name, loaded only while they are played on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ant_core::Source;

use super::error::Error;
use super::fingerprint::Fingerprint;
use crate::{Colour, Tile, World, WorldKind, label};

/// The most worlds that [`NamedWorld::series`] gives for one seed.
pub const MAX_GENERATED_WORLDS: u32 = 1_000_000;

/// A world with a name, which a results file records.
///
/// ```
/// use ant_sim::World;
/// use ant_sim::tournament::NamedWorld;
///
/// let world = NamedWorld::open("generated:7")?;
/// assert_eq!(*world.world()?, World::generate(7));
/// # Ok::<(), ant_sim::tournament::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NamedWorld {
    name: String,
    pub(super) fingerprint: Fingerprint,
    colour_without_hill: Option<Colour>,
    source: WorldSource,
}

#[derive(Clone, Debug)]
enum WorldSource {
    Generated(WorldKind, u64),
    File(PathBuf),
    InMemory(Arc<World>),
}

impl NamedWorld {
    /// Gives a name to a world that is in memory.
    pub fn new(name: impl Into<String>, world: World) -> Self {
        NamedWorld {
            name: name.into(),
            fingerprint: Fingerprint::of_world(&world),
            colour_without_hill: Colour::ALL
                .into_iter()
                .find(|&colour| !world.tiles().contains(&Tile::Hill(colour))),
            source: WorldSource::InMemory(world.into()),
        }
    }

    /// Creates the world of [`World::generate`], named `generated:SEED`.
    pub fn generated(seed: u64) -> Self {
        NamedWorld::of_kind(WorldKind::Contest, seed)
    }

    /// Creates the world of [`WorldKind::generate`], with [its name](WorldKind::world_name).
    pub fn of_kind(kind: WorldKind, seed: u64) -> Self {
        let name = kind.world_name(seed);
        // The name can be hashed in place of the content, since a seed always gives the same world.
        NamedWorld {
            fingerprint: Fingerprint::of_lines([&name]),
            name,
            colour_without_hill: None,
            source: WorldSource::Generated(kind, seed),
        }
    }

    /// Returns the first `count` contest worlds of a seed, up to [`MAX_GENERATED_WORLDS`]. No two seeds
    /// share a world.
    pub fn series(seed: u32, count: u32) -> impl Iterator<Item = NamedWorld> {
        NamedWorld::series_of(&[WorldKind::Contest], seed, count)
    }

    /// Returns a [series](Self::series) of `count` worlds in which `kinds` take turns.
    ///
    /// ```
    /// use ant_sim::WorldKind::{Contest, Varied};
    /// use ant_sim::tournament::NamedWorld;
    ///
    /// let worlds: Vec<_> = NamedWorld::series_of(&[Contest, Varied], 1, 3).collect();
    /// let names: Vec<_> = worlds.iter().map(NamedWorld::name).collect();
    /// assert_eq!(names, ["generated:1000000", "varied:1000000", "generated:1000001"]);
    /// assert_eq!(worlds[1].kind(), Some(Varied));
    /// ```
    pub fn series_of(kinds: &[WorldKind], seed: u32, count: u32) -> impl Iterator<Item = NamedWorld> {
        let first_seed = u64::from(seed) * u64::from(MAX_GENERATED_WORLDS);
        (0..count.min(MAX_GENERATED_WORLDS))
            .map(move |index| NamedWorld::nth(kinds, first_seed, index.into()))
    }

    /// Returns world number `index` of a sequence in which `kinds` take turns, or contest worlds if there are none. The
    /// seeds of each kind count up from `first_seed`, so a kind's worlds do not depend on the other kinds.
    pub fn nth(kinds: &[WorldKind], first_seed: u64, index: u64) -> Self {
        let (kind, number) = WorldKind::in_turn(kinds, index);
        NamedWorld::of_kind(kind, first_seed.wrapping_add(number))
    }

    /// Opens a world by its name, which is a path or [that of a generated world](WorldKind::world_name). A file is
    /// checked now, and read again when it is needed.
    ///
    /// # Errors
    ///
    /// Fails if the file cannot be read, or is not a valid world.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name.as_ref();
        if let Some((kind, seed)) = path.to_str().and_then(WorldKind::parse_world_name) {
            return Ok(NamedWorld::of_kind(kind, seed));
        }
        let in_memory = NamedWorld::new(label::name_of(path), read(path)?);
        // A pipe can be read only once.
        Ok(if path.is_file() {
            NamedWorld { source: WorldSource::File(path.to_owned()), ..in_memory }
        } else {
            in_memory
        })
    }

    /// Returns the world's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the kind of a generated world, and `None` for any other.
    pub fn kind(&self) -> Option<WorldKind> {
        match self.source {
            WorldSource::Generated(kind, _) => Some(kind),
            _ => None,
        }
    }

    /// Checks that both colours have a hill. Tournaments, comparisons and tuning all check this first.
    ///
    /// # Errors
    ///
    /// Returns [`Error::NoHill`] if a colour has none. That colour would have no ants, so no match here could
    /// compare two brains.
    ///
    /// ```
    /// use ant_sim::tournament::{Conditions, Entrant, Error, Tournament, NamedWorld};
    ///
    /// let idler = ant_core::compile("loop { wait }")?;
    /// let entrants = vec![Entrant::new("a", idler.clone()), Entrant::new("b", idler)];
    /// let lonely = NamedWorld::new("lonely", "2\n1\n+1".parse()?);
    /// let refused = Tournament::round_robin(entrants, Conditions::on([lonely]));
    /// assert!(matches!(refused, Err(Error::NoHill { .. })));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_hills(&self) -> Result<(), Error> {
        match self.colour_without_hill {
            Some(colour) => Err(Error::NoHill { world: self.name.clone(), colour }),
            None => Ok(()),
        }
    }

    /// Returns the world, reading or generating it if necessary.
    ///
    /// # Errors
    ///
    /// Fails if the world's file has changed since [`NamedWorld::open`], or can no longer be read.
    pub fn world(&self) -> Result<Arc<World>, Error> {
        match &self.source {
            WorldSource::Generated(kind, seed) => Ok(kind.generate(*seed).into()),
            WorldSource::InMemory(world) => Ok(world.clone()),
            WorldSource::File(path) => match read(path)? {
                world if Fingerprint::of_world(&world) == self.fingerprint => Ok(world.into()),
                _ => Err(Error::Setup(format!("{} changed while it was being played on", self.name))),
            },
        }
    }
}

fn read(path: &Path) -> Result<World, Error> {
    Ok(World::parse(&Source::read(path).map_err(Error::file(path))?)?)
}
