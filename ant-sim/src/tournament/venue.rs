//! Worlds by name, loaded only while they are played on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ant_core::Source;

use super::error::Error;
use super::fingerprint::Fingerprint;
use crate::{Colour, Tile, World, label};

/// The most worlds that [`Venue::series`] gives for one seed.
pub const MAX_GENERATED_WORLDS: u32 = 1_000_000;

const GENERATED: &str = "generated:";

/// A world with a name, which a results file records.
#[derive(Clone, Debug)]
pub struct Venue {
    name: String,
    pub(super) fingerprint: Fingerprint,
    colour_without_hill: Option<Colour>,
    kind: Kind,
}

#[derive(Clone, Debug)]
enum Kind {
    Generated(u64),
    File(PathBuf),
    Held(Arc<World>),
}

impl Venue {
    /// A world that is in memory.
    pub fn new(name: impl Into<String>, world: World) -> Self {
        Venue {
            name: name.into(),
            fingerprint: Fingerprint::of_world(&world),
            colour_without_hill: Colour::ALL
                .into_iter()
                .find(|&colour| !world.tiles().contains(&Tile::Hill(colour))),
            kind: Kind::Held(world.into()),
        }
    }

    /// The world of [`World::generate`], named `generated:SEED`.
    pub fn generated(seed: u64) -> Self {
        let name = format!("{GENERATED}{seed}");
        // The name is as good as the content, since a seed always gives the same world.
        Venue {
            fingerprint: Fingerprint::of_lines([&name]),
            name,
            colour_without_hill: None,
            kind: Kind::Generated(seed),
        }
    }

    /// The first `count` generated worlds of a seed, up to [`MAX_GENERATED_WORLDS`]. No two seeds share one.
    pub fn series(seed: u32, count: u32) -> impl Iterator<Item = Venue> {
        let first = u64::from(seed) * u64::from(MAX_GENERATED_WORLDS);
        (0..count.min(MAX_GENERATED_WORLDS)).map(move |index| Venue::generated(first + u64::from(index)))
    }

    /// The world of a name: `generated:SEED`, or a file, which is checked now and read again when needed.
    pub fn open(name: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name.as_ref();
        if let Some(seed) = path.to_str().and_then(|it| it.strip_prefix(GENERATED)?.parse().ok()) {
            return Ok(Venue::generated(seed));
        }
        let held = Venue::new(label::name_of(path), read(path)?);
        // A pipe can be read only once.
        Ok(if path.is_file() { Venue { kind: Kind::File(path.to_owned()), ..held } } else { held })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Fails if a colour has no hill. That colour would have no ants, so no match here could compare two brains.
    /// Tournaments, comparisons and tuning all check this first.
    ///
    /// ```
    /// use ant_sim::tournament::{Conditions, Entrant, Error, Tournament, Venue};
    ///
    /// let idler = ant_core::compile("loop { wait }")?;
    /// let entrants = vec![Entrant::new("a", idler.clone()), Entrant::new("b", idler)];
    /// let lonely = Venue::new("lonely", "2\n1\n+1".parse()?);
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

    /// The world. It is an error if its file has changed since [`Venue::open`].
    pub fn world(&self) -> Result<Arc<World>, Error> {
        match &self.kind {
            Kind::Generated(seed) => Ok(World::generate(*seed).into()),
            Kind::Held(world) => Ok(world.clone()),
            Kind::File(path) => match read(path)? {
                world if Fingerprint::of_world(&world) == self.fingerprint => Ok(world.into()),
                _ => Err(Error::Setup(format!("{} changed while it was being played on", self.name))),
            },
        }
    }
}

fn read(path: &Path) -> Result<World, Error> {
    Ok(World::parse(&Source::read(path).map_err(Error::file(path))?)?)
}
