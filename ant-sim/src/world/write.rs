//! Writing world files.

use super::map::World;

/// The two formats of a world file. [`World::parse`] reads both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WorldFormat {
    /// The format of the 2004 contest: the width, the height and the rows.
    Icfp,
    /// The format that goes with `.brain` files, in which a zoom factor comes first.
    Brain,
}

impl World {
    /// Returns the text of a world file.
    pub fn write(&self, format: WorldFormat) -> String {
        let width = self.width();
        let height = self.height();
        let mut text = match format {
            WorldFormat::Icfp => format!("{width}\n{height}\n"),
            WorldFormat::Brain => format!("{}\n{width}\n{height}\n", (100 / width.max(height)).clamp(1, 3)),
        };
        // The simulator of the ENS Rennes course needs two characters for each cell, even the last.
        for (y, row) in self.tiles.chunks(width).enumerate() {
            for tile in row {
                text.extend(if y % 2 == 0 { [tile.symbol(), ' '] } else { [' ', tile.symbol()] });
            }
            text.push('\n');
        }
        text
    }
}
