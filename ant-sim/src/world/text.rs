//! A world as a string, for the standard traits and for serde.

use std::fmt;
use std::str::FromStr;

use ant_core::{Report, Source};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::map::World;
use super::write::WorldFormat;

/// Writes a world file in the contest's format.
impl fmt::Display for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.write(WorldFormat::Icfp))
    }
}

/// Reads a world file, as [`World::parse`] does.
///
/// ```
/// let world: ant_sim::World = "4\n1\n+5#-".parse()?;
/// assert_eq!(world.to_string(), "4\n1\n+ 5 # - \n");
/// # Ok::<(), ant_core::Report>(())
/// ```
impl FromStr for World {
    type Err = Report;

    fn from_str(text: &str) -> Result<World, Report> {
        World::parse(&Source::new("<world>", text))
    }
}

/// Serialises the world as the text of its file.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<World, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
